:- module(trawl_crawl_frontier_memory, []).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, min_list/2]).
:- use_module(totals,
              [ add/3, allowance/3, count_outcome/2, count_requeue/1,
                local_tally/3, local_outlook/2
              ]).
:- use_module(tries, [trie_put/3, trie_pair/3]).

/** <module> A frontier in memory

See frontier.pl for what each predicate means. The state is a handful of
tries, which serve as tables that backtracking leaves alone:

  - `seen` maps a key to refused(Reason), to the Depth of a job that is
    queued or taken, or to finished(Depth, Host, DepthUpdate).
  - `queues` holds a queue of Key-Task for each host, and one of the hosts
    whose turn may come, under the name [].
  - `hosts` maps a host to `idle`, `waiting` or `leased`, and rest(Host) to
    Until-Memo.
  - `resting` maps each waiting host that is not yet in line to its time.
  - `notes` holds the counters, and queues of facts and of jobs set aside.

The rest is as in totals.pl.
*/

:- public
    connect/4, disconnect/1, look_up/3, lease/3, take/4, update/2, flush/1,
    outlook/2, news/2, count/3, tally/2.

connect(_, MaxPages, Memory, _) :-
    Memory = memory{seen: Seen, queues: Queues, hosts: Hosts, resting: Resting,
                    notes: Notes, max_pages: MaxPages, pages: 0, queued: 0,
                    taken: 0, failed: 0, postponed: 0, leases: 0, alarm: inf},
    maplist(trie_new, [Seen, Queues, Hosts, Resting, Notes]).

disconnect(Memory) :-
    forall(( get_dict(_, Memory, Trie), is_trie(Trie) ), trie_destroy(Trie)).

flush(_).

look_up(Memory, Keys, Statuses) :-
    get_dict(seen, Memory, Seen),
    maplist(status(Seen), Keys, Statuses).

status(Seen, Key, Status) :-
    (   trie_lookup(Seen, Key, Entry)
    ->  entry_status(Entry, Status)
    ;   Status = new
    ).

entry_status(refused(_), refused) :- !.
entry_status(finished(Depth, _, _), known(Depth)) :- !.
entry_status(Depth, known(Depth)).

news(Memory, Facts) :-
    pop(Memory.notes, facts, inf, Facts).

count(Memory, Counter, Count) :-
    value(Memory.notes, count(Counter), 0, Count).

tally(Memory, Tally) :-
    findall(Reason-Count,
            ( trie_gen(Memory.notes, refused(Reason), Count), Count > 0 ),
            Pairs),
    local_tally(Memory, Pairs, Tally).


                 /*******************************
                 *            CHANGES           *
                 *******************************/

update(_, []) :-
    !.
update(Memory, [Change|Changes]) :-
    change(Change, Memory),
    update(Memory, Changes).

change(queue(Job, End), Memory) :-
    Job = job(Key, _, _, _),
    get_dict(seen, Memory, Seen),
    (   trie_lookup(Seen, Key, Entry)
    ->  offer_again(Entry, Job, End, Memory)
    ;   enqueue(Job, End, Memory)
    ).
change(refuse(Key, Reason), Memory) :-
    (   trie_lookup(Memory.seen, Key, _)
    ->  true
    ;   trie_insert(Memory.seen, Key, refused(Reason)),
        add_note(Memory, refused(Reason), 1)
    ).
change(note(Fact), Memory) :-
    push(back, Memory.notes, facts, Fact).
change(count(Counter), Memory) :-
    add_note(Memory, count(Counter), 1).
change(requeue, Memory) :-
    pop(Memory.notes, set_aside, inf, Jobs),
    forall(( member(job(Key, Host, _, Task), Jobs),
             trie_lookup(Memory.seen, Key, Depth)
           ),
           enqueue(job(Key, Host, Depth, Task), back, Memory)),
    count_requeue(Memory).
change(finish(Job, Outcome, DepthUpdate), Memory) :-
    Job = job(Key, Host, Depth, _),
    add(Memory, taken, -1),
    add(Memory, queued, -1),
    record(Outcome, Job, Memory),
    get_dict(seen, Memory, Seen),
    trie_lookup(Seen, Key, Least),
    (   DepthUpdate == none
    ->  true
    ;   Least < Depth
    ->  enqueue(job(Key, Host, Least, DepthUpdate), back, Memory)
    ;   trie_put(Seen, Key, finished(Depth, Host, DepthUpdate))
    ).
change(put_back(job(Key, Host, _, Task)), Memory) :-
    add(Memory, taken, -1),
    push(front, Memory.queues, Host, Key-Task).
change(rest(Host, Seconds, Memo), Memory) :-
    get_time(Now),
    Until is Now + Seconds,
    trie_put(Memory.hosts, rest(Host), Until-Memo).
change(release(Host), Memory) :-
    add(Memory, leases, -1),
    (   is_empty(Memory.queues, Host)
    ->  trie_update(Memory.hosts, Host, idle)
    ;   await_turn(Host, Memory)
    ).

offer_again(refused(Reason), Job, End, Memory) :-
    !,
    add_note(Memory, refused(Reason), -1),
    enqueue(Job, End, Memory).
