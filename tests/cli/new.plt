:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(process)).
:- use_module(library(random)).
:- use_module(library(readutil)).
:- use_module(library(thread)).
:- use_module(support(paths)).
:- use_module(support(polling)).
:- use_module(support(programs)).

with_feed(Items, Site, Goal) :-
    with_site(Site, ( serve(Site, ['/feed'-tagged(v1, Items)]),
                      list_feeds(Site, ['/feed']),
                      Goal
                    )).

new(Site, Flags, Titles) :-
    site_trawl(Site, [new|Flags], Run),
    assertion(Run = run(0, _, "")),
    arg(2, Run, Output),
    shown_titles(Output, Titles).

% In Script, $0 is the command.
script(Site, Script, Arguments, Run) :-
    project_file('build/trawl', Trawl),
    site_file(Site, '', Folder),
    run_program(path(sh), ['-c', Script, Trawl|Arguments], Run, [cwd(Folder)]).

start_new(Site, Output, Process) :-
    project_file('build/trawl', Trawl),
    site_file(Site, '', Folder),
    process_create(Trawl, [new],
                   [ cwd(Folder), stdout(Output), stderr(null),
                     process(Process)
                   ]).

state_bytes(Site, Bytes) :-
    site_file(Site, 'feeds.db', File),
    read_file_to_string(File, Bytes, [type(binary)]).

%   In a round, each of ten killed runs finds one more item in every feed, and
%   then a run finishes. The next round drops all those items.

round(Site, Usual, Round, Lost) :-
    findall(Titles,
            ( between(1, 10, Count),
              publish(Site, Round, Count),
              killed_run(Site, Usual, Titles)
            ),
            Some),
    new(Site, [], Rest),
    append([Rest|Some], Shown),
    findall(Name, item_name(Round, _, 10, Name), Names),
    subtract(Names, Shown, Lost).

publish(Site, Round, Count) :-
    findall(Target-tagged(Round-Count, Items),
            ( bagof(Name, item_name(Round, Feed, Count, Name), Items),
              atom_concat(/, Feed, Target)
            ),
            Routes),
    serve(Site, Routes),
    findall(Target, member(Target-_, Routes), Targets),
    list_feeds(Site, Targets).

item_name(Round, Feed, Count, Name) :-
    between(1, 4, Feed),
    between(1, Count, N),
    atomic_list_concat([Round, Feed, N], '_', Name).

%   Half the kills count from the start, and half from the first output, so
%   that on any machine some come while feeds are being shown and marked.

killed_run(Site, Usual, Titles) :-
    site_file(Site, shown, File),
    open(File, write, Out),
    start_new(Site, stream(Out), Process),
    close(Out),
    random(Share),
    (   maybe
    ->  Delay is Share * Usual
    ;   await_output(File),
        Delay is Share * 0.004
    ),
    sleep(Delay),
    process_kill(Process, kill),
    process_wait(Process, _),
    read_file_to_string(File, Output, []),
    shown_titles(Output, Titles).

await_output(File) :-
    between(1, 60_000, _),
    sleep(0.0005),
    \+ size_file(File, 0),
    !.

:- begin_tests(cli_new).

test(everything_and_then_nothing,
     [ forall(member(Format, [text, json, csv, atom, html])),
       Second == run(0, "", "")
     ]) :-
    Arguments = [new, '--format', Format],
    with_feed([[title-'Q&A', guid-'the-id']], Site,
              ( site_trawl(Site, Arguments, run(0, First, _)),
                site_trawl(Site, Arguments, Second)
              )),
    contains(First, "Q&").

test(what_was_shown_can_be_listed) :-
    with_feed([[title-'Low tide']], Site,
              ( script(Site, '"$0" new --format html >news.html; \c
                              "$0" new --format html >news.html; "$0" list', [],
                       run(0, Output, ""))
              )),
    contains(Output, "Low tide"),
    \+ contains(Output, " N ").

