:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(library(trawl/url/parts)).
:- use_module(support(crawls)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(archives).

:- meta_predicate after_a_day(+, +, -, -, 0).

%   Call Goal while a server that was crawled into File has other routes.

after_a_day(Before, Now, Base, File, Goal) :-
    with_server(Before, Base,
                with_new_file('1.warc.gz', File,
                              ( pages(Base, [warc(File)], _),
                                server_routes(Base, Now),
                                Goal
                              ))).

changes(Before, Now, Options, Changes) :-
    after_a_day(Before, Now, Base, File,
                pages(Base, [previous(File)|Options], Pages)),
    page_changes(Pages, Changes).

page_changes(Pages, Changes) :-
    findall(Target-Change, ( member(Page, Pages),
                             page{url: URL, change: Change} :< Page,
                             url_part(target, URL, Target)
                           ),
            Unsorted),
    msort(Unsorted, Changes).

tagged(Tag, Text, Request, Reply) :-
    (   memberchk(if_none_match-Tag, Request.headers)
    ->  Reply = status(304)
    ;   Reply = headers(['ETag'-Tag], html(Text))
    ).

links(Paths, '/'-call(anchors(Paths))).

:- begin_tests(warc_changes).

test(each_kind, Changes == [ '/'-changed, '/a'-same, '/b'-changed, '/c'-gone,
                             '/d'-new, '/e'-changed
                           ]) :-
    links([a, b, c, e], Before),
    links([a, b, d, e], Now),
    changes([Before, '/b'-text("1"), _-text("")],
            [Now, '/b'-text("2"), '/e'-status(410), _-text("")],
            [body(false)], Changes).

test(the_same_in_another_coding, Changes == ['/'-same]) :-
    gzip_bytes("a", Packed),
    changes(['/'-reply(200, [], "a")],
            ['/'-reply(200, ['Content-Encoding'-gzip], Packed)], [], Changes).

test(redirects_and_unread_bodies,
     Changes == ['/'-same, '/a'-same, '/b'-changed, '/c'-same, '/d'-changed]) :-
    links([a, b, c, d], Links),
    Same = [ Links, '/a'-redirect('/a2'), '/a2'-text(""),
             '/c'-typed('image/png', "1")
           ],
    changes(['/b'-text(""), '/d'-typed('image/png', "1")|Same],
            [ '/b'-redirect('/b2'), '/b2'-text(""),
              '/d'-typed('image/png', "22")
            | Same
            ], [], Changes).

test(not_modified_from_day_to_day, Seen == [Expected, Expected]) :-
    Expected = same-200-"<a href=a>"-['/'-same, '/a'-same],
    Routes = ['/'-call(tagged('"1"', "<a href=a>")), '/a'-text("")],
    after_a_day(Routes, Routes, Base, First,
        with_new_file('2.warc.gz', Second,
            ( pages(Base, [previous(First), warc(Second)], Today),
              delete_file(First),
              pages(Base, [previous(Second)], Tomorrow),
              checked_records(Second, _),
              findall(Page, warc_page(Second, Page, []), Archived),
              server_requests(Base, Requests)
            ))),
    page_targets(Archived, Targets),
    assertion(Targets == ['/', '/a', '/robots.txt']),
    assertion(aggregate_all(count, ( member(Request, Requests),
                                     get_dict(headers, Request, Headers),
                                     memberchk(if_none_match-_, Headers)
                                   ), 2)),
    maplist(seen, [Today, Tomorrow], Seen).

seen([Page|Pages], Page.change-Page.status-Page.body-Changes) :-
    page_changes([Page|Pages], Changes).

test(gone_comes_last_and_bare, Last == gone-0-"Old"-""-[]) :-
    links([a], Before),
    after_a_day([Before, '/a'-html("<title>Old</title><a href=/>")],
                ['/'-html("")], Base, File,
                pages(Base, [previous(File)], [_, Page])),
    Last = Page.change-Page.status-Page.title-Page.body-Page.links.

test(not_gone_behind_a_failure,
     Changes == ['/'-changed, '/a'-changed, '/d'-gone]) :-
    links([a, d], Before),
    links([a], Now),
    changes([ Before, '/a'-call(anchors([b])), '/b'-call(anchors([c])),
              _-text("")
            ],
            [Now, '/a'-status(500), _-text("")], [retries(0)], Changes).

test(gone_comes_once_at_the_very_end,
     Runs == [['/'-changed], ['/a'-same, '/b'-gone], []]) :-
    links([a, b], Before),
    links([a], Now),
    after_a_day([Before, _-text("")], [Now, _-text("")], Base, File,
                ( atom_concat(File, '.db', State),
                  findall(Changes,
                          ( member(Most, [1, inf, inf]),
                            pages(Base, [ previous(File), state(State),
                                          max_pages(Most)
                                        ], Pages),
                            page_changes(Pages, Changes)
                          ),
                          Runs)
                )).

test(two_archives, Changes == ['/'-changed]) :-
    after_a_day(['/'-text("1")], ['/'-text("2")], Base, First,
                with_new_file('2.warc', Second,
                              ( pages(Base, [warc(Second)], _),
                                pages(Base, [previous(First), replay(Second)],
                                      Pages)
                              ))),
    page_changes(Pages, Changes).

test(the_command, Output == Expected) :-
    links([a], Before),
    after_a_day([Before, '/a'-html("<title>A")], ['/'-html("")], Base, File,
                trawl([crawl, Base, '--previous', File], run(0, Output, _))),
    format(string(Expected), "changed\t200\t~w/~ngone\t0\t~w/a\tA~n",
           [Base, Base]).

:- end_tests(warc_changes).
