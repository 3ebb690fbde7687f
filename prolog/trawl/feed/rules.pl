:- module(trawl_feed_rules,
          [ apply_rules/3,              % +Feed0, -Feed, +Options
            has_feed_rules/1,           % +Options
            naming_feed/2               % +Feed, :Goal
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [list_to_set/2]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../rules/call', [rule_call/2, rule_defined/2, rules_option/2]).

/** <module> Applying a user's hide/2 and tag/3
*/

:- meta_predicate naming_feed(+, 0).

%!  has_feed_rules(+Options:list) is semidet.

has_feed_rules(Options) :-
    rules_option(Options, Module),
    ( rule_defined(Module, hide(_, _)) ; rule_defined(Module, tag(_, _, _)) ),
    !.

%!  apply_rules(+Feed0:dict, -Feed:dict, +Options:list) is det.
%
%   Items are tagged first, so that hide/2 can go by their tags.

apply_rules(Feed0, Feed, Options) :-
    (   rules_option(Options, Module)
    ->  naming_feed(Feed0, kept_items(Module, Feed0, Items)),
        Feed = Feed0.put(items, Items)
    ;   Feed = Feed0
    ).

%!  naming_feed(+Feed:dict, :Goal:callable) is nondet.
%
%   As naming_source/2, for the errors that a rule meets in Feed.

naming_feed(Feed, Goal) :-
    _{url: URL, title: Title} :< Feed,
    ( URL == '' -> atom_string(Name, Title) ; Name = URL ),
    naming_source(Name, Goal).

kept_items(Module, Feed, Items) :-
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
