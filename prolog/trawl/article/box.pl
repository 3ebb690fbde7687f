:- module(trawl_article_box,
          [ page_box/2,                 % +Element, -Box
            box_kind/2,                 % +Box, -Kind
            box_name/2,                 % +Box, -Name
            box_attributes/2,           % +Box, -Attributes
            box_start/2,                % +Box, -Offset
            box_end/2,                  % +Box, -Offset
            box_size/2,                 % +Box, -Size
            box_linked/2,               % +Box, -Size
            box_links/2,                % +Box, -Count
            box_stops/2,                % +Box, -Count
            box_children/2,             % +Box, -Children
            set_children_of_box/3,      % +Children, +Box0, -Box
            set_name_of_box/3,          % +Name, +Box0, -Box
            box_text/2,                 % +Box, -Line
            box_attribute/3,            % +Box, +Name, -Value
            cue/2,                      % +Box, ?Cue
            holds/2,                    % +Box, +Cue
            child/2,                    % +Box, -Child
            marked/3,                   % +Box, +Cue, -Inner
            paragraph/2,                % +Box, -Paragraph
            overlaps/3,                 % +Box, +From, +To
            contains/2,                 % +Box, +Inner
            precedes/2,                 % +Box, +Other
            gap/3                       % +Box, +Other, -Gap
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(record), [(record)/1, op(_, _, record)]).
:- use_module('../foreign', []).
:- use_module(cues, [markup_lexicons/2]).
:- set_prolog_flag(optimise, true).

/** <module> A page, measured

One pass in C makes a box of each element that a reader can see. As in CSS,
inline content that stands between blocks gets a box too, with the name ''.

| `kind`         | `container` of blocks, `paragraph`, or `inline` |
| `cues`         | What its name and attributes suggest, by cues.pl |
| `holds`        | The cues of all that is inside it |
| `start`, `end` | Its place in `page_text`, the whole page as one line |
| `size`         | Its characters but for spaces; an East Asian one is 3 |
| `linked`       | How much of `size` is in links |
| `links`        | How many links it has |
| `stops`        | How many full stops, commas and the like |
| `children`     | Boxes and, unless it is a container, text |
*/

:- record box(kind, name, attributes, cues, holds, start, end, size, linked,
              links, stops, page_text, children).

%!  box_kind(+Box:box, -Kind:atom) is semidet.
%!  box_name(+Box:box, -Name:atom) is semidet.
%!  box_attributes(+Box:box, -Attributes:list) is semidet.
%!  box_start(+Box:box, -Offset:nonneg) is semidet.
%!  box_end(+Box:box, -Offset:nonneg) is semidet.
%!  box_size(+Box:box, -Size:nonneg) is semidet.
%!  box_linked(+Box:box, -Size:nonneg) is semidet.
%!  box_links(+Box:box, -Count:nonneg) is semidet.
%!  box_stops(+Box:box, -Count:nonneg) is semidet.
%!  box_children(+Box:box, -Children:list) is semidet.
%!  set_children_of_box(+Children:list, +Box0:box, -Box:box) is det.
%!  set_name_of_box(+Name:atom, +Box0:box, -Box:box) is det.
%
%   These fail for `none`, which stands for a box that a page lacks.

%!  page_box(+Element:element, -Box:box) is det.

page_box(Element, Box) :-
    markup_lexicons(Tags, Attributes),
    measure_(Element, Tags, Attributes, Box).

%!  box_text(+Box:box, -Line:string) is semidet.

box_text(Box, Line) :-
    box_page_text(Box, Page),
    box_start(Box, Start),
    box_end(Box, End),
    Length is End - Start,
    sub_string(Page, Start, Length, _, Text),
    split_string(Text, "", " \u00A0", [Line]).

%!  box_attribute(+Box:box, +Name:atom, -Value:text) is semidet.

box_attribute(Box, Name, Value) :-
    box_attributes(Box, Attributes),
    memberchk(Name=Found, Attributes),
    Value = Found.

%!  cue(+Box:box, ?Cue:atom) is nondet.

cue(Box, Cue) :-
    box_cues(Box, Cues),
    ( var(Cue) -> member(Cue, Cues) ; memberchk(Cue, Cues) ).

%!  holds(+Box:box, +Cue:atom) is semidet.
%
%   Something inside Box has Cue.

holds(Box, Cue) :-
    box_holds(Box, Cues),
    memberchk(Cue, Cues).

%!  child(+Box:box, -Child:box) is nondet.

child(Box, Child) :-
    box_children(Box, Children),
    member(Child, Children),
    compound(Child).

%!  marked(+Box:box, +Cue:atom, -Inner:box) is nondet.
%
%   Inner has Cue, and is Box or inside it. Outer ones come first.

marked(Box, Cue, Box) :-
    cue(Box, Cue).
marked(Box, Cue, Inner) :-
    holds(Box, Cue),
    child(Box, Child),
    marked(Child, Cue, Inner).

%!  paragraph(+Box:box, -Paragraph:box) is nondet.
%
%   Paragraph is Box or inside it, in document order.

paragraph(Box, Paragraph) :-
    (   box_kind(Box, container)
    ->  child(Box, Child),
        paragraph(Child, Paragraph)
    ;   Paragraph = Box
    ).

%!  overlaps(+Box:box, +From:integer, +To:integer) is semidet.

overlaps(Box, From, To) :-
    box_start(Box, Start), Start < To,
    box_end(Box, End), End > From.

%!  contains(+Box:box, +Inner:box) is semidet.
%
%   The text of Inner is part or all of that of Box.

contains(Box, Inner) :-
    box_start(Box, Start), box_start(Inner, From), Start =< From,
    box_end(Box, End), box_end(Inner, To), To =< End.

%!  precedes(+Box:box, +Other:box) is semidet.

precedes(Box, Other) :-
    gap(Box, Other, Gap),
    Gap >= 0.

%!  gap(+Box:box, +Other:box, -Gap:integer) is semidet.
%
%   Gap is how many characters lie from the end of Box to the start of Other.

gap(Box, Other, Gap) :-
    box_end(Box, End),
    box_start(Other, Start),
    Gap is Start - End.
