:- module(trawl_article_nearby,
          [ nearby/4                    % +Place, +What, +Page, -Box
          ]).
:- use_module(box).
:- set_prolog_flag(optimise, true).

/** <module> The places where a page shows who wrote its article, and when
*/

%!  nearby(+Place:atom, +What:atom, +Page:dict, -Box:box) is nondet.
%
%   Box is at the `head` or the `foot` of the article, or anywhere on the
%   `page`. What is a cue that it has, `line` for any short paragraph, or
%   `opening` for a long one.

nearby(Place, What, Page, Box) :-
    span(Place, Page, From, To),
    within(Page.root, From, To, What, Box).

span(head, Page, From, To) :-
    top(Page, Start, End),
    (   From = End, To is End + 700
    ;   From is Start - 200, To = End
    ;   Page.body \== none, box_start(Page.body, Body), Body > End + 500,
        From is Body - 300, To is Body + 200
    ).
span(foot, Page, From, To) :-
    Page.body \== none,
    box_end(Page.body, End),
    From is End - 400, To is End + 300.
span(page, Page, 0, End) :-
    box_end(Page.root, End).

top(Page, Start, End) :-
    (   Page.headline \== none
    ->  box_start(Page.headline, Start), box_end(Page.headline, End)
    ;   Page.body \== none,
        box_start(Page.body, Start), End = Start
    ).

within(Box, From, To, What, Found) :-
    box_start(Box, Start), Start =< To,
    box_end(Box, End), End >= From,
    once(( is_a(What, Box) ; may_hold(What, Box) )),
    \+ ( cue(Box, Cue), about_others(Cue),
         box_size(Box, Size), Size < 1500
       ),
    (   is_a(What, Box),
        Found = Box
    ;   may_hold(What, Box),
        child(Box, Child),
        within(Child, From, To, What, Found)
    ).

about_others(comments).
about_others(related).
about_others(figure).

is_a(line, Box) :-
    !,
    box_kind(Box, paragraph),
    box_size(Box, Size), Size > 4, Size < 160.
is_a(opening, Box) :-
    !,
    box_kind(Box, paragraph),
    box_size(Box, Size), Size >= 160.
is_a(Cue, Box) :-
    cue(Box, Cue).

may_hold(What, Box) :-
    (   memberchk(What, [line, opening])
    ->  box_kind(Box, container)
    ;   holds(Box, What)
    ).
