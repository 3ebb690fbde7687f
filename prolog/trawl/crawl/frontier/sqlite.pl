:- module(trawl_crawl_frontier_sqlite, []).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [last/2, member/2, selectchk/4]).
:- use_module('../../options', [option_value/3]).
:- use_module('../../store',
              [ store_open/4, store_close/1, store_run/3, store_run/4,
                store_row/4, store_rows/4
              ]).
:- use_module(schema, [state_format/1, migrate_state/3]).
:- use_module('../../store/terms', [term_text/2, text_term/2]).
:- use_module(totals,
              [ add/3, allowance/3, count_outcome/2, count_requeue/1,
                local_tally/3, local_outlook/2, pages_in_a_batch/1
              ]).

/** <module> A frontier in an SQLite file

See frontier.pl for what each predicate means, and schema.pl for the tables.
A transaction is always open, and is committed between updates. A taken job
keeps its row in the queue until it is finished, so all that a kill leaves
to do is to forget who held what.

Beside the totals, the state has `held`, a trie of the hosts that are leased
and of the Place of each taken(Key), and `batch`: `clean`, `torn` while an
update is under way, or the number of pages not yet committed.
*/

:- public
    connect/4, disconnect/1, look_up/3, lease/3, take/4, update/2, flush/1,
    outlook/2, news/2, count/3, tally/2.

