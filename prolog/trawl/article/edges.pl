:- module(trawl_article_edges,
          [ article_boxes/2             % +Page, -Boxes
          ]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(box).
:- use_module(lead, [lead/3]).
:- use_module(names, [box_names/3]).
:- use_module(published, [line_date/2]).
:- use_module(traits).
:- set_prolog_flag(optimise, true).

/** <module> Where an article starts and ends

The body has scraps at its ends that only their place gives away: the
headline, a date, or a heading over something that was boilerplate.
*/

%!  article_boxes(+Page:dict, -Boxes:list) is det.
%
%   Boxes is the lead, if there is one, and the body without those scraps.

article_boxes(Page, Boxes) :-
    Body = Page.body,
    prose_ends(Body, First, Last),
    trim(Body, ends(Page.headline, First, Last), Kept, [], nothing, _),
    (   lead(Page, First, Box)
    ->  set_name_of_box(p, Box, Lead),
        Boxes = [Lead|Kept]
    ;   Boxes = Kept
    ).

prose_ends(Body, First, Last) :-
    (   paragraph(Body, First),
        is_prose(First),
        paragraph_backward(Body, Last),
        is_prose(Last)
    ->  true
    ;   First = Body,
        Last = Body
    ).

paragraph_backward(Box, Paragraph) :-
    (   box_kind(Box, container)
    ->  box_children(Box, Children),
        reverse(Children, Backward),
        member(Child, Backward),
        paragraph_backward(Child, Paragraph)
    ;   Paragraph = Box
    ).

%   scrap(+Paragraph, +Ends, +After)
%
%   After is `nothing` if all that follows Paragraph has been dropped.

scrap(Box, ends(Headline, _, _), _) :-
    contains(Headline, Box).
scrap(Box, ends(_, First, Last), _) :-
    ( precedes(Box, First) ; precedes(Last, Box) ),
    is_loose(Box),
    size_below(Box, 100),
    box_text(Box, Line),
    line_date(Line, _).
scrap(Box, ends(_, First, _), _) :-
    precedes(Box, First),
    is_loose(Box),
    (   size_below(Box, 60),
        box_names(unmarked, Box, _)
    ;   is_label(Box)
    ).
scrap(Box, ends(_, First, _), After) :-
    box_name(Box, hr),
    ( After == nothing ; precedes(Box, First) ).
scrap(Box, _, nothing) :-
    cue(Box, heading).
scrap(Box, _, nothing) :-
    size_below(Box, 60),
    is_loose(Box),
    box_text(Box, Line),
    sub_string(Line, _, 1, 0, ":").
scrap(Box, ends(_, _, Last), nothing) :-
    precedes(Last, Box),
    is_loose(Box),
    is_label(Box).

is_label(Box) :-
    size_below(Box, 40),
    box_stops(Box, 0),
    \+ box_name(Box, p).

is_loose(Box) :-
    box_name(Box, Name),
    memberchk(Name, [p, div, '']),
    \+ cue(Box, caption),
    \+ holds(Box, picture).

%   trim(+Box, +Ends, -Kept, ?Tail, +After, -From): from the end backward.

trim(Box, Ends, Kept, Tail, After, From) :-
    (   is_set_piece(Box)
    ->  Kept = [Box|Tail],
        From = something
    ;   box_kind(Box, container)
    ->  box_children(Box, Children),
        reverse(Children, Backward),
        trim_all(Backward, Ends, [], Left, After, From),
        set_children_of_box(Left, Box, Trimmed),
        Kept = [Trimmed|Tail]
    ;   size_below(Box, 1),
        \+ box_name(Box, hr)
    ->  Kept = [Box|Tail],
        From = After
    ;   scrap(Box, Ends, After)
    ->  Kept = Tail,
        From = After
    ;   Kept = [Box|Tail],
        From = something
    ).

is_set_piece(Box) :-
    box_name(Box, Name),
    memberchk(Name, [blockquote, pre]).

trim_all([], _, Kept, Kept, After, After).
trim_all([Box|Earlier], Ends, Later, Kept, After, From) :-
    trim(Box, Ends, Rest, Later, After, Next),
    trim_all(Earlier, Ends, Rest, Kept, Next, From).
