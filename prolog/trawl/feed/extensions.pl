:- module(trawl_feed_extensions,
          [ extensions/2,               % +Children, -Extensions
            extension_text/3            % +Dict, +Name, -Line
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../prose', [plain_line/2]).
:- use_module(bulk, [bulk_text/2]).
:- use_module(elements, [split_name/3, text/2]).
:- use_module(table, [namespace_vocabulary/2]).

/** <module> The elements that fill no key
*/

%!  extensions(+Children:list, -Extensions:list) is det.
%
%   Extensions are the elements of Children, a list of Element-Use, that were
%   not read. Use is `read`; `unknown` if no table has the element; or unbound
%   if one has, and then an element that is empty is not worth keeping.

extensions([], []).
extensions([Element-Use|Children], Extensions0) :-
    (   (   Use == read
        ;   var(Use),
            empty(Element)
        )
    ->  Extensions = Extensions0
    ;   Extensions0 = [Extension|Extensions],
        decoded(Element, Extension)
    ),
    extensions(Children, Extensions).

empty(element(_, Attributes, Nodes)) :-
    no_values(Attributes),
    (   Nodes = [Text]
    ->  string(Text),
        plain_line(Text, "")
    ;   Nodes == []
    ).

no_values([]).
no_values([_=''|Attributes]) :-
    no_values(Attributes).

decoded(Element, Decoded) :-
    (   Element = element(Name, Attributes, [Node]),
        bulk_text(Node, Text)
    ->  Decoded = element(Name, Attributes, [Text])
    ;   Decoded = Element
    ).

%!  extension_text(+Dict:dict, +Name:compound, -Line:string) is nondet.
%
%   Line is the text, not blank, of an extension of a feed or an item. Name
%   is Vocabulary:Local as the tables write it, such as `sy:updatePeriod` or
%   `rss:ttl`, and matches however the feed spells it.

extension_text(Dict, Vocabulary:Wanted, Line) :-
    downcase_atom(Wanted, Local),
    get_dict(extensions, Dict, Extensions),
    member(Extension, Extensions),
    Extension = element(Name, _, _),
    split_name(Name, Namespace, Local),
    (   Namespace == ''
    ->  Vocabulary = rss
    ;   namespace_vocabulary(Namespace, Vocabulary)
    ),
    text(Extension, Text),
    plain_line(Text, Line),
    Line \== "".
