:- module(trawl_rules_call,
          [ rule_head/1,                % ?Head
            rules_option/2,             % +Options, -Module
            rule_defined/2,             % +Module, ?Head
            given_rule/3,               % +Options, +Head, -Module
            rule_call/2,                % +Module, +Head
            as_rule/2                   % +Head, :Goal
          ]).
:- use_module(library(error), [must_be/2, existence_error/2]).
:- use_module(library(option), [option/2]).
:- use_module(messages, []).

/** <module> Finding and calling a user's rules
*/

:- meta_predicate as_rule(+, 0).

%!  rule_head(?Head:callable) is nondet.
%
%   Head is a rule that a user may define.

rule_head(hide(_Feed, _Item)).
rule_head(tag(_Feed, _Item, _Tag)).
rule_head(interval(_Feed, _Seconds)).
rule_head(full_text(_Feed)).
rule_head(page_item(_Page, _Item)).
rule_head(follow(_Page, _Link)).
rule_head(skip(_Page, _Link, _Reason)).
rule_head(visit(_Page, _URL)).
rule_head(visit(_Page, _URL, _Data)).
rule_head(check(_Page, _Link)).
rule_head(scrape(_Page, _Record)).
rule_head(login(_Client)).

%!  rules_option(+Options:list, -Module:atom) is semidet.
%
%   Options has rules(Module).
%
%   @error existence_error(rules_module, Module) if there is no such module,
%   as when the name of a file is given.

rules_option(Options, Module) :-
    option(rules(Module), Options),
    must_be(atom, Module),
    (   current_module(Module)
    ->  true
    ;   existence_error(rules_module, Module)
    ).

%!  rule_defined(+Module:atom, ?Head:callable) is nondet.
%
%   Module defines or imports the rule Head. What it merely inherits from
%   `user` does not count. Semidet if Head is given.

rule_defined(Module, Head) :-
    rule_head(Head),
    functor(Head, Name, Arity),
    once(current_predicate(Module:Name/Arity)),
    (   Module \== user,
        current_predicate(user:Name/Arity)
    ->  predicate_property(user:Head, implementation_module(Inherited)),
        \+ predicate_property(Module:Head, implementation_module(Inherited))
    ;   true
    ).

%!  given_rule(+Options:list, +Head:callable, -Module:atom) is semidet.
%
%   Options has rules(Module), which defines the rule Head.

given_rule(Options, Head, Module) :-
    rules_option(Options, Module),
    rule_defined(Module, Head).

%!  rule_call(+Module:atom, +Head:callable) is nondet.
%
%   Call a rule that Module defines.
%
%   @error rule_error(Name/Arity, Ball) if it throws Ball. The context is
%   left open for naming_source/2. What stops a whole program, such as an
%   abort or a time limit, passes unchanged.

rule_call(Module, Head) :-
    as_rule(Head, Module:Head).

%!  as_rule(+Head:callable, :Goal:callable) is nondet.
%
%   Call Goal, and put what it throws down to the rule Head.

as_rule(Head, Goal) :-
    catch(Goal, Ball, blame_rule(Head, Ball)).

blame_rule(_, Ball) :-
    stops_program(Ball),
    !,
    throw(Ball).
blame_rule(Head, Ball) :-
    functor(Head, Name, Arity),
    throw(error(rule_error(Name/Arity, Ball), _)).

stops_program('$aborted').
stops_program(unwind(_)).
stops_program(interrupted).
stops_program(time_limit_exceeded).
stops_program(time_limit_exceeded(_)).
stops_program(inference_limit_exceeded).
