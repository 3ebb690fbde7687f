:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(library(socket)).
:- use_module(library(thread)).
:- use_module(library(trawl)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/http/credentials)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(support(transfers)).

with_own_client(Options, client(Client), Goal) :-
    setup_call_cleanup(client_open(Client, Options), once(Goal),
                       client_close(Client)).

sets(Cookie, headers(['Set-Cookie'-Cookie], text(""))).

gated(Request, Reply) :-
    (   memberchk(cookie-[pass=yes], Request.headers)
    ->  Reply = xml("<rss><channel><title>In</title></channel></rss>")
    ;   Reply = redirect('/gate')
    ).

gate(['/f'-call(gated),
      '/gate'-headers(['Set-Cookie'-'pass=yes'], redirect('/f'))]).

%   The cookies that a request has, given a file of this Text.

sent_from_file(Text, Cookies) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/cookies.txt', File),
                  write_file(File, Text),
                  sent(Request, [cookie_file(File)])
                )),
    memberchk(cookie-Pairs, Request.headers),
    msort(Pairs, Cookies).

:- begin_tests(cookies).

test(last_for_one_call, Sent == [none, none, [pass=yes], none]) :-
    gate(Routes),
    with_server(Routes, Base,
                ( server_url(Base, '/f', URL),
                  body(URL, _, []),
                  body(URL, _, [redirect(false), status_code(_)]),
                  sent_headers(Base, cookie, Sent)
                )).

test(open_a_gate_for_each_command, forall(member(Command, [read, new, add,
                                                           tree, crawl]))) :-
    gate(Routes),
    with_server(Routes, Base,
      with_folder(Folder,
                  ( server_url(Base, '/f', URL),
                    trawl([Command, URL], run(Status, _, _), [cwd(Folder)]),
                    sent_headers(Base, cookie, Sent)
                  ))),
    assertion(Status == 0),
    assertion(last(Sent, [pass=yes])).

test(can_be_refused, error(limit_error(max_redirect, _))) :-
    gate(Routes),
    with_server(Routes, Base, ( server_url(Base, '/f', URL),
                                body(URL, _, [cookies(false)])
                              )).

test(the_sites_value_replaces_the_callers,
     Sent == [[[sid='1', own=x]], [[sid='2', own=x]]]) :-
    Given = request_header('Cookie'='sid=1; own=x'),
    with_server(['/'-headers(['Set-Cookie'-'sid=2; HttpOnly'],
                             html("<a href=a>"))], Base,
                ( forall(crawl(Base, _, [Given, robots(false)]), true),
                  server_requests(Base, Requests)
                )),
    findall(Headers,
            ( member(Request, Requests),
              findall(Value, member(cookie-Value, Request.headers), Headers)
            ),
            Sent).

test(but_only_under_its_path,
     [ forall(member(Path-Value, ['/shop'-'2', '/shop/a'-'2', '/shops'-'1'])),
       Cookies == [sid=Value]
     ]) :-
    Reply = headers(['Set-Cookie'-'sid=2; Path=/shop'], redirect(Path)),
    with_server(['/'-Reply, _-text("")], Base,
                ( body(Base, _, [request_header('Cookie'='sid=1')]),
                  sent_headers(Base, cookie, [_, Cookies])
                )).

test(a_file_as_people_have_it,
     [ forall(member(Text,
         [ "# Netscape HTTP Cookie File\n\n\c
            127.0.0.1\tFALSE\t/\tFALSE\t0\ta\t1\n\c
            #HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t4102444800\tb\t2\n\c
            127.0.0.1\tFALSE\t/\tFALSE\t1\texpired\t3\n\c
            127.0.0.1\tFALSE\t/other\tFALSE\t0\telsewhere\t4\n",
           "\uFEFF127.0.0.1\tfalse\t/\tfalse\t\ta\t1 \r\n\c
            127.0.0.1\tFALSE\t/\tFALSE\t4102444800.5\tb\t2",
           "  127.0.0.1  FALSE  /  FALSE  -1  a  1\r\c
            127.0.0.1 FALSE / FALSE 0 b 2\r"
         ])),
       Cookies == [a='1', b='2']
     ]) :-
    sent_from_file(Text, Cookies).

test(a_file_of_another_kind) :-
    thrown(sent_from_file("# cookies\r\n[{\"name\": \"secret\"}]", _), Error),
    message_text(Error, Text),
    assertion(contains(Text, "cookies.txt: line 2 is not a cookie")),
    assertion(\+ contains(Text, "secret")).

test(a_folder_for_a_file, Text == ".: Is a directory") :-
    thrown(client_open(_, [cookie_file('.')]), Error),
    message_text(Error, Text).

:- end_tests(cookies).

:- begin_tests(clients).

test(keep_cookies_for_everything,
     Sent == [none, [a='1'], [a='1'], [a='1'], [a='1'], [a='1'], none]) :-
    sets('a=1', Reply),
    with_server([_-Reply], Base,
      ( with_own_client([], Client,
          ( body(Base, _, [Client]),
            html_read(Base, _, [Client]),
            forall(url_fetch([Base], _, _, [Client]), true),
            feed_read_all([Base], _, [Client]),
            forall(crawl(Base, _, [Client, robots(false)]), true),
            with_folder(Folder, ( atom_concat(Folder, '/f', File),
                                  url_download(Base, File, [Client])
                                ))
          )),
        with_own_client([], Other, body(Base, _, [Other])),
        sent_headers(Base, cookie, Sent)
      )).

test(give_defaults, Agents-Keys == [one, two]-[a, b]) :-
    with_server([_-text("")], Base,
      ( with_own_client([user_agent(one), request_header('X-Key'=a)], Client,
          ( body(Base, _, [Client]),
            body(Base, _, [Client, user_agent(two), request_header('x-key'=b)])
          )),
        sent_headers(Base, user_agent, Agents),
        server_requests(Base, Requests)
      )),
    findall(Key, ( member(R, Requests), member(x_key-Key, R.headers) ), Keys).

