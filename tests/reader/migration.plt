:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(process)).
:- use_module(library(random)).
:- use_module(library(readutil)).
:- use_module(library(yall)).
:- use_module(library(trawl), except([site_url/3])).
:- use_module(library(trawl/reader/evidence)).
:- use_module(library(trawl/store)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).
:- use_module(support(servers)).

/*  tests/data/reader/polled-1.sql is what release 1.0.0 stored of these routes.
    It had shown all but `waiting`, and `dropped`, which /feed had by then lost.
    If a test here fails, the fault is in the code: users have such files.
*/

routes([ '/feed'-tagged(v1, Items), '/old'-redirect(301, '/new'),
         '/new'-feed([moved]), '/gone'-status(410), '/private'-feed([private])
       ]) :-
    items(Items).

items([ [guid-null, title-waiting, description-'Still to be read'],
        [guid-'https://a.test/1', title-by_id],
        [link-'http://a.test/2', title-by_link],
        [ link-'http://a.test/today', title-bulletin, pubDate-'2024-03-05',
          description-'Fog'
        ],
        [ link-'http://a.test/p/', pubDate-'2024-03-04',
          description-'dated &lt;img src="c.png"&gt;'
        ],
        [description-'undated &lt;iframe src="http://a.test/7"&gt;'],
        [guid-shared, title-one, link-'http://a.test/3'],
        [guid-shared, title-two, link-'http://a.test/4']
      ]).

%   The dump, as if this site had been its server, a moment ago.

with_format_1(Site, Goal) :-
    with_site(Site, ( format_1(Site),
                      routes(Routes),
                      serve(Site, Routes),
                      Goal
                    )).

