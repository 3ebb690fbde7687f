/*  From a page to its form's response: cookies, headers and credentials.
*/
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

login_site([ '/login'-headers(['Set-Cookie'-'csrf=t'], html(Form)),
             '/session'-headers(['Set-Cookie'-'sid=s'], redirect(303, '/home')),
             '/home'-html("<form action=/find><input name=q>"),
             '/find'-text("found")
           ]) :-
    Form = "<form method=post action=/session>
            <input type=hidden name=csrf value=t><input type=password name=pw>".

with_login_site(Base, URL, Goal) :-
    login_site(Routes),
    with_server(Routes, Base, ( server_url(Base, '/login?k=1', URL), Goal )).

header(Request, Name, Value) :-
    get_dict(headers, Request, Headers),
    ( memberchk(Name-Sent, Headers) -> Value = Sent ; Value = none ).

last_request(Base, Request) :-
    server_requests(Base, Requests),
    last(Requests, Request).

form_to(Base, html(Form)) :-
    format(string(Form), "<form method=post action=~w/in>", [Base]).

:- begin_tests(form_submit).

test(login) :-
    with_login_site(Base, URL,
                    ( form_submit(URL, [pw=secret], Response,
                                  [status_code(Status)]),
                      server_requests(Base, [_, Post, Home])
                    )),
    server_url(Base, '/home', Final),
    assertion(response{url: Final, status: Status} :< Response),
    assertion(request{method: post, body: "csrf=t&pw=secret"} :< Post),
    assertion(header(Post, cookie, [csrf=t])),
    assertion(header(Post, origin, Base)),
    assertion(header(Post, referer, URL)),
    assertion(request{method: get, body: ""} :< Home),
    header(Home, cookie, Cookies),
    msort(Cookies, [csrf=t, sid=s]).
test(it_leaves_no_choice_point, Done == true) :-
    with_login_site(_, URL,
                    ( call_cleanup(form_submit(URL, [csrf=u, pw=x], _,
                                               [button(false)]),
                                   Exited = true),
                      copy_term(Exited, Done)
                    )).
test(a_client_stays_logged_in, Cookies-Origin == [csrf=t, sid=s]-none) :-
    setup_call_cleanup(
        client_open(Client, []),
        with_login_site(Base, URL,
                        ( form_submit(URL, [], Home, [client(Client)]),
                          form_submit(Home, [q=x], _, [client(Client)]),
                          last_request(Base, Request)
                        )),
        client_close(Client)),
    header(Request, cookie, Sent),
    msort(Sent, Cookies),
    header(Request, origin, Origin).
test(cookies_last_for_one_call, Cookies == none) :-
    with_login_site(Base, URL,
                    ( form_submit(URL, [], Home, []),
                      form_submit(Home, [q=x], _, []),
                      last_request(Base, Request)
                    )),
    header(Request, cookie, Cookies).
test(a_crawls_page, Target == '/find?q=%E9') :-
    Page = reply(200, ['Content-Type'-'text/html; charset=latin1'],
                 "<form action=find><input name=q>"),
    with_server([(/)-Page, '/find'-text("")], Base,
                ( once(crawl(Base, Crawled, [])),
                  form_submit(Crawled, [q='\xE9\'], _, []),
                  last_request(Base, Request)
                )),
    get_dict(target, Request, Target).
test(a_file, Body-Referer == ""-none) :-
    with_server([_-text("")], Base,
                with_folder(Folder,
                            ( directory_file_path(Folder, 'a.html', File),
                              form_to(Base, html(Form)),
                              write_file(File, Form),
                              form_submit(File, [], _, []),
                              last_request(Base, Request)
                            ))),
    get_dict(body, Request, Body),
    header(Request, referer, Referer).
test(no_base, error(form_error(no_base))) :-
    form_submit(string("<form action=/in>"), [], _, []).
test(the_callers_referer_stands, Referers == [mine]) :-
    with_login_site(Base, URL,
                    ( form_submit(URL, [], _, [request_header(referer=mine)]),
                      server_requests(Base, [_, Post, _])
                    )),
    get_dict(headers, Post, Headers),
    findall(Referer, member(referer-Referer, Headers), Referers).
test(another_origin_learns_only_the_origin, Sent == [none, none, Home, Root]) :-
    with_server([_-text("")], Other,
                ( form_to(Other, Page),
                  with_server([_-Page], Home,
                              ( server_url(Home, '/a?key', URL),
                                form_submit(URL, [], _,
                                            [ authorization(bearer(t)),
                                              request_header('X-Key'=k)
                                            ])
                              )),
                  last_request(Other, Request)
                )),
    server_url(Home, /, Root),
    maplist(header(Request), [authorization, x_key, origin, referer], Sent).
test(the_referer_follows_no_redirect_away, Referer == none) :-
    with_server([_-text("")], Other,
                ( with_server([(/)-html("<form action=in>"), _-redirect(Other)],
                              Home, form_submit(Home, [], _, [])),
                  last_request(Other, Request)
                )),
    header(Request, referer, Referer).
test(credentials_stay_with_the_named_url, Sent == [none, none]) :-
    with_server([_-html("<form method=post>")], Other,
                ( with_server([_-redirect(Other)], Home,
                              form_submit(Home, [], _,
                                          [authorization(bearer(t))])),
                  server_requests(Other, Requests)
                )),
    maplist([Request, Value]>>header(Request, authorization, Value),
            Requests, Sent).
test(a_password_in_the_url, Login-Referer == 'Basic bWU6cHc='-Page) :-
    with_server([_-html("<form method=post action=/in>")], Base,
                ( atom_concat('http://', Host, Base),
                  atomic_list_concat(['http://me:pw@', Host, /], URL),
                  form_submit(URL, [], _, []),
                  last_request(Base, Request)
                )),
    server_url(Base, /, Page),
    header(Request, authorization, Login),
    header(Request, referer, Referer).
test(a_public_page_reaches_no_private_address, Requests == []) :-
    with_server([_-text("")], Base,
                ( form_to(Base, html(Form)),
                  catch(( form_submit(string(Form), [], _,
                                      [base_url('http://example.org/')]),
                          fail
                        ),
                        error(permission_error(connect, private_address, _), _),
                        server_requests(Base, Requests))
                )).
test(no_password_from_https_to_http, error(form_error(insecure(Base)))) :-
    with_server([], Base,
                ( form_to(Base, html(Start)),
                  string_concat(Start, "<input type=password name=p>", Form),
                  form_submit(string(Form), [p=x], _,
                              [base_url('https://localhost/')])
                )).
test(from_https_to_http, Sent == [null, none]) :-
    with_server([_-text("")], Base,
                ( form_to(Base, html(Form)),
                  form_submit(string(Form), [], _,
                              [base_url('https://localhost/')]),
                  last_request(Base, Request)
                )),
    maplist(header(Request), [origin, referer], Sent).
test(no_query_in_an_error,
     forall(member(Reply, [ status(404), raw([]),
                            redirect('ftp://127.0.0.1/?q=secret')
                          ]))) :-
    with_server([(/)-html("<form action=find><input name=q>"), _-Reply], Base,
                catch(( form_submit(Base, [q=secret], _, [retries(0)]), fail ),
                      error(Formal, Context), true)),
    term_string(Formal-Context, Text),
    assertion(contains(Text, "/find")),
    \+ contains(Text, "secret").
test(post_is_refused, error(unsupported_option(post, form_submit/4))) :-
    form_submit(string("<form>"), [], _, [post(form([]))]).

:- end_tests(form_submit).
