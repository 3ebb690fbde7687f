:- module(trawl_reader_state,
          [ with_state/3,       % -Store, :Goal, +Options
            feed_record/3,      % +Store, +Address, -Record
            own_record/3,       % +Store, +Address, -Record
            update_record/3,    % +Store, +Record, +Changes
            tidy_state/2,       % +Store, +Start
            whole_time/1        % -Seconds
          ]).
:- use_module(library(lists), [append/3]).
:- use_module(library(option), [option/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../store',
              [ with_store/5, store_run/3, store_row/4, store_transaction/2 ]).

/** <module> The state file, and what it says of each feed

docs/reader.md describes the format. Every later release must open it, so
any change to the tables needs a new version and a migration.
*/

:- meta_predicate with_state(-, 0, +).

state_format(format("feed state", 0x74726664, 1, Schema)) :-
    findall(SQL, schema(SQL), Schema).

schema("CREATE TABLE feed (
  id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, polled INTEGER NOT NULL,
  succeeded INTEGER, failed INTEGER, error TEXT,
  failures INTEGER NOT NULL DEFAULT 0,
  gone INTEGER, retry INTEGER, moved TEXT,
  etag TEXT, modified TEXT, fetched INTEGER, served INTEGER,
  head TEXT, newest_title TEXT, newest_time INTEGER)").
schema("CREATE INDEX feed_moved ON feed (moved) WHERE moved NOT NULL").
schema("CREATE TABLE item (
  feed INTEGER NOT NULL REFERENCES feed ON DELETE CASCADE,
  key INTEGER NOT NULL, story INTEGER, shared INTEGER NOT NULL DEFAULT 0,
  dropped INTEGER, PRIMARY KEY (feed, key)) WITHOUT ROWID").
schema("CREATE INDEX item_story ON item (story) WHERE story NOT NULL").
schema("CREATE INDEX item_shared ON item (feed, key) WHERE shared").
schema("CREATE TABLE unseen (
  feed INTEGER NOT NULL, key INTEGER NOT NULL, place INTEGER NOT NULL,
  term TEXT NOT NULL, UNIQUE (feed, key),
  FOREIGN KEY (feed, key) REFERENCES item ON DELETE CASCADE)").

% How many days each thing is kept.
kept(unseen_item, 30).                  % once its feed has dropped it
kept(seen_item,   365).                 % likewise
kept(feed,        365).                 % once it is no longer polled

:- dynamic found_sound/1.               % File

%!  with_state(-Store:term, :Goal:callable, +Options:list) is nondet.
%
%   Call Goal with the file of state(File) open. The search for damage reads
%   all of it, so with brief(true) a process makes that search only once.

with_state(Store, Goal, Options) :-
    option_value(reader:state, Options, File),
    absolute_file_name(File, Absolute),
    (   option(brief(true), Options, false),
        found_sound(Absolute)
    ->  Trust = true
    ;   Trust = false
    ),
    state_format(Format),
    with_store(File, Format, Store,
               ( ( found_sound(Absolute) -> true
                 ; assertz(found_sound(Absolute))
                 ),
                 store_run(Store, "PRAGMA foreign_keys = ON", []),
                 Goal
               ),
               [trust(Trust)]).

%!  feed_record(+Store:term, +Address:atom, -Record:dict) is semidet.
%
%   Record is the row of `feed` for Address, with a key for each column.

feed_record(Store, Address, Record) :-
    store_row(Store, "SELECT * FROM feed WHERE url = ?", [Address], Values),
    pairs_keys_values(Pairs,
                      [ id, url, polled, succeeded, failed, error, failures,
                        gone, retry, moved, etag, modified, fetched, served,
                        head, newest_title, newest_time
                      ],
                      Values),
    dict_pairs(Record, record, Pairs).

%!  own_record(+Store:term, +Address:atom, -Record:dict) is det.
%
%   As feed_record/3, within a transaction. A feed that has no record gets
%   one, and inherits the items of any feed that has moved to Address.

own_record(Store, Address, Record) :-
    feed_record(Store, Address, Found),
    !,
    Record = Found.
own_record(Store, Address, Record) :-
    whole_time(Now),
    store_row(Store,
              "INSERT INTO feed (url, polled) VALUES (?, ?) RETURNING id",
              [Address, Now], [Id]),
    forall(( store_row(Store, "SELECT id FROM feed WHERE moved = ?", [Address],
                       [Former]),
             inheritance(SQL)
           ),
           store_run(Store, SQL, [Id, Former])),
    feed_record(Store, Address, Record).

inheritance("INSERT INTO item
             SELECT ?, key, story, shared, dropped FROM item WHERE feed = ?").
inheritance("INSERT INTO unseen
             SELECT ?, key, place, term FROM unseen WHERE feed = ?").

%!  update_record(+Store:term, +Record:dict, +Changes:list(pair)) is det.
%
%   Changes is a list of Column-Value.

update_record(Store, Record, Changes) :-
    pairs_keys_values(Changes, Columns, Values),
    atomic_list_concat(Columns, ' = ?, ', Assignments),
    atomics_to_string(["UPDATE feed SET ", Assignments, " = ? WHERE id = ?"],
                      SQL),
    append(Values, [Record.id], Arguments),
    store_run(Store, SQL, Arguments).

%!  tidy_state(+Store:term, +Start:integer) is det.
%
%   Forget what has been kept long enough, after a poll that began at Start.

tidy_state(Store, Start) :-
    store_transaction(Store,
                      forall(( kept(Thing, Days),
                               Limit is Start - Days*24*60*60,
                               forgetting(Thing, Start, Limit, SQL, Values)
                             ),
                             store_run(Store, SQL, Values))),
    (   store_row(Store,
                  "SELECT 1 FROM pragma_freelist_count, pragma_page_count
                   WHERE freelist_count > max(256, page_count / 2)", [], _)
    ->  % It needs room for a copy; without that, it can wait.
        catch(store_run(Store, "VACUUM", []), error(store_error(other(_)), _),
              true)
    ;   true
    ).

% An unseen item goes only when this poll has just offered it once more.
forgetting(unseen_item, Start, Limit,
           "DELETE FROM item WHERE dropped < ? AND (feed, key) IN
              (SELECT feed, key FROM unseen
               WHERE feed IN (SELECT id FROM feed WHERE succeeded >= ?))",
           [Limit, Start]).
forgetting(seen_item, _, Limit,
           "DELETE FROM item WHERE dropped < ? AND NOT EXISTS
              (SELECT 1 FROM unseen WHERE feed = item.feed AND key = item.key)",
           [Limit]).
forgetting(feed, _, Limit, "DELETE FROM feed WHERE polled < ?", [Limit]).

%!  whole_time(-Seconds:integer) is det.

whole_time(Seconds) :-
    get_time(Now),
    Seconds is floor(Now).
