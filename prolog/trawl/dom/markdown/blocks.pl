:- module(trawl_dom_markdown_blocks,
          [ content_blocks/2            % +Content, -Blocks
          ]).
:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../prose', [plain_line/2]).
:- use_module('../../url/parts', [url_part/3]).
:- use_module('../elements',
              [attribute/3, attribute_word/3, natural_attribute/3]).
:- use_module('../text', [element_text/2]).
:- use_module('../vocabulary', [html_layout/2]).
:- use_module(grid, [table_grid/3]).
:- set_prolog_flag(optimise, true).

/** <module> The blocks that Markdown has, found in a tree

A block is paragraph(Inlines), heading(Level, Inlines), `rule`,
code(Language, Text), quotation(Blocks), list(Start, Items) or table(Rows).

HTML may put blocks inside a link or emphasis, and Markdown may not. So
inlines are flat: each is Marks-Leaf, where a leaf is text(Line), `space`,
`break` or image(URL, Alt), and Marks lists what is around it, innermost
first: `em`, `strong`, `del`, code(Id) or link(URL, Id).
*/

%!  content_blocks(+Content:list, -Blocks:list) is det.

content_blocks(Content, Blocks) :-
    blocks(Content, [], Blocks).

blocks(Content, Marks, Blocks) :-
    phrase(content(Content, Marks), Stream),
    paragraphs(Stream, Blocks).

%   The stream has inlines, block(Block), and `edge` where a paragraph ends.

content([], _) --> [].
content([Item|Items], Marks) --> item(Item, Marks), content(Items, Marks).

item(Element, Marks) -->
    { Element = element(Name, _, Children) },
    !,
    { role(Name, Children, Role) },
    element(Role, Element, Children, Marks).
item(Text, Marks) -->
    (   { atomic(Text) }
    ->  { atomics_to_string([<, Text, >], Guarded),     % to keep its edges
          plain_line(Guarded, Line),
          sub_string(Line, 1, _, 1, Spaced),
          split_string(Spaced, "", " ", [Words])
        },
        space(Spaced, 0, _, Marks),
        ( { Words == "" } -> [] ; [Marks-text(Words)] ),
        space(Spaced, _, 0, Marks)
    ;   []
    ).

space(Line, Before, After, Marks) -->
    ( { sub_string(Line, Before, 1, After, " ") } -> [Marks-space] ; [] ).

role(Name, Children, Role) :-
    ( Name = _:Local -> true ; Local = Name ),
    (   role(Local, Known)
    ->  Role = Known
    ;   html_layout(Name, Layout)
    ->  Role = Layout
    ;   member(Text, Children),
        atomic(Text),
        \+ split_string(Text, "", " \t\r\n", [""])
    ->  Role = inline
    ;   Role = record
    ).

role(a,          link).
role(b,          mark(strong)).
role(blockquote, quotation).
role(code,       mark(code(_))).
role(del,        mark(del)).
role(em,         mark(em)).
role(h1,         heading(1)).
role(h2,         heading(2)).
role(h3,         heading(3)).
role(h4,         heading(4)).
role(h5,         heading(5)).
role(h6,         heading(6)).
role(hr,         rule).
role(i,          mark(em)).
role(img,        image).
role(kbd,        mark(code(_))).
role(ol,         numbers).
role(s,          mark(del)).
role(samp,       mark(code(_))).
role(strike,     mark(del)).
role(strong,     mark(strong)).
role(table,      table).
role(tt,         mark(code(_))).
role(ul,         bullets).

element(inline, _, Children, Marks) --> content(Children, Marks).
element(block, _, Children, Marks) --> [edge], content(Children, Marks), [edge].
element(cell, _, Children, Marks) --> element(block, _, Children, Marks).
element(record, _, Children, Marks) --> foldl(field(Marks), Children).
element(line_break, _, _, Marks) --> [Marks-break].
element(raw, _, _, _) --> [].
element(hidden, _, _, _) --> [].
element(rule, _, _, _) --> [block(rule)].
element(foreign, Element, _, Marks) -->
    { element_text(Element, Text) },
    item(Text, Marks).
element(mark(Mark), _, Children, Marks0) -->
    { add_mark(Mark, Marks0, Marks) },
    content(Children, Marks).
element(link, Element, Children, Marks0) -->
    (   { address(Element, href, URL) }
    ->  { add_mark(link(URL, _), Marks0, Marks) },
        content(Children, Marks)
    ;   content(Children, Marks0)
    ).
element(image, Element, _, Marks0) -->
    (   { address(Element, src, URL) }
    ->  { ( attribute(Element, alt, Text) -> plain_line(Text, Alt) ; Alt = "" ),
          ( Marks0 = [code(_)|Marks] -> true ; Marks = Marks0 )
        },
        [Marks-image(URL, Alt)]
    ;   []
    ).
element(heading(Level), _, Children, Marks) -->
    { one_line(Children, Marks, Inlines) },
    (   { is_shown(Inlines) }
    ->  [block(heading(Level, Inlines))]
    ;   [edge]
    ).
element(preformatted, Element, _, _) -->
    { code_text(Element, Text), language(Element, Language) },
    ( { Text == "" } -> [edge] ; [block(code(Language, Text))] ).
element(quotation, _, Children, Marks) -->
    { blocks(Children, Marks, Blocks) },
    ( { Blocks == [] } -> [edge] ; [block(quotation(Blocks))] ).
element(bullets, _, Children, Marks) -->
    list(bullet, Children, Marks).
element(numbers, Element, Children, Marks) -->
    { natural_attribute(Element, start, Start), Start < 100_000_000 -> true
    ; Start = 1
    },
    list(Start, Children, Marks).
