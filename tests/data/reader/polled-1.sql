-- A state file that release 1.0.0 wrote, dumped, with 1 for the port. Never change it.
CREATE TABLE feed (
  id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, polled INTEGER NOT NULL,
  succeeded INTEGER, failed INTEGER, error TEXT,
  failures INTEGER NOT NULL DEFAULT 0,
  gone INTEGER, retry INTEGER, moved TEXT,
  etag TEXT, modified TEXT, fetched INTEGER, served INTEGER,
  head TEXT, newest_title TEXT, newest_time INTEGER);
INSERT INTO feed VALUES(1,'http://127.0.0.1:1/feed',1798738766,1798738766,NULL,NULL,0,NULL,NULL,NULL,'"v1"',NULL,1798738766,-4511689850993492203,'feed{authors:[],categories:[],description:"",format:rss,image:'''',items:[],language:'''',link:'''',title:"Desk",updated:null,url:''http://127.0.0.1:1/feed'',warnings:[]}','bulletin',1709596800);
INSERT INTO feed VALUES(2,'http://127.0.0.1:1/old',1798738766,1798738766,NULL,NULL,0,NULL,NULL,'http://127.0.0.1:1/new',NULL,NULL,1798738766,-8425149334147672351,'feed{authors:[],categories:[],description:"",format:rss,image:'''',items:[],language:'''',link:'''',title:"Desk",updated:null,url:''http://127.0.0.1:1/old'',warnings:[]}','moved',NULL);
INSERT INTO feed VALUES(3,'http://127.0.0.1:1/gone',1798738766,NULL,1798738765,'the server answered 410 Gone',1,1798738765,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO feed VALUES(4,'http://TOKEN@127.0.0.1:1/private',1798738766,1798738766,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,1798738766,897713359968012610,'feed{authors:[],categories:[],description:"",format:rss,image:'''',items:[],language:'''',link:'''',title:"Desk",updated:null,url:''http://TOKEN@127.0.0.1:1/private'',warnings:[]}','private',NULL);
CREATE TABLE item (
  feed INTEGER NOT NULL REFERENCES feed ON DELETE CASCADE,
  key INTEGER NOT NULL, story INTEGER, shared INTEGER NOT NULL DEFAULT 0,
  dropped INTEGER, PRIMARY KEY (feed, key)) WITHOUT ROWID;
INSERT INTO item VALUES(1,-8525007954747605321,NULL,0,NULL);
INSERT INTO item VALUES(1,-8523024084936178937,NULL,1,NULL);
INSERT INTO item VALUES(1,-7135329796499912934,-7135329796499912934,0,NULL);
INSERT INTO item VALUES(1,-6527609973737404956,NULL,0,1798738766);
INSERT INTO item VALUES(1,-2505444646336135061,-2505444646336135061,0,NULL);
INSERT INTO item VALUES(1,-1142266735725456853,5981263958629982016,0,NULL);
INSERT INTO item VALUES(1,-923408866986839437,NULL,0,NULL);
INSERT INTO item VALUES(1,3901454272985315472,3901454272985315472,0,NULL);
INSERT INTO item VALUES(1,6168984520069094340,6168984520069094340,0,NULL);
INSERT INTO item VALUES(1,6596040801934735099,NULL,0,NULL);
INSERT INTO item VALUES(2,6456837344773142131,3674443934627833284,0,NULL);
INSERT INTO item VALUES(4,-9109970354306102061,7996649858197834488,0,NULL);
CREATE TABLE unseen (
  feed INTEGER NOT NULL, key INTEGER NOT NULL, place INTEGER NOT NULL,
  term TEXT NOT NULL, UNIQUE (feed, key),
  FOREIGN KEY (feed, key) REFERENCES item ON DELETE CASCADE);
INSERT INTO unseen VALUES(1,-6527609973737404956,1,'item{authors:[],categories:[],content:"",enclosures:[],extensions:[],id:''http://a.test/dropped'',link:''http://a.test/dropped'',published:null,summary:"",tags:[],title:"dropped",updated:null}');
INSERT INTO unseen VALUES(1,-8525007954747605321,1,'item{authors:[],categories:[],content:"",enclosures:[],extensions:[],id:null,link:'''',published:null,summary:"Still to be read",tags:[],title:"waiting",updated:null}');
CREATE INDEX feed_moved ON feed (moved) WHERE moved NOT NULL;
CREATE INDEX item_story ON item (story) WHERE story NOT NULL;
CREATE INDEX item_shared ON item (feed, key) WHERE shared;