test(output_is_replaced_only_by_news, Pages-Later == [First, First]-[]) :-
    with_feed([a], Site,
              ( script(Site, '"$0" new --output no/such/folder', [],
                       run(1, "", _)),
                site_file(Site, out, File),
                findall(Page, ( between(1, 2, _),
                                new(Site, ['--output=out'], []),
                                read_file_to_string(File, Page, [])
                              ),
                        Pages),
                new(Site, [], Later)
              )),
    First = "*** Desk ***\n\ta\n\n".

test(the_state_is_beside_the_list) :-
    with_feed([a], Site,
              ( site_file(Site, 'feeds.txt', List),
                trawl([new, '--feeds', List], run(0, _, "")),
                new(Site, [], []),
                new(Site, ['--state=other.db'], [a])
              )).

test(a_limit_leaves_the_rest_for_later, Runs == [[a, b], [c], []]) :-
    length(Runs, 3),
    with_feed([a, b, c], Site, maplist(new(Site, ['--limit=2']), Runs)).

test(duplicates, [ forall(member(Flags-Expected,
                                 [ []-[[a, b], []],
                                   ['--duplicates']-[[a, b, a], [b]]
                                 ])),
                   [First, Second] == Expected
                 ]) :-
    with_site(Site, ( list_feeds(Site, ['/1', '/2']),
                      serve(Site, ['/1'-feed([a, b]), '/2'-feed([a])]),
                      new(Site, Flags, First),
                      serve(Site, ['/1'-feed([a, b]), '/2'-feed([b, a])]),
                      new(Site, Flags, Second)
                    )).

test(output_that_is_not_written_loses_nothing,
     [ forall(( member(Script, [ '"$0" new --format=$1 >/dev/full',
                                 '"$0" new --format=$1 >&-',
                                 'mkfifo p; exec 3<>p 4>p 3<&-; \c
                                  "$0" new --format=$1 >&4'
                               ]),
                member(Format, [text, html])
              )),
       Titles == [a, b]
     ]) :-
    with_feed([a, b], Site,
              ( script(Site, Script, [Format], _),
                asked(Site, [_]),
                new(Site, [], Titles)
              )).

