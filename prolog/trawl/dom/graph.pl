:- module(trawl_dom_graph,
          [ write_graph/3               % +Out, +Content, +MaxText
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(labels, [item_label/3, dot_label/2]).

/** <module> A tree as a Graphviz graph
*/

%!  write_graph(+Out:stream, +Content:list, +MaxText:limit) is det.

write_graph(Out, Content, MaxText) :-
    format(Out, "digraph dom {~n", []),
    forall(setting(Setting), format(Out, "  ~w;~n", [Setting])),
    foldl(draw(Out, MaxText, none), Content, 0, _),
    format(Out, "}~n", []).

setting('graph [rankdir=LR, ordering=out, nodesep=0.15, ranksep=0.35]').
setting('node [fontname="Helvetica", fontsize=11, height=0.3, width=0.4]').
setting('edge [arrowhead=none, color="#8b98a5", tailport=e, headport=w]').

look(element, 'shape=box, style="rounded,filled", fillcolor="#dcebfa"').
look(text,    'shape=note, style=filled, fillcolor="#fdf6d8"').
look(pi,      'shape=box, style=dashed').

%   Nodes are numbered in document order; Last is the last number used.

draw(Out, MaxText, Parent, Item, Last0, Last) :-
    (   item_label(Item, MaxText, Label)
    ->  Number is Last0 + 1,
        parts(Label, Kind, Lines, Children),
        node(Out, Number, Kind, Lines),
        edge(Out, Parent, Number),
        foldl(draw(Out, MaxText, Number), Children, Number, Last)
    ;   Last = Last0
    ).

parts(text(Text), text, [Text], []).
parts(pi(Text), pi, [Text], []).
parts(element(Name, Attributes, Children), element, [Name|Lines], Children) :-
    maplist(attribute_line, Attributes, Lines).

attribute_line(Name=Value, Line) :-
    format(string(Line), "  ~w=\"~w\"", [Name, Value]).

node(Out, Number, Kind, Lines) :-
    dot_label(Lines, Label),
    look(Kind, Look),
    format(Out, "  n~d [label=~w, ~w];~n", [Number, Label, Look]).

edge(Out, Parent, Number) :-
    (   Parent == none
    ->  true
    ;   format(Out, "  n~d -> n~d;~n", [Parent, Number])
    ).
