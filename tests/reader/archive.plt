:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(yall)).
:- use_module(library(trawl), except([site_url/3])).
:- use_module(support(paths)).
:- use_module(support(polling)).

with_stored(Items, Site, Goal) :-
    with_site(Site, ( serve(Site, ['/feed'-feed(Items)]),
                      update(Site, []),
                      Goal
                    )).

numbers(Site, Options, Numbers) :-
    site_state(Site, State),
    findall(N, ( stored_item(_, Item, [State|Options]),
                 get_dict(number, Item, N)
               ),
            Numbers).

mark(Site, Which, Mark, Options) :-
    site_state(Site, State),
    item_mark(Which, Mark, [State|Options]).

rules(Site, Text, rules(Module)) :-
    site_file(Site, 'rules.pl', File),
    write_file(File, Text),
    rules_load(File, Module).

dated([ [title-b, pubDate-'2024-03-02', description-'late ferry'],
        [title-c, pubDate-'2024-03-03'],
        [title-a, pubDate-'2024-03-01', description-'early ferry']
      ]).

texts([ [title-a, description-'The &lt;b&gt;Café&lt;/b&gt; at the ferry port'],
        [title-b, description-'port, ferry AND near; Straße in Łódź™'],
        [title-c, description-'Ἀθήνα МОСКВА 東京都の天気 किताब 서울에서'],
        [title-ferryman, category-'Tides', author-'Ana Ruiz']
      ]).

searched("ferry", [a, b]).
searched("PORT ferry", [a, b]).
searched("\"ferry port\"", [a]).
searched("“ferry port” cafe", [a]).
searched("\"ferry port", [a]).
searched("cafe\u0301", [a]).
searched("caf", []).
searched("b", [b]).                     % a title, and no tag
searched("strasse lodz", [b]).
searched("αθηνα москва", [c]).
searched("天気", [c]).
searched("気天", []).
searched("서울", [c]).
searched("किताब", [c]).
searched("कुतुब", []).
searched("tides ruiz", [ferryman]).
searched("ferry AND", [b]).
searched("ferry OR cafe", []).
searched("ferry -cafe", [a]).
searched("ferr*", []).
searched("NEAR(port ferry)", []).
searched("words: ferry", []).
searched("ferry & port ^ ＂", [a, b]).
searched("ferry\0\ '", [a, b]).
searched("*", []).
searched("", []).

%   How often the server is asked in two updates, Seconds apart.

requests(Reply, Rules, Seconds, Count) :-
    format(string(Wait), "UPDATE feed SET succeeded = succeeded - ~d",
           [Seconds]),
    with_site(Site, ( serve(Site, ['/feed'-Reply]),
                      findall(R, ( Rules \== "", rules(Site, Rules, R) ), Own),
                      update(Site, Own),
                      sql(Site, Wait, _),
                      update(Site, Own),
                      asked(Site, Targets)
                    )),
    length(Targets, Count).

% waits(Reply, Rules, Seconds)
waits(feed([channel("<ttl>90</ttl>"), a]), "", 5400).
waits(feed([channel("<ttl>99999</ttl>"), a]), "", 86_400).
waits(feed([channel(XML), a]), "", 43_200) :-
    XML = "<updatePeriod xmlns='http://purl.org/rss/1.0/modules/syndication/'>\c
           daily</updatePeriod><updateFrequency xmlns='http://purl.org/rss/\c
           1.0/modules/syndication/'>2</updateFrequency>".
waits(headers(['Cache-Control'-'public, MAX-AGE=3000', 'Age'-600], feed([a])),
      "", 2400).
waits(feed([channel("<ttl>1</ttl>"), a]),
      "interval(Feed, 7*86400) :- Feed.title == \"Desk\".", 604_800).
waits(feed([channel("<ttl>90</ttl>"), a]), "interval(_, _) :- fail.", 5400).

