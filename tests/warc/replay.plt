:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(library(trawl/messages), [message_text/2]).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(archives).

:- meta_predicate with_replay(+, +, -, 0).

% Nothing listens there, and nothing may try.
url('http://127.0.0.1:1/').

with_replay(Packing, Records, Options, Goal) :-
    once(packed(Packing, Records, Bytes)),
    with_archive(Bytes, File, ( Options = [replay(File)], Goal )).

answer(Options, Answer) :-
    url(URL),
    once(url_fetch([URL], _, Result, Options)),
    (   Result = ok(Response)
    ->  Answer = Response.status-Response.body
    ;   Result = failed(error(Answer, _))
    ).

response(Status-Body, Record) :-
    response(Status, [], Body, Record).

response(Status, Lines, Body, Record) :-
    url(URL),
    response_bytes(URL, [Status|Lines], Body, Record).

:- begin_tests(warc_replay).

test(as_it_was_live, Replayed-Asked == Live-2) :-
    gzip_bytes("<a href=c>", Packed),
    with_server([ '/'-redirect('/b'),
                  '/b'-reply(200, ['Content-Encoding'-gzip], Packed)
                ],
                Base,
                with_new_file('a.warc.gz', File,
                    ( once(url_fetch([Base], _, Live, [warc(File)])),
                      once(url_fetch([Base], _, Replayed, [replay(File)])),
                      server_targets(Base, Targets)
                    ))),
    assertion(Live = ok(_)),
    length(Targets, Asked).

test(any_packing,
     [forall(member(Packing, [plain, by_record, whole])), Answer == 200-"b"]) :-
    response_bytes('http://a.test/', [200], "a", Other),
    response(200-"b", Record),
    with_replay(Packing, [Other, Record], Options, answer(Options, Answer)).

test(streams_and_downloads, Read-Saved == Body-Body) :-
    format(string(Body), "~`xt~*|", [300_000]),
    response(200-Body, Record),
    url(URL),
    with_replay(by_record, [Record], Options,
                ( url_open(URL, In, Options),
                  call_cleanup(read_string(In, _, Read), close(In)),
                  with_new_file(saved, File, ( url_download(URL, File, Options),
                                               file_bytes(File, Saved)
                                             ))
                )).

