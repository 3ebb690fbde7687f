:- module(trawl_dom_markdown_inline,
          [ inline_lines/3              % +Place, +Inlines, -Lines
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2, reverse/2]).
:- use_module(escape,
              [ escaped_text/3, escaped_line/3, destination/2, code_span/2,
                character_class/2
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Text, links and emphasis in Markdown

The flat inlines of blocks.pl are nested again, as spans. Markdown cannot
start or end emphasis just anywhere; where it cannot, the text is plain.
*/

%!  inline_lines(+Place:atom, +Inlines:list, -Lines:list(string)) is det.
%
%   Place is `paragraph`, `heading` or `cell`. There is a hard break between
%   any two Lines.

inline_lines(Place, Inlines0, Lines) :-
    maplist(outermost_first, Inlines0, Inlines1),
    trimmed(Inlines1, Inlines),
    nested(Inlines, Spans0),
    writable(Spans0, outer, space, space, Spans, []),
    phrase(spans(Spans, text(Place)), Pieces),
    atomics_to_string(Pieces, Whole),
    split_string(Whole, "\n", "", Raw),
    maplist(escaped_line(Place), Raw, Lines).

outermost_first(Inner-Leaf, Outer-Leaf) :-
    reverse(Inner, Outer).

%   Gaps that meet become one, which lies outside any span that it would
%   start or end. There is none at either end.

trimmed(Inlines0, Inlines) :-
    gap(Inlines0, none, _, Rest),
    (   Rest = [First|More]
    ->  Inlines = [First|Tail],
        trimmed(More, First, Tail)
    ;   Inlines = []
    ).

trimmed(Inlines0, Before-_, Inlines) :-
    gap(Inlines0, none, Gap, Rest),
    (   Rest = [Next|More]
    ->  (   Gap == none
        ->  Inlines = [Next|Tail]
        ;   Next = After-_,
            shared(Before, After, Gap, Marks),
            Inlines = [Marks-Gap, Next|Tail]
        ),
        trimmed(More, Next, Tail)
    ;   Inlines = []
    ).

gap([_-Leaf|Inlines], Gap0, Gap, Rest) :-
    atom(Leaf),
    !,
    ( Gap0 == break -> Gap1 = break ; Gap1 = Leaf ),
    gap(Inlines, Gap1, Gap, Rest).
gap(Rest, Gap, Gap, Rest).

shared([A|As], [B|Bs], Gap, [A|Marks]) :-
    A == B,
    \+ ( A = code(_), Gap == break ),
    !,
    shared(As, Bs, Gap, Marks).
shared(_, _, _, []).

%   A span is text(Text), code(Text), `break`, image(URL, Alt),
%   link(URL, Spans) or emphasis(Delimiter, Spans).

nested([], []).
nested([Marks-Leaf|Inlines], [Span|Spans]) :-
    (   Marks = [Mark|_]
    ->  marked([Marks-Leaf|Inlines], Mark, Inside, Rest),
        nested(Inside, Inner),
        span(Mark, Inner, Span)
    ;   ( Leaf == space -> Span = text(" ") ; Span = Leaf ),
        Rest = Inlines
    ),
    nested(Rest, Spans).

marked([[Own|Marks]-Leaf|Inlines], Mark, [Marks-Leaf|Inside], Rest) :-
    Own == Mark,
    !,
    marked(Inlines, Mark, Inside, Rest).
marked(Rest, _, [], Rest).

span(em,           Spans, emphasis("*", Spans)).
span(strong,       Spans, emphasis("**", Spans)).
span(del,          Spans, emphasis("~~", Spans)).
span(link(URL, _), Spans, link(URL, Safe)) :-
    maplist(in_link, Spans, Safe).
span(code(_),      Spans, code(Text)) :-
    run(Spans, text, Parts, []),
    atomics_to_string(Parts, Text).

% A paragraph that starts [`]: would be read as the definition of a link.
in_link(Span, Safe) :-
    (   Span = code(Text),
        sub_string(Text, _, _, _, "]")
    ->  Safe = text(Text)
    ;   Span = emphasis(Delimiter, Spans)
    ->  maplist(in_link, Spans, Inner),
        Safe = emphasis(Delimiter, Inner)
    ;   Safe = Span
    ).

run([Span|Spans], Kind, [Text|Texts], Rest) :-
    Span =.. [Kind, Text],
    !,
    run(Spans, Kind, Texts, Rest).
run(Rest, _, [], Rest).


                 /*******************************
                 *           EMPHASIS           *
                 *******************************/

%   writable(+Spans, +Depth, +Before, +After)//
%
%   Spans, less the emphasis that would not be read back. Before and After
%   are the classes of what lies around them.

writable([], _, _, _) --> [].
writable([Span|Spans], Depth, Before, After) -->
    (   { Span = emphasis(Delimiter, Inner) }
    ->  (   { Spans = [Following|_] -> edge(first, Following, Next)
            ; Next = After
            },
            { flanks(first, Inner, Delimiter, Depth, Before),
              flanks(last, Inner, Delimiter, Depth, Next)
            }
        ->  { writable(Inner, inner, Before, Next, Kept, []) },
            [emphasis(Delimiter, Kept)],
            writable(Spans, Depth, delimiter, After)
        ;   { append(Inner, Spans, Plain) },
            writable(Plain, Depth, Before, After)
        )
    ;   (   { Span = link(URL, Inner) }
        ->  { writable(Inner, Depth, punctuation, punctuation, Kept, []) },
            [link(URL, Kept)]
        ;   [Span]
        ),
        { edge(last, Span, Class) },
        writable(Spans, Depth, Class, After)
    ).

flanks(Side, Spans, Delimiter, Depth, Outside) :-
    end_span(Side, Spans, Span),
    edge(Side, Span, Inside),
    \+ is_blank_at(Side, Span),
    once(may_flank(Outside, Inside, Delimiter, Depth)).

% Each is stricter than the standard, whose rules depend on what else is open.
may_flank(space,       _,      _,         _).
may_flank(punctuation, letter, _,         _).
may_flank(punctuation, Inside, _,         outer) :- Inside \== other.
may_flank(Outside,     letter, Delimiter, outer) :-
    memberchk(Outside, [letter, other]),
    Delimiter \== "~~".

is_blank_at(Side, Span) :-
    (   Span = emphasis(_, Spans)
    ->  end_span(Side, Spans, Inner),
        is_blank_at(Side, Inner)
    ;   edge(Side, Span, space)
    ).

end_span(first, [Span|_], Span).
end_span(last, Spans, Span) :- last(Spans, Span).

edge(Side, text(Text), Class) :-
    !,
    ( Side == first -> Before = 0 ; After = 0 ),
    sub_atom(Text, Before, 1, After, Char),
    character_class(Char, Class).
edge(_, emphasis(_, _), delimiter) :- !.
edge(last, break, space) :- !.
edge(_, _, punctuation).


                 /*******************************
                 *            WRITING           *
                 *******************************/

%   Context is text(Place), or link(Place) inside a link.

spans([], _) --> [].
spans([Span|Spans], Context) -->
    (   { member(Kind, [text, code]),
          run([Span|Spans], Kind, [Part|Parts], Rest)
        }
    ->  { atomics_to_string([Part|Parts], Text) },
        (   { Kind == text,
              Rest = [link(_, _)|_],
              string_concat(Start, "!", Text)
            }
        ->  characters(text, Start, Context), ["\\!"]   % or it is an image
        ;   characters(Kind, Text, Context)
        )
    ;   written(Span, Context),
        { Rest = Spans }
    ),
    spans(Rest, Context).

characters(code, Text, _) -->
    { code_span(Text, Span) },
    [Span].
characters(text, Text, Context) -->
    { escaped_text(Context, Text, Escaped) },
    [Escaped].

written(break, _) -->
    ["\n"].
written(emphasis(Delimiter, Spans), Context) -->
    [Delimiter], spans(Spans, Context), [Delimiter].
written(link(URL, Spans), Context) -->
    { arg(1, Context, Place), destination(URL, Destination) },
    ["["], spans(Spans, link(Place)), ["](", Destination, ")"].
written(image(URL, Alt), Context) -->
    ["!"], written(link(URL, [text(Alt)]), Context).
