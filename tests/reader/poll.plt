:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(library(thread)).
:- use_module(library(trawl), except([site_url/3])).
:- use_module(library(trawl/store)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).

rules(Site, Text, rules(Module)) :-
    site_file(Site, 'rules.pl', File),
    write_file(File, Text),
    rules_load(File, Module).

titles(_-ok(Feed), Titles) :-
    feed_channel(Feed, channel(_, Titles)).

version_1(Site) :-
    project_file('tests/data/reader/state-1.sql', Script),
    read_file_to_string(Script, Text, [encoding(utf8)]),
    atomic_list_concat(Parts, ';\n', Text),
    exclude(==(''), Parts, Statements),
    site_state(Site, state(File)),
    with_store(File, format("", 0x74726664, 1, Statements), _, true, []).

:- begin_tests(poll).

test(unseen_items_outlast_a_304, Again-Rest == [a, b, c]-[a, c]) :-
    with_site(Site,
              ( serve(Site, ['/feed'-tagged(v1, [a, b, c])]),
                peek(Site, _, []),
                peek(Site, Again, []),
                poll(Site, ok(Feed), []),
                Feed.items = [_, B, _],
                site_state(Site, State),
                feed_mark_seen(Feed, [B], [State]),
                peek(Site, Rest, []),
                last_headers(Site, Headers),
                memberchk(if_none_match-_, Headers)
              )).

test(a_304_gives_the_same_terms,
     [ forall(member(Name, ['news.rss', 'podcast.rss', 'blog.atom',
                            'journal.rdf', 'kitchen.json'])),
       Second == Read
     ]) :-
    atom_concat('examples/feeds/', Name, Relative),
    project_file(Relative, File),
    read_file_to_string(File, Bytes, [type(binary)]),
    with_site(Site,
              ( serve(Site, ['/feed'-in_turn([ reply(200, ['ETag'-x], Bytes),
                                               reply(200, ['ETag'-x], Bytes),
                                               status(304)
                                             ])]),
                site_url(Site, '/feed', URL),
                feed_read(URL, Read, []),
                poll(Site, ok(Read), [fields([title])]),
                poll(Site, ok(Second), [])
              )).

test(odd_text_is_stored_whole, Again == First) :-
    Item = [guid-null, title-'"\\ é 😀 \'. a', 'x'-'<y z="[]">{}</y>'],
    with_site(Site, ( serve(Site, ['/feed'-tagged(v1, [Item])]),
                      poll(Site, ok(First), []),
                      poll(Site, ok(Again), [])
                    )).

test(unseen_items_outlast_their_feed, News-Later == [c, a, b]-[]) :-
    with_site(Site, ( serve(Site, ['/feed'-feed([a, b])]),
                      peek(Site, _, []),
                      serve(Site, ['/feed'-feed([c])]),
                      news(Site, News),
                      news(Site, Later)
                    )).

test(unseen_items_outlast_a_failure, Titles == ["a"]) :-
    with_site(Site,
              ( serve(Site, ['/feed'-feed([a])]),
                peek(Site, _, []),
                serve(Site, ['/feed'-status(410)]),
                poll(Site, failed(_), []),
                site_url(Site, '/feed', URL),
                site_state(Site, State),
                feed_poll([URL], [Left, URL-failed(_)],
                          [State, leftovers(true)])
              )),
    titles(Left, Titles).

test(a_feed_with_nothing_unread_can_be_skipped, Found == [["a"], [], failed]) :-
    with_site(Site,
              ( site_url(Site, '/feed', URL),
                site_state(Site, State),
                Options = [State, skip_empty(true)],
                serve(Site, ['/feed'-feed([a])]),
                feed_poll([URL], [First], Options),
                news(Site, _),
                feed_poll([URL], Later, Options),
                serve(Site, ['/feed'-status(410)]),
                feed_poll([URL], [URL-Last], Options)
              )),
    titles(First, Titles),
    functor(Last, Ending, _),
    Found = [Titles, Later, Ending].

test(what_a_filter_leaves_out_stays_unseen,
     [ forall(member(Option, [ limit(1), match("APPLE  pie"), tag(sweet),
                               since(1709600000)
                             ])),
       First-Rest == ['Apple pie']-[b]
     ]) :-
    Items = [ [guid-1, title-'Apple pie'],
              [guid-2, title-b, pubDate-'2020-01-01']
            ],
    with_site(Site, ( serve(Site, ['/feed'-tagged(v1, Items)]),
                      rules(Site, "tag(_, I, sweet) :- I.id == '1'.", Rules),
                      news(Site, First, [Option, Rules]),
                      news(Site, Rest)
                    )).

test(hidden_items_stay_unseen, First-Rest == [b]-[a]) :-
    with_site(Site, ( serve(Site, ['/feed'-tagged(v1, [a, b])]),
                      rules(Site, "hide(_, I) :- I.title == \"a\".", Rules),
                      news(Site, First, [Rules]),
                      news(Site, Rest)
                    )).

test(a_rule_that_throws_costs_no_item, News == [a]) :-
    with_site(Site, ( serve(Site, ['/feed'-tagged(v1, [a])]),
                      rules(Site, "hide(_, _) :- throw(up).", Rules),
                      poll(Site, failed(_), [Rules]),
                      news(Site, News)
                    )).

test(duplicates, [ forall(member(Keep-Expected,
                                 [true-["b", "c"], false-["c"]])),
                   Titles == [["a", "b"], Expected]
                 ]) :-
    with_site(Site,
              ( serve(Site, ['/1'-feed([a, b]), '/2'-feed([b, c])]),
                maplist(site_url(Site), ['/1', '/2'], URLs),
                site_state(Site, State),
                feed_poll(URLs, Results, [State, duplicates(Keep)])
              )),
    maplist(titles, Results, Titles).

