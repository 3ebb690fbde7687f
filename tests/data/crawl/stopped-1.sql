-- What `trawl crawl --max-pages 2 --max-depth 2` of 1.0.0 wrote, with its times set back. Never change this
-- file. $HOST stands for the test's server.
CREATE TABLE counters (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "counters" VALUES('http://$HOST/c',1);
CREATE TABLE facts (id INTEGER PRIMARY KEY, fact TEXT NOT NULL);
INSERT INTO "facts" VALUES(1,'scope(''http://$HOST/'')');
CREATE TABLE hosts ( name TEXT PRIMARY KEY, due REAL, rests_until REAL NOT NULL, memo TEXT NOT NULL);
INSERT INTO "hosts" VALUES('$HOST',1.79874004336095118521e+09,1.79874004336093306537e+09,'memo(pace(0,0.0007199179996556874,3),[-(''http://$HOST'',granted(robots([disallow(["/no"])],0,[]),private,1700086443.3587813))])');
CREATE TABLE queue ( host TEXT, place INTEGER, key TEXT NOT NULL, task TEXT NOT NULL, taken INTEGER NOT NULL, PRIMARY KEY (host, place) ) WITHOUT ROWID;
INSERT INTO "queue" VALUES('$HOST',4,'http://$HOST/old','fetch(''http://$HOST/old'',page,via(''http://$HOST/'',private,[]),0)',0);
INSERT INTO "queue" VALUES('$HOST',5,'http://$HOST/no','fetch(''http://$HOST/no'',page,via(''http://$HOST/'',private,[]),0)',0);
INSERT INTO "queue" VALUES('$HOST',6,'http://$HOST/c?q=1','fetch(''http://$HOST/c?q=1'',page,via(''http://$HOST/'',private,[]),0)',0);
INSERT INTO "queue" VALUES('$HOST',7,'http://$HOST/b','fetch(''http://$HOST/b'',page,via(''http://$HOST/a'',private,[]),0)',0);
CREATE TABLE refusals ( reason TEXT PRIMARY KEY, count INTEGER NOT NULL ) WITHOUT ROWID;
INSERT INTO "refusals" VALUES('extension',1);
CREATE TABLE seen ( key TEXT PRIMARY KEY, depth INTEGER, reason TEXT, host TEXT, sequel TEXT ) WITHOUT ROWID;
INSERT INTO "seen" VALUES('http://$HOST/',0,NULL,NULL,NULL);
INSERT INTO "seen" VALUES('http://$HOST/a',1,NULL,'$HOST','relay(1,''http://$HOST/a'',private,[''http://$HOST/b''])');
INSERT INTO "seen" VALUES('http://$HOST/b',2,NULL,NULL,NULL);
INSERT INTO "seen" VALUES('http://$HOST/c?q=1',1,NULL,NULL,NULL);
INSERT INTO "seen" VALUES('http://$HOST/no',1,NULL,NULL,NULL);
INSERT INTO "seen" VALUES('http://$HOST/old',1,NULL,NULL,NULL);
INSERT INTO "seen" VALUES('http://$HOST/x.zip',NULL,'extension',NULL,NULL);
CREATE TABLE totals ( pages INTEGER, queued INTEGER, places INTEGER);
INSERT INTO "totals" VALUES(2,4,7);
CREATE INDEX turns ON hosts (due) WHERE due NOT NULL;
