:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(http/http_open)).
:- use_module(library(http/http_server), [http_server/2, http_stop_server/2]).
:- use_module(library(http/json)).
:- use_module(library(trawl/http)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/http/document)).
:- use_module(library(trawl/version)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(support(transfers)).

:- begin_tests(replies).

test(every_byte, Read == Bytes) :-
    numlist(0, 255, Codes),
    string_codes(Bytes, Codes),
    served(reply(200, [], Bytes), Read, []).

test(outputs, Got == [201, 'text/x', 'text/x', '', 2, 2]) :-
    Got = [Status, Type, Again, Absent, Length, Size],
    served(reply(201, ['Content-Type'-'text/x'], "ab"), "ab",
           [ status_code(Status), header(content_type, Type),
             header('Content-Type', Again), header(etag, Absent),
             header(content_length, Length), size(Size)
           ]).

test(headers, Headers == [x_a('1'), x_a('2 and 3'), x_b(''), x_c('é'), x_d('é')]
    ) :-
    served(raw([ "HTTP/1.1 103 Early\r\nX-Early: 1\r\n\r\n",
                 "HTTP/1.1 200 OK\r\nX-A: 1\r\nx-a:2\r\n  and 3\r\nX-B:\r\n",
                 "X-C: \xC3\\xA9\\r\nX-D: \xE9\\r\n\r\n"
               ]), "", [headers(Headers)]).

test(unknown_size, true(var(Size))) :-
    served(raw(["HTTP/1.1 200 OK\r\n\r\nab"]), "ab", [size(Size)]).

test(status_errors, forall(member(Status-Kind,
                                  [ 401-permission_error, 403-permission_error,
                                    404-existence_error, 410-existence_error,
                                    304-existence_error, 501-existence_error
                                  ]))) :-
    thrown(served(status(Status), _, []),
           error(Formal, context(_, status(Status, _)))),
    Formal =.. [Kind, url, _].

test(status_message, Text == Expected) :-
    with_server([], Base, thrown(body(Base, _, []), Error)),
    message_text(Error, Text),
    atomics_to_string([Base, ": the server answered 404 Not Found"], Expected).

test(status_code_takes_any, Status-Body == 404-"gone") :-
    served(reply(404, [], "gone"), Body, [status_code(Status)]).

test(another_status_code, error(existence_error(url, _))) :-
    served(status(404), _, [status_code(200)]).

test(an_output_that_differs_leaves_no_stream, After == Before) :-
    with_server([_-text("a")], Base,
                ( \+ url_open(Base, _, [header(content_type, other)]),
                  findall(S, stream_property(S, file_name(Base)), After)
                )),
    Before = [].

test(text_by_an_encoding, Dict = _{a: "é"}) :-
    with_server([_-typed('application/json', "{\"a\": \"é\"}")], Base,
                setup_call_cleanup(url_open(Base, In, []),
                                   ( set_stream(In, encoding(utf8)),
                                     json_read_dict(In, Dict)
                                   ),
                                   close(In))).

test(bytes_before_the_end, Byte == 0'a) :-
    with_server([_-raw(["HTTP/1.1 200 OK\r\n\r\na", stall])], Base,
                setup_call_cleanup(url_open(Base, In, []), get_byte(In, Byte),
                                   close(In))).

test(a_whole_document, Type == 'a/b') :-
    with_server([_-typed('a/b', "a")], Base,
                url_read(Base, Response, [header(content_type, Type)])),
    response{status: 200, body: "a"} :< Response.

:- end_tests(replies).

:- begin_tests(requests).

test(defaults, Agent-Codings == Expected-'gzip, deflate, br') :-
    sent(Request, []),
    memberchk(user_agent-Agent, Request.headers),
    memberchk(accept_encoding-Codings, Request.headers),
    trawl_version(Version),
    atom_concat('trawl/', Version, Expected).

test(headers, forall(member(Option-Header,
    [ user_agent("me/1")-(user_agent-'me/1'),
      request_header('User-Agent'=you)-(user_agent-you),
      request_header('X-Count'=3)-(x_count-'3'),
      request_header('X-Empty'='')-(x_empty-''),
      range(bytes(2, 5))-(range-bytes(2, 5)),
      range(bytes(2, end))-(accept_encoding-identity),
      size(_)-(accept_encoding-identity),
      authorization(basic(me, 'é'))-(authorization-'Basic bWU6w6k='),
      authorization(bearer(t))-(authorization-'Bearer t')
    ]))) :-
    sent(Request, [Option]),
    Header = Name-_,
    findall(Name-Value, member(Name-Value, Request.headers), [Header]).

test(methods, forall(member(Method, [head, delete, put, post, options]))) :-
    sent(Request, [method(Method)]),
    Request.method == Method.

test(bodies, forall(member(Data-Type-Body,
    [ form([a='1 2'])-'application/x-www-form-urlencoded'-"a=1%202",
      json(_{a: 1})-'application/json'-"{\"a\":1}",
      json(json([a=1]))-'application/json'-"{\"a\":1}",
      bytes('a/b', [0, 1])-'a/b'-"\0\\1\",
      atom('a/b', '')-'a/b'-""
    ]))) :-
    sent(Request, [post(Data)]),
    Request.method-Request.body == post-Body,
    memberchk(content_type-Sent, Request.headers),
    sub_atom(Sent, 0, _, _, Type).

test(a_large_body, Length == 2_000_000) :-
    repeated(2_000_000, x, Text),
    sent(Request, [method(patch), post(string(Text))]),
    Request.method == patch,
    string_length(Request.body, Length).

test(targets_are_sent_as_they_are, Sent == Targets) :-
    Targets = ['/i.php?/t/7/&z=1&a', '/a?', '//b/%2f%7E', '/c%zz?[]|'],
    with_server([_-text("")], Base,
                ( forall(member(Target, Targets),
                         ( atomic_list_concat([Base, Target, '#f'], URL),
                           body(URL, _, [])
                         )),
                  server_targets(Base, Sent)
                )).

test(a_line_break_adds_no_header,
     forall(member(Option, [ request_header('X-A'='secret\r\nX-B: 1'),
                             request_header('X-A'="secret\n"),
                             request_header('X-A'='secret\0\X-B: 1'),
                             user_agent('secret\rb'),
                             authorization(bearer('secret\n'))
                           ]))) :-
    thrown(sent(_, [Option]), Error),
    Error = error(line_break_in_header(_), source(_)),
    message_text(Error, Text),
    \+ contains(Text, "secret").

test(bad_names, [ forall(member(Name, ['a\r\nb', 'a: b', '', 'a\0\b'])),
                  error(domain_error(header_name, _))
                ]) :-
    sent(_, [request_header(Name=1)]).

test(a_bad_name_is_explained) :-
    thrown(sent(_, [request_header('"X-A'=1)]), Error),
    message_text(Error, Text),
    assertion(contains(Text, "'\"X-A' cannot be the name of a header")).

test(bad_method, error(domain_error(method, _))) :-
    sent(_, [method('GET /x')]).

test(only_http, [ forall(member(URL, ['file:///dev/null', 'ftp://127.0.0.1:1/',
                                      'no url', 'http://'])),
                  error(domain_error(http_url, _))
                ]) :-
    url_open(URL, _, []).

test(a_long_url, error(limit_error(max_url_length, 20))) :-
    url_open('http://127.0.0.1:1/long', _, [max_url_length(20)]).

:- end_tests(requests).

with_site(Base, Goal, Options) :-
    with_folder(Root,
                ( atom_concat(Root, '/index.html', File),
                  repeated(100_000, x, Text),
                  write_file(File, Text),
                  with_nginx(Root, Base, Goal, Options)
                )).

connections(Base, Requests, Connections, Protocols) :-
    eventually(( nginx_log(Base, Log), length(Log, Requests) )),
    setof(C, P^S^T^member(entry(C, P, S, T), Log), Serials),
    setof(P, C^S^T^member(entry(C, P, S, T), Log), Protocols),
    length(Serials, Connections).

:- begin_tests(connections).

test(reused, Connections == 1) :-
    with_site(Base,
              ( server_url(Base, '/moved', Moved),
                body(Base, _, []),
                url_read(Moved, _, []),
                body(Moved, _, [method(head)]),
                connections(Base, 5, Connections, _)
              ),
              [config("gzip on; location /moved { return 302 /; }")]).

test(http2_multiplexes, Sizes-Connections == [100_000]-1) :-
    with_site(Base,
              ( findall(Base, between(1, 200, _), URLs),
                setof(Size, Response^Body^
                      ( url_fetch(URLs, Base, ok(Response),
                                  [cacert_file(File), host_concurrency(16)]),
                        get_dict(body, Response, Body),
                        string_length(Body, Size)
                      ), Sizes),
                connections(Base, 200, Connections, ['HTTP/2.0'])
              ),
              [tls(File)]).

test(trust_is_not_inherited, error(transfer_error(certificate, _))) :-
    with_site(Base, ( body(Base, _, [cacert_file(File)]), body(Base, _, []) ),
              [tls(File)]).

test(trust_from_the_environment, Length == 100_000) :-
    with_site(Base, with_setting('SSL_CERT_FILE', File, body(Base, Body, [])),
              [tls(File)]),
    string_length(Body, Length).

test(certificate_for_another_host, error(transfer_error(certificate, _))) :-
    with_site(Base, body(Base, _, [cacert_file(File)]),
              [tls(File), subject('DNS:other.test')]).

test(no_tls_there, error(transfer_error(tls, _))) :-
    with_site(Base, ( atom_concat(http, Rest, Base),
                      atom_concat(https, Rest, URL),
                      body(URL, _, [])
                    ), []).

:- end_tests(connections).

chunked_page(_) :-
    format("Content-Type: text/plain; charset=UTF-8~n\c
            Transfer-Encoding: chunked~n~n"),
    forall(between(1, 5000, N), format("é~d~n", [N])).

opened(Open, URL, [Status, Final, Type, Bytes]) :-
    call(Open, URL, In, [ status_code(Status), final_url(Final),
                          header(content_type, Type)
                        ]),
    set_stream(In, encoding(octet)),
    call_cleanup(read_string(In, _, Bytes), close(In)).

:- begin_tests(standing_in).

test(for_http_open, Ours == Theirs) :-
    setup_call_cleanup(
        http_server(chunked_page, [ port('127.0.0.1':Port), workers(1),
                                    keep_alive_timeout(0.1), silent(true)
                                  ]),
        ( format(atom(URL), 'http://127.0.0.1:~d/', [Port]),
          opened(url_open, URL, Ours),
          opened(http_open, URL, Theirs)
        ),
        http_stop_server(Port, [])).

:- end_tests(standing_in).
