:- module(trawl_feed_json, [json_outline/4]).
:- use_module(library(apply), [foldl/4, maplist/3, partition/4]).
:- use_module('../json', [json_term/4]).

/** <module> JSON Feed, as elements

A JSON document is given the shape of an XML one, so that the same engine
and the same readers serve both: a member is a child element, and a member
that holds an array is that element repeated.
*/

%!  json_outline(+UTF8:string, -Outline:term, -Warnings:list,
%!               +Options:list) is semidet.
%
%   As xml_outline/2. Fails for JSON that is no feed.

json_outline(UTF8, outline(json, Head, Items), Warnings, Options) :-
    json_term(UTF8, Term, Warnings, Options),
    Term = json(Members),
    is_feed(Members),
    foldl(member_nodes, Members, Nodes, []),
    partition(is_item, Nodes, Elements, Others),
    maplist(part, [element(feed, [], Others)|Elements], [Head|Items]).

is_feed(Members) :-
    (   memberchk(version=Version, Members),
        atomic(Version),
        sub_atom_icasechk(Version, _, jsonfeed)
    ->  true
    ;   memberchk(title=_, Members),
        memberchk(items=Items, Members),
        is_list(Items)
    ).

is_item(element(items, _, Nodes)) :-
    \+ ( Nodes = [Text], string(Text) ).

part(Element, part(json, Element, [])).

member_nodes(Name=Value) -->
    nodes(Name, Value).

nodes(_, @(null)) -->
    !.
nodes(Name, json(Members)) -->
    !,
    { foldl(member_nodes, Members, Children, []) },
    [element(Name, [], Children)].
nodes(Name, Values) -->
    { is_list(Values) },
    !,
    foldl(nodes(Name), Values).
nodes(Name, Value) -->
    { ( Value = @(Atomic) -> true ; Atomic = Value ),
      atom_string(Atomic, Text)
    },
    [element(Name, [], [Text])].
