:- module(trawl_crawl_frontier_schema,
          [ state_format/1,             % -Format
            migrate_state/3             % +Store, +Version, +CreateTables
          ]).
:- use_module('../../store', [store_run/3]).

/** <module> The tables of a crawl's state file

Users keep these files. A change to the tables, or to the terms that
crawl/stored.pl puts in them, needs a new version and a
migration.
*/

%!  state_format(-Format:compound) is det.
%
%   Format is as store_open/4 takes it.

state_format(format("crawl state", 0x74726372, 2, Statements)) :-
    findall(SQL, ( statement(SQL) ; added(_, SQL) ), Statements).

%!  migrate_state(+Store:term, +Version:positive_integer,
%!                +CreateTables:any) is det.

migrate_state(Store, Version, _) :-
    forall(( added(Later, SQL), Later > Version ), store_run(Store, SQL, [])).

%   statement(?SQL) makes format 1, and added(?Version, ?SQL) the later ones.

statement("CREATE TABLE seen (
               key TEXT PRIMARY KEY,
               depth INTEGER,           -- null while the key stands refused,
               reason TEXT,             -- and why it does
               host TEXT, sequel TEXT   -- the job to queue if depth is lowered
           ) WITHOUT ROWID").
statement("CREATE TABLE queue (
               host TEXT, place INTEGER, key TEXT NOT NULL, task TEXT NOT NULL,
               taken INTEGER NOT NULL,
               PRIMARY KEY (host, place)
           ) WITHOUT ROWID").
statement("CREATE TABLE hosts (
               name TEXT PRIMARY KEY,
               due REAL,                -- null unless it waits for its turn
               rests_until REAL NOT NULL, memo TEXT NOT NULL)").
statement("CREATE INDEX turns ON hosts (due) WHERE due NOT NULL").
statement("CREATE TABLE facts (id INTEGER PRIMARY KEY, fact TEXT NOT NULL)").
statement("CREATE TABLE counters (name TEXT PRIMARY KEY, count INTEGER NOT NULL)
           WITHOUT ROWID").
statement("CREATE TABLE refusals (
               reason TEXT PRIMARY KEY, count INTEGER NOT NULL
           ) WITHOUT ROWID").
statement("CREATE TABLE totals (
               pages INTEGER, queued INTEGER, places INTEGER)").
statement("INSERT INTO totals VALUES (0, 0, 0)").

added(2, "CREATE TABLE set_aside (
              key TEXT NOT NULL, host TEXT NOT NULL, task TEXT NOT NULL,
              outcome TEXT NOT NULL)").
added(2, "PRAGMA user_version = 2").
