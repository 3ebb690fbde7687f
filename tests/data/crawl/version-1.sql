-- A crawl as a kill left it, in format 1. Never change this file: users keep
-- theirs. $HOST and $OTHER stand for the test's servers.
CREATE TABLE seen (key TEXT PRIMARY KEY, depth INTEGER, reason TEXT, host TEXT, sequel TEXT) WITHOUT ROWID;
CREATE TABLE queue (host TEXT, place INTEGER, key TEXT NOT NULL, task TEXT NOT NULL, taken INTEGER NOT NULL, PRIMARY KEY (host, place)) WITHOUT ROWID;
CREATE TABLE hosts (name TEXT PRIMARY KEY, due REAL, rests_until REAL NOT NULL, memo TEXT NOT NULL);
CREATE INDEX turns ON hosts (due) WHERE due NOT NULL;
CREATE TABLE facts (id INTEGER PRIMARY KEY, fact TEXT NOT NULL);
CREATE TABLE counters (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE refusals (reason TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE totals (pages INTEGER, queued INTEGER, places INTEGER);
INSERT INTO seen VALUES ('http://$HOST/', 0, NULL, NULL, NULL);
INSERT INTO seen VALUES ('http://$HOST/taken', 1, NULL, NULL, NULL);
INSERT INTO seen VALUES ('http://$HOST/new', 1, NULL, NULL, NULL);
INSERT INTO seen VALUES ('http://$HOST/deep', 3, NULL, '$HOST', 'relay(1,''http://$HOST/deep'',private,[''http://$HOST/leaf''])');
INSERT INTO seen VALUES ('http://$HOST/leaf', NULL, 'depth', NULL, NULL);
INSERT INTO queue VALUES ('$HOST', -4, 'http://$HOST/taken', 'fetch(''http://$HOST/taken'',page,via(''http://$HOST/'',private,[]),1)', 1);
INSERT INTO queue VALUES ('$HOST', 5, 'http://$HOST/new', 'fetch(''http://$HOST/new'',page,via(''http://$HOST/'',private,[''http://$HOST/old'']),0)', 0);
INSERT INTO hosts VALUES ('$HOST', NULL, 1700000000.5, 'memo(pace(0,0.01,3),[-(''http://$HOST'',granted(robots([disallow(["/no",".html",end])],0,[]),private,32503680000.0))])');
INSERT INTO facts VALUES (1, 'scope(''http://$OTHER/'')');
INSERT INTO counters VALUES ('http://$HOST/search', 250000);
INSERT INTO refusals VALUES ('depth', 1);
INSERT INTO totals VALUES (2, 2, 5);
