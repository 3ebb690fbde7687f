:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(filesex)).
:- use_module(library(http/json)).
:- use_module(library(lists)).
:- use_module(library(process)).
:- use_module(library(random)).
:- use_module(library(readutil)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).

%   Items 1 and 2 are in the feed Mine, of the folders Sea and Work; 3 is in a
%   feed that has only its title.

with_archive(Site, Goal) :-
    Text = '&lt;p&gt;The &lt;a href="http://a.test/f"&gt;late ferry&lt;/a&gt;',
    with_site(Site,
              ( serve(Site,
                      [ '/1'-feed([ [ title-b, pubDate-'2024-03-02 12:00',
                                      description-Text
                                    ],
                                    [ title-a, pubDate-'2024-03-01 12:00',
                                      description-'ferry, late'
                                    ]
                                  ]),
                        '/2'-feed([[title-c, pubDate-'2024-03-03 12:00']])
                      ]),
                maplist(site_url(Site), ['/1', '/2'], [One, Two]),
                format(string(List), "[Sea]~n~w Mine~n[Work]~n~w~n[]~n~w~n",
                       [One, One, Two]),
                site_file(Site, 'feeds.txt', File),
                write_file(File, List),
                ok(Site, [update], ""),
                Goal
              )).

ok(Site, Arguments, Output) :-
    site_file(Site, '', Folder),
    trawl(Arguments, Run, [cwd(Folder), environment(['TZ'='UTC'])]),
    assertion(Run = run(0, _, "")),
    arg(2, Run, Output).

objects(Site, Arguments, Objects) :-
    append(Arguments, ['--format=json'], All),
    ok(Site, All, Output),
    lines(Output, Lines),
    maplist(json_object, Lines, Objects).

json_object(Line, Object) :-
    atom_json_dict(Line, Object, []).

numbers(Site, Arguments, Numbers) :-
    objects(Site, Arguments, Objects),
    maplist(get_dict(number), Objects, Numbers).

% In Script, $0 is the command.
script(Site, Script, Run) :-
    project_file('build/trawl', Trawl),
    site_file(Site, '', Folder),
    run_program(path(bash), ['-c', Script, Trawl], Run, [cwd(Folder)]).

at_home(Site, Lines, Run) :-
    site_url(Site, '/feed', URL),
    atom_concat('url=', URL, Assignment),
    atomic_list_concat([ 'set -e; export HOME=$PWD/home', Assignment,
                         'unset XDG_CONFIG_HOME XDG_DATA_HOME; mkdir a b; cd a'
                       | Lines
                       ], '\n', Script),
    script(Site, Script, Run).

%   Each round has new items in every feed, of which an update is killed. One
%   more finishes before the next round drops them.

killed_round(Site, Usual, Round) :-
    findall(Target-tagged(Round, Items),
            ( between(1, 4, Feed),
              atom_concat(/, Feed, Target),
              findall(Round/Feed/N, between(1, 50, N), Terms),
              maplist(term_to_atom, Terms, Items)
            ),
            Routes),
    serve(Site, Routes),
    project_file('build/trawl', Trawl),
    site_file(Site, '', Folder),
    forall(between(1, 3, _),
           ( process_create(Trawl, [update], [cwd(Folder), process(Process)]),
             Delay is random_float * Usual,
             sleep(Delay),
             process_kill(Process, kill),
             process_wait(Process, _)
           )),
    ok(Site, [update], ""),
    ok(Site, [mark, star, Round], "").

:- begin_tests(cli_stored).

test(list, Lines == [ "     3 N  2024-03-03 Desk              c",
                      "     2    2024-03-02 Mine              b",
                      "     1 N* 2024-03-01 Mine              a"
                    ]) :-
    with_archive(Site, ( ok(Site, [mark, read, 2], ""),
                         ok(Site, [mark, star, 1], ""),
                         ok(Site, [list], Output)
                       )),
    lines(Output, Lines).

