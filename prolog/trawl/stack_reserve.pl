:- module(trawl_stack_reserve,
          [ with_stack_reserve/3,       % +Size, +Texts, :Goal
            without_gc/2,               % +Size, :Goal
            keep_stack_reserve/0
          ]).

/** <module> Growing the stack once for a large document

Prolog grows a full stack by collecting its garbage and then copying it to
one of twice the size, and a parser leaves little garbage. Growing it in one
step saves a quarter of the time on 2 MB of dense XML, and on a feed of 19 MB.
Not collecting while the items are made saves a sixth on a feed of 40 MB.
*/

:- meta_predicate
    with_stack_reserve(+, +, 0),
    without_gc(+, 0),
    at_least(+, +, 0).

%!  with_stack_reserve(+Size:nonneg, +Texts:oneof([atom,string]),
%!                     :Goal:callable) is semidet.
%
%   Call Goal once. If the global stack has to grow meanwhile, it grows in
%   one step to hold the terms of a document of Size bytes.

with_stack_reserve(Size, Texts, Goal) :-
    (   reserve(Size, Texts, Bytes)
    ->  Cells is Bytes // 8,
        at_least(global, min_free(Cells), Goal)
    ;   once(Goal)
    ).

%!  without_gc(+Size:nonneg, :Goal:callable) is semidet.
%
%   Call Goal once, collecting no garbage until that reserve is used up. The
%   stack takes the first 8 MB of it in one step.

without_gc(Size, Goal) :-
    (   reserve(Size, string, Bytes)
    ->  Cells is min(Bytes, 8_000_000) // 8,
        at_least(global, min_free(Cells),
                 at_least(global, low(Bytes),
                          at_least(trail, low(Bytes), Goal)))
    ;   once(Goal)
    ).

%!  keep_stack_reserve is det.
%
%   For a thread of ours that holds little from one page to the next. Its
%   stacks would shrink at each collection, and grow again for the next page.

keep_stack_reserve :-
    set_prolog_stack(global, min_free(65_536)),
    set_prolog_stack(global, low(500_000)),
    set_prolog_stack(trail, min_free(4096)),
    set_prolog_stack(local, min_free(4096)).

% A character may take four bytes, and a feed's text is held twice. Atoms are
% not on the stack, and a reserve that is not used is still copied if the local
% stack has to grow.
reserve(Size, Texts, Bytes) :-
    Size >= 100_000,
    current_prolog_flag(stack_limit, Limit),
    ( Texts == atom -> Most is max(8_000_000, Size // 2) ; Most = Limit ),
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
