:- module(trawl_feed_record, [records//4]).
:- use_module(library(lists), [append/3, nth1/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(base, [base_with_link/4, rebased/3]).
:- use_module(enclosures, [merged_enclosures/2]).
:- use_module(extensions, [extensions/2]).
:- use_module(table, [candidates/6, key_search/2, read_row/5]).
:- use_module(values, [line/3]).
:- set_prolog_flag(optimise, true).

/** <module> From an element to a feed{} or an item{}, by the tables

Each child is looked up, which makes it a candidate for some keys. The
candidates are sorted by rank, and only then read, so that no time goes on
those that lose.
*/

%!  records(+Parts:list, +Base:base, +Blank:dict, -Dicts:list)// is det.
%
%   Each of Dicts is Blank with the keys that it has filled from one of Parts,
%   which are of the outline of a feed. Describes the warnings.

records(Parts, Base, Blank, Dicts) -->
    { key_search(Blank, Search),
      is_dict(Blank, Record)
    },
    records(Parts, Search, Record, Base, Blank, Dicts).

records([], _, _, _, _, []) --> [].
records([part(Own, Element, Bases)|Parts], Search, Record, FeedBase, Blank,
        [Dict|Dicts]) -->
    { candidates(Search, Own, Element, Known, Candidates, Children) },
    (   { Candidates == [] }
    ->  { Values = Known }
    ;   { inner_base(Bases, FeedBase, Base0),
          (   memberchk(link-Link, Known)
          ->  base_with_link(Record, Link, Base0, Base)
          ;   Base = Base0
          )
        },
        values(Candidates, none, Record, Base, Values, Known)
    ),
    {   Children == []
    ->  put_dict(Values, Blank, Dict)
    ;   extensions(Children, Extensions),
        put_dict([extensions-Extensions|Values], Blank, Dict)
    },
    records(Parts, Search, Record, FeedBase, Blank, Dicts).

% Items share their outer bases, so each is resolved only once.
inner_base([], Base, Base).
inner_base([Attributes-Base|Outer], FeedBase, Base) :-
    (   var(Base)
    ->  inner_base(Outer, FeedBase, Base0),
        rebased(Attributes, Base0, Base)
    ;   true
    ).

%   values(+Candidates, +Done, +Record, +Base, -Pairs, +Tail)//
%
%   Done is the key that was filled last.

values([], _, _, _, Tail, Tail) --> [].
values([candidate(Key, Choice, Order, Row, Element, Use)|Rest0], Done, Record,
       Base0, Pairs0, Tail) -->
    (   { Key == Done }
    ->  values(Rest0, Done, Record, Base0, Pairs0, Tail)
    ;   { read_row(Row, Element, Base0, Use, Found) }
    ->  { Pairs0 = [Key-Value|Pairs],
          (   Choice == first
          ->  Value = Found, Rest = Rest0
          ;   list(Choice, Key, Order, Base0, Found, Value, Rest0, Rest)
          ),
          (   Key == link
          ->  base_with_link(Record, Value, Base0, Base)
          ;   Base = Base0
          )
        },
        values(Rest, Key, Record, Base, Pairs, Tail)
    ;   warning(Key, Element),
        values(Rest0, Done, Record, Base0, Pairs0, Tail)
    ).

warning(Key, Element) -->
    (   { ( Key == published ; Key == updated ),
          line(Element, _, Text)
        }
    ->  [unreadable_date(Text)]
    ;   []
    ).

%   list(+Choice, +Key, +Order, +Base, +First, -List, +Candidates0, -Candidates)
%
%   List is the First values found for Key, and those of its later candidates.

list(Choice, Key, Order, Base, First, List, Candidates0, Candidates) :-
    ( Choice == best -> Only = Order ; true ),
    more_values(Candidates0, Key, Only, Base, More, Candidates),
    joined(Key, First, More, List).

more_values(Candidates0, Key, Only, Base, Values0, Candidates) :-
    (   Candidates0 = [candidate(Key, _, Order, Row, Element, Use)|Candidates1],
        ( var(Only) ; Order == Only )
    ->  (   read_row(Row, Element, Base, Use, Found)
        ->  append(Found, Values, Values0)
        ;   Values = Values0
        ),
        more_values(Candidates1, Key, Only, Base, Values, Candidates)
    ;   Values0 = [],
        Candidates = Candidates0
    ).

joined(Key, First, More, Value) :-
    ( More == [] -> All = First ; append(First, More, All) ),
    (   Key == enclosures
    ->  merged_enclosures(All, Value)
    ;   ( All = [_] ; has_no_repeats(All) )
    ->  Value = All
    ;   without_repeats(All, Value)
    ).

% list_to_set/2 takes as long to autoload as several feeds take to read.
without_repeats(List, Set) :-
    findall(Place-Value, nth1(Place, List, Value), Placed),
    sort(2, @<, Placed, Firsts),
    keysort(Firsts, InOrder),
    pairs_values(InOrder, Set).

has_no_repeats(List) :-
    sort(List, Set),
    length(List, Length),
    length(Set, Length).
