:- module(bench_rows,
          [ row/4                       % ?Name, ?Title, ?Inputs, ?Contenders
          ]).
:- use_module(library(apply)).

/*  What is measured. The first contender of a row is the one that the others
    are compared with.

    A contender is Label-How, or Label-How-Mark:

      job(Name, Input)        a job of jobs.pl, which times its own reading
      timed(Line)             a shell line that prints its seconds and work
      command(Line, Count)    a shell line, timed whole; Count reads its
                              output and prints how much work it did
      prepared(Line, How)     How, after a shell line that is not timed

    Mark is at_least(R) or at_most(R) for this one's time over the first's, or
    below(Megabytes) for its memory.
    Lines run in an empty folder; inputs.pl names the variables they use.
*/

row(real_titles, "feed_read/3 with fields([title]), real UTF-8 feeds",
    [utf8_feeds],
    [ trawl - job(titles, '$IN/utf8-feeds/*'),
      'one sfeed' - command('sfeed <$IN/utf8-feeds.xml', 'wc -l') - at_least(1)
    ]).
row(real_feeds, "feed_read/3 with all keys, real feeds", [real_feeds],
    [ trawl - job(feed_read, '$IN/real-feeds/*'),
      feedparser - timed('$PYTHON $PEERS/items.py $IN/real-feeds/*')
                 - at_least(20)
    ]).
row(real_selectors, "html_read/3 and five selectors, real pages", [real_pages],
    [ trawl - job(selectors, '$CORPUS/pages/*'),
      'lxml, cssselect' - timed('$PYTHON $PEERS/matches.py $CORPUS/pages/*')
                        - at_least(2.5)
    ]).
row(real_text, "html_read/3 and dom_text/2, real pages", [real_pages],
    [ 'the parse alone' - job(html_read, '$CORPUS/pages/*'),
      'with its text' - job(dom_text, '$CORPUS/pages/*') - at_most(2)
    ]).
row(xml, "xml_read/3, a feed of 19 MB", [feed(19), sax],
    [ trawl - job(xml_read, '$IN/feed-19.xml'),
      'load_xml/3' - job(load_xml, '$IN/feed-19.xml') - at_least(5),
      'libxml2 SAX alone' - timed('$IN/sax $IN/feed-19.xml')
    ]).
row(dense, "xml_read/3, dense markup", [sax],
    [ trawl - job(xml_read, '$MIME'),
      'load_xml/3' - job(load_xml, '$MIME') - at_least(3),
      'libxml2 SAX alone' - timed('$IN/sax $MIME')
    ]).
row(titles, "feed_read/3 with fields([title]), 19 MB", [feed(19)],
    [ trawl - job(titles, '$IN/feed-19.xml'),
      sfeed - command('sfeed <$IN/feed-19.xml', 'wc -l') - at_least(1)
    ]).
row(feed, "feed_read/3 with all keys, 19 MB", [feed(19)],
    [ trawl - job(feed_read, '$IN/feed-19.xml'),
      feedparser - timed('$PYTHON $PEERS/items.py $IN/feed-19.xml')
                 - at_least(20)
    ]).
