:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(trawl/reader/evidence)).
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

%   series(Kind, Items, Counts): a feed has each of Items for a day, alone, and
%   Counts is how many items are new on each day.

series(bulletin_with_a_new_text,
       [[Day1, Fog|Same], [Day2, Sun|Same], [Day3, Fog|Same], [Day4, Fog|Same]],
       [1, 1, 1, 0]) :-
    days([Day1, Day2, Day3, Day4]),
    Same = [title-t, link-'/today'],
    [Fog, Sun] = [description-fog, description-sun].
series(bulletin_with_a_new_file(Type),
       [[Day1, One|Same], [Day2, Two|Same], [Day2, Two|Same]], [1, 1, 0]) :-
    days([Day1, Day2|_]),
    member(Type, ['audio/mpeg', 'image/png']),
    [One, Two] = [enclosure('/get?n=1', Type), enclosure('/get?n=2', Type)],
    Same = [title-t, link-'/today'].
series(bulletin_with_a_new(Tag),
       [[Day1, description-One|Same], [Day2, description-Two|Same]], [1, 1]) :-
    days([Day1, Day2|_]),
    member(Tag, ['img src', 'audio src', 'a href']),
    format(atom(One), '&lt;~w="http://a.test/1"&gt;', [Tag]),
    format(atom(Two), '&lt;~w="http://a.test/2"&gt;', [Tag]),
    Same = [title-t, link-'/today'].
series(todays_bulletin_is_corrected,
       [ [Day1, description-a|Same], [Day2, description-b|Same],
         [Day2, description-c|Same]
       ], [1, 1, 0]) :-
    days([Day1, Day2|_]),
    Same = [title-t, link-'/today'].
series(an_id_is_used_again,
       [ [guid-today, title-a, link-'/a', Day1],
         [guid-today, title-b, link-'/b', Day2],
         [guid-today, title-c, link-'/c', Day3],
         [guid-today, title-c, link-'/c', Day3, description-corrected]
       ], [1, 1, 1, 0]) :-
    days([Day1, Day2, Day3|_]).
series(an_id_is_used_again(Same), [[guid-today|One], [guid-today|Two]],
       [1, 1]) :-
    days([Day1, Day2|_]),
    member(Same-Old-New,
           [ [title-t]-[Day1, link-'/a', description-a]
                      -[Day2, link-'/b', description-b],
             [link-'/a']-[Day1, title-a, enclosure('/1', 'audio/mpeg')]
                        -[Day2, title-b, enclosure('/2', 'audio/mpeg')],
             []-[title-a, link-'/a']-[title-b, link-'/b']
           ]),
    maplist(append(Same), [Old, New], [One, Two]).
series(a_fresh_session_id,
       [[title-t, link-'/a;jsessionid=1'], [title-t, link-'/a;jsessionid=2']],
       [1, 0]).
series(a_story_develops,
       [ [guid-1, link-'/a', title-a, Day1, description-a],
         [guid-1, link-'/a', title-b, Day2, description-b],
         [guid-1, link-'/c', title-c, Day2, description-c]
       ], [1, 0, 0]) :-
    days([Day1, Day2|_]).
series(a_fresh(What, Rest), Items, [1, 0, 0]) :-
    days([Day|_]),
    member(Rest, [[], [Day], [description-'&lt;a href="#n"&gt;1']]),
    member(What, [[guid], [link], [guid, link]]),
    findall([title-t|Elements],
            ( between(1, 3, N),
              atom_concat('http://a.test/p?v=', N, Fresh),
              findall(Name-Fresh, member(Name, What), Changing),
              append([Changing, Rest, [link-'http://a.test/p']], Elements)
            ),
            Items).
series(a_fresh_id_and_date,
       [[guid-1, Day1|Same], [guid-2, Day2|Same]], [1, 1]) :-
    days([Day1, Day2|_]),
    Same = [title-t, link-'/today'].
series(nothing_but_a_link, [[link-'/?p=1'], [link-'/?p=2']], [1, 1]).
series(nothing_but_an_id, [[guid-1], [guid-2]], [1, 1]).
series(only_the_markup_changes,
       [ [description-'a &lt;img src="http://a.test/1"&gt;'],
         [description-'&lt;p&gt;a &lt;img src="http://a.test/p/1"&gt;']
       ], [1, 0]).
series(the_date_can_now_be_read,
       [[title-t, link-'/a'], [title-t, link-'/a', Day, description-more]],
       [1, 0]) :-
    days([Day|_]).

days(Days) :-
    findall(pubDate-Date,
            ( between(1, 4, N), atom_concat('2024-03-0', N, Date) ),
            Days).

:- begin_tests(identity).

test(series, [forall(series(_Kind, Items, Expected)), Counts == Expected]) :-
    findall([Item], member(Item, Items), Days),
    news_by_day(Days, News),
    maplist(length, News, Counts).

test(notices_that_are_all_alike,
     [forall(member(Key, [pubDate, link])), News == [[t, t], [t], []]]) :-
    findall([title-t, Key-Value],
            ( between(1, 3, N),
              ( Key == link -> Start = '/?n=' ; Start = '2024-03-0' ),
              atom_concat(Start, N, Value)
            ),
            [A, B, C]),
    news_by_day([[B, A], [C, B], [C, B]], News).

test(alike_notices_of_one_day, News == [[t, t], [t]]) :-
    findall([guid-N, title-t, pubDate-'2024-03-05'], between(1, 3, N),
            [A, B, C]),
    news_by_day([[B, A], [C, B]], News).

test(a_whole_feed_gets_fresh_ids, News == [[a, b, b], [c]]) :-
    findall(Items,
            ( member(Run-Titles, [1-[a, b, b], 2-[c, a, b, b]]),
              findall([guid-(Run/N), title-Title, pubDate-'2024-03-05'],
                      nth1(N, Titles, Title), Items)
            ),
            Days),
    news_by_day(Days, News).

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
                  [[Link, title-a, pubDate-'2024-03-06']],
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
