:- module(trawl_article_content,
          [ boxes_content/4             % +Boxes, +Page, -HTML, -Text
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../dom/text', [content_text/2]).
:- use_module('../html', [html_read/3]).
:- use_module('../prose', [nodes_html/2, safe_html/3]).
:- use_module('../prose/allowed', [lazy_attribute/3, lazy_hint/1]).
:- use_module(box).
:- use_module(cues, [text_cues/3]).
:- use_module(traits, [is_picture/1, size_below/2]).
:- set_prolog_flag(optimise, true).

/** <module> An article's boxes, as safe HTML and as text

Elements that only served the page's layout lose their tags, and what a
class said of a paragraph is said by its name.
*/

%!  boxes_content(+Boxes:list, +Page:dict, -HTML:string, -Text:string) is det.
%
%   Text has no pictures, and so no captions, unless there is little else.

boxes_content(Boxes, Page, HTML, Text) :-
    phrase(boxes(Boxes, top), Nodes),
    nodes_html(Nodes, Unsafe),
    safe_html(Unsafe, Page.base, Safe),
    html_read(string(Safe), DOM,
              [fragment(div), cdata(string), attribute_value(string)]),
    phrase(without_captions(DOM), Prose),
    content_text(Prose, Plain),
    (   string_length(Plain, Length),
        Length < 200
    ->  content_text(DOM, Text)
    ;   Text = Plain
    ),
    ( Text == "" -> HTML = "" ; HTML = Safe ).

%   Place is `top`, `figure`, `caption`, `code`, `item` or `flow`.

boxes([], _) --> [].
boxes([Box|Boxes], Place) -->
    ( { string(Box) } -> [Box] ; box(Box, Place) ),
    boxes(Boxes, Place).

box(Box, _) -->
    { is_unwanted(Box) },
    !.
box(Box, _) -->                         % safe_html/3 makes it a link
    { box_name(Box, iframe) },
    !,
    { box_attributes(Box, Attributes) },
    [element(figcaption, [], [element(iframe, Attributes, [])])].
box(Box, Place) -->
    { box_kind(Box, Kind),
      box_name(Box, Own),
      box_children(Box, All),
      without_twins(All, Children)
    },
    (   { tag(Kind, Own, Box, Place, Name) }
    ->  { box_attributes(Box, Attributes),
          inside(Name, Place, Inner),
          phrase(boxes(Children, Inner), Nodes)
        },
        (   { Nodes == [], Kind == container, Name \== td }
        ->  []
        ;   [element(Name, Attributes, Nodes)]
        )
    ;   boxes(Children, Place)
    ).

is_unwanted(Box) :-
    box_kind(Box, inline),
    (   box_name(Box, button)
    ;   cue(Box, Cue),
        memberchk(Cue, [offscreen, hidden, fallback])
    ),
    \+ cue(Box, picture),
    \+ holds(Box, picture).
is_unwanted(Box) :-                     % a pixel that counts readers
    box_name(Box, img),
    member(Side, [width, height]),
    box_attribute(Box, Side, Pixels),
    memberchk(Pixels, ["0", "1"]),
    \+ is_lazy(Box).
is_unwanted(Box) :-
    box_name(Box, iframe),
    \+ ( member(Name, [src, 'data-src']),
         box_attribute(Box, Name, Address),
         text_cues(address, Address, Cues),
         memberchk(player, Cues)
       ).

% A picture that a script would load is often repeated in a <noscript>.
without_twins(Boxes, Kept) :-
    (   member(Image, Boxes),
        box_name(Image, img),
        is_lazy(Image)
    ->  exclude(is_fallback, Boxes, Kept)
    ;   Kept = Boxes
    ).

is_fallback(Box) :-
    box_name(Box, noscript).

is_lazy(Image) :-
    box_attributes(Image, Attributes),
    member(Name=Value, Attributes),
    (   lazy_attribute(img, Name, _)
    ;   sub_atom(Name, 0, _, _, 'data-'),
        lazy_hint(Part),
        sub_atom(Name, _, _, _, Part),
        sub_string(Value, _, _, _, "/"),
        forall(memberchk(src=Source, Attributes),
               sub_string(Source, 0, _, _, "data:"))
    ),
    !.

%   tag(+Kind, +OwnName, +Box, +Place, -Name): fails if Box needs no tags.

tag(_, Own, _, code, Name) :-
    !,
    \+ memberchk(Own, ['', span]),
    Name = Own.
tag(Kind, _, Box, Place, figcaption) :-
    is_caption(Kind, Box, Place),
    !.
tag(container, div, Box, _, figure) :-  % a picture, and a line that is no <p>
    holds(Box, picture),
    size_below(Box, 250),
    box_children(Box, [Picture, Line]),
    is_picture(Picture),
    \+ box_name(Line, p),
    box_kind(Line, paragraph),
    !.
tag(paragraph, Own, Box, _, figure) :-
    memberchk(Own, [p, div, '']),
    holds(Box, picture),
    holds(Box, caption),
    !.
tag(Kind, Own, Box, Place, Name) :-
    (   has_meaning(Own, Place)
    ->  Name = Own
    ;   Kind == paragraph
    ->  \+ ( Own == '', Place == item ),
        Name = p
    ;   once(( box_attribute(Box, dir, _) ; box_attribute(Box, lang, _) ))
    ->  ( Kind == inline -> Name = span ; Name = div )
    ).

has_meaning(Name, Place) :-
    \+ memberchk(Name, [ '', article, body, center, div, fieldset, font, footer,
                         form, header, html, legend, main, nav, noscript,
                         section, span
                       ]),
    \+ ( Place == top, memberchk(Name, [td, th, li, dd]) ).

is_caption(Kind, Box, Place) :-
    \+ holds(Box, picture),
    \+ size_below(Box, 1),
    (   cue(Box, caption),
        size_below(Box, 500),
        \+ box_name(Box, caption),
        \+ cue(Box, heading),
        ( Kind == inline -> Place == figure ; true )
    ;   Place == figure,
        Kind == paragraph,
        size_below(Box, 200),
        box_name(Box, Name),
        memberchk(Name, [p, div, ''])
    ),
    Place \== caption.

inside(_, code, code) :- !.
inside(_, caption, caption) :- !.
inside(pre, _, code) :- !.
inside(figure, _, figure) :- !.
inside(figcaption, _, caption) :- !.
inside(Name, _, Place) :-
    ( memberchk(Name, [li, dd, td, th]) -> Place = item ; Place = flow ).

without_captions([]) --> [].
without_captions([Node|Nodes]) -->
    (   { Node = element(Name, Attributes, Children) }
    ->  (   { Name == figcaption }
        ->  [element(Name, [], [])]
        ;   { phrase(without_captions(Children), Kept) },
            [element(Name, Attributes, Kept)]
        )
    ;   [Node]
    ),
    without_captions(Nodes).
