:- module(trawl_article_body,
          [ page_body/2                 % +Page, -Body
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(box).
:- use_module(evidence, [balance/3, trust/3, worth/2, odds/3, is_article/3]).
:- use_module(traits, [introduces/2, is_picture/1, is_prose/1, size_below/2]).
:- set_prolog_flag(optimise, true).

/** <module> Choose the box that holds the article

A box is worth what its paragraphs are, less its boilerplate. Evidence can
mislead, so what lies inside boilerplate may still be chosen, but is trusted
the less the more there is against it.
*/

%!  page_body(+Page:dict, -Body:box) is det.
%
%   Body is the likeliest box, without its boilerplate, or `none`.

page_body(Page, Body) :-
    (   \+ headline_is_below(Page),
        best_box(Page, Best)
    ->  Body = Best
    ;   Page.headline \== none,
        best_box(Page.put(headline, none), Best),
        ( headline_is_below(Page) ; precedes(Best, Page.headline) )
    ->  Body = Best
    ;   Body = none
    ).

best_box(Page, Best) :-
    judge(Page.root, Page, 1, _, [], _, 0-none, Score-Best),
    Best \== none,
    is_article(Best, Score, Page).

% A style may put at the top what the markup has last, and a subheading may
% be taken for the headline.
headline_is_below(Page) :-
    once(( marked(Page.root, body, Box), \+ size_below(Box, 1000) )),
    precedes(Box, Page.headline).
headline_is_below(Page) :-
    box_start(Page.headline, Offset),
    Offset > 5000,
    aggregate_all(sum(Size),
                  ( paragraph(Page.root, Box),
                    precedes(Box, Page.headline),
                    is_prose(Box),
                    box_size(Box, Size)
                  ),
                  Above),
    Above > 5000.

%   judge(+Box, +Page, +Trust, -Kept, ?Tail, -Worth, +Best0, -Best)
%
%   Kept has what is left of Box, if anything. Best is Score-Box.

judge(Box, _, _, Kept, Kept, 0, Best, Best) :-
    size_below(Box, 1),
    \+ is_picture(Box),
    \+ has_shape(Box),
    !.
judge(Box, Page, Trust, Kept, Tail, Worth, Best0, Best) :-
    balance(Box, Page, Balance),
    (   Balance >= 0
    ->  Kept = [Pruned|Tail],
        prune(Box, Page, Trust, Pruned, Worth, Best0, Best)
    ;   Kept = Tail,
        box_size(Box, Size),
        Worth is -0.1*min(Size, 500),
        trust(Box, Balance, Factor),
        Doubted is Trust*Factor,
        (   Balance > -8,
            could_lead(Box, Doubted, Best0)
        ->  prune(Box, Page, Doubted, _, _, Best0, Best)
        ;   Best = Best0
        )
    ).

has_shape(Box) :-
    box_name(Box, Name),
    memberchk(Name, [hr, td, th]).

could_lead(Box, Trust, Leading-_) :-
    box_size(Box, Size),
    box_linked(Box, Linked),
    (Size - Linked)*Trust > max(Leading, 100).

prune(Box, Page, Trust, Pruned, Worth, Best0, Best) :-
    (   box_kind(Box, container)
    ->  box_children(Box, Children),
        judge_all(Children, Page, Trust, Kept, 0, Worth, Best0, Best1),
        set_children_of_box(Kept, Box, Pruned)
    ;   worth(Box, Worth),
        Pruned = Box,
        Best1 = Best0
    ),
    better(Pruned, Page, Worth*Trust, Best1, Best).

judge_all([], _, _, [], Worth, Worth, Best, Best).
judge_all([Box|Boxes], Page, Trust, Kept, Worth0, Worth, Best0, Best) :-
    Boxes = [Next|_],
    introduces(Box, Next),
    balance(Next, Page, Balance),
    Balance < 0,
    !,
    judge_all(Boxes, Page, Trust, Kept, Worth0, Worth, Best0, Best).
judge_all([Box|Boxes], Page, Trust, Kept, Worth0, Worth, Best0, Best) :-
    judge(Box, Page, Trust, Kept, Tail, Own, Best0, Best1),
    Worth1 is Worth0 + Own,
    judge_all(Boxes, Page, Trust, Tail, Worth1, Worth, Best1, Best).

% A box has to do clearly better than one that it holds.
better(Box, Page, Worth, Leading-Leader, Best) :-
    (   2*Worth > Leading,
        \+ ( box_name(Box, Name), memberchk(Name, [tbody, tr]) ),
        odds(Box, Page, Odds),
        Score is Worth*Odds,
        Score > 1.05*Leading
    ->  Best = Score-Box
    ;   Best = Leading-Leader
    ).
