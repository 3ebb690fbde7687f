:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(http/json)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).

list_text(Site, Text) :-
    site_file(Site, 'feeds.txt', File),
    read_file_to_string(File, Text, []).

with_history(Site, Goal) :-
    with_site(Site,
              ( serve(Site,
                      [ '/old'-redirect(301, '/feed'),
                        '/feed'-feed([[ title-'Late',
                                        pubDate-'2024-03-05 12:00'
                                      ]]),
                        '/busy'-reply(429, ['Retry-After'-3600], ""),
                        '/gone'-status(410)
                      ]),
                list_feeds(Site, ['/old', '/busy', '/gone', '/missing']),
                site_trawl(Site, [new], run(1, _, _)),
                Goal
              )).

json_object(Line, Object) :-
    atom_json_dict(Line, Object, []).

:- begin_tests(cli_subscriptions).

test(add_and_remove, Added-Left == Expected-"[News]\n") :-
    with_site(Site,
              ( serve(Site, [ '/'-html("<link rel=feed href=/f>"),
                              '/f'-feed([a])
                            ]),
                maplist(site_url(Site), [/, '/f'], [Page, Feed]),
                site_trawl(Site, [add, Page, '--folder=News'],
                           run(0, Said, "")),
                site_trawl(Site, [add, Feed], run(0, Again, "")),
                list_text(Site, Added),
                site_trawl(Site, [remove, Feed], run(0, _, "")),
                site_trawl(Site, [remove, Feed], run(1, "", _)),
                list_text(Site, Left)
              )),
    format(string(Expected), "[News]~n~w  Desk~n", [Feed]),
    contains(Said, "/f was added"),
    contains(Again, "already").

test(what_is_no_feed_is_not_added, fail) :-
    with_site(Site, ( site_url(Site, '/missing', URL),
                      site_trawl(Site, [add, URL], Run),
                      assertion(Run = run(1, "", _)),
                      site_file(Site, 'feeds.txt', File),
                      exists_file(File)
                    )).

test(import_and_export, List == "[F]\nhttp://a.test/?a=1&b=2  A\n") :-
    with_site(Site,
              ( site_file(Site, 'in.opml', File),
                write_file(File, "<opml><body><outline text='F'><outline \c
                                  text='A' xmlUrl='http://a.test/?a=1&b=2'/>\c
                                  </outline></body></opml>"),
                site_trawl(Site, [import, 'in.opml'], run(0, Said, _)),
                list_text(Site, List),
                site_trawl(Site, [export], run(0, Export, ""))
              )),
    contains(Said, "1 feed was added"),
    contains(Export, "xmlUrl=\"http://a.test/?a=1&amp;b=2\"").

test(an_empty_import_says_so,
     Errors == "trawl: in.opml: warning: it lists no feed\n") :-
    with_site(Site, ( site_file(Site, 'in.opml', File),
                      write_file(File, ""),
                      site_trawl(Site, [import, 'in.opml'], run(0, _, Errors))
                    )).

test(status_says_why) :-
    with_history(Site,
                 site_trawl(Site, [status, '--long'], run(0, Output, ""))),
    forall(member(Part, [ "last success", "Late", "/feed\n", "Retry-After",
                          "429", "410", "404"
                        ]),
           assertion(contains(Output, Part))).

test(status_has_the_troubled_first,
     [ forall(member(Flags-Parts,
                     [ []-["410", "404", "429", "Desk"],
                       ['--failing']-["410", "404", "429"]
                     ]))
     ]) :-
    with_history(Site, site_trawl(Site, [status|Flags], run(0, Output, ""))),
    lines(Output, Lines),
    maplist(contains, Lines, Parts).

test(add_names_the_other_feeds) :-
    with_site(Site,
              ( serve(Site, [ '/'-html("<link rel=feed href=/comments/feed>\c
                                        <link rel=feed href=/f>"),
                              _-feed([a])
                            ]),
                site_url(Site, /, Page),
                site_trawl(Site, [add, Page], run(0, Said, ""))
              )),
    lines(Said, Lines),
    maplist(contains, Lines, ["/f was added", "/comments/feed"]).

test(status_as_json, Healths == ["ok", "waiting", "gone", "failing"]) :-
    with_history(Site, site_trawl(Site, [status, '--format=json'],
                                  run(0, Output, ""))),
    lines(Output, Lines),
    maplist(json_object, Lines, Objects),
    maplist(get_dict(health), Objects, Healths),
    Objects = [First|_],
    _{newest_time: "2024-03-05T12:00:00Z", last_failure: null} :< First.

test(force_asks_again, Asked == [1, 1, 2]) :-
    with_history(Site,
                 findall(Count,
                         ( member(Arguments,
                                  [[status], [new], [new, '--force']]),
                           site_trawl(Site, Arguments, _),
                           asked(Site, Targets),
                           include(==('/gone'), Targets, Gone),
                           length(Gone, Count)
                         ),
                         Asked)).

test(status_makes_no_state, fail) :-
    with_site(Site, ( list_feeds(Site, ['/feed']),
                      site_trawl(Site, [status], Run),
                      assertion(Run = run(0, _, "")),
                      site_file(Site, 'feeds.db', File),
                      exists_file(File)
                    )).

:- end_tests(cli_subscriptions).
