:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(http/json)).
:- use_module(library(lists)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(library(time)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).

%   Run trawl on a feeds.txt of all the Routes.

read_routes(Routes, Arguments, Run) :-
    with_site(Site, ( listing_all(Site, Routes),
                      site_trawl(Site, Arguments, Run)
                    )).

listing_all(Site, Routes) :-
    serve(Site, Routes),
    findall(Target, member(Target-_, Routes), Targets),
    list_feeds(Site, Targets).

shell_in(Site, Script, Run) :-
    project_file('build/trawl', Trawl),
    site_file(Site, '', Folder),
    run_program(path(bash), ['-c', Script, Trawl], Run, [cwd(Folder)]).

dated([ [title-'Old Ferry', pubDate-'2020-01-01'],
        [title-'New ÉCLAIR', pubDate-'2024-03-05', description-'a ferry'],
        [title-'Undated']
      ]).

:- begin_tests(cli_read).

test(in_the_order_of_the_list,
     Run == run(0, "*** Desk ***\n\ta\n\tb\n\n*** Desk ***\n\tb\n\n", "")) :-
    read_routes(['/1'-after(0.2, feed([a, b])), '/2'-feed([b])], [], Run).

test(it_keeps_no_state, Names == ['.', '..', 'feeds.txt']) :-
    with_site(Site, ( listing_all(Site, ['/1'-feed([a])]),
                      site_trawl(Site, [read], run(0, _, "")),
                      site_file(Site, '', Folder),
                      directory_files(Folder, Found)
                    )),
    sort(Found, Names).

test(a_feed_is_shown_while_a_later_one_stalls, Line == "*** Desk ***") :-
    project_file('build/trawl', Trawl),
    with_site(Site,
              ( listing_all(Site, ['/1'-feed([a]), '/2'-stall]),
                site_file(Site, '', Folder),
                setup_call_cleanup(
                    process_create(Trawl, [], [ cwd(Folder), stdout(pipe(Out)),
                                                process(Process)
                                              ]),
                    call_with_time_limit(20, read_line_to_string(Out, Line)),
                    ( process_kill(Process, kill),
                      process_wait(Process, _),
                      close(Out)
                    ))
              )).

test(one_line_for_each_failure, Status-Titles == 1-[a]) :-
    read_routes([ '/gone'-status(404), '/slow'-stall, '/page'-html("<p>Log in"),
                  '/ok'-feed([a])
                ],
                ['--timeout=1'], run(Status, Output, Errors)),
    shown_titles(Output, Titles),
    lines(Errors, Lines),
    maplist(contains, Lines, ["/gone: ", "/slow: ", "/page: "]),
    maplist(contains, Lines, ["404", "timed out", "not a feed"]).

test(one_line_of_warnings_a_feed, Status == 0) :-
    read_routes(['/1'-feed([[title-'Q&A', pubDate-soon], [pubDate-later]])],
                ['--long'], run(Status, _, Errors)),
    lines(Errors, [Line]),
    contains(Line, "/1: warning: ").

test(an_untitled_item_shows_its_text, Titles == ['Only text']) :-
    rss([[description-'Only text']], XML),
    trawl([read, -], run(0, Output, ""), [input(XML)]),
    shown_titles(Output, Titles).

test(no_list, Status-Output == 1-"") :-
    with_site(Site, site_trawl(Site, [], run(Status, Output, Errors))),
    contains(Errors, "feeds.txt"),
    contains(Errors, "trawl add").

test(a_bad_line, Status-Titles == 1-[a]) :-
    with_site(Site,
              ( site_file(Site, 'a.xml', Feed), rss([a], XML),
                write_file(Feed, XML),
                site_file(Site, list, List), write_file(List, "oops\na.xml\n"),
                trawl(['--feeds', List], run(Status, Output, Errors))
              )),
    shown_titles(Output, Titles),
    contains(Errors, "list: line 1").

test(a_closed_pipe_ends_it_quietly, Run == run(0, "*** Desk ***\n", "")) :-
    numlist(1, 30000, Many),
    with_site(Site, ( listing_all(Site, ['/1'-feed(Many)]),
                      shell_in(Site, 'set -o pipefail; "$0" | head -1', Run)
                    )).

test(json_has_every_key, Link == "http://a.test/a") :-
    read_routes(['/1'-feed([a])], ['--format=json'], run(0, Output, "")),
    atom_json_dict(Output, Feed, []),
    Feed.items = [Item],
    _{link: Link, extensions: []} :< Item.

test(a_table_has_one_header, Count == 3) :-
    read_routes(['/1'-feed([a]), '/2'-feed([b])], ['--format=csv'],
                run(0, Output, "")),
    lines(Output, Lines),
    length(Lines, Count).

test(a_table_of_nothing_has_its_header) :-
    read_routes(['/1'-feed([a])], ['--format=csv', '--match=zebra'],
                run(0, Output, "")),
    lines(Output, [Header]),
    contains(Header, "feed,title,").

test(filters, [ forall(member(Flags-Expected,
                              [ ['--since=2024-01-01']-
                                    ['New ÉCLAIR', 'Undated'],
                                ['--since', '2d']-['Undated'],
                                ['--match=FERRY']-['Old Ferry', 'New ÉCLAIR'],
                                ['--match=ferry', '--limit=1']-['Old Ferry'],
                                ['--match=old', '--match=undated']-
                                    ['Old Ferry', 'Undated'],
                                ['--match=nothing']-[]
                              ])),
                Titles == Expected
              ]) :-
    dated(Items),
    read_routes(['/1'-feed(Items)], Flags, run(0, Output, "")),
    shown_titles(Output, Titles),
    assertion(( Titles \== [] ; Output == "" )).

test(a_filter_that_cannot_work,
     [forall(member(Flag, ['--since', '--tag'])), Status == 2]) :-
    trawl([Flag, soon], run(Status, "", Errors)),
    contains(Errors, Flag).

test(rules, Titles == [b]) :-
    with_site(Site,
              ( listing_all(Site, ['/1'-feed([a, b, c])]),
                site_file(Site, 'rules.pl', File),
                write_file(File,
                           "hide(_, I) :- I.link == 'http://a.test/a'.\n\c
                            tag(_, I, early) :- I.title @< \"c\".\n"),
                site_trawl(Site, ['--rules=rules.pl', '--tag=early'],
                           run(0, Output, ""))
              )),
    shown_titles(Output, Titles).

test(duplicates_on_request, Titles == [a, b]) :-
    read_routes(['/1'-feed([a]), '/2'-feed([a, b])], ['--no-duplicates'],
                run(0, Output, "")),
    shown_titles(Output, Titles).

test(progress_on_a_terminal, [condition(exists_file('/usr/bin/script'))]) :-
    with_site(Site,
              ( listing_all(Site, ['/1'-feed([a]), '/2'-after(0.2, feed([b]))]),
                shell_in(Site, 'TERM=xterm script -qec "\'$0\' >out" /dev/null',
                         run(0, Screen, _))
              )),
    contains(Screen, "1 of 2"),
    string_concat(_, "\r\e[K", Screen).

test(no_progress_over_a_pager,
     [condition(exists_file('/usr/bin/script')), Screen == ""]) :-
    with_site(Site,
              ( listing_all(Site, ['/1'-feed([a]), '/2'-after(0.2, feed([b]))]),
                shell_in(Site, 'TERM=xterm script -qec "\'$0\' | cat >out" \c
                                /dev/null',
                         run(0, Screen, _))
              )).

% A pager takes keys one by one, as the terminal gives them after this stty.
test(no_complaint_over_a_pager,
     [ condition(exists_file('/usr/bin/script')),
       forall(member(Mode-Flag-Expected,
                     [ '-icanon'-text-paged, icanon-text-screen,
                       '-icanon'-json-screen
                     ])),
       Places == [Expected]
     ]) :-
    format(atom(Line),
           'script -qec "stty ~w; \'$0\' read --format ~w | sed s/^/paged:/" \c
            /dev/null', [Mode, Flag]),
    with_site(Site, ( listing_all(Site, ['/1'-status(404), '/2'-feed([b])]),
                      shell_in(Site, Line, run(0, Screen, _))
                    )),
    findall(Place,
            ( sub_string(Screen, Before, _, _, "trawl: "),
              (   sub_string(Screen, Start, 6, _, "paged:"),
                  Start + 6 =:= Before
              ->  Place = paged
              ;   Place = screen
              )
            ),
            Places).

test(sorted, [ forall(member(Flags-Expected,
                             [ ['--sort=newest']-[c, b, a, none],
                               ['--sort=oldest']-[a, b, c, none],
                               ['--sort=newest', '--limit=1']-[c, b]
                             ])),
               Titles == Expected
             ]) :-
    read_routes([ '/1'-feed([ [title-none], [title-a, pubDate-'2024-03-01'],
                              [title-c, pubDate-'2024-03-03']
                            ]),
                  '/2'-feed([[title-b, pubDate-'2024-03-02']])
                ],
                Flags, run(0, Output, "")),
    shown_titles(Output, Titles).

:- end_tests(cli_read).
