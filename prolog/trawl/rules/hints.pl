:- module(trawl_rules_hints,
          [ goal_hint/3                 % +Goal, +Pages, -Hint
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../dom', [dom_select/3]).
:- use_module('../dom/elements', [attribute_word/3]).
:- use_module('../dom/selector', [selector_test/2]).
:- use_module('../page', [page_dom/2]).
:- use_module(spelling, [edit_distance/3]).

/** <module> What pages have, in place of what a goal looks for

A name is class(Name), id(Name), attribute(Name) or element(Name).
*/

%!  goal_hint(+Goal:callable, +Pages:list(dict), -Hint:term) is det.
%
%   Goal has failed on Pages. Hint is one of these:
%
%     - misspelt(Name), which they have and Goal nearly asks for
%     - lacks(Wanted, Nearest), where Nearest may be `none`
%     - `elsewhere`, if its selector matches, but not where it was tried
%     - `none`

goal_hint(Goal, Pages, Hint) :-
    (   catch(hint(Goal, Pages, Found), error(_, _), fail)
    ->  Hint = Found
    ;   Hint = none
    ).

hint(Goal, Pages, Hint) :-
    Pages \== [],
    findall(Name, wanted(Goal, Name), Asked),
    msort(Asked, Sought),               % classes before the elements with them
    Sought \== [],
    findall(Name, ( member(Page, Pages), page_name(Page, Name) ), All),
    sort(All, Names),
    member(Wanted, Sought),
    \+ memberchk(Wanted, Names),
    nearest(Wanted, Names, Hint).
hint(Goal, [Page|_], elsewhere) :-
    selects(Goal, Selector),
    Goal \= dom_attribute(_, _, _, _),
    arg(3, Goal, Result),
    var(Result),
    page_dom(Page, DOM),
    dom_select(DOM, Selector, _).

selects(dom_select(_, Selector, _), Selector).
selects(dom_text(_, Selector, _), Selector).
selects(dom_attribute(_, Selector, _, _), Selector).

%   wanted(+Goal, -Name) is nondet.

wanted(Goal, Name) :-
    sub_term(Part, Goal),
    compound(Part),
    asks_for(Part, Name),
    arg(1, Name, Atom),
    atom(Atom).

asks_for(Goal, Name) :-
    selects(Goal, Selector),
    nonvar(Selector),
    selector_test(Selector, Test),
    tests_for(Test, Name).
asks_for(dom_attribute(_, _, Name, _), attribute(Name)).
asks_for(@(Key) = Value, Name) :-       % of xpath/3
    atom(Value),
    \+ sub_atom(Value, _, _, _, ' '),
    member(Key-Name, [class-class(Value), id-id(Value)]).

% What a selector negates, a page need not have.
tests_for(attribute(_, class, word(Class)), class(Class)).
tests_for(attribute(_, id, equals(Id)), id(Id)).
tests_for(name(unstated, local(Tag)), element(Lower)) :-
    downcase_atom(Tag, Lower).
tests_for(Test, Name) :-
    member(Test, [and(A, B), or(A, B)]),
    ( tests_for(A, Name) ; tests_for(B, Name) ).
tests_for(related(_, _, Test, _), Name) :-
    tests_for(Test, Name).

page_name(Page, Name) :-
    page_dom(Page, DOM),
    dom_select(DOM, "*", Element),
    (   attribute_word(Element, class, Class),
        Name = class(Class)
    ;   attribute_word(Element, id, Id),
        Name = id(Id)
    ;   Element = element(Tag, _, _),
        atom(Tag),
        downcase_atom(Tag, Lower),
        Name = element(Lower)
    ;   Element = element(_, Attributes, _),
        member(Key=_, Attributes),
        atom(Key),
        Name = attribute(Key)
    ).

nearest(Wanted, Names, Hint) :-
    (   aggregate_all(min(Distance, Name),
                      ( member(Name, Names), distance(Wanted, Name, Distance) ),
                      min(Least, Nearest))
    ->  ( Least =< 1/3 -> Hint = misspelt(Nearest)
        ; Hint = lacks(Wanted, Nearest)
        )
    ;   Hint = lacks(Wanted, none)
    ).

%   Distance is the share of the letters that differ. A name that is a part of
%   the other, as `price` is of `product-price`, is nearer than that.

distance(Wanted, Name, Distance) :-
    Wanted =.. [Kind, Asked],
    Name =.. [OtherKind, Found],
    mistaken_for(Kind, OtherKind),
    atom_length(Found, Length),
    Length =< 80,
    downcase_atom(Asked, A),
    downcase_atom(Found, B),
    edit_distance(A, B, Edits),
    atom_length(A, AskedLength),
    Share is Edits / max(Length, AskedLength),
    (   min(Length, AskedLength) >= 3,
        ( sub_atom(A, _, _, _, B) ; sub_atom(B, _, _, _, A) )
    ->  Near is Share / 2
    ;   Near = Share
    ),
    ( Kind == OtherKind -> Distance = Near ; Distance is Near + 0.01 ).

mistaken_for(Kind,    Kind).
mistaken_for(class,   id).
mistaken_for(id,      class).
mistaken_for(element, class).           % the dot was left out
mistaken_for(element, id).
