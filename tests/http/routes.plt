:- use_module(library(plunit)).
:- use_module(library(socket)).
:- use_module(library(trawl/http)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/http/document)).
:- use_module(library(trawl/http/pool)).
:- use_module(library(trawl/http/proxy)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(support(transfers)).

login_url(Base, Target, URL) :-
    atom_concat('http://', Place, Base),
    atomic_list_concat(['http://me:s%40cret@', Place, Target], URL).

%   Home redirects to itself, then to Away, which redirects back.

there_and_back(Home, Away, Goal) :-
    with_server([], Away,
        with_server([ '/'-redirect('/a'), '/a'-redirect(Away), '/b'-text("") ],
                    Home,
                    ( server_url(Home, '/b', Back),
                      server_routes(Away, [_-redirect(Back)]),
                      Goal
                    ))).

:- begin_tests(redirects).

test(followed, Body-Final == "here"-Expected) :-
    with_server([ '/a/b'-redirect(301, '../c/d'), '/c/d'-redirect(308, ' e?1'),
                  '/c/e?1'-redirect(303, '\xE9\ f'), _-text("here")
                ], Base,
                ( server_url(Base, '/a/b', URL),
                  body(URL, Body, [final_url(Final)])
                )),
    server_url(Base, '/c/%E9%20f', Expected).

test(a_loop, Count == 11) :-
    with_server([_-redirect(/)], Base,
                ( thrown(body(Base, _, []),
                         error(limit_error(max_redirect, 10), source(Base))),
                  server_targets(Base, Targets)
                )),
    length(Targets, Count).

test(only_to_http, forall(member(Target, [ 'file:///dev/null', 'http://[',
                                           'ftp://127.0.0.1:1/'
                                         ]))) :-
    thrown(served(redirect(Target), _, []), Error),
    Error = error(permission_error(redirect, http, Target), source(_)),
    message_text(Error, Text),
    contains(Text, "not a valid http or https URL").

test(not_when_told, Status-Body == 302-"why") :-
    served(reply(302, ['Location'-(/)], "why"), Body,
           [redirect(false), status_code(Status)]).

test(no_location, error(existence_error(url, _))) :-
    served(status(302), _, []).

test(its_body_is_not_waited_for, Body == "here") :-
    served(in_turn([ raw(["HTTP/1.1 302 Go\r\nLocation: /\r\n\r\n", stall]),
                     text("here")
                   ]), Body, []).

test(a_post, forall(member(Status-Then, [ 301-(get-""), 302-(get-""),
                                          303-(get-""), 307-(post-"a"),
                                          308-(post-"a")
                                        ]))) :-
    with_server([_-in_turn([redirect(Status, /), text("")])], Base,
                ( body(Base, _, [post(atom(a))]),
                  server_requests(Base, [_, Second])
                )),
    Second.method-Second.body == Then.

:- end_tests(redirects).

:- begin_tests(credentials).

test(stay_with_their_origin, forall(member(Option-Name,
    [ authorization(bearer(t))-authorization,
      request_header('X-Api-Key'=k)-x_api_key,
      request_header('Cookie'='a=1')-cookie
    ]))) :-
    there_and_back(Home, Away, ( body(Home, _, [Option]),
                                 sent_headers(Home, Name, [Sent, Sent, Sent]),
                                 sent_headers(Away, Name, [none])
                               )),
    Sent \== none.

test(in_a_url, Sent == 'Basic bWU6c0BjcmV0') :-
    there_and_back(Home, Away,
                   ( login_url(Home, /, URL),
                     body(URL, _, []),
                     sent_headers(Home, authorization, [Sent, Sent, Sent]),
                     sent_headers(Away, authorization, [none])
                   )).

test(a_condition_travels, Sent == ['"a"']) :-
    there_and_back(Home, Away,
                   ( body(Home, _, [request_header('If-None-Match'='"a"')]),
                     sent_headers(Away, if_none_match, Sent)
                   )).

test(in_no_result, forall(member(Target, [/, '/moved', '/none', '/lost']))) :-
    with_server(['/'-text(""), '/moved'-redirect(/), '/lost'-raw([])], Base,
                ( login_url(Base, Target, URL),
                  catch(body(URL, _, [final_url(One), retries(0)]), One, true),
                  url_fetch([URL], Shown, Result, [retries(0)])
                )),
    term_string([One, Shown, Result], Text),
    \+ contains(Text, "cret").

test(of_the_source, AtHome-Abroad == ['Basic bWU6c0BjcmV0']-[none]) :-
    with_server([_-text("")], Home,
        with_server([_-text("")], Away,
            ( login_url(Home, '/old', Source),
              forall(member(URL, [Home, Away]), body(URL, _, [via(Source)])),
              sent_headers(Home, authorization, AtHome),
              sent_headers(Away, authorization, Abroad)
            ))).

:- end_tests(credentials).

proxy_option(Base, proxy(Host:Port)) :-
    atom_concat('http://', Place, Base),
    atomic_list_concat([Host, Digits], :, Place),
    atom_number(Digits, Port).

:- begin_tests(proxies).

test(given, Targets-Logins == ['http://a.test/x']-['Basic bWU6cEA6Lw==']) :-
    with_server([_-text("")], Proxy,
                ( proxy_option(Proxy, Option),
                  body('http://a.test/x', _,
                       [Option, proxy_authorization(basic(me, 'p@:/'))]),
                  server_targets(Proxy, Targets),
                  sent_headers(Proxy, proxy_authorization, Logins)
                )).

test(from_the_environment, Bodies == ["proxy", "direct", "direct"]) :-
    Bodies = [Through, Bypassed, Exempt],
    with_server([_-text("proxy")], Proxy,
        with_server([_-text("direct")], Base,
            with_setting(http_proxy, Proxy,
                ( body(Base, Through, []),
                  body(Base, Bypassed, [bypass_proxy(true)]),
                  with_setting(no_proxy, '127.0.0.1', body(Base, Exempt, []))
                )))).

test(exemptions, forall(member(Host-Proxy,
    [ 'a.test'-'', 'x.a.test'-'', 'xa.test'-p, 'x.b.test'-'', '[::1]'-'',
      '10.2.3.4'-'', '11.2.3.4'-p
    ]))) :-
    with_setting('ALL_PROXY', p,
                 with_setting('NO_PROXY', 'A.test, .b.test,::1,10.0.0.0/8',
                              proxies([], Proxies))),
    atom_concat('https://', Host, URL),
    proxy_for(Proxies, URL, Chosen, _),
    Chosen == Proxy.

test(a_refused_tunnel, Line == "CONNECT a.test:443 HTTP/1.1") :-
    setup_call_cleanup(
        ( tcp_socket(Socket), tcp_bind(Socket, '127.0.0.1':Port),
          tcp_listen(Socket, 1), thread_create(refuse(Socket), Thread)
        ),
        thrown(body('https://a.test/', _, [proxy('127.0.0.1':Port)]),
               error(transfer_error(proxy, _), _)),
        ( thread_join(Thread, exited(Line)), tcp_close_socket(Socket) )).

refuse(Socket) :-
    tcp_accept(Socket, Client, _),
    tcp_open_socket(Client, Pair),
    read_string(Pair, "\n", "\r", _, Line),
    format(Pair, "HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n", []),
    close(Pair),
    thread_exit(Line).

test(its_password_is_in_no_message) :-
    thrown(body('http://a.test/', _, [proxy('http://me:secret@[:1')]), Error),
    message_text(Error, Text),
    \+ contains(Text, "secret").

:- end_tests(proxies).

refused(Goal, Address) :-
    thrown(Goal, error(permission_error(connect, private_address, Address), _)).

:- begin_tests(private_addresses).

% These are only classified: nothing is looked up or connected to.

test(private, [fail, forall(member(Host,
    [ '0.0.0.0', '10.0.0.1', '100.64.0.0', '100.127.255.255', '127.9.9.9',
      '169.254.1.1', '172.16.0.0', '172.31.255.255', '192.0.0.8', '192.168.0.1',
      '198.19.0.1', '224.0.0.1', '255.255.255.255', '::', '::1', '[::1]',
      'fe80::1', 'fe80::1%eth0', 'fc00::1', 'fdff::1', 'fec0::1', 'ff02::1',
      '::ffff:127.0.0.1', '::ffff:a00:1', '::127.0.0.1', '::ffff:0:10.0.0.1',
      '64:ff9b::10.0.0.1', '64:ff9b:1::1', '2002:c0a8:1::', '2001::1',
      '2001:db8::1', localhost, 'localhost.', 'a.localhost', intranet,
      'printer.local', 'db.internal'
    ]))]) :-
    public_host(Host).

test(public, forall(member(Host,
    [ '9.255.255.255', '11.0.0.0', '100.63.255.255', '100.128.0.0', '128.0.0.0',
      '169.253.0.1', '172.15.255.255', '172.32.0.0', '192.0.1.1', '192.169.0.1',
      '223.255.255.255', '2600::1', '[2a00::1]', '2001:200::1',
      '::ffff:11.0.0.1', '64:ff9b::11.0.0.1', '2002:b00:1::', 'example.org',
      'local.example.org', 'a.notlocal'
    ]))) :-
    public_host(Host).

test(the_callers_own_url, Targets == []) :-
    with_server([_-text("")], Base,
                ( refused(body(Base, _, [private_addresses(false)]),
                          '127.0.0.1'),
                  server_targets(Base, Targets)
                )).

test(on_a_connection_that_is_open, Count == 2) :-
    with_folder(Root,
        with_nginx(Root, Base,
            ( url_read(Base, _, [status_code(_)]),
              refused(body(Base, _, [private_addresses(false)]), '127.0.0.1'),
              url_read(Base, _, [status_code(_)]),
              eventually(nginx_log(Base, [_, _|More]))
            ))),
    length([_, _|More], Count).

test(a_url_from_a_public_source) :-
    with_server([_-text("")], Base,
                refused(body(Base, _, [via('http://a.test/')]), _)).

% A proxy on loopback plays the public host.
test(a_redirect_from_a_public_host,
     [ forall(member(Target, [ 'http://127.0.0.1:1/', 'http://0x7f.1:1/',
                               'http://localhost:1/', 'http://[::1]:1/'
                             ])),
       Targets == ['http://a.test/']
     ]) :-
    with_server([_-redirect(Target)], Proxy,
                ( refused(body('http://a.test/', _, [proxy(Proxy)]), _),
                  server_targets(Proxy, Targets)
                )).

test(a_redirect_that_leaves_the_proxy, Targets == []) :-
    with_server([_-text("")], Inside,
        with_server([_-redirect(Inside)], Proxy,
            ( with_setting(http_proxy, Proxy,
                  with_setting(no_proxy, '127.0.0.1',
                      refused(body('http://a.test/', _, []), '127.0.0.1'))),
              server_targets(Inside, Targets)
            ))).

test(a_host_behind_a_proxy_may_name_itself, Body == "here") :-
    with_server(['/'-redirect('/x'), '/x'-text("here")], Proxy,
                body('http://a.test/', Body, [proxy(Proxy)])).

:- end_tests(private_addresses).
