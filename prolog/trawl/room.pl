:- module(trawl_room,
          [ with_room_for/3             % +Size, +Texts, :Goal
          ]).

/** <module> Room on the stack for a large document

Prolog grows a full stack by collecting its garbage and then copying it to
one of twice the size. For a large document that is a third of all the work,
and finds no garbage.
*/

:- meta_predicate with_room_for(+, +, 0).

%!  with_room_for(+Size:nonneg, +Texts:oneof([atom,string]),
%!                :Goal:callable) is semidet.
%
%   Call Goal once. If the global stack has to grow meanwhile, it grows in
%   one step to hold the terms of a document of Size bytes.

with_room_for(Size, _, Goal) :-
    Size < 100_000,
    !,
    once(Goal).
with_room_for(Size, Texts, Goal) :-
    current_prolog_flag(stack_limit, Limit),
    most_room(Texts, Limit, Most),
    Bytes is min(8 * Size, Most),       % four for a character, and two copies
    once(prolog_stack_property(global, min_free(Usual))),
    Cells is max(Usual, Bytes // 8),
    setup_call_cleanup(set_prolog_stack(global, min_free(Cells)),
                       once(Goal),
                       set_prolog_stack(global, min_free(Usual))).

% Room that is not used is still copied if the local stack has to grow, and
% atoms lie elsewhere.
most_room(string, Limit, Most) :- Most is Limit // 8.
most_room(atom,   Limit, Most) :- Most is min(Limit // 8, 8_000_000).