test(a_reader_that_leaves_early_loses_nothing, Titles == [a, Long]) :-
    format(atom(Long), '~*c', [200000, 0'x]),
    with_site(Site,
              ( serve(Site, ['/1'-feed([a]), '/2'-feed([[title-Long]])]),
                list_feeds(Site, ['/1', '/2']),
                script(Site, '"$0" new | head -1', [],
                       run(0, "*** Desk ***\n", "")),
                new(Site, [], Titles)
              )).

test(a_short_output_is_seen_only_if_read_to_its_end,
     [ forall(member(Script-Expected,
                     [ '"$0" new | cat'-[],
                       '"$0" new --format=html | (sleep 0.3; cat)'-[],
                       '"$0" new | head -1'-[a, b],
                       '"$0" new --format=atom | head -1'-[a, b],
                       '"$0" new | true'-[a, b],
                       '"$0" new | sleep 0.5'-[a, b],
                       '"$0" new | (sleep 6; exit 1); true'-[a, b]
                     ])),
       Later == Expected
     ]) :-
    with_feed([a, b], Site,
              ( script(Site, Script, [], run(0, _, "")),
                new(Site, [], Later)
              )).

% It cannot be told from a program that will fail without reading.
test(a_parent_that_reads_only_afterwards,
     Output-Later == "*** Desk ***\n\ta\n\n"-[a]) :-
    with_feed([a], Site,
              ( start_new(Site, pipe(Out), Process),
                process_wait(Process, exit(0)),
                call_cleanup(read_string(Out, _, Output), close(Out)),
                new(Site, [], Later)
              )).

test(a_refusal_is_reported_once,
     [ forall(member(Reply, [ status(410),
                              reply(429, ['Retry-After'-3600], "")
                            ])),
       Second-Asked == run(0, "", "")-['/feed']
     ]) :-
    with_site(Site, ( serve(Site, ['/feed'-Reply]),
                      list_feeds(Site, ['/feed']),
                      site_trawl(Site, [new], run(1, "", Errors)),
                      site_trawl(Site, [new], Second),
                      asked(Site, Asked)
                    )),
    contains(Errors, "/feed: ").

% The rules file caps the size of files, once the command has unpacked itself.
test(a_state_that_cannot_grow_loses_nothing, Titles == Many) :-
    findall(Name, ( between(1, 2000, N), atom_concat(n, N, Name) ), Many),
    project_file('build/trawl', Trawl),
    with_feed([a], Site,
              ( new(Site, [], _),
                serve(Site, ['/feed'-tagged(v2, Many)]),
                site_file(Site, '', Folder),
                atom_concat(Folder, '/full.pl', Rules),
                format(string(Text),
                       ":- on_signal(xfsz, _, ignore),\c
                           current_prolog_flag(pid, P),\c
                           format(atom(C), 'prlimit -p ~~d -f100000', [P]),\c
                           shell(C).~n\c
                        hide(_, _) :- fail.~n", []),
                write_file(Rules, Text),
                run_program(Trawl, [new, '--rules', Rules], run(1, "", Errors),
                            [cwd(Folder)]),
                new(Site, [], Titles)
              )),
    contains(Errors, "feeds.db: ").

test(unseen_items_of_a_feed_that_is_gone, Status-Titles == 1-[b]) :-
    with_feed([a, b], Site,
              ( new(Site, ['--limit=1'], _),
                serve(Site, ['/feed'-status(410)]),
                site_trawl(Site, [new], run(Status, Output, _))
              )),
    shown_titles(Output, Titles).

test(runs_at_once, Shown-Later == [a, b]-[]) :-
    with_feed([a, b], Site,
              ( findall(new(Site, [], _), between(1, 4, _), Runs),
                concurrent(4, Runs, []),
                new(Site, [], Later)
              )),
    findall(T, ( member(new(_, _, Ts), Runs), member(T, Ts) ), All),
    sort(All, Shown).

test(a_later_version_is_refused_untouched, After == Before) :-
    with_feed([a], Site,
              ( new(Site, [], _),
                sql(Site, "PRAGMA user_version = 3", _),
                state_bytes(Site, Before),
                site_trawl(Site, [new], run(1, "", Errors)),
                state_bytes(Site, After)
              )),
    contains(Errors, "feeds.db: the state file is from a later version").

test(a_password_appears_only_in_the_export) :-
    rss([[title-a, link-'/a', description-'&lt;img src=i&gt;']], XML),
    with_site(Site,
              ( serve(Site, [ '/old'-redirect(301, '/feed'), '/feed'-xml(XML),
                              '/gone'-status(410),
                              '/'-html("<link rel=feed href=/feed>")
                            ]),
                site_url(Site, '', Base),
                atom_concat('http://', Host, Base),
                atom_concat('http://me:secret@', Host, Login),
                maplist(atom_concat(Login), [/, '/old', '/gone'], [Page|URLs]),
                findall(Output-Errors,
                        ( member(Arguments,
                                 [ [add, Page], [add, '--force'|URLs],
                                   [read, '--format=json'],
                                   [new, '--format=prolog', '--limit=0'],
                                   [status], [new, '--long'], [remove|URLs],
                                   [remove|URLs]
                                 ]),
                          site_trawl(Site, Arguments, run(_, Output, Errors))
                        ),
                        Said),
                state_bytes(Site, State),
                site_trawl(Site, [export], run(0, Export, ""))
              )),
    term_string(Said-State, All),
    contains(All, "/gone"),
    \+ contains(All, "secret"),
    atom_concat(Login, '/feed', Feed),
    contains(Export, Feed).

test(fifty_kills_lose_nothing, Lost-Check == []-[[ok]]) :-
    set_random(seed(50)),
    numlist(1, 5, Rounds),
    with_site(Site, ( publish(Site, 0, 1),
                      get_time(Start),
                      new(Site, ['--state=trial.db'], _),
                      get_time(End),
                      Usual is End - Start,
                      maplist(round(Site, Usual), Rounds, Losses),
                      sql(Site, "PRAGMA integrity_check", Check)
                    )),
    append(Losses, Lost).

:- end_tests(cli_new).