failures(Site, Hours, Count) :-
    Seconds is Hours*3600,
    format(string(SQL), "UPDATE feed SET failing_since = failing_since - ~d,
                         reported = reported - ~d", [Seconds, Seconds]),
    sql(Site, SQL, _),
    update(Site, [failures(Errors)]),
    length(Errors, Count).

catching_up_cost(Count, Inferences) :-
    numlist(1, Count, Items),
    with_site(Site, ( serve(Site, ['/feed'-feed(Items)]),
                      update(Site, []),
                      site_state(Site, State),
                      item_mark(all, read, [State]),
                      item_mark(1, unread, [State]),
                      statistics(inferences, Before),
                      item_mark(all, read, [State]),
                      statistics(inferences, After),
                      stored(Site, [read(false)], [])
                    )),
    Inferences is After - Before.

:- begin_tests(archive).

test(an_item_is_kept_whole,
     [ forall(member(Name, ['news.rss', 'podcast.rss', 'blog.atom',
                            'journal.rdf', 'kitchen.json'])),
       Stored-Head == Read-Expected
     ]) :-
    atom_concat('examples/feeds/', Name, Relative),
    project_file(Relative, File),
    feed_read(File, Feed, []),
    msort(Feed.items, Read),
    Expected = Feed.put(items, []),
    with_site(Site,
              ( update(Site, [source(File)]),
                site_state(Site, State),
                findall(Item, ( stored_item(_, Marked, [State]),
                                select_dict(_{number: _, read: false,
                                              starred: false}, Marked, Item)
                              ),
                        Items),
                once(stored_item(Head, _, [State]))
              )),
    maplist([I]>>is_dict(I, item), Items),
    msort(Items, Stored).

test(null_is_text, Rows-Title == [[text, text, text]]-"null") :-
    with_stored([[guid-null, title-null, category-null]], Site,
                ( sql(Site, "SELECT typeof(id), typeof(title),
                                    typeof(categories) FROM item", Rows),
                  site_state(Site, State),
                  once(stored_item(_, Item, [State, search(null)]))
                )),
    _{id: null, title: Title, categories: [null]} :< Item.

test(options, [ forall(member(Options-Expected,
                              [ []-[c, b, a], [sort(oldest)]-[a, b, c],
                                [limit(2)]-[c, b], [since(1709337600)]-[c, b],
                                [match(ferr), limit(1)]-[b],
                                [search(ferry), sort(oldest)]-[a, b],
                                [read(true)]-[a], [read(false)]-[c, b],
                                [starred(true)]-[b], [number(3)]-[c],
                                [feed(desk), starred(false)]-[c, a]
                              ])),
                Titles == Expected
              ]) :-
    dated(Items),
    with_stored(Items, Site, ( mark(Site, 1, read, []),
                               mark(Site, [2], star, []),
                               stored(Site, Options, Titles)
                             )).

test(page_after_page, [ forall(member(Options, [[], [search(x)]])),
                        Numbers-Reversed == Expected-Rising
                      ]) :-
    findall([guid-N, title-x], between(1, 700, N), Items),
    with_stored(Items, Site, ( numbers(Site, Options, Numbers),
                               numbers(Site, [sort(oldest)|Options], Reversed)
                             )),
    numlist(1, 700, Rising),
    reverse(Rising, Expected).

test(a_search_goes_on_past_the_recent_items, Titles == [c, b, a]) :-
    dated(Items),
    findall([description-ferry|Item], member(Item, Items), Alike),
    with_stored(Alike, Site, stored(Site, [search(ferry)], Titles)).

test(a_date_in_the_future_does_not_stay_on_top, Titles == [b, a]) :-
    with_stored([[title-a, pubDate-'2099-01-01']], Site,
                ( serve(Site, ['/feed'-feed([b])]),
                  update(Site, []),
                  stored(Site, [], Titles)
                )).

test(search, Wrong == []) :-
    texts(Items),
    with_stored(Items, Site,
                findall(Text-Titles,
                        ( searched(Text, Expected),
                          stored(Site, [search(Text)], Titles),
                          Titles \== Expected
                        ),
                        Wrong)).

test(an_edit_keeps_its_number_and_marks, Found == [[1], [], [1]]) :-
    with_stored([[guid-1, title-teh]], Site,
                ( mark(Site, 1, star, []),
                  serve(Site, ['/feed'-feed([[guid-1, title-the]])]),
                  update(Site, []),
                  maplist(numbers(Site),
                          [[starred(true)], [search(teh)], [search(the)]],
                          Found)
                )).

test(marks_all_or_none, Read == []) :-
    with_stored([a], Site,
                ( catch(( mark(Site, [1, 2], read, []), fail ),
                        error(no_item(2), _), true),
                  stored(Site, [read(true)], Read)
                )).

test(mark_all, [ forall(member(Filter-Expected,
                               [ []-[c, b, a], [search(early)]-[a],
                                 [match(late)]-[b], [limit(1)]-[c]
                               ])),
                 Read == Expected
               ]) :-
    dated(Items),
    with_stored(Items, Site, ( mark(Site, all, read, Filter),
                               stored(Site, [read(true)], Read)
                             )).

test(catching_up_passes_over_what_is_read, true(Large < 1.2*Small)) :-
    maplist(catching_up_cost, [10, 1000], [Small, Large]).

test(a_limit_counts_items_that_are_marked, Unread == [b]) :-
    with_site(Site, ( serve(Site, ['/feed'-feed([a, b])]),
                      update(Site, []),
                      site_state(Site, State),
                      forall(between(1, 2, _),
                             item_mark(all, read, [State, limit(1)])),
                      stored(Site, [read(false)], Unread)
                    )).

test(rules_apply_to_what_was_stored_before_them, Titles == [b]) :-
    with_stored([a, b, c], Site,
                ( rules(Site, "hide(_, I) :- I.title == \"a\".\n\c
                               tag(_, I, early) :- I.title @< \"c\".", Rules),
                  stored(Site, [Rules, tag(early)], Titles)
                )).

test(prune, [Count, Left, Ferries, Titled, News] == [1, 0, [b], [a], [c]]) :-
    dated(Items),
    with_stored(Items, Site,
                ( mark(Site, [1, 2], read, []),
                  mark(Site, 2, star, []),
                  site_state(Site, State),
                  feed_prune(1.0e10, Count, [State]),
                  maplist([I, [guid-x/T|I]]>>(I = [_-T|_]), Items, Changed),
                  serve(Site, ['/feed'-feed(Changed)]),
                  news(Site, News),
                  sql(Site, "SELECT length(summary) FROM item", [[Left]|_]),
                  stored(Site, [search(ferry)], Ferries),
                  stored(Site, [search(a)], Titled)
                )).

test(nothing_is_stored_and_no_file_is_made, fail) :-
    with_site(Site, ( stored(Site, [], Titles),
                      assertion(Titles == []),
                      site_state(Site, state(File)),
                      exists_file(File)
                    )).

test(names_and_folders_are_stored, Found == ['null'-[home, 'Food']]) :-
    with_site(Site,
              ( serve(Site, ['/feed'-feed([a]), '/other'-feed([b])]),
                maplist(site_url(Site), ['/feed', '/other'], [URL, Other]),
                site_state(Site, State),
                Listed = subscription{url: URL, name: null,
                                      folders: [home, 'Food']},
                feed_update([URL, Other], [State, subscriptions([Listed])]),
                findall(Name-Folders,
                        ( stored_item(Feed, _, [State, folder('Home/food')]),
                          _{name: Name, folders: Folders} :< Feed
                        ),
                        Found)
              )).

:- end_tests(archive).

:- begin_tests(update).

test(a_feed_is_asked_when_due,
     [forall(waits(Reply, Rules, Seconds)), Counts == [1, 2]]) :-
    Early is Seconds * 9 // 10,
    Nearly is Seconds - 30,
    maplist(requests(Reply, Rules), [Early, Nearly], Counts).

test(or_else_on_every_run,
     [ forall(member(Reply,
                     [ feed([a]), feed([channel("<ttl>soon</ttl>"), a]),
                       headers(['Cache-Control'-'no-cache, max-age=900'],
                               feed([a]))
                     ])),
       Count == 2
     ]) :-
    requests(Reply, "", 0, Count).

test(a_rule_that_fails_to_say_costs_no_item,
     [forall(member(Body, ["throw(up)", "S = soon"])), Titles == [b, a]]) :-
    format(string(Text), "interval(_, S) :- var(S), ~s.", [Body]),
    with_stored([a], Site,
                ( rules(Site, Text, Rules),
                  serve(Site, ['/feed'-feed([b])]),
                  update(Site, [Rules, failures([error(rule_error(_, _), _)])]),
                  stored(Site, [], Titles)
                )).

test(a_failure_is_reported_after_a_day,
     [ forall(member(Status-Expected, [500-[0, 0, 1, 0, 1],
                                       410-[0, 0, 1, 0, 0]])),
       Counts == Expected
     ]) :-
    with_stored([a], Site,
                ( serve(Site, ['/feed'-status(Status)]),
                  maplist(failures(Site), [0, 23, 2, 1, 24], Counts)
                )).

test(a_success_starts_the_day_afresh, Counts == [0, 0, 0, 0]) :-
    with_stored([a], Site,
                findall(Count,
                        ( member(Reply, [status(500), feed([a]), status(500),
                                         status(500)]),
                          serve(Site, ['/feed'-Reply]),
                          failures(Site, 20, Count)
                        ),
                        Counts)).

:- end_tests(update).
