:- module(trawl_dom_plan,
          [ selector_plan/2             % +Selector, -Plan
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(selector, [selector_test/2]).

/** <module> Which elements a selector has to be tried on

Few of a page's elements can match `div p a`: those named `a`. Finding them
first spares testing the rest.
*/

%!  selector_plan(+Selector:text, -Plan:term) is det.
%
%   Plan is plan(Scope, Test, Tables). Scope is `all`, or candidates(Keys) as
%   candidate_nodes/4 takes them. Tables are the variables of Test.

selector_plan(Selector, Plan) :-
    must_be(text, Selector),
    text_to_string(Selector, String),
    atom_string(Text, String),
    (   known_plan(Text, Known)
    ->  true
    ;   selector_test(Selector, Test),
        scope(Test, Scope),
        term_variables(Test, Tables),
        Known = plan(Scope, Test, Tables),
        remember(Text, Known)
    ),
    Plan = Known.

%   Reading a selector takes longer than trying it on a row of a table.

:- dynamic known_plan/2.

remember(Text, Plan) :-
    (   predicate_property(known_plan(_, _), number_of_clauses(Count)),
        Count >= 1000
    ->  retractall(known_plan(_, _))
    ;   true
    ),
    assertz(known_plan(Text, Plan)).

scope(Test, candidates(Keys)) :-
    needs_only_ancestors(Test),
    !,
    findall(Key, limit(33, ( Key = key(_, _, _), key(Test, Key) )), Found),
    ( length(Found, 33) -> Keys = [key(_, _, _)] ; Keys = Found ).
scope(_, all).

needs_only_ancestors(and(A, B)) :-
    needs_only_ancestors(A),
    needs_only_ancestors(B).
needs_only_ancestors(or(A, B)) :-
    needs_only_ancestors(A),
    needs_only_ancestors(B).
needs_only_ancestors(not(Test)) :-
    needs_only_ancestors(Test).
needs_only_ancestors(related(parent, _, Test, _)) :-
    needs_only_ancestors(Test).
needs_only_ancestors(no(parent)).
needs_only_ancestors(name(_, _)).
needs_only_ancestors(attribute(_, _, _)).
needs_only_ancestors(empty).
needs_only_ancestors(html_root(_)).

%   key(+Test, ?Key) is multi.
%
%   An element that passes Test fits one of the answers. A key has room for
%   one name and one attribute, and the first of each is kept.

key(and(A, B), Key) :-
    !,
    key(A, Key),
    key(B, Key).
key(or(A, B), Key) :-
    !,
    ( key(A, Key) ; key(B, Key) ).
key(name(unstated, local(Name)), key(Name, _, _)) :-
    !.
key(attribute(unstated, Name, Comparison), key(_, Name, Part)) :-
    !,
    ignore(value_part(Comparison, Part)).
key(_, _).

value_part(equals(Part),   Part).
value_part(word(Part),     Part).
value_part(subtag(Part),   Part).
value_part(starts(Part),   Part).
value_part(ends(Part),     Part).
value_part(contains(Part), Part).
