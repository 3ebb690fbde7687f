:- use_module(library(plunit)).
:- use_module(library(thread)).
:- use_module(library(trawl)).
:- use_module(support(paths)).
:- use_module(uses).

uses(Uses) :-
    findall(Predicates, clause(use(Predicates, _, _), _), Found),
    sort(Found, Uses).

results(Base, Uses, Results) :-
    with_folder(Folder,
                findall(Use-Result,
                        ( member(Use, Uses),
                          once(use(Use, place(Base, Folder), Result))
                        ),
                        Found)),
    msort(Found, Results).

% In step the threads meet in one predicate, and shuffled in different ones.
rounds(Base, Uses, Seed, [InStep|Shuffled]) :-
    set_random(seed(Seed)),
    results(Base, Uses, InStep),
    findall(Results,
            ( between(1, 4, _),
              random_permutation(Uses, Order),
              results(Base, Order, Results)
            ),
            Shuffled).

:- begin_tests(threads).

test(every_predicate_has_a_use, Unused == []) :-
    module_property(trawl, exports(Public)),
    uses(Uses),
    append(Uses, Used),
    subtract(Public, Used, Unused).

% The threads go first, so that they also race for what is set up on first use.
test(eight_agree_with_one, Different == []) :-
    uses(Uses),
    with_example_site(Base,
                      ( findall(rounds(Base, Uses, Seed, _),
                                between(1, 8, Seed), Goals),
                        concurrent(8, Goals, []),
                        results(Base, Uses, Alone)
                      )),
    pairs_keys(Alone, Succeeded),
    assertion(Succeeded == Uses),
    findall(Use,
            ( member(rounds(_, _, _, Rounds), Goals),
              member(Results, Rounds),
              member(Use-Expected, Alone),
              \+ ( memberchk(Use-Result, Results), Result =@= Expected )
            ),
            Different).

:- end_tests(threads).
