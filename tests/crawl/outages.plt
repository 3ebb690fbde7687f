/*  Hosts that go down and come back, and pages that are bad on one that is up.
*/
:- use_module(library(plunit)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(library(socket)).
:- use_module(library(time)).
:- use_module(library(trawl)).
:- use_module(library(trawl/bytes)).
:- use_module(support(crawls)).
:- use_module(support(nginx)).
:- use_module(support(outages)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).
:- use_module(support(servers)).

%   /1 links to /2, and so on to /Length.

chain(Length, Request, Reply) :-
    (   atom_concat(/, Digits, Request.path),
        atom_number(Digits, Number)
    ->  Next is min(Length, Number + 1),
        anchors([Next], Request, Reply)
    ;   Reply = status(404)
    ).

cut_short(_Request, raw(["HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\c
                          Content-Length: 99\r\n\r\n<p>"])).

with_chain(Length, Phases, Seed, Goal) :-
    with_flaky_server([_-call(chain(Length))], Phases, '127.0.3.1', Base,
                      ( server_url(Base, '/1', Seed), Goal )).

with_state(memory, [], Goal) :-
    once(Goal).
with_state(sqlite, ['--state', File], Goal) :-
    with_folder(Folder, ( atom_concat(Folder, '/crawl.db', File), Goal )).
with_state(redis, ['--state', URL], Goal) :-
    with_redis(URL, Goal).

stored(sqlite).
stored(redis).

%   Statuses counts the lines of the output by their status.

crawled(Arguments, Exit, Statuses, Said) :-
    trawl([crawl|Arguments], run(Exit, Output, Errors)),
    statuses(Output, Statuses),
    lines(Errors, Said).

%   The same, where the chain's next phase begins once something has been said.

crawled_through(Arguments, Exit, Statuses, [First|Said]) :-
    project_file('build/trawl', Trawl),
    process_create(Trawl, [crawl, '--max-wait', 60|Arguments],
                   [stdout(pipe(Out)), stderr(pipe(Err)), process(Process)]),
    read_line_to_string(Err, First),
    thread_send_message('127.0.3.1', next),
    call_cleanup(read_string(Out, _, Output), close(Out)),
    call_cleanup(read_string(Err, _, Errors), close(Err)),
    process_wait(Process, exit(Exit)),
    statuses(Output, Statuses),
    lines(Errors, Said).

statuses(Output, Statuses) :-
    lines(Output, Lines),
    maplist([Line, Status]>>split_string(Line, "\t", "", [Status|_]), Lines,
            All),
    msort(All, Sorted),
    clumped(Sorted, Statuses).

says(Said, Part) :-
    once(( member(Line, Said), contains(Line, Part) )).

%   Relay passes connections on to the server at Base. Of what that sends on the
%   first, all after Most bytes is lost, and the connection stays open.

with_relay(Base, Most, Relay, Goal) :-
    atom_concat('https://127.0.0.1:', Digits, Base),
    atom_number(Digits, Port),
    setup_call_cleanup(
        ( tcp_socket(Socket), tcp_bind(Socket, '127.0.0.1':Own),
          tcp_listen(Socket, 8), thread_create(relay(Socket, Port, Most), Id)
        ),
        ( format(atom(Relay), 'https://127.0.0.1:~d/', [Own]), once(Goal) ),
        ( thread_signal(Id, throw(stop)), thread_join(Id, _),
          tcp_close_socket(Socket)
        )).

relay(Socket, Port, Most) :-
    tcp_accept(Socket, Client, _),
    flag(relayed, Count, Count + 1),
    tcp_open_socket(Client, Near),
    tcp_connect('127.0.0.1':Port, Far, [bypass_proxy(true)]),
    forall(member(Goal, [pass(Near, Far, inf), pass(Far, Near, Most)]),
           thread_create(catch(Goal, error(_, _), true), _, [detached(true)])),
    relay(Socket, Port, inf).

pass(From, To, Most) :-
    read_chunk(From, Bytes),
    string_length(Bytes, Length),
    (   Length > 0, Length < Most
    ->  format(To, "~s", [Bytes]),
        flush_output(To),
        ( Most == inf -> Left = inf ; Left is Most - Length ),
        pass(From, To, Left)
    ;   true
    ).

:- begin_tests(outages).

test(a_page_that_meets_two_short_silences, Statuses == ["200"-2]) :-
    with_server(['/'-call(anchors([a])),
                 '/a'-in_turn([stall, stall, html("")])], Base,
                crawled([Base, '--timeout', '1'], 0, Statuses, _)).

test(a_chain_outlasts_it,
     [ forall(member(Kind-Mode, [ memory-down, sqlite-down,
                                  memory-answers(status(503)),
                                  memory-answers(status(522)),
                                  memory-answers(raw(["Busy\r\n\r\n"])),
                                  memory-answers(call(cut_short)),
                                  redis-answers(raw([]))
                                ])),
       Exit-Statuses == 0-["200"-500]
     ]) :-
    with_state(Kind, Flags,
               with_chain(500, [up-requests(50), Mode-told], Seed,
                          crawled_through([Seed|Flags], Exit, Statuses, Said))),
    assertion(( Said = [Line, _], contains(Line, "is down") )).

test(many_seeds_and_a_bad_start,
     [ forall(member(Flags, [[], ['--ignore-robots']])),
       Exit-Statuses == 0-["200"-1000]
     ]) :-
    with_flaky_server(['/robots.txt'-status(404), _-html("")],
                      [answers(status(503))-requests(3)], '127.0.3.1', Base,
      with_folder(Folder,
        ( atom_concat(Folder, '/seeds', File),
          with_output_to(string(Seeds), forall(between(1, 1000, N),
                                               format("~w/~d~n", [Base, N]))),
          write_file(File, Seeds),
          crawled(['--seeds', File|Flags], Exit, Statuses, _)
        ))).

test(the_next_run_gets_the_rest, [forall(stored(Kind)), Total == 60]) :-
    with_state(Kind, Flags,
      with_chain(60, [up-requests(5), down-told], Seed,
        ( Arguments = [Seed, '--max-wait', 1, '--delay', 0.01|Flags],
          crawled(Arguments, 1, ["200"-First], Said),
          crawled(Arguments, 1, [], Again),
          thread_send_message('127.0.3.1', next),
          crawled([Seed|Flags], 0, ["200"-Second], _),
          crawled([Seed|Flags], 0, [], Last)
        ))),
    assertion(says(Said, "still down after 1 s")),
    assertion(says(Said, "1 still queued")),
    assertion(says(Again, "1 still queued")),
    assertion(says(Last, "already finished")),
    Total is First + Second.

test(so_it_does_for_a_host_that_was_never_reached, forall(stored(Kind))) :-
    with_state(Kind, Flags,
      with_chain(3, [down-told], Seed,
        ( crawled([Seed|Flags], 1, ["0"-1], Said),
          thread_send_message('127.0.3.1', next),
          crawled([Seed|Flags], 0, ["200"-3], _)
        ))),
    assertion(\+ says(Said, "is down")),
    assertion(says(Said, "1 left for the next run")).

test(and_once_a_certificate_is_trusted, Statuses == ["200"-1]) :-
    with_state(sqlite, Flags,
      with_folder(Root,
        with_nginx(Root, Base,
                   ( crawled([Base|Flags], 1, ["0"-1], _),
                     crawled([Base, '--cacert-file', CA|Flags], _, Statuses, _)
                   ),
                   [tls(CA), config("autoindex on;")]))).

test(and_for_a_page_but_not_a_missing_one, forall(stored(Kind))) :-
    Routes = ['/'-call(anchors([a, none])), '/b'-html(""),
              '/a'-in_turn([status(500), status(500), status(500),
                            call(anchors([b]))])],
    with_state(Kind, Flags,
      with_server(Routes, Base,
        ( crawled([Base|Flags], 1, ["200"-1, "404"-1, "500"-1], _),
          crawled([Base|Flags], 0, ["200"-2], [Summary])
        ))),
    assertion(contains(Summary, "(4 in all)")).

test(and_once_a_rule_is_mended, forall(stored(Kind))) :-
    with_state(Kind, Flags,
      with_server(['/'-call(anchors([hub])), '/hub'-call(anchors([a, b])),
                   _-html("")], Base,
        with_folder(Folder,
          ( atom_concat(Folder, '/rules.pl', File),
            Arguments = [Base, '--rules', File|Flags],
            write_file(File, "scrape(P, ok) :-
                                  ( P.depth =:= 1 -> throw(oops) ; true )."),
            crawled(Arguments, 1, ["ok"-1], _),
            write_file(File, "scrape(_, ok)."),
            crawled(Arguments, 0, ["ok"-3], _)
          )))).

% How many tries the sitemap gets depends on when the seed is answered.
test(and_for_a_sitemap, forall(stored(Kind))) :-
    Map = xml("<urlset><url><loc>/a</loc></url>"),
    with_state(Kind, Flags,
      with_server(['/sitemap.xml'-status(503), _-html("")], Base,
        ( crawled([Base, '--sitemaps'|Flags], 1, ["200"-1], _),
          server_routes(Base, ['/sitemap.xml'-Map, _-html("")]),
          crawled([Base, '--sitemaps'|Flags], 0, ["200"-1], _)
        ))).

test(other_hosts_go_on, Count == 31) :-
    with_server([_-call(chain(30))], Other,
      with_chain(9, [up-requests(2), down-told], Seed,
        ( server_url(Other, '/1', Start),
          call_with_time_limit(
              20, findall(Page, limit(31, crawl([Seed, Start], Page,
                                                [delay(0.02)])), Pages))
        ))),
    include([Page]>>get_dict(status, Page, 200), Pages, Fine),
    length(Fine, Count).

test(a_bad_page_costs_the_others_nothing, Statuses-Repeated == Expected) :-
    Expected = ["200"-20, "500"-1]-['/7'-3],
    numlist(1, 20, Links),
    with_server(['/'-call(anchors(Links)), '/7'-status(500), _-html("")], Base,
                ( crawled([Base, '--host-concurrency', 1], 1, Statuses, Said),
                  fetched(Base, Targets)
                )),
    assertion(\+ says(Said, "is down")),
    clumped(Targets, Counts),
    exclude([_-1]>>true, Counts, Repeated).

test(bad_pages_are_no_outage, Statuses == ["200"-1, "500"-2]) :-
    with_server(['/'-call(anchors([a, b])), '/robots.txt'-status(404),
                 _-status(500)], Base,
                crawled([Base], 1, Statuses, Said)),
    assertion(\+ says(Said, "is down")).

test(a_host_of_nothing_but_errors, Statuses == ["0"-19, "503"-1]) :-
    with_server(['/robots.txt'-status(404), _-status(503)], Base,
                ( findall(Seed, ( between(1, 20, N),
                                  format(atom(Seed), '~w/~d', [Base, N])
                                ), Seeds),
                  crawled(['--max-wait', 1|Seeds], 1, Statuses, Said)
                )),
    assertion(says(Said, "has answered only with errors: the server answered")).

test(a_look_up_that_fails_once, Exit == 0) :-
    with_server([_-html("")], Base,
      with_faulty_system(Environment,
        ( atom_concat('http://127.0.0.1', Port, Base),
          atom_concat('http://flaky.test', Port, Seed),
          trawl([crawl, Seed], run(Exit, _, _), [environment(Environment)])
        ))).

test(a_connection_that_goes_silent, Statuses == [200-41]) :-
    numlist(1, 40, Links),
    anchors(Links, _, html(Text)),
    with_folder(Root,
      ( forall(member(Name, ['index.html'|Links]),
               ( atomic_list_concat([Root, Name], /, File),
                 write_file(File, Text)
               )),
        with_nginx(Root, Base,
          with_relay(Base, 12_000, Seed,
                     pages(Seed, [timeout(1), max_wait(9), cacert_file(CA)],
                           Pages)),
          [tls(CA), config("default_type text/html;")])
      )),
    assertion(( flag(relayed, Connections, 0), Connections >= 2 )),
    maplist(get_dict(status), Pages, All),
    clumped(All, Statuses).

:- end_tests(outages).
