:- module(trawl_rules_names,
          [ wrong_arity/4,              % +Module, +Directives, -Found, -Right
            misspelt_rule/5     % +Module, +Directives, -Found, -Line, -Right
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(call, [rule_head/1]).
:- use_module(spelling, [edit_distance/3]).

/** <module> Predicates that were meant to be rules

Only trawl calls a rule. So a predicate that nothing in its file calls, and
that looks like a rule, was meant as one. Directives are those of the file.
*/

%!  wrong_arity(+Module:atom, +Directives:list, -Found:term,
%!              -Right:term) is nondet.

wrong_arity(Module, Directives, Name/Arity, Name/Right) :-
    rule_name(Name, Right),
    own_predicate(Module, Name/Arity, _),
    \+ rule_name(Name, Arity),
    \+ is_called(Module, Directives, Name/Arity, Arity).

%!  misspelt_rule(+Module:atom, +Directives:list, -Found:term, -Line:integer,
%!                -Right:term) is nondet.

misspelt_rule(Module, Directives, Name/Arity, Line, Meant/Right) :-
    own_predicate(Module, Name/Arity, Head),
    \+ rule_name(Name, _),
    once(( ( Right = Arity ; true ),
           rule_name(Meant, Right),
           edit_distance(Name, Meant, 1)
         )),
    \+ ( between(0, Arity, Given),      % as a closure, it has fewer arguments
         is_called(Module, Directives, Name/Arity, Given)
       ),
    predicate_property(Module:Head, line_count(Line)).

rule_name(Name, Arity) :-
    rule_head(Head),
    functor(Head, Name, Arity).

own_predicate(Module, Name/Arity, Head) :-
    current_predicate(Name, Module:Head),
    predicate_property(Module:Head, implementation_module(Module)),
    functor(Head, Name, Arity).

is_called(Module, Directives, Name/Arity, Given) :-
    (   member(Body, Directives)
    ;   own_predicate(Module, Caller, Head),
        Caller \== Name/Arity,
        predicate_property(Module:Head, number_of_rules(Count)),
        Count > 0,
        catch(rule(Module:Head, Rule), error(permission_error(_, _, _), _),
              fail),
        compound(Rule),
        arg(2, Rule, Body)
    ),
    sub_term(Goal, Body),
    callable(Goal),
    functor(Goal, Name, Given, _),
    !.
