:- module(trawl_feed_filter,
          [ with_filter/3,              % +Options, -Filter, :Goal
            filter_feed/3,              % +Filter, +Feed0, -Feed
            filter_reads_items/1,       % +Options
            sort_key/3                  % +Order, +Item, -Key
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../options', [option_value/3, option_values/3]).
:- use_module('../url/parts', [url_without_scheme/2]).
:- use_module(item, [item_text/2, item_time/2, item_files/2]).

/** <module> Leaving items out

The options are those of feed_filter/3. A filter serves a series of feeds,
since it remembers the link, title and files of what it has let through.
*/

:- meta_predicate with_filter(+, -, 0).

%   passes(+Test, +Item, +Given) is nondet.

passes(since(Start), Item, _) :-
    \+ ( item_time(Item, Time), Time < Start ).
passes(tags(Names), Item, _) :-
    member(Tag, Item.tags),
    tag_name(Tag, Name),
    memberchk(Name, Names).
passes(match(Parts), Item, _) :-
    item_text(Item, Text),
    folded(Text, Folded),
    member(Part, Parts),
    sub_string(Folded, _, _, _, Part).
passes(no_duplicate, Item, Given) :-
    \+ ( story(Item, Story), trie_lookup(Given, Story, _) ).

option_test(Options, since(Time)) :-
    option_value(since, Options, Time).
option_test(Options, tags(Names)) :-
    option_value(tag, Options, [Tag|Tags]),
    maplist(tag_name, [Tag|Tags], Names).
option_test(Options, match(Parts)) :-
    option_value(match, Options, [Text|Texts]),
    maplist(folded, [Text|Texts], Parts).
option_test(Options, no_duplicate) :-
    option_value(duplicates, Options, false).

tag_name(Tag, Name) :-
    format(string(Name), "~w", [Tag]).

folded(Text, Folded) :-
    normalize_space(string(Line), Text),
    string_lower(Line, Folded).

story(Item, story(Address, Title, Files)) :-
    _{link: Link, title: Title} :< Item,
    Link \== '',
    Title \== "",
    item_files(Item, URLs),
    maplist(url_without_scheme, [Link|URLs], [Address|Files]).

%!  filter_reads_items(+Options:list) is semidet.

filter_reads_items(Options) :-
    ( option_test(Options, _) ; option_value(sort, Options, _) ),
    !.

%!  with_filter(+Options:list, -Filter:dict, :Goal:callable) is nondet.

with_filter(Options, Filter, Goal) :-
    findall(Test, option_test(Options, Test), Tests),
    option_values([limit, sort], Options, Settings),
    Filter = Settings.put(_{tests: Tests, given: Given}),
    setup_call_cleanup(trie_new(Given), Goal, trie_destroy(Given)).

%!  filter_feed(+Filter:dict, +Feed0:dict, -Feed:dict) is det.

filter_feed(Filter, Feed0, Feed) :-
    _{tests: Tests, limit: Limit, sort: Order, given: Given} :< Filter,
    (   Tests == []
    ->  Passed = Feed0.items
    ;   include(passes_all(Tests, Given), Feed0.items, Passed)
    ),
    sorted(Order, Passed, Wanted),
    (   Limit == inf
    ->  Items = Wanted
    ;   findall(Item, limit(Limit, member(Item, Wanted)), Items)
    ),
    forall(( memberchk(no_duplicate, Tests),
             member(Kept, Items),
             story(Kept, Story)
           ),
           trie_update(Given, Story, true)),
    Feed = Feed0.put(items, Items).

passes_all(Tests, Given, Item) :-
    \+ ( member(Test, Tests), \+ passes(Test, Item, Given) ).

sorted(none, Items, Items) :-
    !.
sorted(Order, Items, Sorted) :-
    map_list_to_pairs(sort_key(Order), Items, Pairs),
    keysort(Pairs, InOrder),
    pairs_values(InOrder, Sorted).

%!  sort_key(+Order:oneof([newest,oldest]), +Item:dict, -Key:atomic) is det.
%
%   Items with no date come last.

sort_key(Order, Item, Key) :-
    (   item_time(Item, Time)
    ->  ( Order == newest -> Key is -Time ; Key = Time )
    ;   Key = undated
    ).
