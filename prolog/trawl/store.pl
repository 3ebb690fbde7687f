:- module(trawl_store,
          [ with_store/5,       % +File, +Format, -Store, :Goal, +Options
            store_open/4,       % +File, +Format, -Store, +Options
            store_close/1,      % +Store
            store_run/3,        % +Store, +SQL, +Values
            store_run/4,        % +Store, +SQL, +Values, -Changes
            store_rows/4,       % +Store, +SQL, +Values, -Rows
            store_row/4,        % +Store, +SQL, +Values, -Row
            store_transaction/2 % +Store, :Goal
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [meta_options/3, option/2, option/3]).
:- use_module(foreign, [handle_close/1]).
:- use_module(store/messages, []).

/** <module> State files, in SQLite

A store serves one thread at a time. SQL is one statement, which is prepared
once, with a `?` for each of Values. A value is an integer, a float, `null`,
blob(Bytes) or text, which comes back as an atom. A row is a list of values.

A commit outlives the process at once. A power cut may undo the last few,
but leaves the file sound.

Errors are error(store_error(Cause), source(File)).
*/

:- meta_predicate
    with_store(+, +, -, 0, :),
    store_open(+, +, -, :),
    store_transaction(+, 0),
    or_undo(0, 0).

%!  with_store(+File:text, +Format:compound, -Store:term, :Goal:callable,
%!             :Options:list) is nondet.
%
%   Call Goal while Store is open.

with_store(File, Format, Store, Goal, Options) :-
    store_open(File, Format, Store, Options),
    call_cleanup(Goal, store_close(Store)).

%!  store_open(+File:text, +Format:compound, -Store:term, :Options:list) is det.
%
%   Open File, or make it. Format is format(Name, ApplicationId, Version,
%   Schema): what messages call such a file, the two numbers in its header,
%   and the statements that make its tables. A file that is anything else,
%   or damaged, is refused before anything is written. Options are:
%
%     - exclusive(true)
%       Keep all others out until the store is closed.
%     - lock_timeout(Seconds)
%       Wait this long for another's lock: 600, or 1 if exclusive.
%     - trust(true)
%       Do not read all of the file in search of damage, unless it is to
%       be migrated.
%     - migrate(:Goal)
%       Bring a file of an earlier version up to date, in one transaction, by
%       call(Goal, Store, Version, CreateTables).
%
%   It may wait for a lock. Do not call it as the setup goal of
%   setup_call_cleanup/3, where Ctrl-C cannot interrupt it.

store_open(File, Format, Store, Module:Given) :-
    meta_options(==(migrate), Module:Given, Options),
    open_file(File, Format, Store, Options).

open_file(File, Format, Store, Options) :-
    option(exclusive(true), Options),
    !,
    option(lock_timeout(LockTimeout), Options, 1),
    while_busy(LockTimeout, File, open_alone(File, Format, Store, Options)).
open_file(File, Format, Store, Options) :-
    option(lock_timeout(LockTimeout), Options, 600),
    connect(File, LockTimeout, Store),
    or_undo(adopt(Store, Format, Options), store_close(Store)).

% Two who start together may each hold a lock that the other waits for, so
% whoever is refused lets go of the file before trying again.
open_alone(File, Format, Store, Options) :-
    connect(File, 0, Store),
    catch(or_undo(( store_run(Store, "PRAGMA locking_mode = EXCLUSIVE", []),
                    store_run(Store, "BEGIN EXCLUSIVE", []),
                    store_run(Store, "ROLLBACK", []),
                    adopt(Store, Format, Options)
                  ),
                  store_close(Store)),
          error(store_error(busy), _),
          fail).

% Past `ulimit -f`, Prolog would throw from inside SQLite, and then spin. With
% the signal ignored the write fails, as on a full disk.
connect(File, LockTimeout, store(Handle, File, LockTimeout)) :-
    on_signal(xfsz, Handler, Handler),
    ( Handler == throw -> on_signal(xfsz, _, ignore) ; true ),
    store_open_(File, Answer),
    (   Answer = ok(Handle)
    ->  true
    ;   refuse(File, Answer)
    ).

adopt(Store, Format, Options) :-
    contents(Store, Format, Contents, Options),
    (   Contents \= earlier(_),
        option(trust(true), Options)
    ->  true
    ;   must_be_sound(Store)
    ),
    store_run(Store, "PRAGMA journal_mode = WAL", []),
    store_run(Store, "PRAGMA synchronous = NORMAL", []),
    (   Contents == ours
    ->  true
    ;   store_transaction(Store, make_current(Store, Format, Options))
    ).

contents(Store, format(Name, Id, Version, _), Contents, Options) :-
    store_row(Store,
              "SELECT application_id, user_version,
                      (SELECT count(*) FROM sqlite_master)
               FROM pragma_application_id, pragma_user_version",
              [], Header),
    (   Header = [0, 0, 0]
    ->  Contents = nothing
    ;   Header = [Id, Version, _]
    ->  Contents = ours
    ;   Header = [Id, Later, _], Later > Version
    ->  store_error(Store, later_version(Later, Version))
    ;   Header = [Id, Earlier, _], Earlier > 0, option(migrate(_), Options)
    ->  Contents = earlier(Earlier)
    ;   store_error(Store, other_database(Name))
    ).

must_be_sound(Store) :-
    (   store_row(Store, "PRAGMA quick_check(1)", [], [ok])
    ->  true
    ;   store_error(Store, damaged)
    ).

make_current(Store, Format, Options) :-
    contents(Store, Format, Contents, Options),
    (   Contents == ours                % another process was quicker
    ->  true
    ;   Contents = earlier(Version)
    ->  option(migrate(Migrate), Options),
        call(Migrate, Store, Version, trawl_store:create_tables(Store, Format))
    ;   create_tables(Store, Format)
    ).

create_tables(Store, format(_, Id, Version, Schema)) :-
    format(string(SetId), "PRAGMA application_id = ~d", [Id]),
    format(string(SetVersion), "PRAGMA user_version = ~d", [Version]),
    forall(member(SQL, [SetId, SetVersion|Schema]), store_run(Store, SQL, [])).

%!  store_close(+Store:term) is det.

store_close(store(Handle, _, _)) :-
    handle_close(Handle).

%!  store_run(+Store:term, +SQL:text, +Values:list) is det.
%!  store_run(+Store:term, +SQL:text, +Values:list, -Changes:nonneg) is det.
%
%   Changes is the number of rows that SQL inserted, updated or deleted.

store_run(Store, SQL, Values) :-
    execute(Store, SQL, Values, _).

store_run(Store, SQL, Values, Changes) :-
    execute(Store, SQL, Values, Answer),
    Answer = done(_, Changes).

%!  store_rows(+Store:term, +SQL:text, +Values:list, -Rows:list(list)) is det.

store_rows(Store, SQL, Values, Rows) :-
    execute(Store, SQL, Values, Answer),
    Answer = done(Rows, _).

%!  store_row(+Store:term, +SQL:text, +Values:list, -Row:list) is semidet.
%
%   Row is the first row.

store_row(Store, SQL, Values, Row) :-
    store_rows(Store, SQL, Values, [Row|_]).

%!  store_transaction(+Store:term, :Goal:callable) is semidet.
%
%   Call Goal once, as the only writer. Its changes are kept if it succeeds.

store_transaction(Store, Goal) :-
    or_undo(( store_run(Store, "BEGIN IMMEDIATE", []),
              once(Goal),
              store_run(Store, "COMMIT", [])
            ),
            roll_back(Store)).

% After some faults SQLite has rolled back already, and says so.
roll_back(store(Handle, _, _)) :-
    store_execute_(Handle, "ROLLBACK", [], _).

or_undo(Goal, Undo) :-
    setup_call_catcher_cleanup(true, once(Goal), Ending,
                               ( Ending == exit -> true ; Undo )).

execute(store(Handle, File, LockTimeout), SQL, Values, Answer) :-
    while_busy(LockTimeout, File, attempt(Handle, SQL, Values, Answer)),
    (   Answer = done(_, _)
    ->  true
    ;   refuse(File, Answer)
    ).

attempt(Handle, SQL, Values, Answer) :-
    store_execute_(Handle, SQL, Values, Answer),
    Answer \= fault(busy, _).

%   while_busy(+Seconds, +File, :Goal) is det.
%
%   Call Goal until it succeeds. Sleeping here, rather than in SQLite, lets
%   Ctrl-C and time limits end the wait.

while_busy(_, _, Goal) :-
    call(Goal),
    !.
while_busy(Seconds, File, Goal) :-
    (   Seconds > 0
    ->  Pause = 0.005,
        sleep(Pause),
        Left is Seconds - Pause,
        while_busy(Left, File, Goal)
    ;   refuse(File, fault(busy, _))
    ).

refuse(File, fault(Kind, Message)) :-
    (   Kind == other
    ->  Cause = other(Message)
    ;   Cause = Kind
    ),
    throw(error(store_error(Cause), source(File))).

store_error(store(_, File, _), Cause) :-
    throw(error(store_error(Cause), source(File))).
