:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(time)).
:- use_module(library(trawl/bytes)).
:- use_module(library(trawl/http)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/http/document)).
:- use_module(library(trawl/http/retry)).
:- use_module(library(trawl/source)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(support(transfers)).

%   A stream and a whole document take different ways through C.

reader(stream).
reader(whole).

read_as(stream, Reply, Bytes, Options) :-
    served(Reply, Bytes, Options).
read_as(whole, Reply, Bytes, Options) :-
    with_server([_-Reply], Base, url_read(Base, Response, Options)),
    get_dict(body, Response, Bytes).

coded(Coding, Bytes, reply(200, ['Content-Encoding'-Coding], Bytes)).

zeros(Reply) :-                         % 400 MB of them
    project_file('tests/data/http/zeros.br', File),
    read_file_to_string(File, Bytes, [type(binary)]),
    coded(br, Bytes, Reply).

packed(gzip, Bytes) :-
    gzip_bytes("hello", Bytes).
packed('X-GZip', Bytes) :-
    gzip_bytes("hel", First),
    gzip_bytes("lo", Second),
    atomics_to_string([First, Second, "\n\n"], Bytes).
packed('gzip, identity,gzip', Bytes) :-
    gzip_bytes("hello", Once),
    gzip_bytes(Once, Bytes).
packed(deflate, "x\x9C\\xCBH\xCD\\xC9\\xC9\\a\0\\6\,\2\\x15\").
packed(deflate, "\xCBH\xCD\\xC9\\xC9\\a\0\").
packed(br, "\v\2\\x80\hello\3\").
packed('UTF-8', "hello").

cut_short(raw(["HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nab"])).
cut_short(raw(["HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n",
               "2\r\nab\r\n"])).
cut_short(raw(["HTTP/1.1 200 OK\r\nContent-Ty"])).
cut_short(Reply) :-
    member(Coding, [gzip, deflate, br]),
    packed(Coding, Whole),
    sub_string(Whole, 0, _, 1, Part),
    coded(Coding, Part, Reply).

chunk_length(In, Length) :-
    repeat,
    read_chunk(In, Bytes),
    ( Bytes == "" -> !, fail ; string_length(Bytes, Length) ).

drip(Count, raw(["HTTP/1.1 200 OK\r\n\r\n"|Steps])) :-
    findall(Step, ( between(1, Count, _), member(Step, [sleep(0.05), "x"]) ),
            Steps).

flood(Sent, Out) :-
    repeated(65_536, x, Block),
    forall(between(1, inf, _),
           ( format(Out, "~s", [Block]), flag(Sent, N, N + 65_536) )).

:- begin_tests(codings).

test(undone, [forall(( reader(R), packed(Coding, Bytes) )), Text == "hello"]) :-
    coded(Coding, Bytes, Reply),
    read_as(R, Reply, Text, []).

test(an_empty_body, [forall(reader(R)), Text == ""]) :-
    coded(gzip, "", Reply),
    read_as(R, Reply, Text, []).

test(damaged, [ forall(( reader(R), member(Coding, [gzip, br, zstd]) )),
                error(transfer_error(encoding, _))
              ]) :-
    coded(Coding, "\xFF\\xFF\ not packed", Reply),
    read_as(R, Reply, _, []).

test(a_dense_stream_is_unpacked_as_it_is_read, Size == 400_000_000) :-
    zeros(Reply),
    with_server([_-Reply], Base,
                setup_call_cleanup(
                    url_open(Base, In, []),
                    aggregate_all(sum(Length), chunk_length(In, Length), Size),
                    close(In))).

:- end_tests(codings).

none(_, _) :-
    fail.

:- begin_tests(limits).

test(size_is_exact, forall(packed(Coding, Bytes))) :-
    coded(Coding, Bytes, R),
    read_as(whole, R, "hello", [max_size(5)]),
    thrown(read_as(whole, R, _, [max_size(4)]),
           error(limit_error(max_size, 4), source(_))).

test(size_once_unpacked, error(limit_error(max_size, 268_435_456))) :-
    zeros(Reply),
    read_as(whole, Reply, _, []).

test(size_as_announced, error(limit_error(max_size, _))) :-
    read_as(whole,
            raw(["HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n",
                 stall]),
            _, []).

test(size_without_end, error(limit_error(max_size, 1_000_000))) :-
    read_as(whole, raw(["HTTP/1.1 200 OK\r\n\r\n", call(flood(endless))]), _,
            [max_size(1_000_000)]).

test(head_without_end, error(transfer_error(protocol, _))) :-
    repeated(1000, x, Value),
    findall('X'-Value, between(1, 1000, _), Headers),
    served(reply(200, Headers, ""), _, []).

test(a_slow_reader_holds_the_server_back, true(Sent < 50_000_000)) :-
    with_server([_-raw(["HTTP/1.1 200 OK\r\n\r\n", call(flood(held))])], Base,
                setup_call_cleanup(
                    url_open(Base, In, []),
                    ( forall(between(1, 50, _),
                             ( get_byte(In, _), sleep(0.01) )),
                      flag(held, Sent, Sent)
                    ),
                    close(In))).

test(silence, [ forall(( reader(R),
                         member(Start, ["", "HTTP/1.1 200 OK\r\n\r\na"])
                       )),
                error(timeout_error(read, silence(0.1)))
              ]) :-
    read_as(R, raw([Start, stall]), _, [timeout(0.1)]).

test(a_drip_ends_a_document, error(limit_error(max_time, 0.2))) :-
    drip(1000, Reply),
    read_as(whole, Reply, _, [max_time(0.2)]).

test(a_drip_does_not_end_a_stream, Text == "xxxxxx") :-
    drip(6, Reply),
    with_server([_-Reply], Base,
                ( client_open(Client, [max_time(0.1)]),
                  body(Base, Text, [client(Client)])
                )).

test(a_timeout_on_the_stream, Bytes == `ab`) :-
    Bytes = [First, Second],
    Reply = raw(["HTTP/1.1 200 OK\r\n\r\na", sleep(0.3), "b", stall]),
    with_server([_-Reply], Base,
                setup_call_cleanup(
                    url_open(Base, In, []),
                    ( set_stream(In, timeout(20)),
                      get_byte(In, First),
                      get_byte(In, Second),
                      set_stream(In, timeout(0.1)),
                      thrown(get_byte(In, _), error(timeout_error(read, In), _))
                    ),
                    close(In))).

test(time_runs_across_redirects, error(limit_error(max_time, 0.3))) :-
    read_as(whole, after(0.1, redirect(/)), _, [max_time(0.3)]).

test(the_callers_time_does_not_count, Text == "ab") :-
    with_server([_-raw(["HTTP/1.1 200 OK\r\n\r\na", sleep(1.2), "b"])], Base,
                setup_call_cleanup(url_open(Base, In, [timeout(1)]),
                                   ( sleep(1.1), read_string(In, _, Text) ),
                                   close(In))).

test(a_time_limit, forall(( reader(R),
                            member(Start, ["", "HTTP/1.1 200 OK\r\n\r\na"])
                          ))) :-
    thrown(call_with_time_limit(0.1, read_as(R, raw([Start, stall]), _, [])),
           time_limit_exceeded).

test(no_limits, Text == "a") :-
    read_as(whole, text("a"), Text,
            [timeout(inf), max_time(inf), max_size(inf), max_redirect(inf)]).

:- end_tests(limits).

:- begin_tests(faults).

test(cut_short, [ forall(( reader(R), cut_short(Reply) )),
                  error(transfer_error(cut_short, _))
                ]) :-
    read_as(R, Reply, _, [retries(0)]).

test(bytes_come_before_the_fault, Bytes == `ab`) :-
    once(cut_short(Reply)),
    with_server([_-Reply], Base,
                setup_call_cleanup(
                    url_open(Base, In, []),
                    ( length(Bytes, 2),
                      maplist(get_byte(In), Bytes),
                      thrown(get_byte(In, _),
                             error(transfer_error(cut_short, _), source(Base)))
                    ),
                    close(In))).

test(under_a_gzipped_file, error(transfer_error(cut_short, _))) :-
    gzip_bytes("<a>hello</a>", Whole),
    sub_string(Whole, 0, _, 12, Part),
    Head = "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n",
    with_server([_-raw([Head, Part])], Base,
                forall(source_chunk(Base, none, _, []), true)).

test(not_http, error(transfer_error(protocol, _))) :-
    served(raw(["SSH-2.0-Other\r\n"]), _, []).

test(refused, Text == Expected) :-
    free_port(Port),
    format(atom(URL), 'http://me:secret@127.0.0.1:~d/', [Port]),
    thrown(url_open(URL, _, [retries(0)]), Error),
    message_text(Error, Text),
    format(string(Expected),
           'http://127.0.0.1:~d/: could not connect (Connection refused)',
           [Port]).

:- end_tests(faults).

tries(Replies, Status, Times, Options) :-
    with_server([_-in_turn(Replies)], Base,
                ( url_read(Base, _, [status_code(Status)|Options]),
                  server_requests(Base, Requests)
                )),
    maplist(get_dict(time), Requests, Times).

:- begin_tests(retries).

test(twice_with_back_off, true(( B - A >= 0.25, C - B >= 0.5 ))) :-
    tries([status(503)], 503, [A, B, C], []).

test(after_a_lost_connection) :-
    once(cut_short(Short)),
    tries([raw([]), Short, text("")], 200, [_, _, _], []).

test(not_for_a_lasting_fault) :-
    tries([status(404)], 404, [_], []).

test(not_for_a_post) :-
    tries([status(503)], 503, [_], [post(atom(a))]).

test(when_the_server_says, true(B - A >= 1)) :-
    tries([reply(429, ['Retry-After'-1], ""), text("")], 200, [A, B], []).

test(not_after_a_long_wait) :-
    tries([reply(429, ['Retry-After'-3600], "")], 429, [_], []).

test(retry_after, [ forall(member(Value, [ '90',
                                           'Sun, 06 Nov 1994 08:01:30 GMT',
                                           'Sunday, 06-Nov-94 08:01:30 GMT',
                                           'Sun Nov  6 08:01:30 1994'
                                         ])),
                    Seconds == 90
                  ]) :-
    retry_after(503,
                [date-'Sun, 06 Nov 1994 08:00:00 GMT', retry_after-Value],
                Seconds).

test(retry_after_a_past_date, Seconds == 0) :-
    retry_after(503, [retry_after-'Sun, 06 Nov 1994 08:01:30 GMT'], Seconds).

test(retry_after_nonsense,
     [forall(member(Value, ['', soon, '-1', '0x10', '1e9', '1 2'])), fail]) :-
    retry_after(503, [retry_after-Value], _).

:- end_tests(retries).
