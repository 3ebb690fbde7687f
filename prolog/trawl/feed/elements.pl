:- module(trawl_feed_elements,
          [ split_name/3,               % +Name, -Namespace, -Local
            attribute/3,                % +Element, +Local, -Value
            keyword/3,                  % +Element, +Local, -Keyword
            child/3,                    % +Element, ?Local, -Child
            descendant/2,               % +Nodes, ?Element
            text/2,                     % +Element, -Text
            op(400, yfx, @),
            op(200, fy, @)
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../foreign', []).
:- use_module('../prose', [plain_keyword/2]).
:- use_module(bulk, [bulk_text/2]).

/** <module> Looking into the elements of a feed

Publishers are loose with the case of names, so a name is asked for in lower
case and found in any.
*/

%!  split_name(+Name:term, -Namespace:atom, -Local:atom) is det.
%
%   Local is in lower case. Namespace is '' if Name is in none.

split_name(Name, Namespace, Local) :-
    (   Name = Given:Written
    ->  Namespace = Given,
        lower_name_(Written, Local)
    ;   Namespace = '',
        lower_name_(Name, Local)
    ).

%!  attribute(+Element:element, +Local:atom, -Value:atom) is semidet.

attribute(element(_, Attributes, _), Local, Value) :-
    attribute_(Attributes, Local, Value).

%!  keyword(+Element:element, +Local:atom, -Keyword:atom) is semidet.
%
%   Keyword is an attribute that is not blank, trimmed and in lower case.

keyword(element(_, Attributes, _), Local, Keyword) :-
    attribute_(Attributes, Local, Value),
    plain_keyword(Value, Found),
    Found \== '',
    Keyword = Found.

%!  child(+Element:element, ?Local:atom, -Child:element) is nondet.

child(element(_, _, Nodes), Local, Child) :-
    Child = element(Name, _, _),
    member(Child, Nodes),
    split_name(Name, _, Local).

%!  descendant(+Nodes:list, ?Element:element) is nondet.
%
%   Element is among Nodes, or inside one of them, in document order.

descendant(Nodes, Element) :-
    member(Node, Nodes),
    Node = element(_, _, Children),
    ( Element = Node ; descendant(Children, Element) ).

%!  text(+Element:element, -Text:text) is det.
%
%   Text is all the text inside Element.

text(element(_, _, Nodes), Text) :-
    (   Nodes = [Only],
        atomic(Only)
    ->  Text = Only
    ;   Nodes = [Only],
        bulk_text(Only, Decoded)
    ->  Text = Decoded
    ;   phrase(texts(Nodes), Texts),
        atomics_to_string(Texts, Text)
    ).

texts([]) --> [].
texts([Node|Nodes]) -->
    (   { atomic(Node) }
    ->  [Node]
    ;   { Node = element(_, _, Children) }
    ->  texts(Children)
    ;   []
    ),
    texts(Nodes).
