:- module(trawl_rules_furthest,
          [ new_trace/1,                % -Trace
            traced_call/3,              % +Module, +Head, +Trace
            furthest/2                  % +Trace, -Reached
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(terms), [mapargs/3]).
:- use_module(call, [as_rule/2]).
:- use_module(places, [goal_place/4]).

/** <module> How far a rule gets

When a rule fails, the goal to blame is the one that had the most successes
behind it. This interpreter finds it. It runs in place of the rule, not after
it, so whatever the rule does is done once.

It steps through the user's own clauses. All else is simply called: libraries,
negations, the conditions that choose a branch, and a predicate that calls
itself, so that loops run at full speed.
*/

%!  new_trace(-Trace:compound) is det.

new_trace(trace(reached(-1, unknown, true))).

%!  traced_call(+Module:atom, +Head:callable, +Trace:compound) is nondet.
%
%   As rule_call/2, and Trace keeps the furthest goal.

traced_call(Module, Head, Trace) :-
    predicate_property(Module:Head, implementation_module(Home)),
    Frame = frame{ home: Home, module: Home, trace: Trace, callers: [],
                   clause: none, body: Head, cut: none
                 },
    as_rule(Head, solve(Head, Frame, 0, _)).

%!  furthest(+Trace:compound, -Reached:compound) is det.
%
%   Reached is reached(Steps, Place, Goal): Goal was called after Steps others.
%   It has variables for whatever is too large to show. For Place, see
%   places.pl.

furthest(trace(Reached), Reached).

%   solve(+Goal, +Frame, +Steps0, -Steps) is nondet.
%
%   Frame has the `clause` and `body` that Goal is in, the choice point that a
%   `cut` goes back to, and the predicates that are its `callers`.

solve(true, _, Steps, Steps) :-
    !.
solve((Collect, Rest), Frame, Steps0, Steps) :-
    Collect = findall(_, _, List),
    var(List),
    ( Rest = (Next, _) -> true ; Next = Rest ),
    compound(Next),
    arg(_, Next, Argument),
    Argument == List,
    !,
    solve(Collect, Frame, Steps0, Steps1),
    % If Next fails for want of answers, the blame stays with Collect.
    ( List == [] -> Before = Steps0 ; Before = Steps1 ),
    solve(Rest, Frame, Before, Steps).
solve((First, Second), Frame, Steps0, Steps) :-
    !,
    solve(First, Frame, Steps0, Steps1),
    solve(Second, Frame, Steps1, Steps).
solve((If -> Then ; Else), Frame, Steps0, Steps) :-
    !,
    (   simply_call(If, Frame)
    ->  solve(Then, Frame, Steps0, Steps)
    ;   solve(Else, Frame, Steps0, Steps)
    ).
solve((If *-> Then ; Else), Frame, Steps0, Steps) :-
    !,
    (   simply_call(If, Frame)
    *-> solve(Then, Frame, Steps0, Steps)
    ;   solve(Else, Frame, Steps0, Steps)
    ).
solve((Either ; Or), Frame, Steps0, Steps) :-
    !,
    (   solve(Either, Frame, Steps0, Steps)
    ;   solve(Or, Frame, Steps0, Steps)
    ).
solve((If -> Then), Frame, Steps0, Steps) :-
    !,
    solve((once(If), Then), Frame, Steps0, Steps).
solve((If *-> Then), Frame, Steps0, Steps) :-
    !,
    solve((call(If), Then), Frame, Steps0, Steps).
solve(once(Goal), Frame, Steps0, Steps) :-
    is_plain(Goal),
    !,
    once(solve_body(Goal, Frame, Steps0, Steps)).
solve(Module:Goal, Frame, Steps0, Steps) :-
    atom(Module),
    is_plain(Goal),
    !,
    solve(Goal, Frame.put(module, Module), Steps0, Steps).
solve(Cut, Frame, Steps, Steps) :-
    ( Cut == ! ; Cut == ($) ),
    !,
    prolog_cut_to(Frame.cut).
solve(Goal, Frame, Steps0, Steps) :-
    note(Goal, Frame, Steps0),
    Steps1 is Steps0 + 1,
    (   is_users_own(Goal, Frame, Predicate)
    ->  frame{module: Module, callers: Callers} :< Frame,
        prolog_current_choice(Cut),
        clause(Module:Goal, Body, Clause),
        solve(Body, Frame.put(_{ callers: [Predicate|Callers], clause: Clause,
                                 body: Body, cut: Cut
                               }),
              Steps1, Steps)
    ;   simply_call(Goal, Frame),
        Steps = Steps1
    ).

% A cut in Goal is local to it.
solve_body(Goal, Frame, Steps0, Steps) :-
    prolog_current_choice(Cut),
    solve(Goal, Frame.put(cut, Cut), Steps0, Steps).

% No part of Goal is still to be supplied.
is_plain(Goal) :-
    callable(Goal),
    (   member(Goal, [(A, B), (A ; B), (A -> B), (A *-> B)])
    ->  is_plain(A),
        is_plain(B)
    ;   true
    ).

simply_call(Goal, Frame) :-
    get_dict(module, Frame, Module),
    call(Module:Goal).

is_users_own(Goal, Frame, Name/Arity) :-
    frame{home: Module, module: Module, callers: Callers} :< Frame,
    functor(Goal, Name, Arity),
    Goal \= _:_,
    \+ memberchk(Name/Arity, Callers),
    predicate_property(Module:Goal, implementation_module(Module)),
    predicate_property(Module:Goal, number_of_rules(_)),
    \+ ( member(Special, [tabled, ssu, det, transparent]),
         predicate_property(Module:Goal, Special)
       ),
    current_prolog_flag(protect_static_code, false).

note(Goal, Frame, Steps) :-
    frame{trace: Trace, clause: Clause, body: Body} :< Frame,
    (   Trace = trace(reached(Most, _, _)),
        Steps > Most
    ->  goal_place(Clause, Body, Goal, Place),
        sketch(8, Goal, Sketch),
        nb_setarg(1, Trace, reached(Steps, Place, Sketch))
    ;   true
    ).

% Pages, trees, long texts and long lists become variables.
sketch(Depth, Term, Sketch) :-
    (   ( var(Term) ; Depth =:= 0 ; is_bulky(Term) )
    ->  true
    ;   compound(Term)
    ->  Deeper is Depth - 1,
        mapargs(sketch(Deeper), Term, Sketch)
    ;   Sketch = Term
    ).

is_bulky(Term) :-
    is_dict(Term).
is_bulky(Term) :-
    member(Shape, [element(_, _, _), [_, _, _, _, _|_]]),
    subsumes_term(Shape, Term).
is_bulky(List) :-
    is_list(List),
    member(Term, List),
    compound(Term).
is_bulky(Text) :-
    ( atom(Text) ; string(Text) ),
    string_length(Text, Length),
    Length > 200.
