/*  Makes the command, FILE, of the program FILE-kernel and a saved state:

        swipl -O -p library=prolog tools/save_command.pl -- FILE
*/
% Under this name, so that a rules file can import it from the saved state.
:- use_module(library(trawl), []).
:- use_module(library(trawl/cli), []).
% library(main) would compile this at every start.
:- use_module(library(prolog_code), []).
:- initialization(main, main).

main([File]) :-
    maplist(atom_concat(File), ['-kernel', '-state', '-stored', '-part'],
            [Kernel, State, Stored, Part]),
    set_prolog_flag(optimise, false),   % or rules would lose their assertions
    forall(bookkeeping(Predicate), volatile(Predicate)),
    qsave_program(State, [ goal(trawl_cli:trawl_main), toplevel(halt(1)),
                           init_file(none), autoload(false)
                         ]),
    unpack(State, Stored),
    setup_call_cleanup(open(Part, write, Out, [type(binary)]),
                       maplist(copy_to(Out), [Kernel, Stored]),
                       close(Out)),
    chmod(Part, +x),
    rename_file(Part, File).

% Only make/0 and check/0 read these, and to load them would slow each start.
bookkeeping(system:'$load_context_module'/3).
bookkeeping(Module:'$pred_option'/4) :-
    current_module(Module),
    current_predicate(Module:'$pred_option'/4).

copy_to(Out, File) :-
    setup_call_cleanup(open(File, read, In, [type(binary)]),
                       copy_stream_data(In, Out),
                       close(In)).

% To inflate the state would take a tenth of each start.
unpack(State, Stored) :-
    zip_open(State, read, From, []),
    zip_open(Stored, write, To, []),
    forall(member(Name, ['$prolog/options.txt', '$prolog/state.qlf']),
           store_entry(Name, From, To)),
    zip_close(To),
    zip_close(From).

store_entry(Name, From, To) :-
    zipper_goto(From, file(Name)),
    zipper_open_current(From, In, [type(binary)]),
    zipper_open_new_file_in_zip(To, Name, Entry, [method(store)]),
    copy_stream_data(In, Entry),
    close(Entry),
    close(In).
