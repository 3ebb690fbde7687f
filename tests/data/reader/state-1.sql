-- A state file of format version 1, as the first release wrote it. Never change it.
CREATE TABLE feed (
  id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, polled INTEGER NOT NULL,
  succeeded INTEGER, failed INTEGER, error TEXT,
  failures INTEGER NOT NULL DEFAULT 0,
  gone INTEGER, retry INTEGER, moved TEXT,
  etag TEXT, modified TEXT, fetched INTEGER, served INTEGER,
  head TEXT, newest_title TEXT, newest_time INTEGER);
CREATE INDEX feed_moved ON feed (moved) WHERE moved NOT NULL;
CREATE TABLE item (
  feed INTEGER NOT NULL REFERENCES feed ON DELETE CASCADE,
  key INTEGER NOT NULL, story INTEGER, shared INTEGER NOT NULL DEFAULT 0,
  dropped INTEGER, PRIMARY KEY (feed, key)) WITHOUT ROWID;
CREATE INDEX item_story ON item (story) WHERE story NOT NULL;
CREATE INDEX item_shared ON item (feed, key) WHERE shared;
CREATE TABLE unseen (
  feed INTEGER NOT NULL, key INTEGER NOT NULL, place INTEGER NOT NULL,
  term TEXT NOT NULL, UNIQUE (feed, key),
  FOREIGN KEY (feed, key) REFERENCES item ON DELETE CASCADE);
INSERT INTO feed (id, url, polled, succeeded, head) VALUES
  (1, 'http://a.test/feed', strftime('%s'), strftime('%s'),
   'feed{authors:[],categories:[],description:"",format:rss,image:'''',items:[],language:'''',link:'''',title:"Desk",updated:null,url:''http://a.test/feed'',warnings:[]}');
INSERT INTO feed (id, url, polled, failed, error, failures, gone, head) VALUES
  (2, 'http://a.test/gone', strftime('%s'), 1709673300, 'the server answered 410 Gone', 1, 1709673300,
   'feed{authors:[],categories:[],description:"",format:rss,image:'''',items:[],language:'''',link:'''',title:"Closed desk",updated:null,url:''http://a.test/gone'',warnings:[]}');
INSERT INTO item VALUES
  (1, -1142266735725456853, NULL, 0, NULL),
  (1, -4811589888218834335, -4811589888218834335, 0, NULL),
  (1, 2134791544900834603, NULL, 0, NULL),
  (1, -8523024084936178937, NULL, 1, NULL),
  (1, -2505444646336135061, -2505444646336135061, 0, NULL),
  (1, 6016767576992826813, NULL, 0, NULL);
INSERT INTO unseen VALUES
  (1, 6016767576992826813, 1,
   'item{authors:[],categories:[],content:"",enclosures:[],extensions:[],id:''5'',link:'''',published:null,summary:"",tags:[],title:"waiting",updated:null}');
