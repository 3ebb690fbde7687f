:- module(trawl_dom_elements,
          [ live_element/2,             % +Content, -Element
            live_candidates/3,          % +Content, +Keys, -Elements
            attribute/3,                % +Element, +Name, -Value
            has_attribute/2,            % +Element, +Name
            keyword_attribute/3,        % +Element, +Name, -Keyword
            natural_attribute/3,        % +Element, +Name, -Number
            attribute_word/3,           % +Element, +Name, -Word
            base_url/3                  % +Content, +URL, -Base
          ]).
:- use_module(library(apply), [convlist/3]).
:- use_module(library(dcg/basics), [blanks//0, digits//1]).
:- use_module(library(lists), [member/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module(nodes, [candidate_nodes/4, step/3]).
:- use_module(text, [text_words/2]).
:- use_module(tokens, [ascii_lower/2]).
:- use_module(vocabulary, [value_atom/2]).

/** <module> A page's elements and attributes, as HTML reads them
*/

%!  live_element(+Content:list, -Element:element) is nondet.
%
%   Element is in Content, in document order, and not in a template.

live_element(Content, Element) :-
    member(Item, Content),
    Item = element(Name, _, Children),
    (   Element = Item
    ;   Name \== template,
        live_element(Children, Element)
    ).

%!  live_candidates(+Content:list, +Keys:list, -Elements:list) is det.
%
%   Elements are those of live_element/2 that may fit one of Keys, which
%   candidate_nodes/4 finds many times faster.

live_candidates(Content, Keys, Elements) :-
    candidate_nodes(Content, Keys, Nodes, _),
    convlist(live_node, Nodes, Elements).

live_node(Node, Element) :-
    \+ in_template(Node),
    arg(2, Node, Element).

in_template(Node) :-
    step(parent, Node, Parent),
    ( arg(2, Parent, element(template, _, _)) ; in_template(Parent) ).

%!  attribute(+Element:element, +Name:name, -Value:atom) is semidet.

attribute(element(_, Attributes, _), Name, Value) :-
    memberchk(Name=Written, Attributes),
    value_atom(Written, Value).

%!  has_attribute(+Element:element, +Name:name) is semidet.

has_attribute(element(_, Attributes, _), Name) :-
    memberchk(Name=_, Attributes).

%!  keyword_attribute(+Element:element, +Name:name, -Keyword:atom) is semidet.
%
%   Keyword is the value in lower case.

keyword_attribute(Element, Name, Keyword) :-
    attribute(Element, Name, Value),
    ascii_lower(Value, Keyword).

%!  natural_attribute(+Element:element, +Name:name,
%!                    -Number:nonneg) is semidet.
%
%   Number is what the value starts with: `2px` is 2.

natural_attribute(Element, Name, Number) :-
    attribute(Element, Name, Value),
    ( sub_atom(Value, 0, 64, _, Start) -> true ; Start = Value ),
    atom_codes(Start, Codes),
    phrase(( blanks, ( "+" -> [] ; [] ), digits(Digits) ), Codes, _),
    Digits \== [],
    number_codes(Number, Digits).

%!  attribute_word(+Element:element, +Name:name, -Word:atom) is nondet.

attribute_word(Element, Name, Word) :-
    attribute(Element, Name, Value),
    text_words(Value, Words),
    member(String, Words),
    atom_string(Word, String).

%!  base_url(+Content:list, +URL:atom, -Base:atom) is det.
%
%   Base is what the links of a page at URL are relative to; '' is none.

base_url(Content, URL, Base) :-
    (   once(( Element = element(base, _, _),
               live_element(Content, Element),
               attribute(Element, href, Reference)
             )),
        url_resolve(Reference, URL, Resolved)
    ->  Base = Resolved
    ;   Base = URL
    ).