element(table, Element, Children, Marks) -->
    (   { table_grid(Element, Caption, Grid) }
    ->  { maplist(maplist(cell(Marks)), Grid, Rows) },
        element(block, _, Caption, Marks), [block(table(Rows))]
    ;   element(block, _, Children, Marks)
    ).

cell(Marks, Content, Inlines) :-
    one_line(Content, Marks, Inlines).

% XML that holds only elements is data, and its fields must not run together.
field(Marks, Item) --> item(Item, Marks), [edge].

% Code stays innermost, since nothing in it is markup.
add_mark(Mark, Marks0, Marks) :-
    functor(Mark, Name, Arity),
    functor(Same, Name, Arity),
    (   memberchk(Same, Marks0)
    ->  Marks = Marks0
    ;   Marks0 = [code(Id)|Outer]
    ->  ( Name == link -> Marks = [code(Id), Mark|Outer] ; Marks = Marks0 )
    ;   Marks = [Mark|Marks0]
    ).

% A renderer that trusts its input would make a live script of these.
address(Element, Name, URL) :-
    attribute(Element, Name, Written),
    split_string(Written, "\t\n\r", "", Parts),
    atomics_to_string(Parts, Joined),
    plain_line(Joined, URL),
    \+ ( url_part(scheme, URL, Scheme),
         memberchk(Scheme, [javascript, vbscript, data])
       ).


                 /*******************************
                 *          PARAGRAPHS          *
                 *******************************/

paragraphs([], []).
paragraphs([Item|Items], Blocks) :-
    (   Item = block(Block)
    ->  Blocks = [Block|More],
        Rest = Items
    ;   Item == edge
    ->  Blocks = More,
        Rest = Items
    ;   inlines([Item|Items], Inlines, Rest),
        (   is_shown(Inlines)
        ->  Blocks = [paragraph(Inlines)|More]
        ;   Blocks = More
        )
    ),
    paragraphs(Rest, More).

% Two breaks in a row are meant as the end of a paragraph.
inlines([_-break|Items], [], Rest) :-
    after_break(Items, Rest),
    !.
inlines([Marks-Leaf|Items], [Marks-Leaf|Inlines], Rest) :-
    !,
    inlines(Items, Inlines, Rest).
inlines(Rest, [], Rest).

after_break([_-Leaf|Items], Rest) :-
    ( Leaf == break -> Rest = Items ; Leaf == space, after_break(Items, Rest) ).

is_shown(Inlines) :-
    member(_-Leaf, Inlines),
    compound(Leaf),
    \+ ( Leaf = text(Text), split_string(Text, "", " \u00A0", [""]) ),
    !.

%   A heading or a cell is one line, whatever it holds.

one_line(Content, Marks, Inlines) :-
    phrase(content(Content, Marks), Stream),
    foldl(flat, Stream, Inlines, []).

flat(edge) --> [[]-space].
flat(Marks-Leaf) --> ( { Leaf == break } -> [Marks-space] ; [Marks-Leaf] ).
flat(block(Block)) --> flat_block(Block).

flat_block(Block) --> [[]-space], flat_content(Block), [[]-space].

flat_content(paragraph(Inlines))  --> foldl(flat, Inlines).
flat_content(heading(_, Inlines)) --> foldl(flat, Inlines).
flat_content(rule)                --> [].
flat_content(code(_, Text))       --> item(Text, [code(_)]).
flat_content(quotation(Blocks))   --> foldl(flat_block, Blocks).
flat_content(list(_, Items))      --> foldl(foldl(flat_block), Items).
flat_content(table(Rows))         --> foldl(foldl(flat_cell), Rows).

flat_cell(Inlines) --> flat_block(paragraph(Inlines)).


                 /*******************************
                 *        CODE AND LISTS        *
                 *******************************/

% The guard keeps the first line's indentation.
code_text(element(_, _, Children), Text) :-
    element_text(element(pre, [], ["|"|Children]), Guarded),
    string_codes(Guarded, [_|Codes]),
    exclude(is_control, Codes, Printable),
    after_newlines(Printable, Kept),
    string_codes(Text, Kept).

after_newlines([0'\n|Codes], Kept) :- !, after_newlines(Codes, Kept).
after_newlines(Codes, Codes).

is_control(Code) :-
    (   Code < 0x20
    ->  Code =\= 0'\n, Code =\= 0'\t
    ;   Code >= 0x7F, Code < 0xA0
    ).

language(Element, Language) :-
    Element = element(_, _, Children),
    (   member(Marked, [Element|Children]),
        Marked = element(_, _, _),
        attribute_word(Marked, class, Class),
        member(Prefix, ['language-', 'lang-']),
        atom_concat(Prefix, Language, Class),
        \+ ( sub_atom(Language, _, 1, _, Char),
             \+ char_type(Char, csym),
             \+ memberchk(Char, [+, -, #])
           )
    ->  true
    ;   Language = ''
    ).

% What stands between the items, such as an inner list, joins the one before.
list(Start, Children, Marks) -->
    { list_items(Children, Contents),
      maplist(item_blocks(Marks), Contents, All),
      exclude(==([]), All, Items)
    },
    ( { Items == [] } -> [edge] ; [block(list(Start, Items))] ).

list_items([], []).
list_items([Child|Children], [[Child|Strays]|Items]) :-
    strays(Children, Strays, Rest),
    list_items(Rest, Items).

strays([Child|Children], [Child|Strays], Rest) :-
    \+ ( Child = element(Name, _, _), memberchk(Name, [li, _:li]) ),
    !,
    strays(Children, Strays, Rest).
strays(Rest, [], Rest).

item_blocks(Marks, Content, Blocks) :-
    blocks(Content, Marks, Blocks).
