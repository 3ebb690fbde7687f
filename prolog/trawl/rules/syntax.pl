:- module(trawl_rules_syntax, []).
:- use_module(library(lists), [append/3]).
:- use_module(library(occurs), [sub_term/2]).

/** <module> How a rules file is read

Prolog evaluates dict notation in a head before the body, where

    tag(_, Item, Enclosure.type) :- member(Enclosure, Item.enclosures).

could only throw. A rules file inherits from this module, which has the
answer evaluated last.
*/

has_answer(tag(_, _, _)).
has_answer(skip(_, _, _)).
has_answer(visit(_, _)).
has_answer(scrape(_, _)).

uses_dict_notation(Term) :-
    sub_term(Part, Term),
    compound(Part),
    compound_name_arity(Part, '.', 2),
    !.

term_expansion((:- encoding(_)), []).   % the file is decoded already
term_expansion((Head0 :- Body), (Head :- Body, Answer = Expression)) :-
    nonvar(Head0),
    has_answer(Head0),
    Head0 =.. Parts0,
    once(append(Given, [Expression], Parts0)),
    uses_dict_notation(Expression),
    append(Given, [Answer], Parts),
    Head =.. Parts.
