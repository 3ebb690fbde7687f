:- module(trawl_rules_syntax, []).
:- use_module(library(lists), [append/3]).
:- use_module(library(occurs), [sub_term/2]).

/** <module> How a rules file is read

Prolog evaluates dict notation in a head before the body, where

    tag(_, Item, Enclosure.type) :- member(Enclosure, Item.enclosures).

could only throw. A rules file inherits from this module, which has the
answer evaluated last. The notation is also evaluated too soon in the goal of
a library predicate that is not loaded yet, so such a one is loaded first.
*/

has_answer(tag(_, _, _)).
has_answer(page_item(_, _)).
has_answer(skip(_, _, _)).
has_answer(visit(_, _)).
has_answer(scrape(_, _)).

takes_goal(aggregate).
takes_goal(aggregate_all).
takes_goal(distinct).
takes_goal(foreach).
takes_goal(limit).
takes_goal(order_by).

uses_dict_notation(Term) :-
    sub_term(Part, Term),
    compound(Part),
    compound_name_arity(Part, '.', 2),
    !.

term_expansion((:- encoding(_)), []).   % the file is decoded already
term_expansion((_ :- Body), _) :-
    sub_term(Goal, Body),
    compound(Goal),
    compound_name_arity(Goal, Name, _),
    takes_goal(Name),
    prolog_load_context(module, Module),
    uses_dict_notation(Goal),
    predicate_property(Module:Goal, defined),       % which loads it
    fail.
term_expansion((Head0 :- Body), (Head :- Body, Answer = Expression)) :-
    nonvar(Head0),
    has_answer(Head0),
    Head0 =.. Parts0,
    once(append(Given, [Expression], Parts0)),
    uses_dict_notation(Expression),
    append(Given, [Answer], Parts),
    Head =.. Parts.
