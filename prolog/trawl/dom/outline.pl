:- module(trawl_dom_outline,
          [ write_outline/3             % +Out, +Content, +MaxText
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(labels, [item_label/3]).

/** <module> A tree as an indented outline

Text is written in quotes, which also escapes its control characters.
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
    format(Out, "~q~n", [Text]).
entry(pi(Text), _, _, Out) :-
    format(Out, "? ~q~n", [Text]).
entry(element(Name, Attributes, Children), Indent, MaxText, Out) :-
    write(Out, Name),
    forall(member(Attribute=Value, Attributes),
           format(Out, " ~w=~q", [Attribute, Value])),
    nl(Out),
    Deeper is Indent + 2,
    outline(Children, Deeper, MaxText, Out).
