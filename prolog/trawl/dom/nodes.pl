:- module(trawl_dom_nodes,
          [ content_nodes/2,            % +Content, -Nodes
            candidate_nodes/4,          % +Content, +Keys, -Nodes, -Count
            step/3,                     % +Way, +Node, -Other
            siblings/3                  % +Way, +Node, -Siblings
          ]).
:- use_module('../foreign', []).
:- set_prolog_flag(optimise, true).

/** <module> Elements that know their neighbours

An element/3 term knows only its children, and selectors look in every
direction. So each element gets a

    node(Number, Element, Parent, Previous, Next, FirstChild)

where the last four are nodes or `none`. The links are cyclic, and made by
unification alone.
*/

%!  content_nodes(+Content:list, -Nodes:list) is det.
%
%   Nodes stand for all the elements in Content, numbered from 1 in document
%   order.

content_nodes(Content, Nodes) :-
    nodes(Content, none, none, _, 1, _, Nodes, []).

nodes([], _, _, none, N, N) --> [].
nodes([Item|Items], Parent, Previous, Node, N0, N) -->
    (   { Item = element(_, _, Children) }
    ->  { Node = node(N0, Item, Parent, Previous, Next, FirstChild),
          N1 is N0 + 1
        },
        [Node],
        nodes(Children, Node, none, FirstChild, N1, N2),
        nodes(Items, Parent, Node, Next, N2, N)
    ;   nodes(Items, Parent, Previous, Node, N0, N)
    ).

%!  candidate_nodes(+Content:list, +Keys:list, -Nodes:list,
%!                  -Count:nonneg) is det.
%
%   As content_nodes/2, for only the elements that may fit one of Keys. Each
%   is key(Name, Attribute, Part): an element's name, an attribute of it and a
%   part of the value, where a variable stands for any. These nodes know their
%   parents alone. With their ancestors, there are Count.

candidate_nodes(Content, Keys, Nodes, Count) :-
    candidate_nodes_(Content, Keys, Nodes, Count).

%!  step(+Way:atom, +Node:node, -Other:node) is nondet.
%
%   Other is the `parent`, the `previous` or `next` sibling or a `child` of
%   Node.

step(parent,   node(_, _, Node, _, _, _), Node) :- Node \== none.
step(previous, node(_, _, _, Node, _, _), Node) :- Node \== none.
step(next,     node(_, _, _, _, Node, _), Node) :- Node \== none.
step(child,    node(_, _, _, _, _, First), Node) :-
    First \== none,
    from(First, Node).

from(Node, Node).
from(Node, Later) :-
    step(next, Node, Next),
    from(Next, Later).

%!  siblings(+Way:atom, +Node:node, -Siblings:list) is det.
%
%   Siblings is Node and all those beside it, in the order that Way goes.

siblings(Way, Node, Siblings) :-
    opposite(Way, Back),
    (   step(Back, Node, Before)
    ->  siblings(Way, Before, Siblings)
    ;   onward(Way, Node, Siblings)
    ).

opposite(next, previous).
opposite(previous, next).

onward(Way, Node, [Node|Nodes]) :-
    (   step(Way, Node, Other)
    ->  onward(Way, Other, Nodes)
    ;   Nodes = []
    ).
