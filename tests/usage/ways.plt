/*  The three ways to use the library, each from a folder of its own.
*/
:- use_module(library(plunit)).
:- use_module(library(filesex)).
:- use_module(support(paths)).
:- use_module(support(programs)).

job("xml_read(string(\"<a>b</a>\"), DOM, []), print(DOM), nl").

result(run(0, "[element(a,[],[b])]\n", "")).

write_program(Folder) :-
    job(Job),
    directory_file_path(Folder, 'x.pl', File),
    format(string(Program),
           ":- use_module(library(trawl)).~nmain :- ~s, halt.~n", [Job]),
    write_file(File, Program).

copy_pack(Pack) :-
    make_directory(Pack),
    forall(member(Part, [prolog, lib]),
           ( project_file(Part, From),
             directory_file_path(Pack, Part, To),
             copy_directory(From, To)
           )),
    project_file('pack.pl', Description),
    copy_file(Description, Pack).

:- begin_tests(ways_of_use).

test(consulted_from_any_folder, Run == Expected) :-
    result(Expected),
    job(Job),
    project_file('prolog/trawl.pl', File),
    with_folder(Folder,
                run_program(path(swipl), ['-g', Job, '-t', halt, File], Run,
                            [cwd(Folder)])).

test(imported_by_a_program, Run == Expected) :-
    result(Expected),
    with_folder(Folder,
                ( write_program(Folder),
                  swipl(['-g', main, 'x.pl'], Run, [cwd(Folder)])
                )).

test(compiled_and_then_without_the_pack, Run == Expected) :-
    result(Expected),
    with_folder(Folder,
                ( write_program(Folder),
                  directory_file_path(Folder, pack, Pack),
                  copy_pack(Pack),
                  run_program(path(swipl),
                              [ '-p', 'library=pack/prolog', '-g', main,
                                '-o', 'x.exe', '-c', 'x.pl'
                              ],
                              run(0, _, _), [cwd(Folder)]),
                  delete_directory_and_contents(Pack),
                  directory_file_path(Folder, 'x.exe', Program),
                  run_program(Program, [], Run, [cwd(/)])
                )).

test(loaded_again_by_make, Run == Expected) :-
    result(Expected),
    job(Job),
    swipl(['-g', 'use_module(library(trawl)), consult(library(trawl/foreign))',
           '-g', Job, '-t', halt], Run, []).

test(the_first_command_of_the_readme, Count == 6) :-
    project_file('examples/run', Script),
    run_program(Script, [], run(0, Output, ""), [cwd(/)]),
    lines(Output, Lines),
    aggregate_all(count, ( member(Line, Lines), contains(Line, "***") ), Count).

:- end_tests(ways_of_use).
