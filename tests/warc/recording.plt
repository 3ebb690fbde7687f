:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(archives).

%   Records are what call(Fetch, Base, Options) records.

recorded(Routes, Fetch, Records) :-
    recorded('a.warc.gz', Routes, Fetch, Records).

recorded(Name, Routes, Fetch, Records) :-
    with_server(Routes, Base,
                with_new_file(Name, File,
                              ( call(Fetch, Base, [warc(File)]),
                                checked_records(File, Records)
                              ))).

fetch(Own, URL, Options) :-
    append(Own, Options, All),
    forall(url_fetch([URL], _, _, All), true).

stream(Count, URL, Options) :-
    url_open(URL, In, Options),
    call_cleanup(read_string(In, Count, _), close(In)).

download(URL, Options) :-
    with_new_file(saved, File, url_download(URL, File, Options)).

whole(URL, Options) :-
    stream(_, URL, Options).

thrice(URL, Options) :-
    client_open(Client, Options),
    concurrent(3, [ fetch([], URL, [client(Client)]),
                    whole(URL, [client(Client)]),
                    download(URL, [client(Client)])
                  ], []),
    client_close(Client).

response(Records, Head, Payload, Truncation) :-
    last(Records, Record),
    head_and_payload(Record.body, Head, Payload),
    (   memberchk(warc_truncated-Reason, Record.headers)
    ->  Truncation = Reason
    ;   Truncation = none
    ).

types(Records, Types) :-
    maplist(get_dict(type), Records, Types).

noise(Size, Bytes) :-
    set_random(seed(1)),
    findall(Byte, ( between(1, 40_000, _), random_between(0, 255, Byte) ),
            Codes),
    string_codes(Part, Codes),
    Count is Size // 40_000,
    findall(Part, between(1, Count, _), Parts),
    packed(plain, Parts, Bytes).

:- begin_tests(warc_recording).

test(every_exchange,
     [ forall(( member(Name, ['a.warc', 'a.warc.gz']),
                member(Fetch, [fetch([]), whole, download])
              )),
       Types-Payload-Truncation ==
           [warcinfo, request, response, request, response]-"hello"-none
     ]) :-
    recorded(Name, ['/'-redirect('/b'), '/b'-text("hello")], Fetch, Records),
    types(Records, Types),
    response(Records, _, Payload, Truncation).

test(the_request, Lines = ["GET /a?b HTTP/1.1", Host, _, _, "", ""]) :-
    with_server([], Base,
                with_new_file('a.warc', File,
                              ( server_url(Base, '/a?b#c', URL),
                                fetch([], URL, [warc(File)]),
                                checked_records(File, [_, Request, Response])
                              ))),
    assertion(atom_concat(Response.url, '#c', URL)),
    memberchk(warc_record_id-Id, Response.headers),
    assertion(memberchk(warc_concurrent_to-Id, Request.headers)),
    atom_concat('http://', Authority, Base),
    string_concat("Host: ", Authority, Host),
    split_string(Request.body, "\n", "\r", Lines).

