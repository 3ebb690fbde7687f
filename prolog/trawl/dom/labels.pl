:- encoding(utf8).
:- module(trawl_dom_labels,
          [ item_label/3,               % +Item, +MaxText, -Label
            dot_label/2                 % +Lines, -Quoted
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../bytes', [printable_line/2]).
:- use_module(text, [text_words/2]).
:- use_module(vocabulary, [value_atom/2]).

/** <module> Short, printable names for the parts of a tree
*/

%!  item_label(+Item:term, +MaxText:limit, -Label:term) is semidet.
%
%   Label is element(Name, Attributes, Children), with Attributes as
%   Name=String, or text(String) or pi(String). Names are printable. Blank
%   text has no label.

item_label(element(Name, Attributes, Children), MaxText,
           element(Shown, Labels, Children)) :-
    !,
    name_label(Name, Shown),
    maplist(attribute_label(MaxText), Attributes, Labels).
item_label(pi(Text), MaxText, pi(Label)) :-
    !,
    text_label(Text, MaxText, Label).
item_label(Text, MaxText, text(Label)) :-
    atomic(Text),
    text_label(Text, MaxText, Label).

name_label(Name, Label) :-
    (   Name = Space:Local
    ->  format(string(Whole), "{~w}~w", [Space, Local]),
        printable_line(Whole, Label)
    ;   printable_line(Name, Label)
    ).

attribute_label(MaxText, Name=Value, Shown=Short) :-
    name_label(Name, Shown),
    value_atom(Value, Text),
    shortened(Text, MaxText, Short).

text_label(Text, MaxText, Label) :-
    text_words(Text, Words),
    Words \== [],
    atomic_list_concat(Words, ' ', Line),
    shortened(Line, MaxText, Label).

%   shortened(+Text, +MaxLength, -Short) is det.
%
%   Short is Text, or as much of it as fits before an ellipsis.

shortened(Text, MaxLength, Short) :-
    string_length(Text, Length),
    (   Length =< MaxLength
    ->  text_to_string(Text, Short)
    ;   Kept is MaxLength - 1,
        sub_string(Text, 0, Kept, _, Start),
        string_concat(Start, "…", Short)
    ).

%!  dot_label(+Lines:list(text), -Quoted:atom) is det.
%
%   Quoted is a Graphviz string that shows Lines as they are, flush left,
%   whatever they hold. A line is cut at 2,000 characters, because `dot`
%   refuses a long one.

dot_label(Lines, Quoted) :-
    maplist(dot_line, Lines, Escaped),
    atomic_list_concat(Escaped, Inside),
    atomic_list_concat(['"', Inside, '"'], Quoted).

dot_line(Line, Escaped) :-
    shortened(Line, 2000, Short),
    printable_line(Short, Printable),
    string_chars(Printable, Chars),
    maplist(dot_char, Chars, Parts),
    atomics_to_string(Parts, Text),
    string_concat(Text, "\\l", Escaped).

dot_char(Char, Part) :-
    ( dot_escape(Char, Escape) -> Part = Escape ; Part = Char ).

dot_escape('"',      '\\"').
dot_escape(\,        '\\\\').
dot_escape(&,        '&amp;').          % dot reads entities in any label
dot_escape('\uFFFE', '\uFFFD').         % and would put these two in its SVG
dot_escape('\uFFFF', '\uFFFD').
