/*  Runs one .plt file for runner.pl, and prints its counts.
*/
:- use_module(library(plunit)).

run_units :-
    current_prolog_flag(argv, Arguments),
    last(Arguments, File),
    load_files(user:File, []),
    once(current_test(_, _, _, _, _)),
    % Not alarm/3: halting with an alarm set can deadlock in library(time).
    thread_create(( sleep(600), give_up ), _, [detached(true)]),
    run_tests.

give_up :-
    print_message(error, format("The tests have not ended in ten minutes", [])),
    halt(1).

:- multifile user:message_hook/3.

user:message_hook(plunit(Summary), _, _) :-
    is_dict(Summary, plunit),
    format("~Ncounts: ~d-~d~n", [Summary.passed, Summary.failed]),
    fail.