row(read, "trawl read, 500 feeds of 30 items", [subscriptions(500)],
    [ trawl - command('$TRAWL read --feeds $IN/feeds-500.txt', Titles),
      'http_open/3, load_xml/3'
        - command('swipl $PEERS/titles.pl $IN/feeds-500.txt', Titles)
        - at_least(4),
      sfeed_update
        - prepared('$PEERS/sfeedrc <$IN/feeds-500.txt >rc',
                   command('sfeed_update ./rc', 'cat feeds/* | wc -l'))
        - at_least(15),
      newsboat
        - prepared('echo reload-threads 4 >rc',
                   command('newsboat -u $IN/feeds-500.txt -c db -C rc \c
                            -x reload print-unread', 'cut -d" " -f1'))
        - at_least(15),
      'curl -Z, only fetching'
        - command('xargs curl -sZ --parallel-max 4 <$IN/feeds-500.txt',
                  'grep -o "<item>" | wc -l')
    ]) :-
    Titles = 'grep -c "^\t"'.
row(html, "html_read/3, pages", [pages],
    [ trawl - job(html_read, '$IN/pages/*'),
      'load_html/3' - job(load_html, '$IN/pages/*') - at_least(4)
    ]).
row(links, "html_links/3, pages", [pages],
    [ trawl - job(html_links, '$IN/pages/*'),
      'load_html/3, xpath/3' - job(xpath_links, '$IN/pages/*') - at_least(10)
    ]).
row(article, "article_read/3, real articles", [articles],
    [ trawl - job(article_read, '$IN/articles/*'),
      readability - timed('$PYTHON $PEERS/articles.py $IN/articles/*')
                  - at_least(3)
    ]).
row(crawl, "trawl crawl, 5,000 pages of 20 KB, 8 connections", [site],
    [ trawl - prepared(Clear, command('$TRAWL crawl --host-concurrency 8 \c
                                       $BASE/site/0.html', Served)),
      wget2 - prepared(Clear, command('wget2 -q -r -l 0 --max-threads 8 \c
                                       -O /dev/null $BASE/site/0.html', Served))
            - at_least(0.9),
      wget - prepared(Clear, command('wget -q -r -l inf --delete-after \c
                                      $BASE/site/0.html', Served)),
      'Scrapy' - prepared(Clear, command('$PYTHON $PEERS/spider.py \c
                                          $BASE/site/0.html', Served))
               - at_least(100)
    ]) :-
    Clear = ': >$LOG',
    Served = 'awk \'$9 == 200 && $10 > 15000 { print $7 }\' $LOG \c
              | sort -u | wc -l'.
row(start, "50 starts of the command", [empty_state],
    [ 'an empty saved state'
        - command('for n in $(seq 50); do $IN/empty; done', 'wc -l'),
      'trawl --version'
        - command('for n in $(seq 50); do $TRAWL --version; done', 'wc -l')
        - at_most(2.5)
    ]).
row(stored, "20 starts of the command, with 200,000 stored items",
    [stored(200_000)], ['trawl --version' - Version|Contenders]) :-
    twenty_times('--version', Version),
    findall(Label - How - at_most(3),
            ( member(Label-Line,
                     [ 'list --limit 20' - 'list --limit 20',
                       'list of a feed' - 'list --limit 20 --feed feeds/7.xml',
                       'search, a rare word' - 'search 150000',
                       'search, a word in all' - 'search harbour --limit 20',
                       show - 'show 1$n'
                     ]),
              atom_concat(Line, ' --feeds $IN/feeds-50.txt \c
                                 --state $IN/stored-200000.db', Whole),
              twenty_times(Whole, How)
            ),
            Contenders).
row(Name, Title, [stored(2000), stored(200_000)],
    [ '2,000 stored items' - Small,
      '200,000' - Large - at_most(1.2)
    ]) :-
    member(Name/Flag/Title,
           [ update/''/"trawl update, 50 feeds that answer 304",
             update_whole/'--force'/"trawl update, 50 feeds with nothing new"
           ]),
    idle_update(Flag, 2000, Small),
    idle_update(Flag, 200_000, Large).
row(stream, "xml_element/4, 1 GB from a URL", [feed(1000)],
    [ trawl - job(xml_element, '$BASE/feed-1000.xml')
    ]).
row(warc_read, "warc_record/3, 1 GB gzipped by record", [archive],
    [ zcat - command('zcat $IN/large.warc.gz >/dev/null',
                     'cat $IN/large.records'),
      trawl - job(warc_record, '$IN/large.warc.gz') - at_most(2)
    ]).
row(warc_write, "trawl crawl --warc, 5,000 pages of 20 KB, gzipped", [site],
    [ trawl - command('$TRAWL crawl --host-concurrency 8 --warc a.warc.gz \c
                       $BASE/site/0.html', Responses),
      'wget --warc-file' - command('wget -q -r -l inf --delete-after \c
                                    --warc-file a $BASE/site/0.html', Responses)
                         - at_least(1)
    ]) :-
    Responses = 'zcat a.warc.gz | grep -ac "^WARC-Type: response"'.
row(replay, "trawl crawl --replay, 5,000 pages of 20 KB", [site],
    [ live - command(Crawl, 'wc -l'),
      'replay of .warc' - Plain - at_most(1),
      'replay of .warc.gz' - Packed - at_most(1)
    ]) :-
    Crawl = '$TRAWL crawl --host-concurrency 8 $BASE/site/0.html',
    replay(Crawl, 'a.warc', Plain),
    replay(Crawl, 'a.warc.gz', Packed).
row(sqlite, "The frontier, 5,000 pages of 20 KB", [site],
    [ memory - command(Crawl, 'wc -l'),
      'SQLite' - command(Stored, 'wc -l') - at_most(2)
    ]) :-
    Crawl = '$TRAWL crawl --host-concurrency 8 $BASE/site/0.html',
    atom_concat(Crawl, ' --state crawl.db', Stored).
row(million, "The frontier, 1,111,111 small pages", [],
    [ memory - command(Crawl, 'wc -l'),
      'SQLite' - command(Stored, 'wc -l') - at_most(2)
    ]) :-
    Crawl = '$TRAWL crawl --host-concurrency 8 $BASE/tree/6/p',
    atom_concat(Crawl, ' --state crawl.db', Stored).
row(workers, "Workers on Redis, 128 slow hosts", [slow_hosts, redis],
    [ '4 workers' - prepared(Clear, command(Four, 'wc -l')),
      '1 worker' - prepared(Clear, command(One, 'wc -l')) - at_least(3)
    ]) :-
    Clear = 'redis-cli -u $REDIS flushall',
    One = '$TRAWL crawl --state $REDIS $SLOW_HOSTS',
    format(atom(Four), '(for n in 1 2 3 4; do ~w & done; wait) | cat', [One]).
row(large_pages, "trawl crawl, 64 pages of 20 MB at once", [page(20)],
    [ trawl - command(Crawl, 'grep -c ^200') - below(600)
    ]) :-
    capped('$TRAWL crawl --max-pages 64 --host-concurrency 64 \c
            $(seq -f "$BASE/page-20.html?%g" 64)', Crawl).
row(endless, "trawl crawl, 64 endless bodies and 64 sound pages",
    [endless, site],
    [ trawl - command(Crawl, 'grep -c "^200.*/site/"') - below(1000)
    ]) :-
    capped('$TRAWL crawl --max-depth 0 --host-concurrency 64 \c
            $(seq -f "$BASE/endless/page?%g" 64) \c
            $(seq -f "$BASE/site/%g.html" 64) || [ $? = 1 ]', Crawl).
row(audio, "trawl read, 64 endless audio streams and 64 feeds",
    [endless, subscriptions(500)],
    [ trawl - command(Read, 'grep -c "^\t"') - below(200)
    ]) :-
    capped('$TRAWL read --host-concurrency 64 \c
            $(seq -f "$BASE/endless/audio?%g" 64) \c
            $(seq -f "$BASE/feeds/%g.xml" 64) || [ $? = 1 ]', Read).
row(growth(Name), Title, Inputs,
    [ small - Small,
      'ten times the size' - Large - at_most(12)
    ]) :-
    growth(Name, Title, Inputs, Small, Large).

growth(xml, "xml_read/3, 19 and 190 MB", [feed(19), feed(190)],
       job(xml_read, '$IN/feed-19.xml'), job(xml_read, '$IN/feed-190.xml')).
growth(feed, "feed_read/3, 4 and 40 MB", [feed(4), feed(40)],
       job(feed_read, '$IN/feed-4.xml'), job(feed_read, '$IN/feed-40.xml')).
growth(html, "html_read/3, 4 and 40 MB", [page(4), page(40)],
       job(html_read, '$IN/page-4.html'), job(html_read, '$IN/page-40.html')).
growth(strings, "html_read/3 to strings, 4 and 40 MB", [page(4), page(40)],
       job(html_strings, '$IN/page-4.html'),
       job(html_strings, '$IN/page-40.html')).
growth(links, "html_links/3, 4 and 40 MB", [page(4), page(40)],
       job(html_links, '$IN/page-4.html'),
       job(html_links, '$IN/page-40.html')).
growth(article, "article_read/3, 1 and 10 MB", [page(1), page(10)],
       job(article_text, '$IN/page-1.html'),
       job(article_text, '$IN/page-10.html')).
growth(read, "trawl read, 500 and 5,000 feeds",
       [subscriptions(500), subscriptions(5000)],
       command('$TRAWL read --feeds $IN/feeds-500.txt', 'wc -l'),
       command('$TRAWL read --feeds $IN/feeds-5000.txt', 'wc -l')).
growth(poll, "A second trawl new, 500 and 5,000 unchanged feeds",
       [subscriptions(500), subscriptions(5000)], Small, Large) :-
    second_poll(500, Small),
    second_poll(5000, Large).
growth(crawl, "trawl crawl, 11,111 and 111,111 small pages", [],
       command('$TRAWL crawl $BASE/tree/4/p', 'wc -l'),
       command('$TRAWL crawl $BASE/tree/5/p', 'wc -l')).
growth(crawl_hosts, "trawl crawl, a page on each of 1,000 and 10,000 hosts",
       [], Small, Large) :-
    maplist(hosts('crawl --seeds', 'tree/p'), [1000, 10_000], [Small, Large]).
growth(read_hosts, "trawl read, a feed on each of 1,000 and 10,000 hosts",
       [subscriptions(500)], Small, Large) :-
    maplist(hosts('read --limit 1 --feeds', 'feeds/1.xml'), [1000, 10_000],
            [Small, Large]).
growth(many_links, "trawl crawl as JSON, a page of 100,000 and a million links",
       [links(100_000), links(1_000_000)], Small, Large) :-
    maplist(many_links, [100_000, 1_000_000], [Small, Large]).

% libcurl takes any name under .localhost for the loopback address.
hosts(Words, Path, Count, prepared(List, command(Line, 'wc -l'))) :-
    format(atom(List), 'seq -f "http://h%g.localhost:${BASE##*:}/~w" ~d >list',
           [Path, Count]),
    format(atom(Command), '$TRAWL ~w list', [Words]),
    capped(Command, Line).

many_links(Count, command(Line, 'grep -o \'"tag":"a"\' | wc -l')) :-
    format(atom(Command),
           '$TRAWL crawl --max-pages 1 --format json $BASE/links-~d.html',
           [Count]),
    capped(Command, Line).

% So that a fault takes the row down, and not the machine.
capped(Command, Line) :-
    atom_concat('ulimit -d 4000000; timeout -s KILL 300 ', Command, Line).

replay(Crawl, File, prepared(Record, command(Replay, 'wc -l'))) :-
    atomic_list_concat([Crawl, ' --warc ', File], Record),
    atomic_list_concat([Crawl, ' --replay ', File], Replay).

second_poll(Count, prepared(First, command(Poll, Unchanged))) :-
    format(atom(Poll), '$TRAWL new --feeds $IN/feeds-~d.txt --state feeds.db',
           [Count]),
    atom_concat(Poll, '; : >$LOG', First),
    Unchanged = 'awk \'$9 == 304\' $LOG | wc -l'.

% A run counts as work only if it prints something.
twenty_times(Arguments, command(Line, 'wc -l')) :-
    format(atom(Line), 'for n in $(seq 20); do $TRAWL ~w >one; \c
                        [ -s one ] && echo; done', [Arguments]).

idle_update(Flag, Count, prepared(': >$LOG', command(Line, 'wc -l <$LOG'))) :-
    format(atom(Line), '$TRAWL update ~w --feeds $IN/feeds-50.txt \c
                        --state $IN/stored-~d.db', [Flag, Count]).
