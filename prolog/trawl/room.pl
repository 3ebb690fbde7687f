:- module(trawl_room,
          [ with_room_for/2             % +Size, :Goal
          ]).

/** <module> Room on the stack for a large document

Prolog grows a full stack by collecting its garbage and then copying it to
one of twice the size. For a large document that is a third of all the work,
and finds no garbage. Room that is never used costs only addresses.
*/

:- meta_predicate with_room_for(+, 0).

%!  with_room_for(+Size:nonneg, :Goal:callable) is semidet.
%
%   Call Goal once. If the global stack has to grow meanwhile, it grows in
%   one step to hold the terms of a document of Size bytes.

with_room_for(Size, Goal) :-
    Size < 100_000,
    !,
    once(Goal).
with_room_for(Size, Goal) :-
    current_prolog_flag(stack_limit, Limit),
    once(prolog_stack_property(global, min_free(Usual))),
    Cells is max(Usual, min(Size, Limit // 64)),        % of 8 bytes each
    setup_call_cleanup(set_prolog_stack(global, min_free(Cells)),
                       once(Goal),
                       set_prolog_stack(global, min_free(Usual))).
