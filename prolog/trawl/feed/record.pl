:- module(trawl_feed_record, [record//4]).
:- use_module(library(lists), [append/3, list_to_set/2]).
:- use_module(base, [base_with_link/4, rebased/3]).
:- use_module(elements, [split_name/3]).
:- use_module(enclosures, [merged_enclosures/2]).
:- use_module(extensions, [extensions/2]).
:- use_module(table, [candidates/8, namespace_vocabulary/2]).
:- use_module(values, [line/3]).
:- set_prolog_flag(optimise, true).

/** <module> From an element to a feed{} or an item{}, by the tables

Each child is looked up, which makes it a candidate for some keys. The
candidates are sorted by rank, and only then read, so that no time goes on
those that lose.
*/

%!  record(+Part:term, +Base:base, +Blank:dict, -Dict:dict)// is det.
%
%   Dict is Blank with the keys that it has filled from Part, a part of the
%   outline of a feed. Describes the warnings.

record(part(Own, Element, Bases), FeedBase, Blank, Dict) -->
    { Element = element(Name, Attributes, Nodes),
      is_dict(Blank, Record),
      inner_base(Bases, FeedBase, Base),
      ( Name = Home:_ -> true ; Home = '' ),
      attribute_candidates(Attributes, Record, Own, Candidates, Tail),
      child_candidates(Nodes, Record, Own, Home, Tail, Children),
      sort(1, @=<, Candidates, Ranked)
    },
    values(Ranked, none, Blank, Base, Values),
    {   get_dict(extensions, Blank, _)
    ->  extensions(Children, Extensions),
        put_dict([extensions-Extensions|Values], Blank, Dict)
    ;   put_dict(Values, Blank, Dict)
    }.

% Items share their outer bases, so each is resolved only once.
inner_base([], Base, Base).
inner_base([Attributes-Base|Outer], FeedBase, Base) :-
    (   var(Base)
    ->  inner_base(Outer, FeedBase, Base0),
        rebased(Attributes, Base0, Base)
    ;   true
    ).


                 /*******************************
                 *      FINDING CANDIDATES      *
                 *******************************/

attribute_candidates([], _, _, Candidates, Candidates).
attribute_candidates([Name=Value|Attributes], Record, Own, Candidates0,
                     Candidates) :-
    split_name(Name, _, Local),
    (   candidates(Local, Record, Own, attribute, element(Name, [], [Value]), _,
                   Candidates0, Candidates1)
    ->  true
    ;   Candidates1 = Candidates0
    ),
    attribute_candidates(Attributes, Record, Own, Candidates1, Candidates).

%   Children has Element-Use for each child element: see extensions/2.

child_candidates([], _, _, _, [], []).
child_candidates([Node|Nodes], Record, Own, Home, Candidates0, Children0) :-
    (   Node = element(Name, _, _)
    ->  Children0 = [Node-Use|Children],
        (   named(Name, Record, Own, Home, Node, Use, Candidates0, Candidates)
        ->  true
        ;   Use = unknown,
            Candidates = Candidates0
        ),
        child_candidates(Nodes, Record, Own, Home, Candidates, Children)
    ;   child_candidates(Nodes, Record, Own, Home, Candidates0, Children0)
    ).

%   A child in no namespace, or in that of its parent, is of the format's own
%   vocabulary, whatever the publisher has called that namespace.

named(Name, Record, Own, Home, Element, Use, Candidates, Tail) :-
    (   Name = Namespace:Local
    ->  (   Namespace == Home
        ->  Vocabulary = Own
        ;   namespace_vocabulary(Namespace, Vocabulary)
        )
    ;   Local = Name,
        Vocabulary = Own
    ),
    ( Vocabulary == Own -> Role = own ; Role = foreign ),
    (   candidates(Local, Record, Vocabulary, Role, Element, Use,
                   Candidates, Tail)
    ;   split_name(Local, _, Lower),
        Lower \== Local,
        candidates(Lower, Record, Vocabulary, Role, Element, Use,
                   Candidates, Tail)
    ).


                 /*******************************
                 *         READING THEM         *
                 *******************************/

%   values(+Candidates, +Done, +Blank, +Base, -Pairs)//
%
%   Done is the key that was dealt with last.

values([], _, _, _, []) --> [].
values([Candidate|Rest0], Done, Blank, Base0, Pairs0) -->
    { Candidate = candidate(Order, Key, Choice, _, Element, _) },
    (   { Key == Done }
    ->  values(Rest0, Done, Blank, Base0, Pairs0)
    ;   { get_dict(Key, Blank, _) }
    ->  (   { read_candidate(Candidate, Base0, Found) }
        ->  { Pairs0 = [Key-Value|Pairs],
              (   Choice == first
              ->  Value = Found, Rest = Rest0
              ;   list(Choice, Key, Order, Base0, Found, Value, Rest0, Rest)
              ),
              (   Key == link
              ->  is_dict(Blank, Record),
                  base_with_link(Record, Value, Base0, Base)
              ;   Base = Base0
              )
            },
            values(Rest, Key, Blank, Base, Pairs)
        ;   warning(Key, Element),
            values(Rest0, Done, Blank, Base0, Pairs0)
        )
    ;   values(Rest0, Key, Blank, Base0, Pairs0)
    ).

read_candidate(candidate(_, _, _, Reader, Element, read), Base0, Value) :-
    Element = element(_, Attributes, _),
    ( Attributes == [] -> Base = Base0 ; rebased(Attributes, Base0, Base) ),
    call(Reader, Element, Base, Value).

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
    (   Candidates0 = [Candidate|Candidates1],
        Candidate = candidate(Order, Key, _, _, _, _),
        ( var(Only) ; Order == Only )
    ->  (   read_candidate(Candidate, Base, Found)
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
    ;   list_to_set(All, Value)
    ).

has_no_repeats(List) :-
    sort(List, Set),
    length(List, Length),
    length(Set, Length).
