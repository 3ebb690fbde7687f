:- module(trawl_groups, [groups_in_order/2, batch/3]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).

/** <module> Grouping that keeps the order
*/

%!  groups_in_order(+Pairs:list(pair), -Groups:list(pair)) is det.
%
%   Groups has Key-Values for each key of Pairs, in the order in which the
%   keys first appear.

groups_in_order(Pairs, Groups) :-
    foldl(numbered, Pairs, Numbered, 1, _),
    keysort(Numbered, ByKey),
    group_pairs_by_key(ByKey, Grouped),
    maplist(by_first, Grouped, Firsts),
    keysort(Firsts, InOrder),
    pairs_values(InOrder, Groups).

numbered(Key-Value, Key-(Number-Value), Number, Next) :-
    Next is Number + 1.

by_first(Key-Numbered, First-(Key-Values)) :-
    pairs_keys_values(Numbered, [First|_], Values).

%!  batch(+Size:positive_integer, +List:list, -Batch:list) is multi.
%
%   Batch is each run of Size members of List in turn, and last what is left.

batch(Size, List, Batch) :-
    length(List, Length),
    batch(Length, Size, List, Batch).

batch(Length, Size, List, Batch) :-
    (   Length =< Size
    ->  Batch = List
    ;   length(First, Size),
        append(First, Rest, List),
        (   Batch = First
        ;   Left is Length - Size,
            batch(Left, Size, Rest, Batch)
        )
    ).
