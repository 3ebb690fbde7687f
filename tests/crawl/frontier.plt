:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/crawl/frontier)).
:- use_module(support(crawls), [short_tally/2]).
:- use_module(support(paths)).
:- use_module(support(redis)).

%   Every test runs once for each kind of frontier.

kind(memory).
kind(sqlite).
kind(redis).

%   with_state(+Kind, -Options, :Goal): Options name a new, empty state.

with_state(memory, [], Goal) :-
    once(Goal).
with_state(sqlite, [state(File)], Goal) :-
    with_folder(Folder, ( atom_concat(Folder, '/crawl.db', File), Goal )).
with_state(redis, [state(URL)], Goal) :-
    with_redis(URL, Goal).

with_frontier(Kind, F, Goal) :-
    with_frontier(Kind, [], F, Goal).

with_frontier(Kind, Options0, F, Goal) :-
    with_state(Kind, State,
               ( append(Options0, State, Options),
                 setup_call_cleanup(frontier_open(F, Options),
                                    once(Goal),
                                    frontier_close(F))
               )).

queue(F, Host, Keys) :-
    findall(queue(job(Key, Host, 1, task), back), member(Key, Keys), Changes),
    frontier_update(F, Changes).

take_keys(F, Host, Most, Keys) :-
    frontier_take(F, Host, Most, Jobs),
    maplist(arg(1), Jobs, Keys).

finish(F, Jobs, Outcome) :-
    forall(member(Job, Jobs), frontier_update(F, [finish(Job, Outcome, none)])).

lease_when_due(F, Host, Memo) :-
    repeat,
    (   frontier_lease(F, Host, Memo)
    ->  !
    ;   frontier_outlook(F, Outlook),
        assertion(( Outlook = wait(Seconds), Seconds < 10 )),
        Outlook = wait(Seconds),
        sleep(Seconds),
        fail
    ).

awkward(t('it''s', "a \"b\"\n", 'é😀', [], '[]', 1.5, -(1), a:b, '$VAR'(1))).

:- begin_tests(frontier).

test(empty, [forall(kind(K)), Outlook-Tally == finished-tally(0, 0, [])]) :-
    with_frontier(K, F, ( \+ frontier_lease(F, _, _),
                          frontier_outlook(F, Outlook),
                          short_tally(F, Tally)
                        )).

test(statuses, [forall(kind(K)), Statuses == [known(1), refused, new]]) :-
    with_frontier(K, F, ( queue(F, h, [a]),
                          frontier_update(F, [refuse(a, no), refuse(b, no)]),
                          frontier_look_up(F, [a, b, c], Statuses)
                        )).

test(order_and_no_repeats, [forall(kind(K)), Keys == [[z, a], [b, c], []]]) :-
    Keys = [First, Second, Third],
    with_frontier(K, F, ( queue(F, h, [a, b, a, c]),
                          frontier_update(F, [queue(job(z, h, 1, t), front)]),
                          frontier_lease(F, h, []),
                          take_keys(F, h, 2, First),
                          queue(F, h, [a, b]),
                          take_keys(F, h, 9, Second),
                          take_keys(F, h, 9, Third)
                        )).

test(terms_survive, [forall(kind(K)), Got == [Term, Term, [Term]]]) :-
    awkward(Term),
    Got = [Task, Memo, Facts],
    with_frontier(K, F, ( frontier_update(F, [ note(Term),
                                               queue(job(a, h, 0, Term), back)
                                             ]),
                          frontier_lease(F, h, _),
                          frontier_update(F, [rest(h, 0, Term), release(h)]),
                          lease_when_due(F, h, Memo),
                          frontier_take(F, h, 1, [job(a, h, 0, Task)]),
                          frontier_news(F, Facts),
                          frontier_news(F, [])
                        )).

test(a_memo_is_replaced, [forall(kind(K)), Memo == m(last)]) :-
    with_frontier(K, F, ( queue(F, h, [a]),
                          frontier_lease(F, h, _),
                          forall(member(Word, [first, second, last]),
                                 frontier_update(F, [rest(h, 0, m(Word))])),
                          frontier_update(F, [release(h)]),
                          lease_when_due(F, h, Memo)
                        )).

test(one_holder_and_turns_in_order, [forall(kind(K)), Hosts == [g, h, g]]) :-
    Hosts = [First, Second, Third],
    with_frontier(K, F, ( queue(F, g, [a]),
                          queue(F, h, [b]),
                          frontier_lease(F, First, _),
                          frontier_update(F, [release(First)]),
                          frontier_lease(F, Second, _),
                          frontier_lease(F, Third, _),
                          queue(F, h, [c]),
                          \+ frontier_lease(F, _, _)
                        )).

test(put_back_goes_first,
     [forall(kind(K)), Jobs == [job(a, h, 1, again), job(b, h, 1, task)]]) :-
    with_frontier(K, F, ( queue(F, h, [a, b]),
                          frontier_lease(F, h, _),
                          frontier_take(F, h, 1, _),
                          frontier_update(F, [put_back(job(a, h, 1, again))]),
                          frontier_take(F, h, 9, Jobs)
                        )).