test(choices, Wrong == []) :-
    with_archive(Site,
                 ( ok(Site, [mark, read, '--all', '--feed=DESK'], ""),
                   ok(Site, [mark, star, 1, 3], ""),
                   ok(Site, [mark, unstar, 3], ""),
                   site_url(Site, '/2', URL),
                   findall(Arguments-Numbers,
                           ( member(Arguments-Expected,
                                    [ [list, '--unread']-[2, 1],
                                      [list, '--starred']-[1],
                                      [list, '--limit=2']-[3, 2],
                                      [list, '--folder=work']-[2, 1],
                                      [list, '--feed=Mine']-[2, 1],
                                      [list, '--feed', URL]-[3],
                                      [list, '--feed=min', '--feed', URL]-
                                          [3, 2, 1],
                                      [list, '--since=2024-03-02']-[3, 2],
                                      [search, late, 'FERRY']-[2, 1],
                                      [search, 'late ferry']-[2],
                                      [search, ferry, '--starred']-[1],
                                      [show, 1, 3]-[1, 3],
                                      [list, '--unread']-[2]
                                    ]),
                             numbers(Site, Arguments, Numbers),
                             Numbers \== Expected
                           ),
                           Wrong),
                   asked(Site, [_, _])
                 )).

test(json, Found = _{feed: Text, read: false, starred: false, title: "b"}) :-
    with_archive(Site, ( objects(Site, [show, 2], [Object]),
                         site_url(Site, '/1', URL)
                       )),
    atom_string(URL, Text),
    Found = _{feed: _, read: _, starred: _, title: _},
    Found :< Object.

test(show, Lines == [ "b", "Feed:     Mine", "Date:     2024-03-02 12:00 UTC",
                      "Number:   2", "", "The late ferry[1]", "",
                      "[1] http://a.test/f"
                    ]) :-
    with_archive(Site, ok(Site, [show, 2], Output)),
    lines(Output, Lines).

test(show_pages_on_a_terminal,
     [condition(exists_file('/usr/bin/script')), Unread == [3, 1]]) :-
    with_archive(Site,
                 ( script(Site, 'PAGER="sed s/^/paged:/" \c
                                 script -qec "\'$0\' show 2" /dev/null',
                          run(0, Screen, _)),
                   script(Site, 'PAGER=no-such-pager \c
                                 script -qec "\'$0\' show 1" /dev/null',
                          run(1, Complaint, _)),
                   numbers(Site, [list, '--unread'], Unread)
                 )),
    contains(Screen, "paged:The late ferry"),
    contains(Complaint, "PAGER").

test(what_is_not_shown_is_not_marked, Unread == [3, 2, 1]) :-
    with_archive(Site, ( script(Site, '"$0" show 1 >/dev/full', run(1, _, _)),
                         site_trawl(Site, [show, 2, 9], run(1, "", _)),
                         numbers(Site, [list, '--unread'], Unread)
                       )).

test(refusals, Wrong == []) :-
    with_archive(Site,
                 findall(Arguments-Run,
                         ( member(Arguments/Status/Part,
                                  [ [mark, read]/2/"--all",
                                    [mark, read, '--feed=Mine']/2/"--all",
                                    [mark, read, 1, '--starred']/2/"--all",
                                    [mark, seen, 1]/2/"unstar",
                                    [mark, read, 9]/1/"9",
                                    [mark, star, 1, 99999999999999999999]/1/
                                    "99999999999999999999",
                                    [show, one]/2/"one",
                                    [prune]/2/"--before",
                                    [prune, '--before=soon']/2/"--before",
                                    [list, '--folder=Se']/1/"Se",
                                    [new, '--feed=none']/1/"none",
                                    [read, 'a.xml', '--feed=Mine']/2/"--feed"
                                  ]),
                           site_trawl(Site, Arguments, Run),
                           \+ ( Run = run(Status, "", Errors),
                                contains(Errors, Part)
                              )
                         ),
                         Wrong)).