format_1(Site) :-
    project_file('tests/data/reader/polled-1.sql', Dump),
    read_file_to_string(Dump, Text, [encoding(utf8)]),
    site_url(Site, '', Base),
    atom_concat('http://', Host, Base),
    atomic_list_concat(Parts, '127.0.0.1:1', Text),
    atomic_list_concat(Parts, Host, Script),
    atomic_list_concat(Lines, ';\n', Script),
    exclude(==(''), Lines, Statements),
    digest([Base, '/feed'], Served),
    with_1(Site, Statements, Store,
           store_run(Store, "UPDATE feed SET fetched = unixepoch(), served = ?
                             WHERE etag NOT NULL", [Served])).

with_1(Site, Statements, Store, Goal) :-
    site_file(Site, 'feeds.db', File),
    with_store(File, format("", 0x74726664, 1, Statements), Store, Goal, []).

source(Site, Target, source(URL)) :-
    site_url(Site, Target, URL).

killed_migration(Site, Count) :-
    format_1(Site),
    Many = "WITH r(n) AS
              (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3000) ",
    forall(member(Insert,
                  [ "INSERT INTO item (feed, key) SELECT 1, n FROM r",
                    "INSERT INTO unseen SELECT 1, n, n, replace(term,
                       'title:\"', 'title:\"' || n) FROM r, (SELECT term FROM
                       unseen LIMIT 1)"
                  ]),
           ( string_concat(Many, Insert, SQL),
             with_1(Site, [], Store, store_run(Store, SQL, []))
           )),
    project_file('build/trawl', Trawl),
    site_file(Site, '', Folder),
    site_file(Site, 'feeds.db-shm', Opened),
    process_create(Trawl, [list, '--limit=0'], [cwd(Folder), process(Process)]),
    once(( between(1, 2000, _), sleep(0.002), exists_file(Opened) ; true )),
    Delay is random_float * 0.2,
    sleep(Delay),
    process_kill(Process, kill),
    process_wait(Process, _),
    stored(Site, [read(false)], Titles),
    length(Titles, Count),
    site_file(Site, 'feeds.db', File),
    delete_file(File).

:- begin_tests(migration).

test(only_what_was_unseen_is_shown, News-Later == [waiting, dropped]-[]) :-
    with_format_1(Site, ( news(Site, News), news(Site, Later) )).

test(what_was_seen_is_stored_as_read,
     Read == ['', '', bulletin, by_id, by_link, one, two]) :-
    with_format_1(Site, ( peek(Site, _, []),
                          stored(Site, [read(true)], Titles)
                        )),
    msort(Titles, Read).

test(validators_are_kept, Conditions == [['"v1"'], [], ['"v1"']]) :-
    with_format_1(Site, ( news(Site, _), news(Site, _),
                          Site = site(Base, _),
                          server_requests(Base, Requests)
                        )),
    findall(Tags, ( member(Request, Requests),
                    get_dict(headers, Request, Headers),
                    findall(Tag, member(if_none_match-Tag, Headers), Tags)
                  ),
            Conditions).

test(the_feed_has_moved_on, News == [fresh, '', waiting, dropped]) :-
    items(Items),
    exclude([[description-_]]>>true, Items, Kept),
    Newer = [description-'Only text', pubDate-'2024-03-06'],
    with_format_1(Site, ( serve(Site, ['/feed'-feed([fresh, Newer|Kept])]),
                          news(Site, News)
                        )).

test(a_backdated_note_is_new, News == ['', waiting, dropped]) :-
    Note = [description-'Posted late', pubDate-'2024-03-01'],
    with_format_1(Site, ( serve(Site, ['/feed'-feed([Note])]),
                          news(Site, News)
                        )).

test(an_item_with_an_id_is_no_rival, News == [by_link, waiting, dropped]) :-
    Seen = [link-'http://a.test/2', title-by_link],
    Twin = [guid-twin, description-other|Seen],
    with_format_1(Site, ( serve(Site, ['/feed'-feed([Twin, Seen])]),
                          news(Site, News)
                        )).

test(the_next_bulletin_is_new, News == [bulletin]) :-
    Next = [ link-'http://a.test/today', title-bulletin, pubDate-'2024-03-06',
             description-'Sun'
           ],
    with_format_1(Site, ( news(Site, _),
                          serve(Site, ['/feed'-feed([Next])]),
                          news(Site, News)
                        )).

test(unseen_items_have_every_key, Keys-Id == Expected-null) :-
    with_format_1(Site, ( site_file(Site, 'feeds.db', File),
                          once(stored_item(Feed, Item,
                                           [state(File), search(still)])),
                          poll(Site, ok(Fresh), [])
                        )),
    Fresh.items = [First|_],
    Id = Item.id,
    maplist([D, Ks]>>setof(K, V^get_dict(K, D, V), Ks),
            [Item, Feed, First.put(_{number: 1, read: a, starred: b}), Fresh],
            [ItemKeys, FeedKeys, FirstKeys, FreshKeys]),
    Keys-Expected = [ItemKeys, FeedKeys]-[FirstKeys, FreshKeys],
    memberchk(comments, ItemKeys),
    memberchk(extensions, FeedKeys).

test(a_move_is_kept, News-Asked == []-['/new']) :-
    with_format_1(Site, ( source(Site, '/old', Source),
                          news(Site, News, [Source]),
                          asked(Site, Asked)
                        )).

test(a_refusal_is_kept, Result = failed(error(not_asked(gone(_)), _))) :-
    with_format_1(Site, ( source(Site, '/gone', Source),
                          poll(Site, Result, [Source])
                        )).

test(a_token_leaves_the_file, News == []) :-
    with_format_1(Site,
                  ( site_file(Site, 'feeds.db', File),
                    read_file_to_string(File, Before, [type(binary)]),
                    site_url(Site, '/private', Plain),
                    atom_concat('http://', Rest, Plain),
                    atom_concat('http://TOKEN@', Rest, URL),
                    news(Site, News, [source(URL)]),
                    read_file_to_string(File, After, [type(binary)])
                  )),
    contains(Before, "TOKEN"),
    \+ contains(After, "TOKEN").

test(a_migration_that_fails_leaves_format_1, Rows == [[1, 2]]) :-
    with_site(Site,
              ( format_1(Site),
                with_1(Site, [], S1, store_run(S1, "UPDATE feed SET head = '('
                                                    WHERE id = 4", [])),
                catch(( stored(Site, [], _), fail ), error(_, _), true),
                with_1(Site, [], S2,
                       store_rows(S2, "SELECT user_version, count(*)
                                       FROM pragma_user_version, unseen",
                                  [], Rows))
              )).

test(kills_lose_nothing, Counts == [3002, 3002, 3002]) :-
    set_random(seed(2)),
    length(Counts, 3),
    with_site(Site, maplist(killed_migration(Site), Counts)).

:- end_tests(migration).
