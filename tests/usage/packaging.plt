/*  Installing trawl as a pack and as a command, away from the checkout.
*/
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(library(trawl/version)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).

% These build trawl afresh, and without sanitizers.
ordinary_build :-
    \+ getenv('TRAWL_SANITIZED', _).

must_run(Folder, Program, Arguments) :-
    run_program(Program, Arguments, run(Status, _, Errors),
                [cwd(Folder), environment(['CMAKE_BUILD_PARALLEL_LEVEL'='2'])]),
    assertion(Status-Errors = 0-_).

install_pack(Folder, From) :-
    directory_file_path(Folder, packs, Packs),
    make_directory(Packs),
    format(atom(Goal),
           'use_module(library(prolog_pack)), \c
            set_setting(prolog_pack:server, \'\'), \c
            pack_install(~q, [ package_directory(~q), pack_directory(~q), \c
                               interactive(false), inquiry(false), \c
                               register(false) ])',
           [From, Packs, Packs]),
    must_run(Folder, path(swipl), ['-g', Goal, '-t', halt]).

%   Program shows the feeds that feeds.txt lists.

does_the_main_job(Folder, Program, Arguments) :-
    project_file('examples/feeds', Feeds),
    directory_file_path(Folder, 'feeds.txt', List),
    with_nginx(Feeds, Base,
               ( format(string(Line), "~w/news.rss~n", [Base]),
                 write_file(List, Line),
                 run_program(Program, Arguments, Run, [cwd(Folder)])
               )),
    assertion(Run = run(0, _, "")),
    Run = run(_, Output, _),
    contains(Output, "*** Harbour News ***\n\t").

pack_does_the_main_job(Folder, Packs) :-
    format(atom(Attach), 'attach_packs(~q), use_module(library(trawl))',
           [Packs]),
    does_the_main_job(Folder, path(swipl),
                      [ '--no-packs', '-g', Attach,
                        '-g', 'feed_list(\'feeds.txt\', URLs), \c
                               feed_read_all(URLs, Results, []), \c
                               feed_display(Results, [])',
                        '-t', halt
                      ]).

completions(Folder, Line, Words) :-
    format(atom(Script),
           '. usr/share/bash-completion/completions/trawl
            COMP_WORDS=(~w); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _trawl trawl "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            echo -n "${COMPREPLY[@]}"', [Line]),
    run_program(path(bash), ['-c', Script], run(0, Words, ""), [cwd(Folder)]).

:- begin_tests(packaging, [condition(ordinary_build)]).

test(pack_from_the_archive) :-
    project_file(build, Build),
    must_run(Build, path(cmake), ['--build', '.', '--target', archive]),
    trawl_version(Version),
    format(atom(Archive), '~w/trawl-~w.tgz', [Build, Version]),
    with_folder(Folder, ( install_pack(Folder, Archive),
                          pack_does_the_main_job(Folder, packs)
                        )).

test(pack_from_a_clone) :-
    project_file('tools/copy-tree', Copy),
    with_folder(Folder,
        ( must_run(Folder, Copy, [origin]),
          must_run(Folder, path(sh),
                   [ '-ec',
                     'git -C origin init -q; git -C origin add .
                      git -C origin -c user.name=trawl \\
                          -c user.email=trawl@example.org commit -qm Copy
                      git clone -q "file://$PWD/origin" trawl'
                   ]),
          atomic_list_concat(['file://', Folder, '/trawl'], Clone),
          install_pack(Folder, Clone),
          pack_does_the_main_job(Folder, packs)
        )).

test(cmake_install, Words == ["crawl", "--format", "json"]) :-
    project_file(build, Build),
    must_run(Build, path(cmake), ['--build', '.']),
    with_folder(Folder,
        ( must_run(Folder, path(cmake), ['--install', Build, '--prefix', usr]),
          directory_file_path(Folder, 'usr/bin/trawl', Trawl),
          does_the_main_job(Folder, Trawl, []),
          pack_does_the_main_job(Folder, 'usr/share/swi-prolog/pack'),
          directory_file_path(Folder, 'usr/share/man/man1/trawl.1', Page),
          read_file_to_string(Page, Manual, []),
          maplist(completions(Folder),
                  ['trawl cr', 'trawl read --for', 'trawl links --format j'],
                  Words)
        )),
    contains(Manual, ".SS trawl crawl [URL...]").

:- end_tests(packaging).
