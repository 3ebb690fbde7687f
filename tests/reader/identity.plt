:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(trawl/reader/identity)).
:- use_module(support(polling)).

%   What is new on each of the Days, which are lists of items.

news_by_day(Days, News) :-
    with_site(Site, maplist(day(Site), Days, News)).

day(Site, Items, Titles) :-
    serve(Site, ['/feed'-feed(Items)]),
    news(Site, Titles).

post(Id, Title, [guid-Id, title-Title, link-Link]) :-
    atom_concat('http://a.test/', Title, Link).

posts(Id, Titles, Items) :-
    maplist(post(Id), Titles, Items).

:- begin_tests(identity).

test(everything_is_new_once, News == [[a, b], [], [c]]) :-
    news_by_day([[a, b], [a, b], [c, a, b]], News).

test(the_site_moves_to_https, News == [[a], []]) :-
    news_by_day([ [[guid-'http://a.test/1', title-a]],
                  [[guid-'https://a.test/1', title-a]]
                ], News).

test(a_link_moves_to_https, News == [[a], []]) :-
    news_by_day([ [[link-'http://a.test/1', title-a]],
                  [[link-'https://a.test/1', title-a]]
                ], News).

test(an_edit_keeps_its_id, News == [[a], []]) :-
    news_by_day([[[guid-1, title-a]], [[guid-1, title-b]]], News).

test(no_guid, News == [[a], [], [b]]) :-
    Link = link-'http://a.test/1',
    news_by_day([ [[Link, title-a, pubDate-'2024-03-05']],
                  [[Link, title-a, pubDate-'2024-03-06', description-more]],
                  [[Link, title-b]]
                ], News).

test(only_text, News == [[''], [], ['']]) :-
    news_by_day([ [[description-one]],
                  [[description-one, pubDate-'2024-03-06']],
                  [[description-two], [description-one]]
                ], News).

test(one_guid_for_every_item, News == [[a, b, c], [], [d], [e]]) :-
    maplist(posts(x), [[a, b, c], [a, b, c], [d], [e]], Days),
    news_by_day(Days, News).

test(a_guid_becomes_shared, News == [[a], [b], []]) :-
    maplist(posts(x), [[a], [b, a], [a]], Days),
    news_by_day(Days, News).

test(one_link_for_every_item, News == [[a, b, c], []]) :-
    findall([link-'http://a.test/', title-T], member(T, [a, b, c]), Items),
    news_by_day([Items, Items], News).

test(one_link_and_title_for_every_item, News == [[t, t], [t]]) :-
    findall([link-'http://a.test/', title-t, description-D],
            member(D, [a, b, c]), [A, B, C]),
    news_by_day([[A, B], [C, A]], News).

test(only_the_dates_differ, News == [[t, t], []]) :-
    findall([title-t, pubDate-D], member(D, ['2024-03-05', '2024-03-06']), Day),
    news_by_day([Day, Day], News).

test(an_item_listed_twice, News == [[a], []]) :-
    news_by_day([[a, a], [a]], News).

test(a_feed_drops_its_guids, News == [[a], []]) :-
    news_by_day([[a], [[title-a, link-'http://a.test/a']]], News).

test(an_item_leaves_and_returns, News == [[a, b], [], [], []]) :-
    news_by_day([[a, b], [b], [], [a, b]], News).

test(an_unseen_guid_becomes_shared, News-Later == [b, c, a]-[]) :-
    maplist(posts(x), [[a], [b, c]], [First, Second]),
    with_site(Site, ( serve(Site, ['/feed'-feed(First)]),
                      peek(Site, _, []),
                      day(Site, Second, News),
                      day(Site, Second, Later)
                    )).

test(ids_are_within_their_feed, News == [b]) :-
    with_site(Site, ( day(Site, [[guid-1, title-a]], _),
                      serve(Site, ['/other'-feed([[guid-1, title-b]])]),
                      site_url(Site, '/other', Other),
                      news(Site, News, [source(Other)])
                    )).

% FNV-1a of "a\0é\0" in UTF-8, worked out apart from trawl.
test(digests_never_change, Digest == 793070017790146252) :-
    digest([a, "é"], Digest).

:- end_tests(identity).
