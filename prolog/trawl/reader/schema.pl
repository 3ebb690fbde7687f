:- module(trawl_reader_schema,
          [ state_format/1              % -Format
          ]).

/** <module> The tables of feeds.db

docs/feeds-db.md describes them. Every later release must open this format, so
any change needs a new version and a migration.
*/

%!  state_format(-Format:compound) is det.
%
%   Format is as store_open/4 takes it.

state_format(format("feed state", 0x74726664, 2, Schema)) :-
    findall(SQL, schema(SQL), Schema).

schema("CREATE TABLE feed (
  id INTEGER PRIMARY KEY, url TEXT NOT NULL, account INTEGER NOT NULL,
  name TEXT NOT NULL DEFAULT '', folders TEXT NOT NULL DEFAULT '',
  title TEXT NOT NULL DEFAULT '', head TEXT, listed TEXT,
  newest_title TEXT NOT NULL DEFAULT '', newest_time INTEGER,
  succeeded INTEGER, failed INTEGER, error TEXT NOT NULL DEFAULT '',
  failures INTEGER NOT NULL DEFAULT 0, failing_since INTEGER, reported INTEGER,
  gone INTEGER, retry INTEGER, moved TEXT, former TEXT,
  etag TEXT, modified TEXT, fetched INTEGER, served INTEGER,
  ttl INTEGER, max_age INTEGER, UNIQUE (url, account))").
schema("CREATE INDEX feed_moved ON feed (moved) WHERE moved NOT NULL").
schema("CREATE INDEX feed_former ON feed (former) WHERE former NOT NULL").

schema("CREATE TABLE item (
  number INTEGER PRIMARY KEY, feed INTEGER NOT NULL REFERENCES feed,
  read INTEGER NOT NULL, starred INTEGER NOT NULL DEFAULT 0,
  pruned INTEGER NOT NULL DEFAULT 0,
  time INTEGER NOT NULL, stored INTEGER NOT NULL, episode TEXT,
  id TEXT NOT NULL, title TEXT NOT NULL, link TEXT NOT NULL,
  published INTEGER, updated INTEGER,
  authors TEXT NOT NULL, categories TEXT NOT NULL, enclosures TEXT NOT NULL,
  rest TEXT NOT NULL, summary TEXT NOT NULL, content TEXT NOT NULL)").
schema("CREATE INDEX item_time ON item (time, number, feed, read)").
schema("CREATE INDEX item_feed ON item (feed, time)").
% It has the same columns, or SQLite would rather go through all of item_time.
schema("CREATE INDEX item_unread ON item (time, number, feed, read)
  WHERE read = 0").
schema("CREATE INDEX item_feed_unread ON item (feed, time) WHERE read = 0").
schema("CREATE INDEX item_starred ON item (time) WHERE starred = 1").
schema("CREATE INDEX item_episode ON item (feed, time) WHERE episode NOT NULL").
% With this, a search sorts its hits without reading their long rows.
schema("CREATE INDEX item_marks ON item (number, time, feed, read, starred)").

schema("CREATE VIRTUAL TABLE search USING fts5 (words, columnsize = 0,
  tokenize = \"unicode61 remove_diacritics 0 categories 'L* N* M* Co'\")").

schema("CREATE TABLE evidence (
  number INTEGER PRIMARY KEY, feed INTEGER NOT NULL, whole INTEGER NOT NULL,
  id INTEGER, link INTEGER, page INTEGER, title INTEGER, date INTEGER,
  text INTEGER, files INTEGER, urls INTEGER)").
schema("CREATE INDEX evidence_whole ON evidence (feed, whole)").
schema("CREATE INDEX evidence_id ON evidence (feed, id) WHERE id NOT NULL").
schema("CREATE INDEX evidence_story ON evidence (title, page, feed, date)").

schema("CREATE TABLE full_text (
  number INTEGER PRIMARY KEY REFERENCES item, whole INTEGER)").
schema("CREATE INDEX full_text_whole ON full_text (whole)").

schema("CREATE TABLE download (
  number INTEGER PRIMARY KEY REFERENCES item, file TEXT NOT NULL,
  finished INTEGER)").
schema("CREATE INDEX download_file ON download (file)").

schema("CREATE TABLE seen_key (
  feed INTEGER NOT NULL, key INTEGER NOT NULL, story INTEGER,
  PRIMARY KEY (feed, key)) WITHOUT ROWID").
schema("CREATE INDEX seen_story ON seen_key (feed, story)").
