:- module(trawl_dom_match,
          [ matching_element/3          % +Content, +Plan, -Element
          ]).
:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(nodes, [content_nodes/2, candidate_nodes/4, step/3, siblings/3]).
:- use_module(tokens, [ascii_lower/2]).
:- use_module(vocabulary, [is_html/1, value_atom/2]).
:- set_prolog_flag(optimise, true).

/** <module> What selectors mean

A test that looks at other elements has a table, with a place for each node's
answer. So no question is worked out twice, and the time is linear in the
size of the tree, however deep or wide it is.
*/

%!  matching_element(+Content:list, +Plan:term, -Element:element) is nondet.
%
%   Element is in Content, and passes the test of a Plan of selector_plan/2.

matching_element(Content, plan(Scope, Test, Tables), Element) :-
    scope_nodes(Scope, Content, Nodes, Count),
    maplist(new_table(Count), Tables),
    member(Node, Nodes),
    ( passes(Test, Node) -> arg(2, Node, Element) ).

scope_nodes(all, Content, Nodes, Count) :-
    content_nodes(Content, Nodes),
    length(Nodes, Count).
scope_nodes(candidates(Keys), Content, Nodes, Count) :-
    candidate_nodes(Content, Keys, Nodes, Count).

new_table(Size, Table) :-
    compound_name_arity(Table, answers, Size).

%   passes(+Test, +Node) is semidet.

passes(and(A, B), Node) :-
    passes(A, Node),
    passes(B, Node).
passes(or(A, B), Node) :-
    ( passes(A, Node) -> true ; passes(B, Node) ).
passes(not(Test), Node) :-
    \+ passes(Test, Node).
passes(no(Way), Node) :-
    \+ step(Way, Node, _).
passes(related(Way, Reach, Test, Table), Node) :-
    related(Way, Reach, Test, Table, Node).
passes(nth(Way, Among, A*n+B, Table), Node) :-
    position(Way, Among, Table, Node, Position),
    in_series(A, B, Position).
passes(name(Prefix, Local), Node) :-
    Node = node(_, element(Name, _, _), _, _, _, _),
    (   atom(Name), Prefix == unstated, Local = local(Wanted)
    ->  Name == Wanted
    ;   named(Prefix, Local, Name, Node)
    ).
passes(attribute(Prefix, Local, Comparison), Node) :-
    attribute(Prefix, Local, Node, Written),
    value_atom(Written, Value),
    compares(Comparison, Value),
    !.
passes(empty, Node) :-
    arg(2, Node, element(_, _, Children)),
    \+ ( member(Child, Children), Child \= pi(_) ).
passes(html_root(Table), Node) :-
    Node = node(Number, Element, none, _, _, _),
    arg(Number, Table, Known),
    (   nonvar(Known)
    ->  Known == true
    ;   is_html(Element)
    ->  nb_setarg(Number, Table, true)
    ;   refuted(Number, Table)
    ).

related(Way, Reach, Test, Table, Node) :-
    Node = node(Number, _, _, _, _, _),
    arg(Number, Table, Known),
    (   nonvar(Known)
    ->  Known == true
    ;   step(Way, Node, Other),
        (   passes(Test, Other)
        ;   Reach == many,
            related(Way, many, Test, Table, Other)
        )
    ->  nb_setarg(Number, Table, true)
    ;   refuted(Number, Table)
    ).

refuted(Number, Table) :-
    nb_setarg(Number, Table, false),
    fail.


                 /*******************************
                 *           POSITIONS          *
                 *******************************/

in_series(A, B, Position) :-
    (   A =:= 0
    ->  Position =:= B
    ;   (Position - B) mod A =:= 0,
        (Position - B) // A >= 0
    ).

%   The first sibling that is asked has them all counted, group by group.

position(Way, Among, Table, Node, Position) :-
    arg(1, Node, Number),
    (   arg(Number, Table, Known),
        var(Known)
    ->  siblings(Way, Node, Siblings),
        maplist(grouped(Among), Siblings, Pairs),
        keysort(Pairs, Sorted),
        foldl(count_off(Table), Sorted, none-0, _)
    ;   true
    ),
    arg(Number, Table, Position).

grouped(all, node(Number, _, _, _, _, _), all-Number).
grouped(type, node(Number, element(Name, _, _), _, _, _, _), type(Name)-Number).
grouped(matching(Test), Node, Group-Number) :-
    arg(1, Node, Number),
    ( passes(Test, Node) -> Group = in ; Group = out ).

count_off(Table, Group-Number, Before-Count, Group-Position) :-
    ( Group == Before -> Position is Count + 1 ; Position = 1 ),
    nb_setarg(Number, Table, Position).


                 /*******************************
                 *             NAMES            *
                 *******************************/

%   A name is `local`, 'prefix:local' or, in the xmlns dialect, URI:Local.

named(unstated, Local, Name, _) :-
    ( Name = _:Bare -> local(Local, Bare) ; local(Local, Name) ).
named(none, Local, Name, _) :-
    \+ name_parts(Name, _, _),
    local(Local, Name).
named(any, Local, Name, _) :-
    ( name_parts(Name, _, Bare) -> local(Local, Bare) ; local(Local, Name) ).
named(prefix(Prefix, Table), Local, Name, Node) :-
    name_parts(Name, Space, Bare),
    local(Local, Bare),
    ( Space == Prefix -> true ; namespace(Node, Prefix, Table, Space) ).

local(any, _).
local(local(Name), Name).

name_parts(Name, Space, Local) :-
    (   atom(Name)
    ->  atomic_list_concat([Space, Local], :, Name)
    ;   Name = Space:Local
    ).

%   Space is the URI that Prefix stands for at Node, or [] for none.

namespace(Node, Prefix, Table, Space) :-
    arg(1, Node, Number),
    (   arg(Number, Table, Known),
        var(Known)
    ->  declared(Node, Prefix, Table, Found),
        nb_setarg(Number, Table, Found)
    ;   true
    ),
    arg(Number, Table, Space).

declared(Node, Prefix, Table, Space) :-
    arg(2, Node, element(_, Attributes, _)),
    (   memberchk(xmlns:Prefix=Value, Attributes)
    ->  value_atom(Value, Space)
    ;   step(parent, Node, Parent)
    ->  namespace(Parent, Prefix, Table, Space)
    ;   Space = []
    ).


                 /*******************************
                 *          ATTRIBUTES          *
                 *******************************/

attribute(Prefix, Local, Node, Value) :-
    arg(2, Node, element(_, Attributes, _)),
    (   Prefix == unstated
    ->  memberchk(Local=Value, Attributes)
    ;   member(Name=Value, Attributes),
        named(Prefix, local(Local), Name, Node)
    ).

compares(present, _).
compares(equals(Value), Value).
compares(starts(Part), Value)   :- Part \== '', sub_atom(Value, 0, _, _, Part).
compares(ends(Part), Value)     :- Part \== '', sub_atom(Value, _, _, 0, Part).
compares(contains(Part), Value) :- Part \== '', sub_atom(Value, _, _, _, Part).
compares(word(Word), Value) :-
    once(compares(contains(Word), Value)),
    split_string(Value, " \t\n\r\f", "", Words),
    atom_string(Word, String),
    memberchk(String, Words).
compares(subtag(Tag), Value) :-
    atom_concat(Tag, Rest, Value),
    ( Rest == '' ; sub_atom(Rest, 0, _, _, -) ).
compares(caseless(Comparison), Value) :-
    ascii_lower(Value, Lower),
    compares(Comparison, Lower).
