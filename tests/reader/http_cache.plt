:- use_module(library(plunit)).
:- use_module(library(lists)).
:- use_module(library(trawl/messages)).
:- use_module(support(polling)).
:- use_module(support(programs)).

%   304 to any conditional request, whatever has changed.

stubborn(Date, Items, Request, Reply) :-
    (   member(Name-_, Request.headers),
        sub_atom(Name, 0, _, _, if_)
    ->  Reply = status(304)
    ;   rss(Items, XML),
        Reply = headers(['Last-Modified'-Date, 'ETag'-'"x"'], xml(XML))
    ).

stubborn(Year, Items, call(user:stubborn(Date, Items))) :-
    format(atom(Date), 'Tue, 01 Jan ~d 00:00:00 GMT', [Year]).

% What the server is asked for in the second of two polls.
second_asks(Redirect, Reply, Targets) :-
    with_site(Site, ( serve(Site, ['/feed'-Redirect, '/new'-Reply]),
                      poll(Site, _, []),
                      asked(Site, First),
                      poll(Site, _, []),
                      asked(Site, Both)
                    )),
    append(First, Targets, Both).

new_feed_url(Site, Target, channel(XML)) :-
    site_url(Site, Target, URL),
    format(string(XML),
           '<i:new-feed-url xmlns:i="http://www.itunes.com/dtds/\c
            podcast-1.0.dtd"> ~w </i:new-feed-url>', [URL]).

:- begin_tests(http_cache).

test(requests_are_conditional) :-
    Date = 'Tue, 05 Mar 2024 21:15:00 GMT',
    with_site(Site,
              ( serve(Site, ['/feed'-headers(['Last-Modified'-Date],
                                             tagged(v1, [a]))]),
                news(Site, [a]),
                poll(Site, ok(Feed), []),
                last_headers(Site, Headers)
              )),
    memberchk(if_none_match-'"v1"', Headers),
    memberchk(if_modified_since-Date, Headers),
    _{title: "Desk", items: []} :< Feed.

test(last_modified_in_the_future, News == [b]) :-
    get_time(Now),
    Year is 1985 + floor(Now / 31_556_952),
    stubborn(Year, [a], Today),
    stubborn(Year, [b, a], Tomorrow),
    with_site(Site, ( serve(Site, ['/feed'-Today]), news(Site, _),
                      serve(Site, ['/feed'-Tomorrow]), news(Site, News)
                    )).

test(unchanged_is_believed_for_a_week, Soon-Later == []-[b]) :-
    stubborn(2019, [a], Today),
    stubborn(2019, [b, a], Tomorrow),
    with_site(Site,
              ( serve(Site, ['/feed'-Today]), news(Site, _),
                serve(Site, ['/feed'-Tomorrow]), news(Site, Soon),
                sql(Site, "UPDATE feed SET fetched = fetched - 8*86400", _),
                news(Site, Later)
              )).

test(unchanged_but_never_sent, Result = failed(_)) :-
    with_site(Site, ( serve(Site, ['/feed'-status(304)]),
                      poll(Site, Result, [])
                    )).

test(only_a_lasting_move_to_a_feed_is_remembered,
     [ forall(member(Redirect/Reply/Expected,
                     [ redirect(301, '/new')/feed([a])/['/new'],
                       redirect(308, '/new')/feed([a])/['/new'],
                       redirect(301, '/new')/html("<p>Back soon")
                                            /['/feed', '/new'],
                       redirect(302, '/new')/feed([a])/['/feed', '/new']
                     ])),
       Targets == Expected
     ]) :-
    second_asks(Redirect, Reply, Targets).

test(a_move_ends_at_the_first_passing_redirect, Moved == Expected) :-
    with_site(Site,
              ( serve(Site, [ '/feed'-redirect(301, '/b'),
                              '/b'-redirect(302, '/c'),
                              '/c'-redirect(301, '/d'), '/d'-feed([a])
                            ]),
                news(Site, [a]),
                status(Site, Status),
                site_url(Site, '/b', Expected)
              )),
    Moved = Status.moved_to.

test(items_stay_seen_after_a_move, News == [[], [b], []]) :-
    News = [AtMove, Later, Relisted],
    with_site(Site,
              ( serve(Site, ['/feed'-tagged(v1, [a])]),
                news(Site, _),
                serve(Site, [ '/feed'-redirect(301, '/new'),
                              '/new'-tagged(v1, [a])
                            ]),
                news(Site, AtMove),
                serve(Site, ['/new'-tagged(v2, [b, a])]),
                news(Site, Later),
                site_url(Site, '/new', New),
                news(Site, Relisted, [source(New)])
              )).

test(unchanged_from_another_address_is_not_believed, News == [b]) :-
    with_site(Site,
              ( serve(Site, ['/feed'-tagged(v1, [a])]),
                news(Site, _),
                serve(Site, ['/feed'-redirect('/b'), '/b'-tagged(v1, [b])]),
                news(Site, News)
              )).

test(a_move_is_undone, News-Moved == [b]-'') :-
    with_site(Site,
              ( serve(Site, ['/feed'-redirect(301, '/new'), '/new'-feed([a])]),
                news(Site, _),
                serve(Site, ['/feed'-feed([b, a])]),
                news(Site, News),
                status(Site, Status)
              )),
    Moved = Status.moved_to.

test(a_password_follows_a_move_only_within_its_origin,
     [ forall(member(Where-Expected, [home-true, abroad-false])),
       Sent == Expected
     ]) :-
    with_site(Home, with_site(Abroad,
        ( ( Where == home -> There = Home ; There = Abroad ),
          site_url(There, '/new', New),
          serve(Abroad, ['/new'-feed([a])]),
          serve(Home, ['/feed'-redirect(301, New), '/new'-feed([a])]),
          site_url(Home, '/feed', Plain),
          atom_concat('http://', Rest, Plain),
          atom_concat('http://me:secret@', Rest, Source),
          news(Home, [a], [source(Source)]),
          serve(Home, ['/new'-feed([a])]),
          news(Home, [], [source(Source)]),
          last_headers(There, Headers)
        ))),
    ( memberchk(authorization-_, Headers) -> Sent = true ; Sent = false ).

test(a_podcast_tells_of_its_move,
     [ forall(member(There/First/Asked,
                     [ feed([b, a])/[b, a, c]/['/new'],
                       status(404)/[a, c]/['/feed', '/new'],
                       html("<p>Soon")/[a, c]/['/feed', '/new']
                     ])),
       News-Later-Targets == First-[]-Asked
     ]) :-
    with_site(Site, ( new_feed_url(Site, '/new', Element),
                      serve(Site, ['/feed'-feed([Element, a, c]),
                                   '/new'-There]),
                      news(Site, News),
                      asked(Site, Before),
                      news(Site, Later),
                      asked(Site, Both)
                    )),
    append(Before, Targets, Both).

test(a_podcast_names_itself_or_its_namer,
     [ forall(member(Named-Expected, ['/feed'-['/feed'],
                                      '/new'-['/feed', '/new']])),
       Targets == Expected
     ]) :-
    with_site(Site, ( new_feed_url(Site, Named, Out),
                      new_feed_url(Site, '/feed', Back),
                      serve(Site, ['/feed'-feed([Out, a]),
                                   '/new'-feed([Back, a])]),
                      news(Site, [a]),
                      asked(Site, Targets)
                    )).

test(rate_limit) :-
    with_site(Site,
              ( serve(Site, ['/feed'-reply(429, ['Retry-After'-3600], "")]),
                poll(Site, failed(_), []),
                serve(Site, ['/feed'-feed([a])]),
                poll(Site, failed(error(not_asked(wait(Until)), _)), []),
                asked(Site, ['/feed']),
                status(Site, Status),
                sql(Site, "UPDATE feed SET retry = retry - 3602", _),
                news(Site, [a])
              )),
    get_time(Now),
    assertion(abs(Until - Now - 3600) < 120),
    _{health: waiting, retry_at: Until, error: Error} :< Status,
    contains(Error, "429").

test(gone) :-
    with_site(Site,
              ( serve(Site, ['/feed'-status(410)]),
                poll(Site, failed(_), []),
                serve(Site, ['/feed'-feed([a])]),
                poll(Site, failed(Held), []),
                asked(Site, ['/feed']),
                status(Site, Status),
                news(Site, [a], [force(true)]),
                news(Site, [])
              )),
    message_text(Held, Text),
    contains(Text, "/feed: not asked"),
    _{health: gone, error: Error} :< Status,
    contains(Error, "410").

test(gone_behind_a_passing_redirect, Targets == ['/feed', '/new']) :-
    second_asks(redirect(302, '/new'), status(410), Targets).

test(force_asks_outright, fail) :-
    with_site(Site, ( serve(Site, ['/feed'-tagged(v1, [a])]),
                      poll(Site, _, []),
                      poll(Site, _, [force(true)]),
                      last_headers(Site, Headers)
                    )),
    memberchk(if_none_match-_, Headers).

:- end_tests(http_cache).
