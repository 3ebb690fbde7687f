:- module(trawl_crawl_frontier_redis, []).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../options', [option_value/3]).
:- use_module(redis_steps,
              [ worker_start/4, worker_stop/1, defer/2, has_deferred/1,
                forget_deferred/1, ask/4
              ]).
:- use_module('../../store/terms', [term_text/2, text_term/2]).
:- use_module(totals, [add/3, local_tally/3, pages_in_a_batch/1]).
:- use_module(tries, [trie_pair/3]).

/** <module> A frontier in Redis, which many workers share

See frontier.pl for what each predicate means. redis.lua does the work; this
side spells the changes and questions, and knows when there is no need to
ask. Every answer says when a host is next due (the `alarm`), and how few
hosts a worker holds that is looking for more (`poorest`, or -1).

`hosts` maps a host to `leased`, to `yielding` while its last jobs drain so
that a poorer worker can have it, or to yielded(Until). `counts` caches
counters until the time `counts_expire`.
*/

:- public
    connect/4, disconnect/1, look_up/3, lease/3, take/4, update/2, flush/1,
    outlook/2, news/2, count/3, tally/2.

% How often a worker with room looks for what the others have queued.
poll_interval(0.1).

connect(URL, MaxPages, State, Options) :-
    option_value(before_commit, Options, Hooks),
    worker_start(URL, MaxPages, Worker, Options),
    maplist(trie_new, [Hosts, Counts]),
    State = redis{worker: Worker, hosts: Hosts, counts: Counts,
                  counts_expire: 0, alarm: 0, poorest: -1, batch: 0,
                  facts_had: 0, news: [], before_commit: Hooks}.

disconnect(State) :-
    catch(before_commit(State), Ball, true),
    ( var(Ball) -> true ; forget_deferred(State.worker) ),
    worker_stop(State.worker),
    maplist(trie_destroy, [State.hosts, State.counts]),
    ( var(Ball) -> true ; throw(Ball) ).

% Every step carries the changes that have been deferred.
before_commit(State) :-
    ( State.batch > 0 -> maplist(call, State.before_commit) ; true ).

answer(State, Question, Answer) :-
    answer(State, Question, Answer, _).

%   Due is the microseconds until a host can be leased, or -1.

answer(State, Question, Answer, Due) :-
    before_commit(State),
    findall(Host, held(State, Host, _), Held),
    ask(State.worker, Held, Question, [Answer0, Due, Poorest]),
    get_time(Now),
    nb_set_dict(batch, State, 0),
    nb_set_dict(poorest, State, Poorest),
    (   Due >= 0
    ->  wake_by(Now + Due / 1.0e6, State)
    ;   true
    ),
    Answer = Answer0.

wake_by(Time, State) :-
    Alarm is min(State.alarm, Time),
    nb_set_dict(alarm, State, Alarm).

held(State, Host, How) :-
    trie_pair(State.hosts, Host, How),
    atom(How).

flush(State) :-
    (   has_deferred(State.worker)
    ->  answer(State, [nothing], _)
    ;   true
    ).

look_up(State, Keys, Statuses) :-
    length(Keys, Count),
    answer(State, [look_up, Count|Keys], Answers),
    maplist(status, Answers, Statuses).

status("new", new) :- !.
status("refused", refused) :- !.
status(Depth, known(Depth)).

news(State, Facts) :-
    maplist(text_term, State.news, Facts),
    nb_set_dict(news, State, []).

count(State, Counter, Count) :-
    expire_counts(State),
    (   trie_lookup(State.counts, Counter, Cached)
    ->  Count = Cached
    ;   answer(State, [count, Counter], Stored),
        trie_insert(State.counts, Counter, Stored),
        Count = Stored
    ).

expire_counts(State) :-
    get_time(Now),
    Now > State.counts_expire,
    !,
    trie_destroy(State.counts),
    trie_new(Counts),
    Expiry is Now + 1,
    nb_set_dict(counts, State, Counts),
    nb_set_dict(counts_expire, State, Expiry).
expire_counts(_).

tally(State, Tally) :-
    answer(State, [tally], [Pages, Queued, Failed, Postponed, Fields]),
    findall(Reason-Count, refusals(Fields, Reason, Count), Pairs),
    local_tally(_{ pages: Pages, queued: Queued, failed: Failed,
                   postponed: Postponed
                 }, Pairs, Tally).

refusals([Name, Digits|Fields], Reason, Count) :-
    (   atom_string(Reason, Name),
        number_string(Count, Digits),
        Count > 0
    ;   refusals(Fields, Reason, Count)
    ).

outlook(State, Outlook) :-
    (   \+ held(State, _, _),
        answer(State, [holders], 0, Due)
    ->  Rest is Due / 1.0e6
    ;   Rest = 0
    ),
    (   Rest < 0
    ->  Outlook = finished
    ;   get_time(Now),
        Seconds is max(Rest, State.alarm - Now),
        Outlook = wait(Seconds)
    ).


                 /*******************************
                 *            CHANGES           *
                 *******************************/

