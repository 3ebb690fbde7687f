/*  Runs one .plt file for runner.pl, and prints its counts.
*/
:- use_module(library(plunit)).

run_units :-
    current_prolog_flag(argv, Arguments),
    last(Arguments, File),
    load_files(user:File, []),
    run_tests.

:- multifile user:message_hook/3.

user:message_hook(plunit(Summary), _, _) :-
    is_dict(Summary, plunit),
    format("~Ncounts: ~d-~d~n", [Summary.passed, Summary.failed]),
    fail.
