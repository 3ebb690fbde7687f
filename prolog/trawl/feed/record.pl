:- module(trawl_feed_record, [record//4]).
:- use_module(library(lists), [append/3, list_to_set/2]).
:- use_module(elements, [rebased/3, split_name/3]).
:- use_module(enclosures, [merged_enclosures/2]).
:- use_module(table, [clues/7, extension_clue/2, namespace_vocabulary/2]).
:- use_module(values, [line/3]).
:- set_prolog_flag(optimise, true).

/** <module> From an element to a feed{} or an item{}, by the tables

Each child is looked up, which gives clues to the keys. The clues are sorted
by rank, and only then read, so that no time goes on those that lose.
*/

%!  record(+Part:term, +URL:atom, +Blank:dict, -Dict:dict)// is det.
%
%   Dict is Blank with the keys that it has filled from Part, a part of the
%   outline of the feed at URL. Describes the warnings.

record(part(Own, Element, Bases), URL, Blank, Dict) -->
    { Element = element(Name, Attributes, Nodes),
      is_dict(Blank, Record),
      ( Bases == [] -> Base = URL ; base(Bases, URL, Base) ),
      ( Name = Home:_ -> true ; Home = '' ),
      attribute_clues(Attributes, Record, Own, Clues, Tail),
      child_clues(Nodes, Record, Own, Home, Tail),
      ( Clues = [_] -> Ranked = Clues ; sort(1, @=<, Clues, Ranked) )
    },
    values(Ranked, none, Blank, Base, Values),
    { put_dict(Values, Blank, Dict) }.

% Items share their outer bases, so each is resolved only once.
base([], URL, URL).
base([base(Attributes, Base)|Outer], URL, Base) :-
    (   var(Base)
    ->  base(Outer, URL, Base0),
        rebased(Attributes, Base0, Base)
    ;   true
    ).


                 /*******************************
                 *          FINDING CLUES       *
                 *******************************/

attribute_clues([], _, _, Clues, Clues).
attribute_clues([Name=Value|Attributes], Record, Own, Clues0, Clues) :-
    split_name(Name, _, Local),
    (   clues(Local, Record, Own, attribute, element(Name, [], [Value]),
              Clues0, Clues1)
    ->  true
    ;   Clues1 = Clues0
    ),
    attribute_clues(Attributes, Record, Own, Clues1, Clues).

child_clues([], _, _, _, []).
child_clues([Node|Nodes], Record, Own, Home, Clues0) :-
    (   Node = element(Name, _, _)
    ->  (   known_clues(Name, Record, Own, Home, Node, Clues0, Clues)
        ->  true
        ;   Record == item
        ->  Clues0 = [Clue|Clues],
            extension_clue(Node, Clue)
        ;   Clues = Clues0
        )
    ;   Clues = Clues0
    ),
    child_clues(Nodes, Record, Own, Home, Clues).

%   A child in no namespace, or in that of its parent, is of the format's own
%   vocabulary, whatever the publisher has called that namespace.

known_clues(Name, Record, Own, Home, Element, Clues0, Clues) :-
    (   Name = Namespace:Local
    ->  (   Namespace == Home
        ->  Vocabulary = Own
        ;   namespace_vocabulary(Namespace, Vocabulary)
        )
    ;   Local = Name,
        Vocabulary = Own
    ),
    ( Vocabulary == Own -> Standing = own ; Standing = guest ),
    (   clues(Local, Record, Vocabulary, Standing, Element, Clues0, Clues)
    ;   downcase_atom(Local, Lower),
        clues(Lower, Record, Vocabulary, Standing, Element, Clues0, Clues)
    ).


                 /*******************************
                 *         READING THEM         *
                 *******************************/

%   values(+Clues, +Settled, +Blank, +Base, -Pairs)//
%
%   Settled is the key that was filled last.

values([], _, _, _, []) --> [].
values([Clue|Clues0], Settled, Blank, Base, Pairs0) -->
    { Clue = clue(Order, Key, Choice, _, Element, _) },
    (   { Key == Settled }
    ->  values(Clues0, Settled, Blank, Base, Pairs0)
    ;   { get_dict(Key, Blank, _) }
    ->  (   { read_clue(Clue, Base, Found) }
        ->  { Pairs0 = [Key-Value|Pairs],
              (   Choice == first
              ->  Value = Found, Clues = Clues0
              ;   list(Choice, Key, Order, Base, Found, Value, Clues0, Clues)
              )
            },
            values(Clues, Key, Blank, Base, Pairs)
        ;   complaint(Key, Element),
            values(Clues0, Settled, Blank, Base, Pairs0)
        )
    ;   values(Clues0, Key, Blank, Base, Pairs0)
    ).

read_clue(clue(_, _, _, Reader, Element, used), Base0, Value) :-
    Element = element(_, Attributes, _),
    ( Attributes == [] -> Base = Base0 ; rebased(Attributes, Base0, Base) ),
    call(Reader, Element, Base, Value).

complaint(Key, Element) -->
    (   { ( Key == published ; Key == updated ),
          line(Element, '', Text)
        }
    ->  [unreadable_date(Text)]
    ;   []
    ).

%   list(+Choice, +Key, +Order, +Base, +First, -List, +Clues0, -Clues)
%
%   List is the First values found for Key, and those of its later clues.

list(Choice, Key, Order, Base, First, List, Clues0, Clues) :-
    ( Choice == best -> Only = Order ; true ),
    gathered(Clues0, Key, Only, Base, More, Clues),
    joined(Key, First, More, List).

gathered(Clues0, Key, Only, Base, Values0, Clues) :-
    (   Clues0 = [Clue|Clues1],
        Clue = clue(Order, Key, _, _, _, _),
        ( var(Only) ; Order == Only )
    ->  (   read_clue(Clue, Base, Found)
        ->  append(Found, Values, Values0)
        ;   Values = Values0
        ),
        gathered(Clues1, Key, Only, Base, Values, Clues)
    ;   Values0 = [],
        Clues = Clues0
    ).

joined(Key, First, More, Value) :-
    ( More == [] -> All = First ; append(First, More, All) ),
    (   Key == enclosures
    ->  merged_enclosures(All, Value)
    ;   ( Key == extensions ; All = [_] ; has_no_repeats(All) )
    ->  Value = All
    ;   list_to_set(All, Value)
    ).

has_no_repeats(List) :-
    sort(List, Set),
    length(List, Length),
    length(Set, Length).