test(a_daily_bulletin_in_two_feeds_is_never_silenced, Days == [1, 2, 3]) :-
    with_site(Site,
              findall(Day,
                      ( between(1, 3, Day),
                        atom_concat('2024-03-0', Day, Date),
                        Reply = feed([ [ guid-Day, title-t, link-'/today',
                                         pubDate-Date
                                       ]
                                     ]),
                        serve(Site, ['/feed'-Reply, '/2'-Reply]),
                        news(Site, [t], [duplicates(false)]),
                        site_url(Site, '/2', Other),
                        news(Site, _, [duplicates(false), source(Other)])
                      ),
                      Days)).

test(the_deepest_item_is_stored_whole, Again == First) :-
    findall(Tag, ( member(Tag, ['<x>', '</x>']), between(1, 2040, _) ), Tags),
    atomic_list_concat(Tags, Nest),
    with_site(Site, ( serve(Site, ['/feed'-tagged(v1, [[title-a, x-Nest]])]),
                      poll(Site, ok(First), []),
                      poll(Site, ok(Again), [])
                    )).

test(a_file_is_polled, News == [[a], [b]]) :-
    News = [First, Second],
    with_site(Site, ( site_file(Site, 'a feed.xml', File),
                      rss([a], Old), write_file(File, Old),
                      news(Site, First, [source(File)]),
                      rss([b, a], New), write_file(File, New),
                      news(Site, Second, [source(file(File))])
                    )).

test(a_string_is_known_by_its_title, News == [[a], []]) :-
    rss([a], XML),
    News = [First, Second],
    with_site(Site, ( news(Site, First, [source(string(XML))]),
                      news(Site, Second, [source(string(XML))])
                    )).

test(a_feed_that_was_only_read_can_be_marked, News == []) :-
    with_site(Site,
              ( serve(Site, ['/feed'-feed([[guid-1, title-a], [guid-1]])]),
                site_url(Site, '/feed', URL),
                feed_read(URL, Feed, []),
                site_state(Site, State),
                forall(member(Item, Feed.items),
                       feed_mark_seen(Feed, [Item], [State])),
                news(Site, News)
              )).

test(threads_share_a_state, Left == []) :-
    with_site(Site, ( serve(Site, ['/feed'-tagged(v1, [a, b])]),
                      concurrent_forall(between(1, 8, _), news(Site, _),
                                        [threads(8)]),
                      news(Site, Left)
                    )).

test(two_shows_have_a_trailer, Titles == [["Trailer"], ["Trailer"]]) :-
    findall(Target-feed([[ title-'Trailer', link-'http://a.test/',
                           enclosure(File, 'audio/mpeg')
                         ]]),
            member(Target-File, ['/1'-'/1.mp3', '/2'-'/2.mp3']),
            Routes),
    with_site(Site,
              ( serve(Site, Routes),
                maplist(site_url(Site), ['/1', '/2'], [One, Two]),
                site_state(Site, State),
                feed_poll([One, Two], Results, [State, duplicates(false)]),
                news(Site, _, [source(One)]),
                news(Site, ['Trailer'], [source(Two), duplicates(false)])
              )),
    maplist(titles, Results, Titles).

test(two_tokens_are_two_feeds, News == [[a], [a], [], [b]]) :-
    News = [A, B, C, D],
    with_site(Site,
              ( site_url(Site, '/feed', URL),
                atom_concat('http://', Rest, URL),
                atom_concat('http://ONE@', Rest, One),
                atom_concat('http://TWO@', Rest, Two),
                serve(Site, ['/feed'-tagged(v1, [a])]),
                peek(Site, A, [source(One)]),
                news(Site, B, [source(Two)]),
                last_headers(Site, Headers),
                news(Site, C, [source(Two)]),
                serve(Site, ['/feed'-tagged(v2, [b, a])]),
                news(Site, D, [source(Two)]),
                sql(Site, "SELECT DISTINCT url FROM feed", [[URL]])
              )),
    \+ memberchk(if_none_match-_, Headers).

test(status) :-
    Items = [ [title-old, pubDate-'2020-01-01'],
              [title-late, pubDate-'2024-03-05T21:15:00Z']
            ],
    with_site(Site, ( status(Site, Unread),
                      serve(Site, ['/feed'-feed(Items)]),
                      news(Site, _, [limit(1)]),
                      serve(Site, ['/feed'-status(500)]),
                      poll(Site, _, []), poll(Site, _, []),
                      status(Site, Status)
                    )),
    _{health: unread, last_success: null} :< Unread,
    _{ health: failing, failures: 2, title: "Desk", unseen: 1, error: Error,
       newest_title: "late", newest_time: 1709673300, last_success: Time
     } :< Status,
    integer(Time),
    contains(Error, "500").

% If this fails, the fault is in the code: users have such files.
test(a_state_of_version_1_is_understood, News == [new, waiting]) :-
    rss([ [guid-'https://a.test/1', title-edited],
          [link-'http://a.test/2', title-linked],
          [description-'only text'],
          [guid-shared, title-one, link-'http://a.test/3'],
          [guid-shared, title-new, link-'http://a.test/4']
        ], XML),
    with_site(Site,
              ( version_1(Site),
                news(Site, News,
                     [source(string(XML)), base_url('http://a.test/feed')]),
                site_state(Site, State),
                feed_status(['http://a.test/gone'], [Status], [State])
              )),
    _{health: gone, title: "Closed desk"} :< Status.

:- end_tests(poll).
