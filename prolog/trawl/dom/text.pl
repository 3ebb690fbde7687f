:- module(trawl_dom_text,
          [ content_text/2,             % +Content, -String
            element_text/2,             % +Element, -String
            text_words/2                % +Text, -Words
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(vocabulary, [html_layout/2]).
:- set_prolog_flag(optimise, true).

/** <module> The text of a tree, as one would read it

The tree is flattened to text and the gaps that markup asks for. Of gaps
that meet, the widest stays.
*/

%!  content_text(+Content:list, -String:string) is det.

content_text(Content, String) :-
    content(Content, flow, Pieces, []),
    joined(Pieces, 0, Parts, []),
    atomics_to_string(Parts, Whole),
    split_string(Whole, "", " \t\n\r\f\u00A0", [String]).

%!  element_text(+Element:element, -String:string) is det.
%
%   Whoever asks for the text of a script or a template wants what is in it.

element_text(element(Name, Attributes, Children), String) :-
    (   html_layout(Name, Layout),
        shown_as(Layout, Shown)
    ->  true
    ;   Shown = Name
    ),
    content_text([element(Shown, Attributes, Children)], String).

shown_as(raw,    pre).
shown_as(hidden, div).

%   Mode is `flow`, `verbatim`, or `foreign` within SVG and MathML.

content([], _) --> [].
content([Item|Items], Mode) -->
    item(Item, Mode),
    content(Items, Mode).

item(element(Name, _, Children), Mode) -->
    !,
    { layout(Mode, Name, Children, Layout) },
    element(Layout, Children, Mode).
item(Text, Mode) -->
    (   { \+ atomic(Text) }
    ->  []
    ;   { Mode == verbatim }
    ->  { split_string(Text, "\n", "", Lines) },
        lines(Lines)
    ;   { text_words(Text, Words) },
        edge(Text, 0, _), words(Words), edge(Text, _, 0)
    ).

layout(foreign, Name, _, Layout) :-
    foreign_layout(Name, Known),
    !,
    Layout = Known.
layout(_, Name, _, Layout) :-
    html_layout(Name, Known),
    !,
    Layout = Known.
layout(flow, _, Children, record) :-
    \+ ( member(Text, Children), atomic(Text), text_words(Text, [_|_]) ),
    !.
layout(_, _, _, inline).

foreign_layout(annotation, hidden).
foreign_layout(desc,       hidden).
foreign_layout(metadata,   hidden).
foreign_layout(title,      hidden).
foreign_layout(text,       block).

element(inline, Children, Mode)    --> content(Children, Mode).
element(foreign, Children, _)      --> content(Children, foreign).
element(block, Children, Mode)     --> [line], content(Children, Mode), [line].
element(preformatted, Children, _) --> element(block, Children, verbatim).
element(cell, Children, Mode)      --> [tab], content(Children, Mode).
element(record, Children, _)       --> fields(Children).
element(line_break, _, _)          --> [break].
element(raw, _, _)                 --> [].
element(hidden, _, _)              --> [].

% XML that holds only elements is data, and its fields must not run together.
fields([]) --> [].
fields([Item|Items]) -->
    item(Item, flow),
    (   { Item = element(_, _, _), memberchk(element(_, _, _), Items) }
    ->  [line]
    ;   []
    ),
    fields(Items).

lines([Line|Lines]) -->
    ( { Line == "" } -> [] ; [text(Line)] ),
    ( { Lines == [] } -> [] ; [break], lines(Lines) ).

words([]) --> [].
words([Word|Words]) -->
    { spaced(Words, Rest),
      atomics_to_string([Word|Rest], Text)
    },
    [text(Text)].

spaced([], []).
spaced([Word|Words], [' ', Word|Rest]) :-
    spaced(Words, Rest).

edge(Text, Before, After) -->
    (   { sub_atom(Text, Before, 1, After, Char),
          memberchk(Char, [' ', '\n', '\t', '\r', '\f'])
        }
    ->  [space]
    ;   []
    ).

%!  text_words(+Text:text, -Words:list(string)) is det.
%
%   Words is what lies between the ASCII white space of Text.

text_words(Text, Words) :-
    split_string(Text, " \t\n\r\f", " \t\n\r\f", Parts),
    ( Parts == [""] -> Words = [] ; Words = Parts ).

%   A gap's width is 0 for none, 1 for a space, 2 for a tab, and one more
%   for each newline.

joined([], _) --> [].
joined([Piece|Pieces], Width0) -->
    piece(Piece, Width0, Width),
    joined(Pieces, Width).

piece(text(Text), Width, 0) --> gap(Width), [Text].
piece(space, Width0, Width) --> { Width is max(Width0, 1) }.
piece(tab,   Width0, Width) --> { Width is max(Width0, 2) }.
piece(line,  Width0, Width) --> { Width is max(Width0, 3) }.
piece(break, Width0, Width) --> { Width is max(Width0, 2) + 1 }.

gap(0) --> !.
gap(1) --> !, [' '].
gap(2) --> !, ['\t'].
gap(3) --> !, ['\n'].
gap(Width) --> ['\n'], { Less is Width - 1 }, gap(Less).
