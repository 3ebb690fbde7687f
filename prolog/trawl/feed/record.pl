:- module(trawl_feed_record, [record//3]).
:- use_module(library(lists), [append/3, list_to_set/2]).
:- use_module(elements, [rebased/3, split_name/3]).
:- use_module(enclosures, [merged_enclosures/2]).
:- use_module(table, [clues/7, extension_clue/2, namespace_vocabulary/2]).
:- use_module(values, [line/3]).

/** <module> From an element to a feed{} or an item{}, by the tables

Each child is looked up, which gives clues to the keys. The clues are sorted
by rank, and only then read, so that no time goes on those that lose.
*/

%!  record(+Part:term, +Blank:dict, -Dict:dict)// is det.
%
%   Dict is Blank with the keys that it has filled from Part, which is
%   part(Vocabulary, Element, Base). Describes the warnings.

record(part(Vocabulary, element(Name, Attributes, Nodes), Base), Blank, Dict)
    -->
    { is_dict(Blank, Record),
      ( Name = Namespace:_ -> true ; Namespace = '' ),
      attribute_clues(Attributes, Record, Vocabulary, Clues, Tail),
      child_clues(Nodes, Record, Vocabulary, Namespace, Tail),
      sort(1, @=<, Clues, Ranked)
    },
    values(Ranked, Blank, Base, Values),
    { put_dict(Values, Blank, Dict) }.

attribute_clues([], _, _, Clues, Clues).
attribute_clues([Name=Value|Attributes], Record, Vocabulary, Clues0, Clues) :-
    split_name(Name, _, Local),
    (   clues(Local, Record, Vocabulary, attribute, element(Name, [], [Value]),
              Clues0, Clues1)
    ->  true
    ;   Clues1 = Clues0
    ),
    attribute_clues(Attributes, Record, Vocabulary, Clues1, Clues).

child_clues([], _, _, _, []).
child_clues([Node|Nodes], Record, Own, Home, Clues0) :-
    (   Node = element(Name, _, _)
    ->  (   known_clues(Name, Record, Own, Home, Node, Clues0, Clues)
        ->  true
        ;   Record == item
        ->  extension_clue(Node, Clue),
            Clues0 = [Clue|Clues]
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

%   values(+Clues, +Blank, +Base, -Pairs)//

values([], _, _, []) --> [].
values([Clue|Clues0], Blank, Base, Pairs0) -->
    { Clue = clue(Order, Key, Choice, _, Element, _) },
    (   { \+ get_dict(Key, Blank, _) }
    ->  { Clues = Clues0, Pairs = Pairs0 }
    ;   { read_clue(Clue, Base, Found) }
    ->  { Pairs0 = [Key-Value|Pairs],
          chosen(Choice, Key, Order, Base, Found, Value, Clues0, Clues)
        }
    ;   complaint(Key, Element),
        { Clues = Clues0, Pairs = Pairs0 }
    ),
    values(Clues, Blank, Base, Pairs).

read_clue(clue(_, _, _, Reader, Element, used), Base0, Value) :-
    arg(2, Element, Attributes),
    rebased(Attributes, Base0, Base),
    call(Reader, Element, Base, Value).

complaint(Key, Element) -->
    (   { ( Key == published ; Key == updated ),
          line(Element, '', Text)
        }
    ->  [unreadable_date(Text)]
    ;   []
    ).

%   chosen(+Choice, +Key, +Order, +Base, +Found, -Value, +Clues0, -Clues)
%
%   Value is what becomes of the first thing Found for Key, given the clues
%   that are left.

chosen(first, Key, _, _, Value, Value, Clues0, Clues) :-
    past(Clues0, Key, Clues).
chosen(best, Key, Order, Base, Found, Value, Clues0, Clues) :-
    gathered(Clues0, Key, Order, Base, More, Clues1),
    joined(Key, Found, More, Value),
    past(Clues1, Key, Clues).
chosen(every, Key, _, Base, Found, Value, Clues0, Clues) :-
    gathered(Clues0, Key, inf, Base, More, Clues),
    joined(Key, Found, More, Value).

past(Clues0, Key, Clues) :-
    (   Clues0 = [clue(_, Key, _, _, _, _)|Clues1]
    ->  past(Clues1, Key, Clues)
    ;   Clues = Clues0
    ).

gathered(Clues0, Key, Last, Base, Values0, Clues) :-
    (   Clues0 = [Clue|Clues1],
        Clue = clue(Order, Key, _, _, _, _),
        Order @=< Last
    ->  (   read_clue(Clue, Base, Found)
        ->  append(Found, Values, Values0)
        ;   Values = Values0
        ),
        gathered(Clues1, Key, Last, Base, Values, Clues)
    ;   Values0 = [],
        Clues = Clues0
    ).

joined(Key, First, More, Value) :-
    append(First, More, All),
    (   Key == enclosures
    ->  merged_enclosures(All, Value)
    ;   ( Key == extensions ; All = [_] )
    ->  Value = All
    ;   list_to_set(All, Value)
    ).
