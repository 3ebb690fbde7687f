:- module(trawl_rules_syntax,
          [ take_directives/2           % +Module, -Goals
          ]).
:- use_module(library(occurs), [sub_term/2]).

/** <module> How a rules file is read

Prolog evaluates dict notation in a head before the body, where

    tag(_, Item, Enclosure.type) :- member(Enclosure, Item.enclosures).

could only throw. A rules file inherits from this module, which has the
answer evaluated last. The notation is also evaluated too soon in the goal of
a library predicate that is not loaded yet, so such a one is loaded first.
*/

:- thread_local directive/2.            % Module, Goal

%!  take_directives(+Module:atom, -Goals:list) is det.
%
%   Goals are the directives that were read into Module, but for declarations.

take_directives(Module, Goals) :-
    findall(Goal, retract(directive(Module, Goal)), Goals).

%   answers(?Head, ?Answers, ?Open, ?Variables): Open is Head with Variables
%   in place of its Answers.

answers(tag(F, I, A),    A,   tag(F, I, V),    V).
answers(page_item(P, A), A,   page_item(P, V), V).
answers(skip(P, L, A),   A,   skip(P, L, V),   V).
answers(visit(P, A),     A,   visit(P, V),     V).
answers(visit(P, A, B),  A-B, visit(P, V, W),  V-W).
answers(scrape(P, A),    A,   scrape(P, V),    V).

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
term_expansion((:- Goal), _) :-
    functor(Goal, Name, _),
    \+ memberchk(Name, [dynamic, discontiguous, module, multifile, table]),
    prolog_load_context(module, Module),
    assertz(directive(Module, Goal)),
    fail.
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
    answers(Head0, Expression, Head, Answer),
    uses_dict_notation(Expression).
