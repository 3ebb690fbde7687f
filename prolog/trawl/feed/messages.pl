:- module(trawl_feed_messages, []).
:- use_module(library(lists), [append/3]).
:- use_module(keys, [key/4]).

/** <module> What trawl says about feeds
*/

:- multifile
    prolog:message//1,
    prolog:error_message//1.

prolog:message(trawl(unreadable_date(Text))) -->
    [ 'cannot read the date ' ],
    excerpt(Text).
prolog:message(trawl(more_unreadable_dates(Count))) -->
    [ 'cannot read ~d more of the dates'-[Count] ].

prolog:error_message(not_a_feed(What, Feeds)) -->
    [ 'not a feed, but ' ],
    content_kind(What),
    named_feeds(Feeds).
prolog:error_message(domain_error(item_key, Key)) -->
    { findall(Known, key(item, Known, _, _), Keys),
      atomic_list_concat(Keys, ', ', List)
    },
    [ 'an item has no key ~q; its keys are ~w'-[Key, List] ].

content_kind(nothing)      --> [ 'an empty document' ].
content_kind(page(""))     --> !, [ 'an HTML page' ].
content_kind(page(Title))  --> [ 'an HTML page titled ' ], excerpt(Title).
content_kind(json)         --> [ 'JSON of another kind' ].
content_kind(xml("opml"))  --> !, [ 'an OPML list of feeds' ].
content_kind(xml(Root))    --> [ 'XML whose root is <~w>'-[Root] ].
content_kind(binary(''))   --> !, [ 'binary data' ].
content_kind(binary(Type)) --> [ 'binary data (~w)'-[Type] ].
content_kind(text(Start))  --> [ 'text that begins ' ], excerpt(Start).

named_feeds([]) -->
    !.
named_feeds([Feed]) -->
    !,
    [ '; it names the feed ~w'-[Feed] ].
named_feeds(Feeds) -->
    { length(First, 5),
      append(First, [_|_], Feeds)
    ->  append(First, [...], Shown)
    ;   Shown = Feeds
    },
    { atomic_list_concat(Shown, ', ', List) },
    [ '; it names the feeds ~w'-[List] ].

excerpt(Text) -->
    (   { sub_string(Text, 0, 80, More, Start), More > 0 }
    ->  [ '"~w..."'-[Start] ]
    ;   [ '"~w"'-[Text] ]
    ).
