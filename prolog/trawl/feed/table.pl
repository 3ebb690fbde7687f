:- module(trawl_feed_table,
          [ key_search/2,               % +Blank, -Search
            candidates/6,               % +Search, +Own, +Element, -Pairs, ...
            read_row/5,                 % +Row, +Element, +Base, -Use, -Value
            namespace_vocabulary/2,     % +Namespace, -Vocabulary
            item_elements/2,            % ?Key, -Locals
            row/6                       % ?Vocabulary, ?Record, ?Path, ...
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(prolog_code), [comma_list/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../foreign', []).
:- use_module(base, [rebased/3]).
:- use_module(elements, [attribute/3, child/3, op(_, _, @)]).
:- use_module(keys, [key/4]).
:- use_module(vocabulary/atom, []).
:- use_module(vocabulary/dublin_core, []).
:- use_module(vocabulary/itunes, []).
:- use_module(vocabulary/json_feed, []).
:- use_module(vocabulary/media, []).
:- use_module(vocabulary/modules, []).
:- use_module(vocabulary/page_item, []).
:- use_module(vocabulary/rss, []).
:- set_prolog_flag(optimise, true).

/** <module> The tables of vocabulary/, indexed by element

The tables are laid out for people. As this file loads they are turned round
for the machine: each row gets a number and a clause that reads it, and C finds
the rows for all the children of an item in one call.
*/

%   table_module(?Module, ?Format): the names in Module that have no prefix
%   are those of Format.

table_module(trawl_feed_rss,         rss).
table_module(trawl_feed_atom,        atom).
table_module(trawl_feed_json_feed,   json).
table_module(trawl_feed_page_item,   html).
table_module(trawl_feed_dublin_core, none).
table_module(trawl_feed_itunes,      none).
table_module(trawl_feed_media,       none).
table_module(trawl_feed_modules,     none).

fact(Module, Format, Fact) :-
    table_module(Module, Format),
    current_predicate(_, Module:Fact),
    predicate_property(Module:Fact, implementation_module(Module)),
    call(Module:Fact).

%!  row(?Vocabulary:atom, ?Record:atom, ?Path:list, ?Key:atom,
%!      ?Rank:integer, ?Reader:callable) is nondet.
%
%   A row of one of the tables. Path holds names in lower case, of which the
%   last may be an @Attribute.

row(Vocabulary, Record, Path, Key, Rank, Module:Reader) :-
    member(Record, [feed, item]),
    Fact =.. [Record, Written, Key, Rank, Reader],
    fact(Module, Format, Fact),
    (   Written = Prefix:Unprefixed
    ->  Vocabulary = Prefix
    ;   Vocabulary-Unprefixed = Format-Written
    ),
    phrase(steps(Unprefixed), Steps),
    maplist(lower, Steps, Path).

steps(Outer/Name) --> !, steps(Outer), [Name].
steps(Outer@Name) --> !, steps(Outer), [@Name].
steps(Name)       --> [Name].

lower(Step, Lower) :-
    (   Step = @Name
    ->  downcase_atom(Name, Local),
        Lower = @Local
    ;   downcase_atom(Step, Local),
        Lower = Local
    ).


                 /*******************************
                 *           COMPILING          *
                 *******************************/

term_expansion(from_tables(Head), Facts) :-
    findall(Head, compiled(Head), Found),
    sort(Found, Facts).

compiled(indexed_row(Local, Vocabulary, Record, Role, Key, Choice, Order,
                     Row, Usual)) :-
    call_nth(row(Vocabulary, Record, [Name|Steps], Key, Written, Reader), Row),
    usual_case(Steps, Reader, Usual),
    role(Name, Vocabulary, Local, Role),
    rank(Role, Vocabulary, Written, Rank),
    key(Record, Key, _, Choice),
    key_place(Record, Key, Place),
    Order is Place * 100 + Rank.
compiled((read_row(Row, Element, Base, Use, Value) :- Body)) :-
    call_nth(row(_, Record, [_|Steps], Key, _, Reader), Row),
    key(Record, Key, _, Choice),
    phrase(reading(Steps, Reader, Element, Base, Each), Goals),
    comma_list(Read, Goals),
    row_body(Steps, Choice, Read-Each, Element, Use, Value, Body).
compiled(key_bit(Key, Record, Bit)) :-
    key(Record, Key, _, _),
    key_place(Record, Key, Place),
    ( Key == extensions -> Bit = 1 ; Bit is 1 << Place ).
compiled(spelled_namespace(Spelling, Vocabulary)) :-
    fact(_, _, namespace(Vocabulary, URI)),
    spelling(URI, Vocabulary, Spelling).
compiled(item_elements(Key, Locals)) :-
    key(item, Key, _, _),
    findall(Local,
            ( row(_, item, [Local|_], Key, _, _), atom(Local) ),
            Found),
    sort(Found, Locals).

% C has the usual cases of some readers of values.pl, under their names.
usual_case(Steps, Module:Reader, Usual) :-
    (   Steps == [],
        atom(Reader),
        functor(Head, Reader, 3),
        predicate_property(Module:Head, imported_from(trawl_feed_values))
    ->  Usual = Reader
    ;   Usual = ''
    ).

reading([], Module:Reader, Element, Base, Value) -->
    { Reader =.. Parts0,
      append(Parts0, [Element, Base, Value], Parts),
      Goal =.. Parts
    },
    [Module:Goal].
reading([Step|Steps], Reader, Element, Base, Value) -->
    (   { Step = @Local }
    ->  [attribute(Element, Local, Text)],
        { Inner = element(Local, [], [Text]) }
    ;   [child(Element, Step, Inner)]
    ),
    reading(Steps, Reader, Inner, Base, Value).

row_body([], _, Read-Value, _, read, Value, Read).
row_body([_|_], Choice, Read-Each, Element, Use, Value,
         ( Goal -> read_inside(Element, Use) )) :-
    (   Choice == first
    ->  Goal-Value = Read-Each
    ;   Goal = ( findall(Each, Read, Lists),
                 Lists \== [],
                 append(Lists, Value)
               )
    ).

role(@Local, _, Local, attribute) :-
    !.
role(Local, Vocabulary, Local, own) :-
    table_module(_, Vocabulary).
role(Local, _, Local, foreign).

% Atom's elements inside RSS, or the reverse, rank below the feed's own.
rank(foreign, Vocabulary, Written, Rank) :-
    table_module(_, Vocabulary),
    !,
    Rank is Written + 3.
rank(_, _, Rank, Rank).

key_place(Record, Key, Place) :-
    findall(Each, key(Record, Each, _, _), Keys),
    once(nth1(Place, Keys, Key)).

%   Publishers make a namespace https, add or drop its last slash, or use its
%   usual prefix without declaring it. The index ignores case.

spelling(_, Prefix, Prefix).
spelling(URI, _, Spelling) :-
    atom_concat('http://', Rest, URI),
    split_string(Rest, "", "/#", [Bare]),
    member(Scheme, ['http://', 'https://']),
    member(End, ['', /, #]),
    atomic_list_concat([Scheme, Bare, End], Spelling).


                 /*******************************
                 *           THE INDEX          *
                 *******************************/

%!  key_search(+Blank:dict, -Search:term) is det.
%
%   Search is for the keys of Blank, a `feed` or an `item`.

key_search(Blank, search(Index, Record, Wanted)) :-
    index(Index),
    dict_pairs(Blank, Record, Pairs),
    key_bits(Pairs, Record, 0, Wanted).

key_bits([], _, Bits, Bits).
key_bits([Key-_|Pairs], Record, Bits0, Bits) :-
    key_bit(Key, Record, Bit),
    !,
    Bits1 is Bits0 \/ Bit,
    key_bits(Pairs, Record, Bits1, Bits).

%!  candidates(+Search:term, +Own:atom, +Element:element, -Pairs:list,
%!             -Candidates:list, -Children:list) is det.
%
%   Candidates are the children and attributes of Element, whose vocabulary
%   is Own, that could fill the keys of Search. Each is
%
%       candidate(Key, Choice, Order, Row, Child, Use)
%
%   in order of key and then of rank. Where the best is a usual case, such as
%   a title with no markup, Pairs has Key-Value instead. If `extensions` is
%   among the keys, Children has Child-Use for each child element that is yet
%   to be read: see extensions/2.

candidates(search(Index, Record, Wanted), Own, Element, Pairs, Candidates,
           Children) :-
    candidates_(Index, Record, Wanted, Own, Element, Pairs, Candidates,
                Children).

%!  read_row(+Row:term, +Element:element, +Base:base, -Use:atom,
%!           -Value:term) is semidet.
%
%   Value is what a candidate says. Use becomes `read` if that is all that it
%   says, so that it is not kept as an extension too.

from_tables((read_row(_, _, _, _, _) :- _)).
read_row(rebased(Row), Element, Base0, Use, Value) :-
    Element = element(_, Attributes, _),
    rebased(Attributes, Base0, Base),
    read_row(Row, Element, Base, Use, Value).

% A path that leads inside has read all only if one attribute is all there is.
read_inside(Element, Use) :-
    ( Element = element(_, [_], []) -> Use = read ; true ).

%!  item_elements(?Key:atom, -Locals:list) is nondet.
%
%   Locals names the children of an item that could fill Key.

from_tables(item_elements(_, _)).

%!  namespace_vocabulary(+Namespace:atom, -Vocabulary:atom) is semidet.

namespace_vocabulary(Namespace, Vocabulary) :-
    index(Index),
    vocabulary_(Index, Namespace, Vocabulary).

from_tables(indexed_row(_, _, _, _, _, _, _, _, _)).
from_tables(spelled_namespace(_, _)).
from_tables(key_bit(_, _, _)).

%   C's copy is made as this file loads, and again from a saved state.

:- dynamic index/1.
:- volatile index/1.

make_index :-
    new_index_(Index),
    forall(indexed_row(Local, Vocabulary, Record, Role, Key, Choice, Order,
                       Row, Usual),
           index_row_(Index, Local, Vocabulary, Record, Role, Key, Choice,
                      Order, Row, Usual)),
    forall(spelled_namespace(Spelling, Vocabulary),
           index_namespace_(Index, Spelling, Vocabulary)),
    retractall(index(_)),
    assertz(index(Index)).

:- initialization(make_index, now).
:- initialization(make_index, restore_state).
