:- use_module(library(plunit)).
:- use_module(support(paths)).
:- use_module(support(programs)).

:- begin_tests(scanners).

test(vectors_agree_with_the_portable_scanner, Status-Last == 0-"portable") :-
    project_file('.', Root),
    with_folder(Folder,
                ( atom_concat(Folder, '/scanners', Program),
                  run_program(path(cc),
                              [ '-O2', '-Ic', '-o', Program,
                                'tests/text/scanners.c', 'c/text/scan.c',
                                'c/text/utf8.c', 'c/text/buffer.c'
                              ],
                              run(0, _, _), [cwd(Root)]),
                  run_program(Program, [], run(Status, Output, _), [])
                )),
    lines(Output, Names),
    last(Names, Last).

:- end_tests(scanners).