update(State, Changes) :-
    foldl(words, Changes, Words, []),
    defer(State.worker, Words),
    maplist(track_change(State), Changes),
    (   pages_in_a_batch(Most),
        State.batch >= Most
    ->  flush(State)
    ;   true
    ).

words(queue(job(Key, Host, Depth, Task), End)) -->
    [queue, Key, Host, Depth], term(Task), [End].
words(refuse(Key, Reason)) -->
    [refuse, Key, Reason].
words(note(Fact)) -->
    [note], term(Fact).
words(count(Counter)) -->
    [count, Counter].
words(requeue) -->
    [requeue].
words(finish(job(Key, Host, Depth, Task), Outcome, DepthUpdate)) -->
    [finish, Key, Host, Depth], outcome(Outcome, Task), term(DepthUpdate).
words(put_back(job(Key, Host, _, Task))) -->
    [put_back, Key, Host], term(Task).
words(rest(Host, Seconds, Memo)) -->
    [rest, Host, Seconds], term(Memo).
words(release(Host)) -->
    [release, Host].

outcome(refused(Reason), _) --> [refused, Reason].
outcome(failed, Task)       --> [failed], term(Task).
outcome(postponed, Task)    --> [postponed], term(Task).
outcome(page, _)            --> [page, ''].
outcome(spent, _)           --> [spent, ''].

term(Term) -->
    { term_text(Term, Text) },
    [Text].

%   What a change means for this side.

track_change(State, queue(job(_, Host, _, _), _)) :-
    \+ trie_lookup(State.hosts, Host, leased),
    !,
    wake_by(0, State).
track_change(State, count(Counter)) :-
    trie_lookup(State.counts, Counter, Old),
    !,
    New is Old + 1,
    trie_update(State.counts, Counter, New).
track_change(State, requeue) :-
    !,
    wake_by(0, State).
track_change(State, finish(_, Outcome, _)) :-
    memberchk(Outcome, [page, failed]),
    !,
    add(State, batch, 1).
track_change(State, release(Host)) :-
    !,
    (   trie_delete(State.hosts, Host, How),
        How == yielding
    ->  get_time(Now),
        poll_interval(Interval),
        Until is Now + 3 * Interval,
        trie_insert(State.hosts, Host, yielded(Until))
    ;   true
    ),
    wake_by(0, State).
track_change(_, _).


                 /*******************************
                 *             LEASES           *
                 *******************************/

lease(State, Host, Memo) :-
    get_dict(alarm, State, Alarm),
    get_time(Now),
    Now >= Alarm,
    poll_interval(Interval),
    Next is Now + Interval,
    nb_set_dict(alarm, State, Next),
    aggregate_all(count, held(State, _, _), Holding),
    excluded(State, Now, Excluded),
    length(Excluded, Count),
    answer(State, [lease, Holding, State.facts_had, Count|Excluded], Answer),
    granted(Answer, State, Now, Host, Memo).

granted([], State, Now, _, _) :-
    % The host that is due may be an excluded one, which is no cause to spin.
    Alarm is max(State.alarm, Now + 0.002),
    nb_set_dict(alarm, State, Alarm),
    fail.
granted([Name, Text, Facts], State, _, Host, Memo) :-
    atom_string(Leased, Name),
    trie_update(State.hosts, Leased, leased),
    length(Facts, Count),
    add(State, facts_had, Count),
    append(State.news, Facts, News),
    nb_set_dict(news, State, News),
    Host = Leased,
    text_term(Text, Memo).

%   A host whose lease has lapsed unnoticed must not be leased a second time,
%   while jobs of the first are still out.

excluded(State, Now, Hosts) :-
    get_dict(hosts, State, Trie),
    findall(Host, ( trie_pair(Trie, Host, yielded(Until)), Until < Now ), Over),
    forall(member(Host, Over), trie_delete(Trie, Host, _)),
    findall(Host, trie_pair(Trie, Host, _), Hosts).

take(State, Host, _, []) :-
    yields(State, Host),
    !,
    trie_update(State.hosts, Host, yielding).
take(State, Host, Most, Jobs) :-
    answer(State, [take, Host, Most], Answers),
    maplist(job(Host), Answers, Jobs).

job(Host, [Name, Depth, Text], job(Key, Host, Depth, Task)) :-
    atom_string(Key, Name),
    text_term(Text, Task).

%   Without this, the first worker would keep every host that it has room for.

yields(State, Host) :-
    trie_lookup(State.hosts, Host, yielding).
yields(State, _) :-
    get_dict(poorest, State, Poorest),
    Poorest >= 0,
    aggregate_all(count, held(State, _, leased), Kept),
    aggregate_all(count, held(State, _, yielding), Given),
    Kept > Poorest + Given + 1.
