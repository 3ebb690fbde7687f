/*  login/1, and the links that would undo it.
*/
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(library(time)).
:- use_module(library(trawl)).
:- use_module(library(trawl/crawl/logout)).
:- use_module(library(trawl/messages)).
:- use_module(support(crawls)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

with_django(Base, Goal) :-
    project_file('tests/support/django_admin.py', Script),
    with_folder(Folder,
      setup_call_cleanup(
          process_create('/usr/bin/python3', [Script, Folder],
                         [stdout(pipe(Out)), process(Process)]),
          ( read_line_to_string(Out, Port),
            atom_concat('http://127.0.0.1:', Port, Base),
            once(Goal)
          ),
          ( process_kill(Process), process_wait(Process, _), close(Out) ))).

site([ '/login'-html("<form method=post action=/session><input name=pw>"),
       '/session'-headers(['Set-Cookie'-'id=1'], html("")),
       (/)-call(anchors([a, logout])), _-html("")
     ]).

login_text(Base, Text) :-
    format(string(Text),
           "login(C) :- form_submit('~w/login', [pw=sesame], _, [client(C)]).
            scrape(P, P.status).", [Base]).

with_login(Base, Rules, Goal) :-
    site(Routes),
    with_server(Routes, Base,
                ( login_text(Base, Text), with_rules(Text, Rules), Goal )).

sent(Base, Name, Sent) :-
    server_requests(Base, Requests),
    findall(Target-Value,
            ( member(Request, Requests),
              _{target: Target, headers: Headers} :< Request,
              memberchk(Name-Value, Headers)
            ),
            Sent).

link_logs_out(Reference, Text) :-
    url_resolve(Reference, 'http://a.test/', URL),
    logs_out(page{links: []}, link(URL, a, [], Text)).

leaves(Reference, "") :-
    member(Reference,
           [ 'accounts/logout/', 'Sign-Out.aspx', 'users/sign_out', 'LogOff',
             'logout/0f3a', 'doLogout.do', 'logout;jsessionid=1', '?logout',
             'wp-login.php?action=logout&_wpnonce=1', 'ucp.php?mode=logout',
             '?route=account%2Flogout', '?task=user.logout', '?mylogout=',
             'w/index.php?title=Special:UserLogout', 'wiki/Special:UserLogout',
             '?q=user/logout', 'blog/logout', 'déconnexion', 'konto/abmelden',
             'cerrar-sesion', 'docs/?do=logout', 'forum/logout.php'
           ]).
leaves('go?id=7', Text) :-
    member(Text, [ "Log out", "SIGN\u00A0OUT", "Logout [ jane ]", "Log off »",
                   "Sign out (jane@a.test)", "Se déconnecter", "Cerrar sesión",
                   "Выйти", "ВЫХОД", "ログアウト", "退出", "Sair", "Çıkış Yap",
                   "Log out of all devices"
                 ]).

stays('blog/how-to-log-out', "How to log out").
stays('blog/leaving', "Log out").
stays('help/logout', "How do I log out?").
stays('tags/logout', "logout").
stays('docs/auth/logout.html', "Logout").
stays('api.html#auth.logout', "logout()").
stays('search?q=logout', "2").
stays('login?next=/logout', "Log in").
stays('2021/why-logout-is-hard', "Why logout is hard").
stays('icons/logout.svg', "Log out").
stays('catalogout', "Blog outline").
stays('salir', "Salir de fiesta").
stays('%ef%bf%bf', "\uFFFF").
stays('%ff/a?%=%e9', "Exit").

:- begin_tests(login).

% Its pages say nofollow, so the rules ask for each link.
test(django_admin, Records-Skipped == Users-['/admin/logout/']) :-
    Users = ["admin"-"admin@example.org", "ann"-"ann@example.org",
             "bob"-"bob@example.org"],
    with_django(Base,
      ( format(string(Text),
               "login(C) :-
                    form_submit('~w/admin/', [username=admin, password=sesame],
                                _, [client(C)]).
                skip(_, link(URL, _, _, _), view) :- sub_atom(URL, _, _, _, ?).
                visit(P, URL) :- member(link(URL, a, _, _), P.links).
                visit(P, URL, Name) :-
                    page_dom(P, D), dom_select(D, \"th.field-username a\", A),
                    dom_attribute(A, \"a\", href, URL), dom_text(A, Name).
                scrape(P, P.data-Mail) :-
                    P.data \\== null, page_dom(P, D),
                    dom_attribute(D, \"#id_email\", value, V),
                    atom_string(V, Mail).", [Base]),
        with_rules(Text, Rules),
        atom_concat(Base, '/admin/', Seed),
        setof(Record, crawl_scrape(Seed, Record, [Rules]), Records),
        pages(Seed, [Rules, max_depth(1)], _, Skips)
      )),
    findall(Path, ( member(URL-logout, Skips), atom_concat(Base, Path, URL) ),
            Skipped).

test(a_wrong_password_is_sent_once, Targets == ['/', '/']) :-
    Form = html("<form method=post><input name=u><input type=password name=p>"),
    with_server([_-Form], Base,
      ( format(string(Text),
               "login(C) :- form_submit('~w', [u=me, p=no], R, [client(C)]),
                    page_dom(R, D), \\+ dom_select(D, input, _).", [Base]),
        with_rules(Text, Rules),
        catch(call_with_time_limit(30, pages(Base, [Rules], _)), Error, true),
        server_targets(Base, Targets)
      )),
    assertion(subsumes_term(error(login_error(failed(_, _)), _), Error)).

test(with_the_crawls_certificates, Status == 200) :-
    with_folder(Folder,
      ( atom_concat(Folder, '/login.html', File),
        write_file(File, "<form><input name=pw>"),
        with_nginx(Folder, Base,
                   ( format(string(Text),
                            "login(C) :- form_submit('~w/login.html', [pw=x], _,
                                                     [client(C)]).", [Base]),
                     with_rules(Text, Rules),
                     atom_concat(Base, '/login.html', Seed),
                     pages(Seed, [Rules, cacert_file(CA)], [Page])
                   ),
                   [tls(CA), config("add_header Set-Cookie id=1;")])
      )),
    get_dict(status, Page, Status).

test(a_cookie_file_does_not_undo_it,
     [forall(member(Owner, [crawl, client, both])), Cookie == [id='1']]) :-
    with_folder(Folder,
      ( atom_concat(Folder, '/cookies.txt', File),
        write_file(File, "127.0.0.1\tFALSE\t/\tFALSE\t0\tid\told\n"),
        ( Owner == client -> Own = [cookie_file(File)] ; Own = [] ),
        client_open(Client, Own),
        memberchk(Owner-Given, [ crawl-[cookie_file(File)],
                                 client-[client(Client)],
                                 both-[client(Client), cookie_file(File)]
                               ]),
        with_login(Base, Rules, ( pages(Base, [Rules|Given], _),
                                  sent(Base, cookie, Sent)
                                )),
        client_close(Client)
      )),
    assertion(memberchk('/login'-[id=old], Sent)),
    memberchk('/a'-Cookie, Sent).

test(first_and_with_the_crawls_name,
     Agents == [ '/login'-me, '/session'-me, '/robots.txt'-me, (/)-me, '/a'-me
               ]) :-
    with_login(Base, Rules, ( pages(Base, [Rules, user_agent(me)], _),
                              sent(Base, user_agent, Agents),
                              sent(Base, cookie, Cookies)
                            )),
    assertion(memberchk('/a'-[id='1'], Cookies)).

test(through_the_crawls_proxy, Paths == ['/login', '/session']) :-
    site(Routes),
    with_server(Routes, Proxy,
                ( free_port(Port),
                  atom_concat('http://127.0.0.1:', Port, Closed),
                  login_text(Closed, Text),
                  with_rules(Text, Rules),
                  pages([], [Rules, proxy(Proxy)], _),
                  server_requests(Proxy, Requests)
                )),
    maplist(get_dict(path), Requests, Paths).

test(with_the_crawls_timeout) :-
    with_server([_-stall], Base,
                ( login_text(Base, Text),
                  with_rules(Text, Rules),
                  catch(pages(Base, [Rules, timeout(0.1), retries(0)], _),
                        Error, true)
                )),
    assertion(Error = error(login_error(error(rule_error(login/1,
                            error(timeout_error(_, _), _)), _)), _)).

test(a_header_for_the_seeds_goes_to_no_other_host, Sent == []) :-
    with_login(Base, Rules,
               with_server([], Other,
                           ( pages(Other, [Rules, request_header(x=y)], _),
                             sent(Base, x, Sent)
                           ))).

test(the_callers_client_is_left_as_it_was, Last-Cookie == own-[id='1']) :-
    client_open(Client, [user_agent(own)]),
    with_login(Base, Rules,
               ( pages([], [Rules, client(Client), user_agent(me)], _),
                 html_read(Base, _, [client(Client)]),
                 sent(Base, user_agent, [_-me, _-me, _-Last]),
                 sent(Base, cookie, [_-Cookie])
               )),
    client_close(Client).

test(in_each_run, Count == 2) :-
    with_login(Base, Rules,
      with_folder(Folder,
                  ( atom_concat(Folder, '/crawl.db', File),
                    pages(Base, [Rules, state(File), max_pages(1)], [_]),
                    pages(Base, [Rules, state(File)], [_]),
                    fetched(Base, Targets)
                  ))),
    aggregate_all(count, member('/session', Targets), Count).

test(neither_recorded_nor_replayed,
     [forall(member(Owner, [crawl, client])), Statuses == [200, 200]]) :-
    with_folder(Folder,
      ( atom_concat(Folder, '/a.warc', File),
        ( Owner == client -> Own = [warc(File)], Given = []
        ; Own = [], Given = [warc(File)]
        ),
        client_open(Client, Own),
        with_login(Base, Rules, pages(Base, [Rules, client(Client)|Given], _)),
        client_close(Client),
        read_file_to_string(File, Archive, [type(binary)]),
        pages(Base, [Rules, replay(File)], Pages)
      )),
    assertion(\+ ( member(Part, [sesame, '/login']), contains(Archive, Part) )),
    maplist(get_dict(status), Pages, Statuses).

test(a_failure_stops_the_crawl,
     forall(member(Body-Said,
                   [ "X = sesame,\n X == other"-"failed at (==)/2 (rules.pl:2)",
                     "throw(oops)"-"the rule login/1 threw oops"
                   ]))) :-
    format(string(Text), "login(_) :- ~s.", [Body]),
    with_server([], Base,
      with_folder(Folder,
                  ( atom_concat(Folder, '/rules.pl', File),
                    write_file(File, Text),
                    trawl([crawl, Base, '--rules', File],
                          run(Status, "", Errors), [cwd(Folder)]),
                    server_targets(Base, Targets)
                  ))),
    assertion(Status-Targets == 1-[]),
    assertion(( contains(Errors, Said), \+ contains(Errors, sesame) )).

test(an_error_holds_no_password,
     forall(member(Goals-Said,
                   [ "form_submit(U, [pw=sesame], R, []), page_json(R, _)"-
                     "its JSON is ill-formed",
                     "form_submit(U, [pw=sesame], R, []), dom_text(R, p, _)"-
                     "`dom' expected",
                     "getenv('SHOP_PW', P), atom_length(U, P)"-"$SHOP_PW"
                   ]))) :-
    with_server([_-html("<form><input name=pw>")], Base,
      ( format(string(Text), "login(_) :- U = '~w', ~s.", [Base, Goals]),
        with_rules(Text, Rules),
        setup_call_cleanup(setenv('SHOP_PW', sesame),
                           catch(pages(Base, [Rules], _), Error, true),
                           unsetenv('SHOP_PW'))
      )),
    message_text(Error, Message),
    assertion(( contains(Message, Said), \+ contains(Message, sesame) )).

test(a_warning_if_the_client_was_left_out) :-
    site(Routes),
    with_server(Routes, Base,
      with_folder(Folder,
        ( atom_concat(Folder, '/rules.pl', File),
          format(string(Text),
                 "login(_) :- form_submit('~w/login', [], _, []).", [Base]),
          write_file(File, Text),
          trawl([crawl, Base, '--rules', File], run(0, _, Errors))
        ))),
    assertion(contains(Errors, "login/1 left its client with no cookie")).

test(trawl_scrape_logs_in_for_a_url, Cookies == [(/)-[id='1']]) :-
    site(Routes),
    with_server(Routes, Base,
      with_folder(Folder,
                  ( atom_concat(Folder, '/rules.pl', File),
                    login_text(Base, Text),
                    write_file(File, Text),
                    trawl([scrape, -, '--rules', File], run(0, _, "")),
                    server_targets(Base, []),
                    trawl([scrape, Base, '--rules', File], run(0, _, "")),
                    sent(Base, cookie, Cookies)
                  ))).

:- end_tests(login).

:- begin_tests(logout).

test(leaves, all(Reference-Text == [])) :-
    leaves(Reference, Text),
    \+ link_logs_out(Reference, Text).

test(in_any_locale, all(Reference-Text == [])) :-
    setup_call_cleanup(setlocale(ctype, Old, 'C'),
                       findall(Reference-Text,
                               ( leaves(Reference, Text),
                                 \+ link_logs_out(Reference, Text)
                               ),
                               Missed),
                       setlocale(ctype, _, Old)),
    member(Reference-Text, Missed).

test(stays, all(Reference-Text == [])) :-
    stays(Reference, Text),
    link_logs_out(Reference, Text).

test(followed_with_no_session, Targets == [/, '/logout']) :-
    asked([(/)-call(anchors([logout]))], [], Targets).

test(skipped_with_any_cookies,
     [ forall(member(How, [header, file, client])),
       Targets-Skips == [/, '/moved']-['/bye'-logout, '/logout'-logout]
     ]) :-
    with_folder(Folder,
      ( atom_concat(Folder, '/cookies.txt', File),
        write_file(File, "127.0.0.1\tFALSE\t/\tFALSE\t0\tid\t1\n"),
        client_open(Client, [cookie_file(File)]),
        memberchk(How-Option, [ header-request_header('Cookie'='id=1'),
                                file-cookie_file(File), client-client(Client)
                              ]),
        asked([ (/)-html("<a href=bye><img></a><a href=bye>Sign out</a>
                          <a href=moved>Elsewhere</a>"),
                '/moved'-redirect(logout)
              ], [Option, links(false)], Targets, Skips),
        client_close(Client)
      )).

test(no_rule_reaches_it, Targets == [/, '/moved.png']) :-
    with_rules("check(_, _). visit(_, bye). visit(_, bye, 1).", Rules),
    asked([ (/)-html("<a href=bye>Log out</a><img src=logout>
                      <img src=moved.png>"),
            '/moved.png'-redirect(signout)
          ], [Rules, request_header(cookie='a=1')], Targets).

test(it_is_not_checked_on_another_host, Targets == ['/a']) :-
    with_rules("check(_, _).", Rules),
    with_server([], Other,
                ( maplist(server_url(Other), ['/a', '/logout'], Links),
                  asked([(/)-call(anchors(Links))],
                        [Rules, request_header(cookie='a=1')], _),
                  fetched(Other, Targets)
                )).

:- end_tests(logout).
