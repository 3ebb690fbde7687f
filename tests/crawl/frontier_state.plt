/*  What only a stored frontier does: last, and be shared.
*/
:- use_module(library(plunit)).
:- use_module(library(readutil)).
:- use_module(library(redis)).
:- use_module(library(trawl/crawl/frontier)).
:- use_module(library(trawl/messages)).
:- use_module(support(crawls)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).
:- use_module(support(servers)).

with_state(sqlite, File, Goal) :-
    with_folder(Folder, ( atom_concat(Folder, '/crawl.db', File), Goal )).
with_state(redis, URL, Goal) :-
    with_redis(URL, Goal).

with_frontier(Options, F, Goal) :-
    frontier_open(F, Options),
    call_cleanup(once(Goal), frontier_close(F)).

with_two(Options, A, B, Goal) :-
    with_two(_, Options, A, B, Goal).

with_two(URL, Options, A, B, Goal) :-
    with_redis(URL,
               with_frontier([state(URL)|Options], A,
                             with_frontier([state(URL)|Options], B, Goal))).

queue(F, Host, Keys) :-
    findall(queue(job(Key, Host, 1, task), back), member(Key, Keys), Changes),
    frontier_update(F, Changes),
    frontier_flush(F).

lease_when_due(F, Host) :-
    between(1, 1000, _),
    (   frontier_lease(F, Leased, _)
    ->  !,
        Host = Leased
    ;   sleep(0.01),
        fail
    ).

keys(Jobs, Keys) :-
    maplist(arg(1), Jobs, Keys).

complaint(Options, Text) :-
    catch(with_frontier(Options, _, true), error(Formal, Context), true),
    nonvar(Formal),
    message_text(error(Formal, Context), Text).

with_login(URL, Login, With) :-
    atom_concat('redis://', Place, URL),
    atomic_list_concat(['redis://', Login, @, Place], With).

command(URL, Command) :-
    command(URL, Command, _).

command(URL, Command, Reply) :-
    uri_components(URL, uri_components(_, Authority, _, _, _)),
    uri_authority_components(Authority, uri_authority(_, _, Host, Port)),
    setup_call_cleanup(redis_connect(Host:Port, Redis, []),
                       redis(Redis, Command, Reply),
                       redis_disconnect(Redis)).

%   F finds no host, which Redis would otherwise forget in 0.3 s.

stays_hungry(URL, F) :-
    assertion(\+ frontier_lease(F, _, _)),
    command(URL, persist('trawl:{default}:hungry'), Kept),
    Kept == 1.

:- begin_tests(lasting_frontiers).

test(goes_on_where_it_was_closed,
     [ forall(member(Kind, [sqlite, redis])),
       Got == [[b, c], memo, [fact], 1, tally(1, 2, [scope-1])]
     ]) :-
    Got = [Keys, Memo, Facts, Count, Tally],
    with_state(Kind, Place,
      ( with_frontier([state(Place)], F,
                      ( queue(F, h, [a, b, c]),
                        frontier_lease(F, h, _),
                        frontier_take(F, h, 2, [A, _]),
                        frontier_update(F, [ finish(A, page, none), count(n),
                                             refuse(x, scope), note(fact),
                                             rest(h, 0, memo)
                                           ])
                      )),
        with_frontier([state(Place)], G,
                      ( short_tally(G, Tally),
                        frontier_lease(G, h, Memo),
                        frontier_take(G, h, 9, Jobs),
                        frontier_news(G, Facts),
                        frontier_count(G, n, Count)
                      ))
      )),
    keys(Jobs, Keys).

test(a_rest_outlasts_the_process, forall(member(Kind, [sqlite, redis]))) :-
    with_state(Kind, Place,
      ( with_frontier([state(Place)], F,
                      ( queue(F, h, [a]),
                        frontier_lease(F, h, _),
                        frontier_update(F, [rest(h, 3600, [])])
                      )),
        with_frontier([state(Place)], G,
                      ( \+ frontier_lease(G, _, _),
                        frontier_outlook(G, wait(_))
                      ))
      )).

test(earlier_seeds_stay_in_scope,
     [forall(member(Kind, [sqlite, redis])), Targets == [/, '/a', '/b']]) :-
    with_server(['/'-call(anchors([a])), '/a'-call(anchors([b]))], Old,
      with_server([], New,
        with_state(Kind, Place,
                   ( pages(Old, [state(Place), max_pages(1)], _),
                     pages(New, [state(Place)], _),
                     fetched(Old, Targets)
                   )))).

test(one_process_to_a_file) :-
    with_state(sqlite, File,
               with_frontier([state(File)], _, complaint([state(File)], Text))),
    contains(Text, "crawl.db: the state file is in use by another process").

test(other_file_is_left_alone, After == "my notes") :-
    with_state(sqlite, File,
               ( write_file(File, "my notes"),
                 complaint([state(File)], Text),
                 read_file_to_string(File, After, [])
               )),
    contains(Text, "not a state file").

:- end_tests(lasting_frontiers).

:- begin_tests(shared_frontier).

test(one_holder_among_workers) :-
    with_two([], A, B, ( queue(A, h, [a, b]),
                         frontier_lease(B, h, _),
                         \+ frontier_lease(A, _, _),
                         frontier_outlook(A, wait(_)),
                         frontier_update(B, [release(h)]),
                         frontier_flush(B),
                         lease_when_due(A, h)
                       )).

