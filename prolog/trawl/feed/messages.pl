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
    impostor(What),
    named_feeds(Feeds).
prolog:error_message(domain_error(item_key, Key)) -->
    { findall(Known, key(item, Known, _, _), Keys),
      atomic_list_concat(Keys, ', ', List)
    },
    [ 'an item has no key ~q; its keys are ~w'-[Key, List] ].

impostor(nothing)      --> [ 'an empty document' ].
impostor(page(""))     --> !, [ 'an HTML page' ].
impostor(page(Title))  --> [ 'an HTML page titled ' ], excerpt(Title).
impostor(json)         --> [ 'JSON of another kind' ].
impostor(xml("opml"))  --> !, [ 'an OPML list of feeds' ].
impostor(xml(Root))    --> [ 'XML whose root is <~w>'-[Root] ].
impostor(binary(''))   --> !, [ 'binary data' ].
impostor(binary(Type)) --> [ 'binary data (~w)'-[Type] ].
impostor(text(Start))  --> [ 'text that begins ' ], excerpt(Start).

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