test(a_rest_outlasts_an_empty_queue, [forall(kind(K)), true(Waited >= 0.1)]) :-
    with_frontier(K, F, ( queue(F, h, [a]),
                          frontier_lease(F, h, _),
                          frontier_take(F, h, 1, Jobs),
                          finish(F, Jobs, page),
                          get_time(Start),
                          frontier_update(F, [rest(h, 0.1, memo), release(h)]),
                          frontier_outlook(F, finished),
                          queue(F, h, [b]),
                          lease_when_due(F, h, memo),
                          get_time(End)
                        )),
    Waited is End - Start.

test(hosts_that_wake_together, [forall(kind(K)), Hosts == [g, h]]) :-
    Hosts = [First, Second],
    with_frontier(K, F, ( forall(member(Host, [g, h]),
                                 ( queue(F, Host, [Host]),
                                   lease_when_due(F, Host, _)
                                 )),
                          frontier_update(F, [ rest(g, 0.01, []), release(g),
                                               rest(h, 0.02, []), release(h)
                                             ]),
                          frontier_flush(F),
                          sleep(0.03),
                          lease_when_due(F, First, _),
                          lease_when_due(F, Second, _)
                        )).

test(a_resting_host_holds_up_no_other, [forall(kind(K)), Host == h]) :-
    with_frontier(K, F, ( queue(F, g, [a]),
                          frontier_lease(F, g, _),
                          frontier_update(F, [rest(g, 3600, []), release(g)]),
                          queue(F, h, [b]),
                          frontier_lease(F, Host, _),
                          \+ frontier_lease(F, _, _),
                          frontier_outlook(F, wait(_))
                        )).

test(depth_is_lowered_and_passed_on,
     [ forall(kind(K)),
       Jobs == [ job(queued, h, 2, task), job(finished, h, 2, sequel),
                 job(taken, h, 2, sequel) ]
     ]) :-
    Keys = [plain, finished, taken, queued],
    findall(queue(job(Key, h, 5, task), back), member(Key, Keys), Deep),
    findall(queue(job(Key, h, Depth, other), back),
            ( member(Depth, [7, 2, 3]), member(Key, Keys) ), Offers),
    with_frontier(K, F, ( frontier_update(F, Deep),
                          frontier_lease(F, h, _),
                          frontier_take(F, h, 3, [Plain, Finished, Taken]),
                          frontier_update(F, [ finish(Plain, page, none),
                                               finish(Finished, page, sequel)
                                             | Offers
                                             ]),
                          frontier_update(F, [finish(Taken, page, sequel)]),
                          frontier_look_up(F, [plain], [known(2)]),
                          frontier_take(F, h, 9, Jobs)
                        )).

test(max_pages, [forall(kind(K)), Keys-Tally == [c]-tally(2, 2, [])]) :-
    with_frontier(K, [max_pages(2)], F,
                  ( queue(F, h, [a, b, c, d]),
                    queue(F, g, [e]),
                    frontier_lease(F, h, _),
                    frontier_take(F, h, 9, [A, B]),
                    \+ frontier_lease(F, _, _),
                    finish(F, [A], page),
                    finish(F, [B], spent),
                    frontier_take(F, h, 9, Last),
                    finish(F, Last, page),
                    frontier_outlook(F, wait(_)),
                    frontier_update(F, [release(h)]),
                    frontier_outlook(F, finished),
                    short_tally(F, Tally)
                  )),
    maplist(arg(1), Last, Keys).

test(a_refusal_counts_while_it_stands,
     [forall(kind(K)), Tally == tally(0, 1, [robots-1, scope-2])]) :-
    with_frontier(K, F, ( frontier_update(F, [ refuse(a, scope), refuse(a, x),
                                               refuse(b, scope), refuse(c, y)
                                             ]),
                          queue(F, h, [d, c]),
                          frontier_lease(F, h, _),
                          frontier_take(F, h, 1, Jobs),
                          finish(F, Jobs, refused(robots)),
                          short_tally(F, Tally)
                        )).

test(counters, [forall(kind(K)), Counts == [2, 0]]) :-
    with_frontier(K, F, ( frontier_update(F, [count(a), count(b), count(a)]),
                          frontier_flush(F),
                          maplist(frontier_count(F), [a, c], Counts)
                        )).

test(set_aside_and_requeued,
     [forall(kind(K)), Counts-Jobs == [1, 0, 1, 1, 0, 2, 0, 0]-Expected]) :-
    Expected = [job(a, h, 0, again), job(b, h, 1, task)],
    with_frontier(K, F,
      ( queue(F, h, [a, b]),
        frontier_lease(F, h, _),
        frontier_take(F, h, 2, [_, B]),
        frontier_update(F, [ finish(job(a, h, 1, again), failed, none),
                             finish(B, postponed, none), release(h),
                             queue(job(a, h, 0, other), back)
                           ]),
        frontier_outlook(F, finished),
        frontier_tally(F, Before),
        frontier_update(F, [requeue]),
        frontier_tally(F, After),
        lease_when_due(F, h, _),
        frontier_take(F, h, 9, Jobs)
      )),
    findall(Count, ( member(Tally, [Before, After]),
                     member(Key, [pages, queued, failed, postponed]),
                     get_dict(Key, Tally, Count)
                   ), Counts).

:- end_tests(frontier).
