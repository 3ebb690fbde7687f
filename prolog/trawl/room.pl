:- module(trawl_room,
          [ with_room_for/3,            % +Size, +Texts, :Goal
            uncollected/2               % +Size, :Goal
          ]).

/** <module> Room on the stack for a large document

Prolog grows a full stack by collecting its garbage and then copying it to
one of twice the size. For a large document that is a third of all the work,
and finds little garbage.
*/

:- meta_predicate
    with_room_for(+, +, 0),
    uncollected(+, 0),
    at_least(+, +, 0).

%!  with_room_for(+Size:nonneg, +Texts:oneof([atom,string]),
%!                :Goal:callable) is semidet.
%
%   Call Goal once. If the global stack has to grow meanwhile, it grows in
%   one step to hold the terms of a document of Size bytes.

with_room_for(Size, Texts, Goal) :-
    (   room(Size, Texts, Bytes)
    ->  Cells is Bytes // 8,
        at_least(global, min_free(Cells), Goal)
    ;   once(Goal)
    ).

%!  uncollected(+Size:nonneg, :Goal:callable) is semidet.
%
%   Call Goal once, collecting no garbage until that room is used up.

uncollected(Size, Goal) :-
    (   room(Size, string, Bytes)
    ->  at_least(global, low(Bytes), at_least(trail, low(Bytes), Goal))
    ;   once(Goal)
    ).

% A character may take four bytes, and a feed's text is held twice. But room
% that is not used is still copied if the local stack has to grow.
room(Size, Texts, Bytes) :-
    Size >= 100_000,
    current_prolog_flag(stack_limit, Limit),
    ( Texts == atom -> Most = 8_000_000 ; Most = Limit ),
    Bytes is min(8 * Size, min(Most, Limit // 4)).

at_least(Stack, Setting, Goal) :-
    Setting =.. [Name, Least],
    Usual =.. [Name, Value],
    once(prolog_stack_property(Stack, Usual)),
    (   Value >= Least
    ->  once(Goal)
    ;   setup_call_cleanup(set_prolog_stack(Stack, Setting),
                           once(Goal),
                           set_prolog_stack(Stack, Usual))
    ).