connect(File, MaxPages, State, Options) :-
    option_value(before_commit, Options, Hooks),
    state_format(Format),
    store_open(File, Format, Store, [exclusive(true), migrate(migrate_state)]),
    forall(preparation(SQL), store_run(Store, SQL, [])),
    store_row(Store, "SELECT pages, queued, places FROM totals", [],
              [Pages, Queued, Places]),
    store_row(Store, "SELECT count(*) FILTER (WHERE outcome = 'failed'),
                             count(*) FILTER (WHERE outcome = 'postponed')
                      FROM set_aside", [], [Failed, Postponed]),
    trie_new(Held),
    State = sqlite{store: Store, held: Held, batch: clean, facts_given: 0,
                   max_pages: MaxPages, pages: Pages, queued: Queued,
                   failed: Failed, postponed: Postponed, places: Places,
                   taken: 0, leases: 0, alarm: inf, before_commit: Hooks},
    set_alarm(State).

preparation("PRAGMA cache_size = -32768").
preparation("PRAGMA wal_autocheckpoint = 16384").
preparation("BEGIN").
preparation("UPDATE queue SET taken = 0 WHERE taken").
preparation("UPDATE hosts SET due = rests_until
             WHERE due IS NULL AND name IN (SELECT host FROM queue)").

disconnect(State) :-
    call_cleanup(flush(State),
                 ( store_close(State.store), trie_destroy(State.held) )).

flush(State) :-
    sqlite{batch: Batch, pages: Pages, queued: Queued, places: Places} :< State,
    (   integer(Batch)
    ->  whole(State, clean,
              ( ( Batch > 0 -> maplist(call, State.before_commit) ; true ),
                run(State,
                    "UPDATE totals SET (pages, queued, places) = (?, ?, ?)",
                    [Pages, Queued, Places]),
                run(State, "COMMIT", []),
                run(State, "BEGIN", [])
              ))
    ;   true
    ).

%   Ctrl-C waits for Goal. If it throws, the batch is never committed.

:- meta_predicate whole(+, +, 0).

whole(State, Batch, Goal) :-
    sig_atomic(( nb_set_dict(batch, State, torn),
                 Goal,
                 nb_set_dict(batch, State, Batch)
               )).

look_up(State, Keys, Statuses) :-
    maplist(status(State), Keys, Statuses).

status(State, Key, Status) :-
    (   row(State, "SELECT depth FROM seen WHERE key = ?", [Key], [Depth])
    ->  ( Depth == null -> Status = refused ; Status = known(Depth) )
    ;   Status = new
    ).

news(State, Facts) :-
    store_rows(State.store,
               "SELECT id, fact FROM facts WHERE id > ? ORDER BY id",
               [State.facts_given], Rows),
    findall(Fact, ( member([_, Text], Rows), text_term(Text, Fact) ), Facts),
    forall(last(Rows, [Last, _]), nb_set_dict(facts_given, State, Last)).

count(State, Counter, Count) :-
    row(State, "SELECT ifnull(max(count), 0) FROM counters WHERE name = ?",
        [Counter], [Count]).

tally(State, Tally) :-
    store_rows(State.store,
               "SELECT reason, count FROM refusals WHERE count > 0", [], Rows),
    findall(Reason-Count, member([Reason, Count], Rows), Pairs),
    local_tally(State, Pairs, Tally).

outlook(State, Outlook) :-
    local_outlook(State, Outlook).

run(State, SQL, Values) :-
    get_dict(store, State, Store),
    bound(Values, Bound),
    store_run(Store, SQL, Bound).

changes_a_row(State, SQL, Values) :-
    get_dict(store, State, Store),
    bound(Values, Bound),
    store_run(Store, SQL, Bound, 1).

row(State, SQL, Values, Row) :-
    get_dict(store, State, Store),
    bound(Values, Bound),
    store_row(Store, SQL, Bound, Row).

% The store takes the atom `null` for NULL, but here it is a host or a reason.
bound(Values, Bound) :-
    (   memberchk(null, Values),
        selectchk(null, Values, "null", Fewer)
    ->  bound(Fewer, Bound)
    ;   Bound = Values
    ).


                 /*******************************
                 *            CHANGES           *
                 *******************************/

update(State, Changes) :-
    sqlite{batch: Batch0, pages: Pages0} :< State,
    whole(State, Batch,
          ( maplist(make(State), Changes),
            get_dict(pages, State, Pages),
            ( Batch0 == clean -> Earlier = 0 ; Earlier = Batch0 ),
            Batch is Earlier + max(0, Pages - Pages0)
          )),
    (   pages_in_a_batch(Most),
        Batch >= Most
    ->  flush(State)
    ;   true
    ).

make(State, Change) :-
    change(Change, State).

change(queue(Job, End), State) :-
    Job = job(Key, _, Depth, _),
    (   changes_a_row(State, "INSERT OR IGNORE INTO seen (key, depth)
                              VALUES (?, ?)", [Key, Depth])
    ->  enqueue(Job, End, State)
    ;   row(State, "SELECT depth, reason, host, sequel FROM seen WHERE key = ?",
            [Key], Seen),
        offer_again(Seen, Job, End, State)
    ).
change(refuse(Key, Reason), State) :-
    (   changes_a_row(State, "INSERT OR IGNORE INTO seen (key, reason)
                              VALUES (?, ?)", [Key, Reason])
    ->  add_refusals(State, Reason, 1)
    ;   true
    ).
change(note(Fact), State) :-
    term_text(Fact, Text),
    run(State, "INSERT INTO facts (fact) VALUES (?)", [Text]).
change(count(Counter), State) :-
    run(State, "INSERT INTO counters VALUES (?, 1)
                ON CONFLICT DO UPDATE SET count = count + 1", [Counter]).
change(requeue, State) :-
    requeue_after(0, State),
    run(State, "DELETE FROM set_aside", []),
    count_requeue(State).
change(finish(Job, Outcome, DepthUpdate), State) :-
    dequeue(Job, State),
    record(Outcome, Job, State),
    keep_depth_update(DepthUpdate, Job, State).
change(put_back(Job), State) :-
    dequeue(Job, State),
    enqueue(Job, front, State).
change(rest(Host, Seconds, Memo), State) :-
    get_time(Now),
    Until is Now + Seconds,
    term_text(Memo, Text),
    run(State, "UPDATE hosts SET rests_until = ?, memo = ? WHERE name = ?",
        [Until, Text, Host]).
change(release(Host), State) :-
    trie_delete(State.held, Host, _),
    add(State, leases, -1),
    (   row(State, "SELECT 1 FROM queue WHERE host = ? LIMIT 1", [Host], _)
    ->  await_turn(Host, State)
    ;   true
    ).

offer_again([null, Reason, _, _], Job, End, State) :-
    !,
    Job = job(Key, _, Depth, _),
    add_refusals(State, Reason, -1),
    set_depth(Key, Depth, State),
    enqueue(Job, End, State).
offer_again([Old, _, Host, Text], job(Key, _, Depth, _), _, State) :-
    Depth < Old,
    !,
    set_depth(Key, Depth, State),
    (   Text == null
    ->  true
    ;   text_term(Text, DepthUpdate),
        enqueue(job(Key, Host, Depth, DepthUpdate), back, State)
    ).
offer_again(_, _, _, _).

set_depth(Key, Depth, State) :-
    run(State, "REPLACE INTO seen (key, depth) VALUES (?, ?)", [Key, Depth]).

keep_depth_update(none, _, _) :-
    !.
keep_depth_update(DepthUpdate, job(Key, Host, Depth, _), State) :-
    term_text(DepthUpdate, Text),
    (   changes_a_row(State, "UPDATE seen SET host = ?, sequel = ?
                              WHERE key = ? AND depth = ?",
                      [Host, Text, Key, Depth])
    ->  true
    ;   enqueue(job(Key, Host, _Lowered, DepthUpdate), back, State)
    ).

record(refused(Reason), _, State) :-
    !,
    add_refusals(State, Reason, 1).
record(Outcome, job(Key, Host, _, Task), State) :-
    count_outcome(Outcome, State),
    (   memberchk(Outcome, [failed, postponed])
    ->  term_text(Task, Text),
        run(State, "INSERT INTO set_aside VALUES (?, ?, ?, ?)",
            [Key, Host, Text, Outcome])
    ;   true
    ).

% A thousand at a time, as there may be millions.
requeue_after(Row, State) :-
    store_rows(State.store, "SELECT rowid, key, host, task FROM set_aside
                             WHERE rowid > ? ORDER BY rowid LIMIT 1000",
               [Row], Rows),
    forall(( member([_, Key, Host, Text], Rows), text_term(Text, Task) ),
           enqueue(job(Key, Host, _, Task), back, State)),
    ( last(Rows, [Last|_]) -> requeue_after(Last, State) ; true ).

add_refusals(State, Reason, Count) :-
    run(State, "INSERT INTO refusals VALUES (?1, ?2)
                ON CONFLICT DO UPDATE SET count = count + ?2", [Reason, Count]).


                 /*******************************
                 *        QUEUES AND TURNS      *
                 *******************************/

enqueue(job(Key, Host, _, Task), End, State) :-
    add(State, places, 1),
    add(State, queued, 1),
    sqlite{places: Serial, held: Held} :< State,
    ( End == back -> Place = Serial ; Place is -Serial ),
    term_text(Task, Text),
    run(State, "INSERT INTO queue VALUES (?, ?, ?, ?, 0)",
        [Host, Place, Key, Text]),
    (   trie_lookup(Held, Host, _)
    ->  true
    ;   await_turn(Host, State)
    ).

dequeue(job(Key, Host, _, _), State) :-
    get_dict(held, State, Held),
    trie_delete(Held, taken(Key), Place),
    add(State, taken, -1),
    add(State, queued, -1),
    run(State, "DELETE FROM queue WHERE host = ? AND place = ?", [Host, Place]).

await_turn(Host, State) :-
    get_time(Now),
    (   changes_a_row(State, "INSERT INTO hosts VALUES (?1, ?2, 0, '[]')
                              ON CONFLICT DO UPDATE
                              SET due = max(?2, rests_until) WHERE due IS NULL",
                      [Host, Now])
    ->  set_alarm(State)
    ;   true
    ).

set_alarm(State) :-
    row(State, "SELECT min(due) FROM hosts WHERE due NOT NULL", [], [Due]),
    ( Due == null -> Alarm = inf ; Alarm = Due ),
    nb_set_dict(alarm, State, Alarm).

lease(State, Host, Memo) :-
    get_dict(alarm, State, Alarm),
    Alarm \== inf,
    get_time(Now),
    Now >= Alarm,
    allowance(State, 1, 1),
    row(State, "SELECT name, memo FROM hosts WHERE due NOT NULL
                ORDER BY due LIMIT 1", [], [Host, Text]),
    run(State, "UPDATE hosts SET due = NULL WHERE name = ?", [Host]),
    trie_insert(State.held, Host, leased),
    add(State, leases, 1),
    set_alarm(State),
    text_term(Text, Memo).

take(State, Host, Most, Jobs) :-
    sqlite{store: Store, held: Held} :< State,
    allowance(State, Most, Allowed),
    bound([Host, Allowed], Bound),
    store_rows(Store, "SELECT place, key, depth, task
                       FROM queue CROSS JOIN seen USING (key)
                       WHERE queue.host = ? AND NOT taken
                       ORDER BY place LIMIT ?", Bound, Rows),
    maplist(taken_job(Held, Host), Rows, Jobs),
    (   Rows = [[First|_]|_],
        last(Rows, [Last|_])
    ->  run(State, "UPDATE queue SET taken = 1
                    WHERE host = ? AND place BETWEEN ? AND ?",
            [Host, First, Last]),
        length(Jobs, Count),
        add(State, taken, Count)
    ;   true
    ).

taken_job(Held, Host, [Place, Key, Depth, Text], job(Key, Host, Depth, Task)) :-
    trie_insert(Held, taken(Key), Place),
    text_term(Text, Task).
