/*  Runs the rows of rows.pl and prints the ratios. Contenders take turns, and
    the best round of each counts.
*/
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(main)).
:- use_module(library(option)).
:- use_module(inputs).
:- use_module(measure).
:- use_module(rows).
:- initialization(main, main).

opt_type(corpus, corpus, atom).
opt_type(rounds, rounds, natural).
opt_type(list,   list,   boolean).

opt_meta(corpus, 'FOLDER').
opt_meta(rounds, 'N').

main(Argv) :-
    argv_options(Argv, Asked, Options),
    (   option(list(true), Options)
    ->  forall(named_row(Name, _, Title, _, _),
               format("~w~t~20|~s~n", [Name, Title]))
    ;   forall(member(Name, Asked), must_be_row(Name)),
        with_bench(Options, forall(asked_row(Asked, Row), run(Row, Options)))
    ).

named_row(Name, Scale, Title, Inputs, Contenders) :-
    row(Key, Title, Inputs, Contenders),
    (   Key = growth(Subject)
    ->  atom_concat(growth_, Subject, Name), Scale = 10
    ;   Name = Key, Scale = 1
    ).

must_be_row(Name) :-
    (   named_row(Name, _, _, _, _)
    ->  true
    ;   existence_error(row, Name)
    ).

asked_row(Asked, row(Scale, Title, Inputs, Contenders)) :-
    named_row(Name, Scale, Title, Inputs, Contenders),
    ( Asked == [] -> true ; memberchk(Name, Asked) ).

run(row(Scale, Title, Inputs, Contenders), Options) :-
    format("~n~s~n", [Title]),
    flush_output,
    option(rounds(Rounds), Options, 5),
    (   with_inputs(Inputs, best_runs(Rounds, Contenders, Runs))
    ->  Runs = [First|_],
        maplist(print_run(First, Scale), Contenders, Runs)
    ;   format("  needs --corpus~n")
    ).

best_runs(1, Contenders, Runs) :-
    !,
    maplist(first_run, Contenders, Runs).
best_runs(Rounds, Contenders, Runs) :-
    Earlier is Rounds - 1,
    best_runs(Earlier, Contenders, Runs0),
    maplist(better_run, Contenders, Runs0, Runs).

first_run(Contender, Run) :-
    contender(Contender, _, How, _),
    (   measure(How, Run)
    ->  true
    ;   domain_error(seconds_and_work, How)
    ).

% Noise matters little to a long run, so it is not repeated.
better_run(_, Run, Run) :-
    Run = run(Seconds, _, _),
    Seconds > 10,
    !.
better_run(Contender, Run0, Run) :-
    first_run(Contender, Run1),
    min_member(Run, [Run0, Run1]).

contender(Label-How-Mark, Label, How, Mark) :- !.
contender(Label-How, Label, How, none).

print_run(First, Scale, Contender, Run) :-
    First = run(Base, Work0, _),
    Run = run(Seconds, Work, Peak),
    contender(Contender, Label, _, Mark),
    Ratio is Seconds / Base,
    format("  ~w~t~28|~t~3f s~38|~t~0f MB~47|~t~D done~64|~t~2fx~73|",
           [Label, Seconds, Peak, Work, Ratio]),
    print_mark(Mark, Ratio, Peak),
    nl,
    (   Run == First
    ->  true
    ;   must_match(Work, Work0 * Scale)
    ).

print_mark(none, _, _).
print_mark(below(Mark), _, Peak) :-
    ( Peak < Mark -> Verdict = met ; Verdict = 'MISSED' ),
    format("  below ~w MB: ~w", [Mark, Verdict]).
print_mark(at_least(Mark), Ratio, _) :-
    ( Ratio >= Mark -> Verdict = met ; Verdict = 'MISSED' ),
    format("  at least ~w: ~w", [Mark, Verdict]).
print_mark(at_most(Mark), Ratio, _) :-
    ( Ratio =< Mark -> Verdict = met ; Verdict = 'MISSED' ),
    format("  at most ~w: ~w", [Mark, Verdict]).

% Parsers differ a little over broken pages, and sizes are not exact.
must_match(Work, Expected) :-
    (   Work > 0,
        abs(Work - Expected) =< 0.05 * Expected
    ->  true
    ;   print_message(error, format("They did not do the same work", []))
    ).
