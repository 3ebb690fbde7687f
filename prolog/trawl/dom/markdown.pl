:- module(trawl_dom_markdown,
          [ content_markdown/2          % +Content, -String
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(markdown/blocks, [content_blocks/2]).
:- use_module(markdown/escape, [fence/3]).
:- use_module(markdown/inline, [inline_lines/3]).
:- set_prolog_flag(optimise, true).

/** <module> Write a tree as GitHub-flavoured Markdown

After https://github.github.com/gfm/. markdown/blocks.pl finds the blocks,
and markdown/inline.pl writes what is in them.
*/

%!  content_markdown(+Content:list, -String:string) is det.

content_markdown(Content, String) :-
    content_blocks(Content, Blocks),
    phrase(blocks(Blocks, loose, ""), Pieces),
    atomics_to_string(Pieces, String).

%   A block starts where the output stands. Margin is what each of its later
%   lines starts with, inside quotations and lists.

blocks(Blocks, Spacing, Margin) -->
    blocks(Blocks, Spacing, Margin, first).

% Two lists in a row would be read as one, unless their markers differ.
blocks([], _, _, _) --> [].
blocks([Block|Blocks], Spacing, Margin, Style) -->
    block(Block, Style, Margin),
    ( { Blocks == [] } -> [] ; between(Spacing, Margin) ),
    { Block = list(_, _), Style == first -> Next = second ; Next = first },
    blocks(Blocks, Spacing, Margin, Next).

between(tight, Margin) --> ["\n", Margin].
between(loose, Margin) --> blank_line(Margin), ["\n", Margin].

blank_line(Margin) -->
    { string_concat("|", Margin, Guarded),      % trim its end only
      split_string(Guarded, "", " ", [Trimmed]),
      sub_string(Trimmed, 1, _, 0, Marks)
    },
    ["\n", Marks].

block(paragraph(Inlines), _, Margin) -->
    { inline_lines(paragraph, Inlines, [Line|Lines]) },
    [Line], broken(Lines, Margin).
block(heading(Level, Inlines), _, _) -->
    { inline_lines(heading, Inlines, [Line]),
      sub_string("######", 0, Level, _, Marks)
    },
    [Marks, " ", Line].
block(rule, _, _) -->
    ["***"].
block(code(Language, Text), _, Margin) -->
    { fence(Text, 3, Fence),
      split_string(Text, "\n", "", Lines)
    },
    [Fence, Language], verbatim(Lines, Margin), ["\n", Margin, Fence].
block(quotation(Blocks), _, Margin) -->
    { string_concat(Margin, "> ", Inner) },
    ["> "], blocks(Blocks, loose, Inner).
block(list(Start, Items), Style, Margin) -->
    { maplist(is_tight, Items) -> Spacing = tight ; Spacing = loose },
    items(Items, Start, Style, Spacing, Margin).
block(table([Header|Rows]), _, Margin) -->
    { maplist(cell_line, Header, Names),
      maplist(dashes, Header, Dashes)
    },
    row(Names), ["\n", Margin], row(Dashes), rows(Rows, Margin).

broken([], _) --> [].
broken([Line|Lines], Margin) --> ["\\\n", Margin, Line], broken(Lines, Margin).

verbatim([], _) --> [].
verbatim([Line|Lines], Margin) -->
    ( { Line == "" } -> blank_line(Margin) ; ["\n", Margin, Line] ),
    verbatim(Lines, Margin).

% Only a list that starts with a bullet or with 1 can interrupt a paragraph.
is_tight([_]).
is_tight([paragraph(_), list(Start, _)]) :-
    memberchk(Start, [bullet, 1]).

items([Blocks|Items], Number, Style, Spacing, Margin) -->
    { marker(Number, Style, Marker, Next),
      string_length(Marker, Width),
      sub_string("            ", 0, Width, _, Indent),
      string_concat(Margin, Indent, Inner)
    },
    [Marker], blocks(Blocks, Spacing, Inner),
    (   { Items == [] }
    ->  []
    ;   between(Spacing, Margin),
        items(Items, Next, Style, Spacing, Margin)
    ).

marker(Number, Style, Marker, Next) :-
    marks(Style, Bullet, Delimiter),
    (   Number == bullet
    ->  Marker = Bullet,
        Next = bullet
    ;   string_concat(Number, Delimiter, Marker),
        Next is Number + 1
    ).

marks(first,  "- ", ". ").
marks(second, "+ ", ") ").

rows([], _) --> [].
rows([Cells|Rows], Margin) -->
    { maplist(cell_line, Cells, Lines) },
    ["\n", Margin], row(Lines), rows(Rows, Margin).

row([]) --> ["|"].
row([Line|Lines]) --> ["| ", Line, " "], row(Lines).

dashes(_, "---").

% A bar is escaped even in code, since cells are parted before they are read.
cell_line(Inlines, Line) :-
    inline_lines(cell, Inlines, [Plain]),
    atomic_list_concat(Parts, '|', Plain),
    atomic_list_concat(Parts, '\\|', Line).
