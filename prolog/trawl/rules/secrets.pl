:- module(trawl_rules_secrets,
          [ without_variables/3         % +Module, +Term, -Safe
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(terms), [mapsubterms/3]).

/** <module> Keeping what rules read from the environment out of messages

That is where rules get their passwords and keys.
*/

%!  without_variables(+Module:atom, +Term:term, -Safe:term) is det.
%
%   Safe is Term, with `$NAME` in its texts for the value of each environment
%   variable that a clause in Module names in getenv/2.

without_variables(Module, Term, Safe) :-
    findall(Length-(Name=Value), variable(Module, Name, Value, Length), Found),
    sort(0, @>, Found, LongestFirst),   % one value may hold another
    (   acyclic_term(Term)
    ->  mapsubterms(safe_text(LongestFirst), Term, Safe)
    ;   Safe = '...'
    ).

variable(Module, Name, Value, Length) :-
    current_prolog_flag(protect_static_code, false),
    current_predicate(_, Module:Head),
    \+ predicate_property(Module:Head, imported_from(_)),
    predicate_property(Module:Head, number_of_rules(Rules)),
    Rules > 0,
    clause(Module:Head, Body),
    sub_term(Goal, Body),
    subsumes_term(getenv(_, _), Goal),
    arg(1, Goal, Name),
    atomic(Name),
    getenv(Name, Value),
    atom_length(Value, Length),
    Length >= 4.                        % a shorter one is in any text by chance

safe_text(Variables, Text, Safe) :-
    (   atom(Text)
    ->  foldl(replaced, Variables, Text, Safe)
    ;   string(Text),
        foldl(replaced, Variables, Text, Atom),
        atom_string(Atom, Safe)
    ).

replaced(_-(Name=Value), Text0, Text) :-
    atomic_list_concat(Parts, Value, Text0),
    atom_concat($, Name, Mark),
    atomic_list_concat(Parts, Mark, Text).
