:- encoding(utf8).
:- module(trawl_display_layout,
          [ html_lines/4                % +HTML, +Width, -Lines, -URLs
          ]).
:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [list_to_set/2, member/2, nth1/3]).
:- use_module('../dom/elements', [attribute/3, natural_attribute/3]).
:- use_module('../dom/vocabulary', [html_layout/2]).
:- use_module('../html', [html_read/3]).
:- use_module('../prose', [plain_line/2]).
:- use_module(pieces, [each//2]).
:- use_module(wrap, [wrapped/3]).

/** <module> An item's HTML, laid out as lines of text

The tree becomes a flow of text(Text), `break` and block(Block), and runs of
text become paragraphs. A block is paragraph(Texts), heading(Text), code(Lines),
`rule`, tight(Blocks) with no blank lines, or indent(First, Rest, Blocks) with
a prefix for its first line and one for the rest.
*/

%!  html_lines(+HTML:string, +Width:positive_integer, -Lines:list,
%!             -URLs:list(atom)) is det.
%
%   A line is Prefix-Role-Text, where Role is `heading` or `plain`. A mark such
%   as [2] in the text stands for the second of URLs.

html_lines(HTML, Width, Lines, URLs) :-
    html_read(string(HTML), Nodes, [fragment(div), cdata(string), warnings(_)]),
    findall(URL, node_url(Nodes, URL), All),
    list_to_set(All, URLs),
    findall(URL-Number, nth1(Number, URLs, URL), Pairs),
    list_to_assoc(Pairs, Numbers),
    blocks(Numbers, Nodes, Blocks),
    phrase(spaced(Blocks, Width), Lines).

node_url(Nodes, URL) :-
    member(Element, Nodes),
    Element = element(_, _, Children),
    ( node_url(Children, URL) ; element_url(Element, URL) ).

element_url(Element, URL) :-
    Element = element(Name, _, _),
    url_attribute(Name, Attribute),
    \+ is_tracker(Element),
    attribute(Element, Attribute, URL).

url_attribute(a,      href).
url_attribute(img,    src).
url_attribute(audio,  src).
url_attribute(video,  src).
url_attribute(source, src).

is_tracker(Element) :-
    Element = element(img, _, _),
    natural_attribute(Element, width, Width),
    Width =< 1,
    !.


                 /*******************************
                 *            BLOCKS            *
                 *******************************/

blocks(Numbers, Nodes, Blocks) :-
    phrase(each(flow(Numbers), Nodes), Flow),
    phrase(paragraphs(Blocks), Flow).

flow(_, Text) --> { string(Text) }, !, [text(Text)].
flow(Numbers, Element) -->
    { Element = element(Name, _, Children) },
    !,
    ( element(Name, Element, Children, Numbers) -> [] ; [] ),
    (   { element_url(Element, URL) }
    ->  { get_assoc(URL, Numbers, Number) },
        [text('['), text(Number), text(']')]
    ;   []
    ).
flow(_, _) --> [].

element(br, _, _, _) --> [break].
element(hr, _, _, _) --> [block(rule)].
element(img, Element, _, _) -->
    (   { is_tracker(Element) }
    ->  []
    ;   { attribute(Element, alt, Alt), Alt \== '' }
    ->  [text('(picture: '), text(Alt), text(')')]
    ;   [text('(picture)')]
    ).
element(audio, _, Children, Numbers) -->
    within('(audio)', '', Children, Numbers).
element(video, _, Children, Numbers) -->
    within('(video)', '', Children, Numbers).
element(code, _, Children, Numbers)  --> within('`', '`', Children, Numbers).
element(q, _, Children, Numbers)     --> within('“', '”', Children, Numbers).
element(sup, _, Children, Numbers)   --> within(^, '', Children, Numbers).
element(Name, _, Children, Numbers) -->
    { memberchk(Name, [del, s, strike]) },
    within(~~, ~~, Children, Numbers).
element(msqrt, _, Children, Numbers) --> within('√(', ')', Children, Numbers).
element(Name, _, Children, Numbers) -->
    { math_signs(Name, Signs),
      exclude(string, Children, [First|Operands])
    },
    operand(Numbers, First),
    foldl(signed_operand(Numbers), Signs, Operands).
element(pre, _, Children, _) -->
    { findall(Text, code_text(Children, Text), Texts),
      atomics_to_string(Texts, Padded),
      split_string(Padded, "", "\n", [Code]),
      split_string(Code, "\n", "", Lines)
    },
    [block(code(Lines))].
element(blockquote, _, Children, Numbers) -->
    indented("> ", "> ", Children, Numbers).
element(dd, _, Children, Numbers) -->
    indented("    ", "    ", Children, Numbers).
element(li, _, Children, Numbers) -->   % outside a list
    indented("• ", "  ", Children, Numbers).
element(Name, Element, Children, Numbers) -->
    { memberchk(Name, [ul, ol]),
      ( natural_attribute(Element, start, Start) -> true ; Start = 1 ),
      foldl(list_item(Name, Numbers), Children, Items, Start, _),
      exclude(==(tight([])), Items, Blocks)
    },
    [block(tight(Blocks))].
element(table, _, Children, Numbers) -->
    { blocks(Numbers, Children, Rows) },
    (   { forall(member(Row, Rows), Row = tight(_)) }
    ->  [block(tight(Rows))]
    ;   each(block, Rows)
    ).
element(tr, _, Children, Numbers) -->
    { findall(Blocks,
              ( member(element(_, _, Nodes), Children),
                blocks(Numbers, Nodes, Blocks)
              ),
              Cells)
    },
    (   { maplist(cell_text, Cells, Texts) }
    ->  { atomic_list_concat(Texts, ' | ', Row) },
        [block(tight([paragraph([Row])]))]
    ;   each(each(block), Cells)        % a table that only lays out a page
    ).
element(Name, _, Children, Numbers) -->
    { memberchk(Name, [h1, h2, h3, h4, h5, h6]),
      blocks(Numbers, Children, [paragraph(Texts)]),
      atomic_list_concat(Texts, ' ', Text)
    },
    [block(heading(Text))].
element(Name, _, Children, Numbers) -->
    (   { html_layout(Name, block) }
    ->  [block(none)], each(flow(Numbers), Children), [block(none)]
    ;   each(flow(Numbers), Children)
    ).

block(Block) --> [block(Block)].

within(Open, Close, Children, Numbers) -->
    [text(Open)], each(flow(Numbers), Children), [text(Close)].

% Side by side, the parts of a half would read as 12.
math_signs(mfrac,      [/]).
math_signs(msub,       ['_']).
math_signs(msup,       [^]).
math_signs(msubsup,    ['_', ^]).
math_signs(munder,     ['_']).
math_signs(munderover, ['_', ^]).

signed_operand(Numbers, Sign, Node) --> [text(Sign)], operand(Numbers, Node).

operand(Numbers, Node) -->
    (   { Node = element(_, _, [Text]), string(Text) }
    ->  [text(Text)]
    ;   within('(', ')', [Node], Numbers)
    ).

indented(First, Rest, Children, Numbers) -->
    { blocks(Numbers, Children, Blocks) },
    [block(indent(First, Rest, Blocks))].

list_item(List, Numbers, element(li, _, Children), indent(First, Rest, Blocks),
          Count, Next) :-
    !,
    Next is Count + 1,
    ( List == ol -> format(string(First), "~d. ", [Count]) ; First = "• " ),
    string_length(First, Length),
    format(string(Rest), "~*c", [Length, 0'\s]),
    blocks(Numbers, Children, Parts),
    ( Parts = [_, tight(_)] -> Blocks = [tight(Parts)] ; Blocks = Parts ).
list_item(_, Numbers, Node, tight(Blocks), Count, Count) :-
    blocks(Numbers, [Node], Blocks).

cell_text([], "").
cell_text([paragraph([Text])], Text).

code_text(Nodes, Text) :-
    member(Node, Nodes),
    (   Node = element(Name, _, Children)
    ->  ( Name == br -> Text = "\n" ; code_text(Children, Text) )
    ;   string(Node),
        Text = Node
    ).

paragraphs(Blocks0) -->
    [block(Block)],
    !,
    { is_empty(Block) -> Blocks0 = Blocks ; Blocks0 = [Block|Blocks] },
    paragraphs(Blocks).
paragraphs([paragraph([Line|Lines])|Blocks]) -->
    line(Line),
    !,
    more_lines(Lines),
    paragraphs(Blocks).
paragraphs(Blocks) --> texts([_|_]), !, paragraphs(Blocks).
paragraphs(Blocks) --> [break], !, paragraphs(Blocks).
paragraphs([]) --> [].

is_empty(none).
is_empty(tight([])).
is_empty(indent(_, _, [])).

% Two breaks in a row end a paragraph.
more_lines([Line|Lines]) --> [break], line(Line), !, more_lines(Lines).
more_lines([]) --> [].

line(Line) -->
    texts(Texts),
    { atomics_to_string(Texts, Text),
      plain_line(Text, Line),
      \+ split_string(Line, "", " \u00A0", [""])
    }.

texts([Text|Texts]) --> [text(Text)], !, texts(Texts).
texts([]) --> [].


                 /*******************************
                 *             LINES            *
                 *******************************/

spaced([], _) --> [].
spaced([Block|Blocks], Width) -->
    lines(Width, Block),
    ( { Blocks == [] } -> [] ; [""-plain-""] ),
    spaced(Blocks, Width).

lines(Width, Block) --> block_lines(Block, Width).

block_lines(paragraph(Texts), Width) --> each(filled(plain, Width), Texts).
block_lines(heading(Text), Width)    --> filled(heading, Width, Text).
block_lines(tight(Blocks), Width)    --> each(lines(Width), Blocks).
block_lines(code(Lines), _)          --> each(code_line, Lines).
block_lines(rule, _)                 --> [""-plain-"* * *"].
block_lines(indent(First, Rest, Blocks), Width) -->
    (   { string_length(First, Length), Room is Width - Length, Room >= 20 }
    ->  { phrase(spaced(Blocks, Room), Lines) },
        (   { Lines = [Line|More] }
        ->  prefixed(First, Line), each(prefixed(Rest), More)
        ;   []
        )
    ;   spaced(Blocks, Width)
    ).

filled(Role, Width, Text) -->
    { wrapped(Text, Width, Lines) },
    each(role_line(Role), Lines).

role_line(Role, Text) --> [""-Role-Text].

code_line(Line) -->
    { atomic_list_concat(Parts, '\t', Line),
      atomic_list_concat(Parts, '    ', Text)
    },
    ["    "-plain-Text].

prefixed(Outer, Inner-Role-Text) -->
    { string_concat(Outer, Inner, Prefix) },
    [Prefix-Role-Text].
