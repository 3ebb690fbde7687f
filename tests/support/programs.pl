:- module(test_programs,
          [ trawl/2,                    % +Arguments, -Run
            trawl/3,                    % +Arguments, -Run, +Options
            swipl/3,                    % +Arguments, -Run, +Options
            run_program/4,              % +Program, +Arguments, -Run, +Options
            lines/2,                    % +Text, -Lines
            contains/2                  % +Text, +Part
          ]).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(paths).

/*  Run is run(Status, Output, Errors), where Status is a number or
    killed(Signal). Options are input(Text) and those of process_create/3.
*/

trawl(Arguments, Run) :-
    trawl(Arguments, Run, []).

trawl(Arguments, Run, Options) :-
    project_file('build/trawl', Trawl),
    run_program(Trawl, Arguments, Run, Options).

%   swipl, with library(trawl) at hand.

swipl(Arguments, Run, Options) :-
    project_file(prolog, Library),
    atom_concat('library=', Library, Path),
    run_program(path(swipl), ['-f', none, '-p', Path|Arguments], Run, Options).

run_program(Program, Arguments, Run, Options0) :-
    select_option(input(Input), Options0, Options, ""),
    with_folder(Folder,
                run_in(Folder, Program, Arguments, Input, Result, Options)),
    Run = Result.

% Files rather than pipes, so that no amount of text can block either side.
run_in(Folder, Program, Arguments, Input, run(Status, Output, Errors),
       Options) :-
    atom_concat(Folder, '/in', InFile),
    atom_concat(Folder, '/out', OutFile),
    atom_concat(Folder, '/err', ErrFile),
    write_file(InFile, Input),
    open(InFile, read, In, [type(binary)]),
    open(OutFile, write, Out),
    open(ErrFile, write, Err),
    process_create(Program, Arguments,
                   [ stdin(stream(In)), stdout(stream(Out)),
                     stderr(stream(Err)), process(Process)
                   | Options
                   ]),
    close(In), close(Out), close(Err),
    process_wait(Process, Ending),
    ( Ending = exit(Status) -> true ; Status = Ending ),
    read_file_to_string(OutFile, Output, [encoding(utf8)]),
    read_file_to_string(ErrFile, Errors, [encoding(utf8)]).

lines(Text, Lines) :-
    split_string(Text, "\n", "", Parts),
    ( append(Whole, [""], Parts) -> Lines = Whole ; Lines = Parts ).

contains(Text, Part) :-
    once(sub_string(Text, _, _, _, Part)).
