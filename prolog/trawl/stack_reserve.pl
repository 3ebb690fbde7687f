:- module(trawl_stack_reserve,
          [ with_stack_reserve/3        % +Size, +Texts, :Goal
          ]).

/** <module> Growing the stack once for a large document

Prolog grows a full stack by collecting its garbage and then copying it to
one of twice the size, and a parser leaves little garbage. Growing it in one
step saves a quarter of the time on 2 MB of dense XML, and on a feed of 19 MB.
*/

:- meta_predicate with_stack_reserve(+, +, 0).

%!  with_stack_reserve(+Size:nonneg, +Texts:oneof([atom,string]),
%!                     :Goal:callable) is semidet.
%
%   Call Goal once. If the global stack has to grow meanwhile, it grows in
%   one step to hold the terms of a document of Size bytes.

with_stack_reserve(Size, Texts, Goal) :-
    (   reserve(Size, Texts, Cells),
        once(prolog_stack_property(global, min_free(Usual))),
        Usual < Cells
    ->  setup_call_cleanup(set_prolog_stack(global, min_free(Cells)),
                           once(Goal),
                           set_prolog_stack(global, min_free(Usual)))
    ;   once(Goal)
    ).

% A character may take four bytes, and a feed's text is held twice. Atoms are
% not on the stack, and a reserve that is not used is still copied if the local
% stack has to grow.
reserve(Size, Texts, Cells) :-
    Size >= 100_000,
    current_prolog_flag(stack_limit, Limit),
    ( Texts == atom -> Most is max(8_000_000, Size // 2) ; Most = Limit ),
    Cells is min(8 * Size, min(Most, Limit // 4)) // 8.
