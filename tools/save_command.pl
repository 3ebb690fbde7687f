/*  Saves the command:

        swipl -p library=prolog tools/save_command.pl -- FILE
*/
:- use_module(library(main), [main/0]).
:- use_module(library(qsave), [qsave_program/2]).
% Under this name, so that a rules file can import it from the saved state.
:- use_module(library(trawl), []).
:- use_module(library(trawl/cli), []).
:- initialization(main, main).

main([File]) :-
    tmp_file_stream(text, Launcher, Out),
    call_cleanup(write_launcher(Out), close(Out)),
    qsave_program(File, [ goal(trawl_cli:trawl_main), toplevel(halt(1)),
                          stand_alone(true), emulator(Launcher),
                          init_file(none), autoload(false)
                        ]).

% Under the C locale of cron, swipl refuses an argument that is not ASCII.
write_launcher(Out) :-
    current_prolog_flag(executable, Swipl),
    format(Out, '#!/bin/sh~nLC_ALL=C.UTF-8 exec "~w" -x "$0" -- "$@"~n',
           [Swipl]).