offer_again(finished(Old, Host, DepthUpdate), job(Key, _, Depth, _), _,
            Memory) :-
    !,
    (   Depth < Old
    ->  enqueue(job(Key, Host, Depth, DepthUpdate), back, Memory)
    ;   true
    ).
offer_again(Old, job(Key, _, Depth, _), _, Memory) :-
    Least is min(Old, Depth),
    trie_update(Memory.seen, Key, Least).

enqueue(job(Key, Host, Depth, Task), End, Memory) :-
    memory{seen: Seen, queues: Queues, hosts: Hosts} :< Memory,
    trie_put(Seen, Key, Depth),
    push(End, Queues, Host, Key-Task),
    add(Memory, queued, 1),
    (   value(Hosts, Host, idle, idle)
    ->  await_turn(Host, Memory)
    ;   true
    ).

record(refused(Reason), _, Memory) :-
    !,
    add_note(Memory, refused(Reason), 1).
record(Outcome, Job, Memory) :-
    count_outcome(Outcome, Memory),
    (   memberchk(Outcome, [failed, postponed])
    ->  push(back, Memory.notes, set_aside, Job)
    ;   true
    ).


                 /*******************************
                 *             TURNS            *
                 *******************************/

await_turn(Host, Memory) :-
    trie_update(Memory.hosts, Host, waiting),
    get_time(Now),
    (   trie_lookup(Memory.hosts, rest(Host), Until-_),
        Until > Now
    ->  trie_update(Memory.resting, Host, Until),
        Alarm is min(Memory.alarm, Until),
        nb_set_dict(alarm, Memory, Alarm)
    ;   push(back, Memory.queues, [], Host)
    ).

lease(Memory, Host, Memo) :-
    wake_hosts(Memory),
    get_dict(queues, Memory, Queues),
    \+ is_empty(Queues, []),
    allowance(Memory, 1, 1),
    pop(Queues, [], 1, [Host]),
    trie_update(Memory.hosts, Host, leased),
    add(Memory, leases, 1),
    value(Memory.hosts, rest(Host), 0-[], _-Memo).

wake_hosts(Memory) :-
    get_dict(alarm, Memory, Alarm),
    Alarm \== inf,
    get_time(Now),
    Now >= Alarm,
    !,
    Resting = Memory.resting,
    findall(Until-Host, ( trie_pair(Resting, Host, Until), Until =< Now ),
            Due0),
    msort(Due0, Due),
    forall(member(_-Host, Due),
           ( trie_delete(Resting, Host, _),
             push(back, Memory.queues, [], Host)
           )),
    findall(Until, trie_pair(Resting, _, Until), Times),
    next_alarm(Times, Now, Next),
    nb_set_dict(alarm, Memory, Next).
wake_hosts(_).

% Each alarm looks at every resting host, so the more there are, the rarer.
next_alarm([], _, inf) :-
    !.
next_alarm(Times, Now, Alarm) :-
    min_list(Times, First),
    length(Times, Count),
    Alarm is max(First, Now + Count * 1.0e-5).

take(Memory, Host, Most, Jobs) :-
    memory{seen: Seen, queues: Queues} :< Memory,
    allowance(Memory, Most, Allowed),
    pop(Queues, Host, Allowed, Entries),
    maplist(entry_job(Seen, Host), Entries, Jobs),
    length(Jobs, Count),
    add(Memory, taken, Count).

entry_job(Seen, Host, Key-Task, job(Key, Host, Depth, Task)) :-
    trie_lookup(Seen, Key, Depth).

outlook(Memory, Outlook) :-
    (   \+ is_empty(Memory.queues, []),
        allowance(Memory, 1, 1)
    ->  Outlook = wait(0)
    ;   local_outlook(Memory, Outlook)
    ).


                 /*******************************
                 *       TABLES AND QUEUES      *
                 *******************************/

value(Trie, Key, Default, Value) :-
    (   trie_lookup(Trie, Key, Found)
    ->  Value = Found
    ;   Value = Default
    ).

add_note(Memory, Key, Amount) :-
    get_dict(notes, Memory, Notes),
    value(Notes, Key, 0, Old),
    New is Old + Amount,
    trie_update(Notes, Key, New).

%   The entries of a queue have the places from front(Name) up to back(Name).

is_empty(Queues, Name) :-
    value(Queues, front(Name), 0, Place),
    value(Queues, back(Name), 0, Place).

push(back, Queues, Name, Entry) :-
    value(Queues, back(Name), 0, Place),
    trie_insert(Queues, at(Name, Place), Entry),
    Back is Place + 1,
    trie_update(Queues, back(Name), Back).
push(front, Queues, Name, Entry) :-
    value(Queues, front(Name), 0, Front),
    Place is Front - 1,
    trie_insert(Queues, at(Name, Place), Entry),
    trie_update(Queues, front(Name), Place).

pop(Queues, Name, Most, Entries) :-
    value(Queues, front(Name), 0, Front0),
    value(Queues, back(Name), 0, Back),
    Front is Front0 + min(Back - Front0, Most),
    entries(Front0, Front, Queues, Name, Entries),
    trie_update(Queues, front(Name), Front).

entries(End, End, _, _, []) :-
    !.
entries(Place, End, Queues, Name, [Entry|Entries]) :-
    trie_delete(Queues, at(Name, Place), Entry),
    Next is Place + 1,
    entries(Next, End, Queues, Name, Entries).
