:- module(trawl_dom_outline,
          [ write_outline/3             % +Out, +Content, +MaxText
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../bytes', [printable_line/2]).
:- use_module(labels, [item_label/3]).

/** <module> A tree as an indented outline
*/

%!  write_outline(+Out:stream, +Content:list, +MaxText:limit) is det.

write_outline(Out, Content, MaxText) :-
    outline(Content, 0, MaxText, Out).

outline(Content, Indent, MaxText, Out) :-
    forall(( member(Item, Content),
             item_label(Item, MaxText, Label)
           ),
           ( tab(Out, Indent),
             entry(Label, Indent, MaxText, Out)
           )).

entry(text(Text), _, _, Out) :-
    quoted(Out, Text), nl(Out).
entry(pi(Text), _, _, Out) :-
    write(Out, '? '), quoted(Out, Text), nl(Out).
entry(element(Name, Attributes, Children), Indent, MaxText, Out) :-
    write(Out, Name),
    forall(member(Attribute=Value, Attributes),
           ( format(Out, " ~w=", [Attribute]), quoted(Out, Value) )),
    nl(Out),
    Deeper is Indent + 2,
    outline(Children, Deeper, MaxText, Out).

%   Not writeq/2, which also escapes the joiners and no-break spaces of
%   ordinary text.

quoted(Out, Text) :-
    printable_line(Text, Text),
    split_string(Text, "\"\\", "", [_]),
    !,
    format(Out, "\"~s\"", [Text]).
quoted(Out, Text) :-
    string_codes(Text, Codes),
    put_char(Out, '"'),
    forall(member(Code, Codes), put_escaped(Out, Code)),
    put_char(Out, '"').

put_escaped(Out, Code) :-
    (   escape(Code, Letter)
    ->  format(Out, "\\~w", [Letter])
    ;   ( Code < 0x20 ; between(0x7F, 0x9F, Code) )
    ->  format(Out, "\\x~16R\\", [Code])
    ;   put_code(Out, Code)
    ).

escape(0'",  '"').
escape(0'\\, \).
escape(0'\n, n).
escape(0'\t, t).