test(prune, Said-Found == "The text of 1 item was dropped\n"-[2]) :-
    with_archive(Site, ( ok(Site, [mark, read, '--all'], ""),
                         ok(Site, [prune, '--before=2024-03-02'], Said),
                         numbers(Site, [search, ferry], Found)
                       )).

test(every_reading_command_takes_names_and_folders,
     forall(member(Command, [read, new, status, list]))) :-
    with_archive(Site, ( ok(Site, [Command, '--folder=Work'], Work),
                         ok(Site, [Command, '--feed=/2'], Other)
                       )),
    contains(Work, "Mine"), \+ contains(Work, "Desk"),
    contains(Other, "Desk"), \+ contains(Other, "Mine").

test(a_new_name_needs_no_update) :-
    with_archive(Site, script(Site, 'sed -i "s/Mine/Ours/; s/Sea/Bay/" \c
                                     feeds.txt; "$0" list --folder bay',
                              run(0, Output, ""))),
    contains(Output, "Ours").

test(the_page_has_the_folders, Mode == "640\n") :-
    with_archive(Site,
                 ( script(Site, 'umask 027; \c
                                 "$0" list --format html --output page; \c
                                 stat -c %a page', run(0, Mode, "")),
                   site_file(Site, page, File),
                   read_file_to_string(File, Page, [encoding(utf8)])
                 )),
    contains(Page, "<a href=\"#d1\" class=\"d1\"><bdi>Sea</bdi>"),
    contains(Page, "#d1:target ~ main .by-feed:not(.f2) {").

test(the_list_at_home, Titles == [a, a, b]) :-
    with_site(Site,
              ( serve(Site, ['/feed'-feed([a, b])]),
                at_home(Site,
                        [ '"$0" add --global $url >/dev/null',
                          'echo \'hide(_, I) :- I.title == "b".\' \c
                           >~/.config/trawl/rules.pl',
                          'cd ../b; "$0" update; "$0" new',
                          'test -s ~/.local/share/trawl/feeds.db',
                          'test -z "$(ls . ../a | grep feeds)"',
                          'echo $url >feeds.txt',
                          'echo "hide(_, _)." >rules.pl; "$0" new'
                        ],
                        run(0, Output, ""))
              )),
    shown_titles(Output, Titles).

test(a_failure_is_quiet_at_first) :-
    with_site(Site, ( list_feeds(Site, ['/feed']),
                      ok(Site, [update], ""),
                      sql(Site, "UPDATE feed
                                 SET failing_since = failing_since - 86400", _),
                      site_trawl(Site, [update], run(1, "", Errors))
                    )),
    contains(Errors, "404").

test(kills_lose_no_item_and_no_mark, Rows == [[1400, 1400, 7, 1400, ok]]) :-
    set_random(seed(14)),
    numlist(2, 7, Rounds),
    with_site(Site,
              ( list_feeds(Site, ['/1', '/2', '/3', '/4']),
                get_time(Start),
                killed_round(Site, 0, 1),
                get_time(End),
                Usual is (End - Start) * 0.7,
                maplist(killed_round(Site, Usual), Rounds),
                sql(Site, "INSERT INTO search (search)
                           VALUES ('integrity-check')", _),
                sql(Site, "SELECT count(*), count(DISTINCT title), sum(starred),
                             (SELECT count(*) FROM search),
                             (SELECT * FROM pragma_integrity_check)
                           FROM item", Rows)
              )).

test(a_state_that_cannot_grow, Rows == [[2003, 1]]) :-
    numlist(1, 2000, Many),
    with_archive(Site,
                 ( ok(Site, [mark, star, 1], ""),
                   serve(Site, ['/1'-tagged(v2, Many), '/2'-feed([])]),
                   script(Site, 'trap "" XFSZ; ulimit -f 200; "$0" update',
                          run(1, "", Errors)),
                   ok(Site, [update], ""),
                   sql(Site, "SELECT count(*), sum(starred) FROM item", Rows)
                 )),
    contains(Errors, "feeds.db: ").

:- end_tests(cli_stored).