test(what_it_lacks, Text == "http://127.0.0.1:1/: it is not in the archive \c
                             (GET http://127.0.0.1:1/b)") :-
    response(302, ['Location: /b'], "", Record),
    url(URL),
    with_replay(plain, [Record], Options,
                catch(html_read(URL, _, Options), Error, true)),
    message_text(Error, Text).

test(answered_more_than_once,
     [forall(turns(Given, Wanted)), Answers == Wanted]) :-
    maplist(response, Given, Records),
    with_replay(plain, Records, Options,
                setup_call_cleanup(client_open(Client, Options),
                                   findall(Answer,
                                           ( member(_, Wanted),
                                             answer([client(Client)], Answer)
                                           ),
                                           Answers),
                                   client_close(Client))).

turns([503-"", 200-"a"],  [200-"a", 200-"a"]).
turns([200-"a", 503-""],  [200-"a", 200-"a"]).
turns([200-"a", 304-""],  [200-"a", 200-"a"]).
turns([200-"a", 200-"b"], [200-"a", 200-"b", 200-"b"]).

test(a_redirect_to_itself, Answer == 200-"in") :-
    response(302, ['Location: /'], "", Back),
    response(200-"in", Page),
    with_replay(plain, [Back, Page], Options, answer(Options, Answer)).

test(no_wait_for_a_retry, Answer == 503-"") :-
    response(503, ['Retry-After: 3600'], "", Record),
    with_replay(plain, [Record], Options,
                answer([max_retry_wait(inf)|Options], Answer)).

test(a_later_file_overrides, Answer == 200-"new") :-
    maplist(response, [200-"old", 200-"new", 500-""], [Old, New, Failed]),
    with_replay(plain, [Old], [First],
      with_replay(whole, [New], [Second],
        with_replay(by_record, [Failed], [Third],
                    answer([First, Second, Third], Answer)))).

test(methods, Answers = [200-"posted", transfer_error(not_archived, _)]) :-
    url(URL),
    record_bytes(response, ['Target-URI'-URL, 'Record-ID'-'<urn:a>'],
                 "HTTP/1.1 200 OK\r\n\r\nposted", Response),
    record_bytes(request, ['Target-URI'-URL, 'Concurrent-To'-'<urn:a>'],
                 "POST / HTTP/1.1\r\n\r\n", Request),
    with_replay(plain, [Response, Request], Options,
                maplist(answer, [[method(post)|Options], Options], Answers)).

test(head_from_get, Answer == 200-"") :-
    response(200-"a", Record),
    with_replay(plain, [Record], Options,
                answer([method(head)|Options], Answer)).

test(ranges, Answers = [206-"bc", Lacking, Lacking]) :-
    Lacking = transfer_error(not_archived, _),
    response(206, ['Content-Range: bytes 1-2/3'], "bc", Record),
    with_replay(plain, [Record], Options,
                maplist(answer, [ [range(bytes(1, end))|Options],
                                  [range(bytes(0, 1))|Options], Options
                                ], Answers)).

test(a_part_is_not_the_whole, Answer = transfer_error(part_archived, _)) :-
    url(URL),
    record_bytes(response, ['Target-URI'-URL, 'Truncated'-time],
                 "HTTP/1.1 200 OK\r\n\r\nthe st", Record),
    with_replay(plain, [Record], Options, answer(Options, Answer)).

test(a_damaged_body, Answer = transfer_error(archive_damaged, _)) :-
    url(URL),
    sha1_label("other", Digest),
    record_bytes(response, ['Target-URI'-URL, 'Block-Digest'-Digest],
                 "HTTP/1.1 200 OK\r\n\r\nbody", Record),
    with_replay(plain, [Record], Options, answer(Options, Answer)).

test(a_revisit, Answer == 404-"same") :-
    response_bytes('http://a.test/', [200], "same", Original),
    url(URL),
    sha1_label("same", Digest),
    record_bytes(revisit, ['Target-URI'-URL, 'Payload-Digest'-Digest],
                 "HTTP/1.1 404 Gone\r\n\r\n", Revisit),
    with_replay(by_record, [Revisit, Original], Options,
                answer(Options, Answer)).

test(a_torn_file_is_used_with_a_warning, Output == "http://a.test/\n") :-
    response(200-"<a href=http://a.test/>", Record),
    url(URL),
    with_replay(plain, [Record, "WARC/1.1\r\nWARC-Ty"], [replay(File)],
                trawl([links, URL, '--replay', File], run(0, Output, Errors))),
    assertion(contains(Errors, "the file ends inside it")).

test(a_dash_is_no_file, forall(member(Flag, ['--warc', '--replay']))) :-
    url(URL),
    trawl([links, URL, Flag, -], run(2, "", Errors)),
    contains(Errors, "takes the name of a file").

test(no_archive, error(warc_error(no_record, 0))) :-
    with_replay(plain, ["<html>"], Options, answer(Options, _)).

test(commands, [forall(command(Words, Paths)), Replayed == Live]) :-
    project_file('examples/site', Root),
    with_new_file('a.warc.gz', File,
                  ( with_nginx(Root, Base,
                               ( maplist(atom_concat(Base), Paths, URLs),
                                 append(Words, URLs, Line),
                                 append(Line, ['--warc', File], Recording),
                                 trawl(Recording, Live)
                               ),
                               [config("gzip on;")]),
                    append(Line, ['--replay', File], Replaying),
                    trawl(Replaying, Replayed)
                  )),
    assertion(( Live = run(0, Output, _), Output \== "" )).

command([read], ['/feeds/news.rss']).
command([article], ['/docs/knots.html', '/docs/mooring.html']).
command([tree], ['/shop']).

:- end_tests(warc_replay).