test(keep_connections, Connections == [First, First, First]) :-
    with_folder(Root,
      with_nginx(Root, Base,
        ( with_own_client([], Client,
            ( body(Base, _, [Client, status_code(_)]),
              forall(url_fetch([Base], _, _, [Client]), true),
              forall(crawl(Base, _, [Client, robots(false)]), true)
            )),
          eventually(( nginx_log(Base, Log), Log = [_, _, _] ))
        ))),
    maplist(arg(1), Log, Connections),
    Connections = [First|_].

test(serve_any_thread, Count == 40) :-
    with_server([_-call([Request, Reply]>>( get_dict(turn, Request, Turn),
                                            format(atom(C), 'c~d=1', [Turn]),
                                            sets(C, Reply)
                                          ))], Base,
      ( with_own_client([], Client,
          ( concurrent_forall(between(1, 40, _), body(Base, _, [Client]),
                              [threads(8)]),
            body(Base, _, [Client])
          )),
        sent_headers(Base, cookie, Sent)
      )),
    last(Sent, Cookies),
    length(Cookies, Count).

test(save_their_cookies, Mode-Sent == "600\n"-[none, [a='1']]) :-
    sets('a=1; HttpOnly', Reply),
    with_server([_-Reply], Base,
      with_folder(Folder,
        ( atom_concat(Folder, '/cookies.txt', File),
          write_file(File, "old"),
          with_own_client([], client(Client),
                          ( body(Base, _, [client(Client)]),
                            client_save_cookies(Client, File)
                          )),
          run_program(path(stat), ['-c', '%a', File], run(0, Mode, _), []),
          with_own_client([cookie_file(File)], Next, body(Base, _, [Next])),
          sent_headers(Base, cookie, Sent)
        ))).

test(outlast_no_stream, Text == "ab") :-
    with_server([_-raw(["HTTP/1.1 200 OK\r\n\r\na", sleep(0.1), "b"])], Base,
                ( with_own_client([], Client, url_open(Base, In, [Client])),
                  call_cleanup(read_string(In, _, Text), close(In))
                )).

test(closed, error(existence_error(client, _))) :-
    with_own_client([], Client, true),
    url_open('http://127.0.0.1:1/', _, [Client]).

test(not_one, error(type_error(client, none))) :-
    url_open('http://127.0.0.1:1/', _, [client(none)]).

test(an_option_that_cannot_be_honoured,
     [ forall(member(Goal, [ url_open('http://127.0.0.1:1/', _, [max_size(1)]),
                             url_download(a, b, [concurrency(2)]),
                             url_fetch([], _, _, [final_url(_)]),
                             crawl([], _, [status_code(_)]),
                             client_open(_, [post(a)])
                           ])),
       error(unsupported_option(_, _))
     ]) :-
    call(Goal).

:- end_tests(clients).

%   Answers the first request on each connection, and hangs up on the second.

answer_once(Socket, Log) :-
    repeat,
    tcp_accept(Socket, Client, _),
    tcp_open_socket(Client, Pair),
    call_cleanup(( log_request(Pair, Log),
                   format(Pair, "HTTP/1.1 204 OK\r\n\r\n", []),
                   flush_output(Pair),
                   log_request(Pair, Log)
                 ),
                 close(Pair, [force(true)])),
    fail.

log_request(Pair, Log) :-
    read_string(Pair, " ", "", _, Method),
    thread_send_message(Log, Method),
    repeat,
    read_string(Pair, "\n", "\r", _, ""),
    !.

twice_on_one_connection(Options, Ending, Methods) :-
    message_queue_create(Log),
    setup_call_cleanup(
        ( tcp_socket(Socket), tcp_bind(Socket, '127.0.0.1':Port),
          tcp_listen(Socket, 4), thread_create(answer_once(Socket, Log), Thread)
        ),
        ( format(atom(URL), 'http://127.0.0.1:~d/', [Port]),
          with_own_client([], Client,
                          ( body(URL, _, [Client]),
                            catch(body(URL, Ending, [Client|Options]),
                                  error(Ending, _), true)
                          )),
          findall(M, ( repeat,
                       (   thread_get_message(Log, M, [timeout(0.2)])
                       ->  M \== ""
                       ;   !, fail
                       )
                     ), Methods)
        ),
        ( thread_signal(Thread, throw(stop)), thread_join(Thread, _),
          tcp_close_socket(Socket)
        )).

:- begin_tests(sending).

test(a_post_is_sent_once, Methods == ["GET", "POST"]) :-
    twice_on_one_connection([method(post)], transfer_error(connection_lost, _),
                            Methods).

test(a_get_is_sent_again, Methods == ["GET", "GET", "GET"]) :-
    twice_on_one_connection([retries(0)], "", Methods).

% Ports 80 and 443 cannot be had for a test, so this asks the one rule itself.
test(credentials_follow_a_move_to_https,
     forall(member(Origin-Count, [ 'http://a.test'-2, 'https://a.test'-2,
                                   'https://a.test:8443'-0, 'http://b.test'-0,
                                   'http://c.test'-0, 'https://d.test:81'-0
                                 ]))) :-
    url_credentials([ 'http://me:pw@a.test/', 'https://me:pw@c.test/',
                      'http://me:pw@d.test:81/'
                    ], Credentials),
    Request = request{fields: [field('x-key', 'X-Key', k)], target: none-[]},
    fields_for_origin(Origin, Credentials, Request,
                      Fields),
    length(Fields, Count).

:- end_tests(sending).
