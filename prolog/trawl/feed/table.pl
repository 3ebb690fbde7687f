:- module(trawl_feed_table,
          [ candidates/8,               % +Local, +Record, +Vocabulary, ...
            namespace_vocabulary/2,     % +Namespace, -Vocabulary
            item_elements/2,            % ?Key, -Locals
            row/6                       % ?Vocabulary, ?Record, ?Path, ...
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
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

/** <module> The tables of vocabulary/, indexed by element

The tables are laid out for people. As this file loads they are turned round
for the machine, so that one look-up gives all that an element can mean.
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

compiled(candidates(Local, Record, Vocabulary, Role, Element, Use, Candidates,
                    Tail)) :-
    setof(V-R-N, P^K^A^D^row(V, R, [N|P], K, A, D), Names),
    member(Vocabulary-Record-Name, Names),
    role(Name, Vocabulary, Local, Role),
    findall((E-U)-Candidate,
            candidate(Vocabulary, Record, Name, Role, E, U, Candidate),
            Found),
    maplist(about(Element-Use), Found, List),
    append(List, Tail, Candidates).
compiled(spelled_namespace(Spelling, Vocabulary)) :-
    fact(_, _, namespace(Vocabulary, URI)),
    spelling(URI, Vocabulary, Spelling).
compiled(item_elements(Key, Locals)) :-
    key(item, Key, _, _),
    findall(Local,
            ( row(_, item, [Local|_], Key, _, _), atom(Local) ),
            Found),
    sort(Found, Locals).

about(Subject, Subject-Candidate, Candidate).

role(@Local, _, Local, attribute) :-
    !.
role(Local, Vocabulary, Local, own) :-
    table_module(_, Vocabulary).
role(Local, _, Local, foreign).

candidate(Vocabulary, Record, Name, Role, Element, Use, Candidate) :-
    row(Vocabulary, Record, [Name|Steps], Key, Written, Reader),
    rank(Role, Vocabulary, Written, Rank),
    order(Record, Key, Rank, Order),
    key(Record, Key, _, Choice),
    (   Steps == []
    ->  Candidate = candidate(Order, Key, Choice, Reader, Element, Use)
    ;   Inside = trawl_feed_table:inside(Choice, Steps, Reader, Use),
        Candidate = candidate(Order, Key, Choice, Inside, Element, _)
    ).

% Atom's elements inside RSS, or the reverse, rank below the feed's own.
rank(foreign, Vocabulary, Written, Rank) :-
    table_module(_, Vocabulary),
    !,
    Rank is Written + 3.
rank(_, _, Rank, Rank).

order(Record, Key, Rank, Order) :-
    findall(Each, key(Record, Each, _, _), Keys),
    once(nth1(Place, Keys, Key)),
    Order is Place * 100 + Rank.

%   Publishers change the case of a namespace, make it https, add or drop its
%   last slash, or use its usual prefix without declaring it.

spelling(_, Prefix, Prefix).
spelling(URI, _, Spelling) :-
    member(Case, [=, downcase_atom]),
    call(Case, URI, Cased),
    atom_concat('http://', Rest, Cased),
    split_string(Rest, "", "/#", [Bare]),
    member(Scheme, ['http://', 'https://']),
    member(End, ['', /, #]),
    atomic_list_concat([Scheme, Bare, End], Spelling).


                 /*******************************
                 *           THE INDEX          *
                 *******************************/

%!  candidates(+Local:atom, +Record:atom, +Vocabulary:atom,
%!             +NamespaceRole:atom, +Element:element, -Use:atom,
%!             -Candidates:list, ?Tail:list) is nondet.
%
%   Candidates are the keys of a `feed` or an `item` that Element, whose name
%   is Local in Vocabulary, could fill. NamespaceRole is `own` if that is the
%   vocabulary of the record itself, `foreign` if it is another, and
%   `attribute` for an attribute of the record. Each is
%
%       candidate(Order, Key, Choice, Reader, Element, Use)
%
%   which sort by key and then by rank. Use becomes `read` once a key has all
%   that Element says, so that it is not kept as an extension too.

from_tables(candidates(_, _, _, _, _, _, _, _)).

%!  item_elements(?Key:atom, -Locals:list) is nondet.
%
%   Locals names the children of an item that could fill Key.

from_tables(item_elements(_, _)).

%!  namespace_vocabulary(+Namespace:atom, -Vocabulary:atom) is semidet.

namespace_vocabulary(Namespace, Vocabulary) :-
    (   spelled_namespace(Namespace, Found)
    ->  Vocabulary = Found
    ;   atom_length(Namespace, Length),
        Length < 80,                    % none that we know is longer
        downcase_atom(Namespace, Lower),
        spelled_namespace(Lower, Found)
    ->  Vocabulary = Found
    ).

from_tables(spelled_namespace(_, _)).

%   The reader for a row whose path leads inside an element. The element has
%   been read in full only if one attribute is all that it has.

inside(Choice, Steps, Reader, Use, Element, Base, Value) :-
    (   Choice == first
    ->  once(value_at(Steps, Reader, Element, Base, Value))
    ;   findall(Some, value_at(Steps, Reader, Element, Base, Some), Lists),
        Lists \== [],
        append(Lists, Value)
    ),
    ( Element = element(_, [_], []) -> Use = read ; true ).

value_at([], Reader, Element, Base, Value) :-
    call(Reader, Element, Base, Value).
value_at([Step|Steps], Reader, Element, Base, Value) :-
    (   Step = @Local
    ->  attribute(Element, Local, Text),
        Inner = element(Local, [], [Text])
    ;   child(Element, Step, Inner)
    ),
    value_at(Steps, Reader, Inner, Base, Value).
