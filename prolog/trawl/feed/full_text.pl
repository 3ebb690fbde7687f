:- module(trawl_feed_full_text,
          [ may_want_full_text/1,       % +Options
            wants_full_text/2,          % +Feed, +Options
            full_text_result/5          % +Pairs, +Archive, -Source, -Result, ..
          ]).
:- use_module(library(apply), [convlist/3, include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module('../messages', [warning_texts/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../prose', [html_text/2]).
:- use_module('../rules/call', [rule_call/2, rules_option/2, given_rule/3]).
:- use_module(linked, [linked_articles/3, article_at/3]).
:- use_module(rules, [naming_feed/2]).

/** <module> Filling an item's content from its link

A teaser is an item whose link is yet to be fetched, as teaser(Id, Item).
*/

%!  may_want_full_text(+Options:list) is semidet.

may_want_full_text(Options) :-
    (   option_value(full_text, Options, Said)
    ->  Said == true
    ;   given_rule(Options, full_text(_), _)
    ).

%!  wants_full_text(+Feed:dict, +Options:list) is semidet.
%
%   The option, if it is given, overrides the rule.

wants_full_text(Feed, Options) :-
    may_want_full_text(Options),
    (   option_value(full_text, Options, true)
    ->  true
    ;   rules_option(Options, Module),
        \+ \+ naming_feed(Feed, rule_call(Module, full_text(Feed)))
    ).

%!  full_text_result(+Pairs:list(pair), +Archive:term, -Source:source,
%!                   -Result:term, +Options:list) is nondet.
%
%   One answer for each Source-Result of Pairs, in order. Where that was
%   teasers(Feed) it is now ok(Feed), with a warning for each link that
%   gave no article. Archive is `none`, or archive(Find, Keep), where
%
%     - call(Find, Source, Feed, Teasers) gives the stored teasers of Feed,
%       which are all that may be fetched, and
%     - call(Keep, Fetched) stores Id-HTML, or Id-none, for each that was.

full_text_result(Pairs, Archive, Source, Result, Options) :-
    maplist(request(Archive), Pairs, Requests),
    linked_articles(Requests, answer(Archive, Source, Result), Options).

answer(Archive, Source, Result, Source-Waiting, Articles) :-
    filled(Waiting, Archive, Articles, Result).

request(Archive, Source-Result, links(Source-Waiting, Source, Links)) :-
    (   Result = teasers(Feed)
    ->  teasers(Archive, Source, Feed, Teasers),
        findall(Item-true, member(teaser(_, Item), Teasers), Pairs),
        by_item(Pairs, Open),
        include(has_value(Open), Feed.items, Wanted),
        maplist(get_dict(link), Wanted, Links),
        Waiting = waiting(Feed, Teasers, Links)
    ;   Waiting-Links = done(Result)-[]
    ).

teasers(none, _, Feed, Teasers) :-
    convlist(teaser, Feed.items, Teasers).
teasers(archive(Find, _), Source, Feed, Teasers) :-
    call(Find, Source, Feed, Teasers).

teaser(Item, teaser(none, Item)) :-
    Item.link \== ''.

% Items that a filter left out are stored too, if their links were fetched.
filled(done(Result), _, _, Result).
filled(waiting(Feed, Teasers, Links), Archive, Articles, ok(Filled)) :-
    convlist(fetched(Articles), Teasers, Fetched),
    findall(Id-Content, member(teaser(Id, _)-Content, Fetched), ById),
    ( Archive = archive(_, Keep) -> call(Keep, ById) ; true ),
    convlist(item_content, Fetched, Pairs),
    by_item(Pairs, Contents),
    maplist(with_content(Contents), Feed.items, Items),
    warnings(Links, Articles, Own),
    append(Own, Feed.warnings, Warnings),
    Filled = Feed.put(_{items: Items, warnings: Warnings}).

fetched(Articles, Teaser, Teaser-Content) :-
    Teaser = teaser(_, Item),
    article_at(Articles, Item.link, Outcome),
    (   Outcome = ok(HTML),
        \+ says_more(Item, HTML)
    ->  Content = HTML
    ;   Content = none
    ).

% As when the page has a paywall, and the feed has none.
says_more(Item, HTML) :-
    ( Item.content == "" -> Own = Item.summary ; Own = Item.content ),
    maplist(html_text, [Own, HTML], Texts),
    maplist(string_length, Texts, [Had, Offered]),
    Had > Offered.

item_content(teaser(_, Item)-HTML, Item-HTML) :-
    HTML \== none.

with_content(Contents, Item0, Item) :-
    (   item_value(Contents, Item0, HTML)
    ->  Item = Item0.put(content, HTML)
    ;   Item = Item0
    ).

warnings(Links, Articles, Texts) :-
    findall(no_full_text(Error),
            ( member(Link, Links), article_at(Articles, Link, failed(Error)) ),
            All),
    list_to_set(All, Distinct),
    warning_texts(Distinct, Texts).

%   A map from items, which the rules may have tagged since they were stored.

by_item(Pairs, Map) :-
    maplist(untagged, Pairs, Untagged),
    sort(1, @<, Untagged, Distinct),
    list_to_assoc(Distinct, Map).

untagged(Item-Value, Key-Value) :-
    Key = Item.put(tags, []).

item_value(Map, Item, Value) :-
    get_assoc(Item.put(tags, []), Map, Value).

has_value(Map, Item) :-
    item_value(Map, Item, _).