test(still_compressed_but_not_chunked, Head-Payload == Expected-Packed) :-
    gzip_bytes("hello", Packed),
    string_length(Packed, Length),
    format(string(Sent),
           "HTTP/1.1 103 Hints\r\nLink: a\r\n\r\nHTTP/1.1 200 OK\r\n\c
            Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n\c
            ~16r\r\n~s\r\n0\r\nTrailer: a\r\n\r\n", [Length, Packed]),
    Expected = "HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\n\c
                X-Crawler-Transfer-Encoding: chunked",
    recorded(['/'-raw([Sent])], fetch([]), Records),
    response(Records, Head, Payload, none).

test(http2_in_the_syntax_of_1, Status-Protocol == "HTTP/1.1 200 "-h2) :-
    project_file('examples/site', Root),
    with_nginx(Root, Base,
               with_new_file('a.warc', File,
                             ( fetch([cacert_file(Own)], Base, [warc(File)]),
                               checked_records(File, [_, _, Response])
                             )),
               [tls(Own)]),
    split_string(Response.body, "\r", "", [Status|_]),
    memberchk(warc_protocol-Protocol, Response.headers).

test(no_secrets, [forall(member(Omitted, ['', 'http:'])), Leaks == []]) :-
    with_server([ '/'-call(login_redirect(Base, Omitted)),
                  '/in'-headers(['set-cookie'-'a=1;\r\n SECRET=2'], text("in"))
                ],
                Base,
                with_new_file('a.warc', File,
                              ( with_login(Base, URL),
                                fetch([ post(form([password='SECRET'])),
                                        request_header('X-Key'='SECRET'),
                                        request_header('Cookie'='b=SECRET')
                                      ], URL, [warc(File)]),
                                checked_records(File, [_, _, _, _, _]),
                                file_bytes(File, Bytes)
                              ))),
    include(contains(Bytes), ["SECRET", "me@", "ookie", "uthorization"], Leaks).

login_redirect(Base, Omitted, _,
               headers(['Set-Cookie'-'id=SECRET'], redirect(To))) :-
    with_login(Base, URL),
    atom_concat(Omitted, Rest, URL),
    atom_concat(Rest, '/in', To).

with_login(Base, URL) :-
    atom_concat('http://', Rest, Base),
    atom_concat('http://me:SECRET@', Rest, URL).

test(truncated, [forall(truncation(Steps, Fetch, Wanted)), Why == Wanted]) :-
    Head = "HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n",
    recorded(['/'-raw([Head|Steps])], Fetch, Records),
    response(Records, _, _, Why).

truncation(["hello"],        fetch([retries(0)]),   disconnect).
truncation(["hello", stall], fetch([timeout(2)]),   time).
truncation([stall],          fetch([max_size(9)]),  length).
truncation(["hello", stall], stream(2),             unspecified).

test(a_body_that_is_not_wanted, Payload-Truncation == "moved on"-none) :-
    recorded(['/'-raw([ "HTTP/1.1 302 Found\r\nLocation: /b\r\n\r\nmoved",
                        sleep(0.1), " on"
                      ])],
             fetch([]), [_, _, Redirect|_]),
    response([Redirect], _, Payload, Truncation).

test(large, [forall(member(Fetch, [fetch([]), download])), Same == true]) :-
    noise(6_000_000, Bytes),
    recorded(['/'-reply(200, ['Content-Type'-'audio/mpeg'], Bytes)], Fetch,
             Records),
    response(Records, _, Payload, none),
    ( Payload == Bytes -> Same = true ; Same = false ).

% Together they are over the memory that bodies may take, so some must pause.
test(paused_bodies_come_once, Sizes == [[12_000_000], [12_000_000]]) :-
    format(string(Bytes), "~`xt~*|", [12_000_000]),
    with_folder(Root,
                ( directory_file_path(Root, large, Large),
                  directory_file_path(Root, 'a.warc.gz', File),
                  write_bytes(Large, Bytes),
                  with_nginx(Root, Base,
                             ( findall(URL, large_url(Base, URL), URLs),
                               body_sizes(URLs, warc(File), Live)
                             )),
                  body_sizes(URLs, replay(File), Replayed)
                )),
    Sizes = [Live, Replayed].

large_url(Base, URL) :-
    between(1, 10, Number),
    format(atom(URL), '~w/large?~d', [Base, Number]).

body_sizes(URLs, Option, Sizes) :-
    findall(Size, ( url_fetch(URLs, _, Result, [host_concurrency(10), Option]),
                    Result = ok(Response),
                    get_dict(body, Response, Body),
                    string_length(Body, Size)
                  ),
            All),
    same_length(All, URLs),
    sort(All, Sizes).

test(a_client_keeps_one_file, Count == 7) :-
    recorded(['/'-text("a")], thrice, Records),
    length(Records, Count).

test(never_overwritten,
     [forall(kept(Bytes)), Ending-After == archive_exists(kept)-Bytes]) :-
    with_archive(Bytes, File,
                 ( answers_until(_, client_open(_, [warc(File)]), _, Ending),
                   file_bytes(File, After)
                 )).

kept("precious").
kept("WARC/1.0\r\n").
kept(Bytes) :- response_bytes('http://a.test/', ['200 OK'], "", Bytes).

test(a_file_that_a_failed_run_left_is_used, Types == [warcinfo, warcinfo]) :-
    with_new_file('a.warc.gz', File,
                  ( forall(between(1, 2, _),
                           ( client_open(Client, [warc(File)]),
                             client_close(Client)
                           )),
                    checked_records(File, Records)
                  )),
    types(Records, Types).

test(a_full_disk_is_an_error, Status-Types == 1-[warcinfo]) :-
    noise(400_000, Bytes),
    project_file('build/trawl', Trawl),
    with_server(['/'-reply(200, [], Bytes)], Base,
                with_new_file('a.warc', File,
                    ( run_program(path(sh),
                                  [ '-c', 'trap "" XFSZ; ulimit -f 100; "$@"',
                                    sh, Trawl, links, Base, '--warc', File
                                  ], run(Status, _, Errors), []),
                      checked_records(File, Records)
                    ))),
    assertion(contains(Errors, "a.warc: the archive could not be written")),
    types(Records, Types).

:- end_tests(warc_recording).
