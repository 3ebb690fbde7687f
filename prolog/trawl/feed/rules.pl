:- module(trawl_feed_rules,
          [ ruled_feed/3,               % +Feed0, -Feed, +Options
            reading_options/2,          % +Options, -ReadingOptions
            without_fields/2            % +Options0, -Options
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [list_to_set/2]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../rules/call', [rule_call/2, rule_defined/2, rules_option/2]).
:- use_module(keys, [asked_keys/2, with_keys/3]).

/** <module> Applying a user's hide/2 and tag/3
*/

%!  reading_options(+Options:list, -ReadingOptions:list) is det.
%
%   ReadingOptions are for reading a feed that ruled_feed/3 will be given. A
%   rule may look at any key, whichever of them the caller wants.

reading_options(Options, ReadingOptions) :-
    must_be(list, Options),
    ignore(asked_keys(Options, _)),
    (   feed_rules(Options, _)
    ->  without_fields(Options, ReadingOptions)
    ;   ReadingOptions = Options
    ).

%!  without_fields(+Options0:list, -Options:list) is det.

without_fields(Options0, Options) :-
    exclude(asks_for_keys, Options0, Options).

asks_for_keys(fields(_)).
asks_for_keys(fields=_).

feed_rules(Options, Module) :-
    rules_option(Options, Module),
    (   rule_defined(Module, hide(_, _))
    ->  true
    ;   rule_defined(Module, tag(_, _, _))
    ).

%!  ruled_feed(+Feed0:dict, -Feed:dict, +Options:list) is det.
%
%   Feed is Feed0 after the options rules(Module) and then fields(Keys).
%   Items are tagged first, so that hide/2 can go by their tags.

ruled_feed(Feed0, Feed, Options) :-
    (   feed_rules(Options, Module)
    ->  feed_name(Feed0, Name),
        naming_source(Name, ruled(Module, Feed0, Items0))
    ;   Items0 = Feed0.items
    ),
    (   asked_keys(Options, Keys),
        Items0 = [First|_],
        \+ has_just(Keys, First)
    ->  maplist(with_keys(Keys), Items0, Items)
    ;   Items = Items0
    ),
    put_dict(items, Feed0, Items, Feed).

feed_name(Feed, Name) :-
    ( Feed.url == '' -> atom_string(Name, Feed.title) ; Name = Feed.url ).

has_just(Keys, Item) :-
    dict_pairs(Item, _, Pairs),
    maplist(pair_key, Pairs, Keys).

pair_key(Key-_, Key).

ruled(Module, Feed, Items) :-
    (   rule_defined(Module, tag(_, _, _))
    ->  maplist(tagged(Module, Feed), Feed.items, Tagged)
    ;   Tagged = Feed.items
    ),
    (   rule_defined(Module, hide(_, _))
    ->  exclude(hidden(Module, Feed), Tagged, Items)
    ;   Items = Tagged
    ).

tagged(Module, Feed, Item0, Item) :-
    findall(Tag, rule_call(Module, tag(Feed, Item0, Tag)), Answers),
    list_to_set(Answers, Tags),
    put_dict(tags, Item0, Tags, Item).

hidden(Module, Feed, Item) :-
    \+ \+ rule_call(Module, hide(Feed, Item)).