test(a_lease_is_renewed_while_its_worker_is_busy) :-
    with_two([lease_time(2)], A, B, ( queue(A, h, [a]),
                                      frontier_lease(A, h, _),
                                      sleep(2.5),
                                      \+ frontier_lease(B, _, _)
                                    )).

test(a_lapsed_lease_finishes_nothing, Keys-Tally == [a]-tally(0, 1, [])) :-
    with_redis(URL,
      with_frontier([state(URL)], A,
        ( queue(A, h, [a]),
          frontier_lease(A, h, _),
          frontier_take(A, h, 1, [Job]),
          command(URL, eval("local key = 'trawl:{default}:leases' \c
                             return redis.call('ZADD', key, 1, \c
                                 redis.call('ZRANGE', key, 0, 0)[1])", 0)),
          with_frontier([state(URL)], B,
                        ( \+ frontier_lease(A, _, _),
                          frontier_lease(B, h, _),
                          frontier_take(B, h, 9, Jobs),
                          frontier_update(A, [finish(Job, page, none)]),
                          short_tally(A, Tally)
                        ))
        ))),
    keys(Jobs, Keys).

test(max_pages_is_for_all_workers, Second == [c]) :-
    with_two([max_pages(3)], A, B, ( queue(A, g, [a, b]),
                                     queue(A, h, [c, d]),
                                     frontier_lease(A, g, _),
                                     frontier_take(A, g, 9, [_, _]),
                                     frontier_lease(B, h, _),
                                     frontier_take(B, h, 9, Jobs)
                                   )),
    keys(Jobs, Second).

test(hosts_go_to_a_worker_that_has_none, Sizes == [0, 0, 1, 1]) :-
    Hosts = [e, f, g, h],
    with_two(URL, [], A, B,
             ( forall(member(Host, Hosts), queue(A, Host, [Host])),
               maplist(lease_when_due(A), Hosts),
               eventually(stays_hungry(URL, B)),
               short_tally(A, _),
               findall(Size, ( member(Host, Hosts),
                               frontier_take(A, Host, 1, Jobs),
                               length(Jobs, Size)
                             ), Sizes),
               frontier_update(A, [release(e)]),
               \+ frontier_lease(A, _, _),
               lease_when_due(B, e)
             )).

test(names_keep_crawls_apart, Statuses == [new]) :-
    with_redis(URL,
               ( with_frontier([state(URL), name(one)], A, queue(A, h, [a])),
                 with_frontier([state(URL), name(two)], B,
                               frontier_look_up(B, [a], Statuses))
               )).

test(a_restart_is_ridden_out, Statuses == [known(1), known(1)]) :-
    with_redis(URL,
               with_frontier([state(URL)], F,
                             ( queue(F, h, [a]),
                               redis_stop(URL),
                               redis_start(URL),
                               queue(F, h, [b]),
                               frontier_look_up(F, [a, b], Statuses)
                             )),
               ['--appendonly', yes, '--appendfsync', always]).

test(a_restart_that_forgets, error(redis_fault(forgotten))) :-
    with_redis(URL,
               with_frontier([state(URL)], F,
                             ( redis_stop(URL),
                               redis_start(URL),
                               frontier_outlook(F, _)
                             ))).

test(gone_for_too_long, error(redis_fault(gone(0.3, _)))) :-
    with_redis(URL,
               with_frontier([state(URL), state_timeout(0.3)], F,
                             ( redis_stop(URL), short_tally(F, _) ))).

test(wrong_option, forall(member(Option, [lease_time(0), name(_)]))) :-
    with_redis(URL, complaint([state(URL), Option], _)).

test(later_version) :-
    with_redis(URL, ( command(URL, hset('trawl:{default}', version, 3)),
                      complaint([state(URL)], Text)
                    )),
    contains(Text, "another version of trawl (format 3)").

test(passwords) :-
    with_redis(URL,
               ( forall(member(Login, [ ':s%40cr/t', 's@cr/t',
                                        'default:s@cr%2Ft' ]),
                        ( with_login(URL, Login, Right),
                          with_frontier([state(Right)], F, queue(F, h, [a]))
                        )),
                 with_login(URL, ':hunter2', Wrong),
                 complaint([state(Wrong)], Refused),
                 complaint([state(URL)], Wanted)
               ),
               ['--requirepass', 's@cr/t']),
    format(string(Refused), "~w: Redis refused the password", [URL]),
    contains(Wanted, "Redis wants a password").

test(no_password_in_any_complaint,
     forall(member(Form-Cause,
                   [ 'redis://:hunter2@127.0.0.1:~d'-"cannot reach Redis",
                     'redis://:hunter2@127.0.0.1:~d/x'-"is written",
                     'redis:/:hunter2@127.0.0.1:~d'-"is written",
                     'rediss://:hunter2@127.0.0.1:~d'-"is written"
                   ]))) :-
    free_port(Port),
    format(atom(URL), Form, [Port]),
    complaint([state(URL)], Text),
    contains(Text, Cause),
    \+ contains(Text, "hunter2").

:- end_tests(shared_frontier).
