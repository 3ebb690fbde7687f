:- module(trawl_feed_messages, []).
:- use_module(library(lists), [append/3]).
:- use_module('../messages', [message_text/2]).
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

prolog:message(trawl(no_full_text(Error))) -->
    { message_text(Error, Text) },
    [ 'no full text from ~s'-[Text] ].

prolog:error_message(no_article_at_link) -->
    [ 'it holds no article' ].
prolog:error_message(no_page_items(What, Feeds)) -->
    [ 'the rule page_item/2 finds no items in ' ],
    content_kind(What),
    named_feeds(Feeds).
prolog:error_message(bad_page_item(Flaw)) -->
    [ 'the rule page_item/2 gave ' ],
    item_flaw(Flaw).
prolog:error_message(not_a_feed(What, Feeds)) -->
    [ 'not a feed, but ' ],
    content_kind(What),
    named_feeds(Feeds).
prolog:error_message(domain_error(item_key, Key)) -->
    [ 'an item has no key ~q; its keys are '-[Key] ],
    item_keys.

item_flaw(no_dict(Answer)) -->
    brief(Answer), [ ', which is not a dict' ].
item_flaw(unknown_key(Key)) -->
    [ 'the key ~q, but those of an item are '-[Key] ],
    item_keys.
item_flaw(bad_value(Key, Value)) -->
    (   { var(Value) }
    ->  [ 'the key ~q no value'-[Key] ]
    ;   brief(Value), [ ', which cannot be an item\'s ~q'-[Key] ]
    ).

item_keys -->
    { findall(Key, key(item, Key, _, _), Keys),
      atomic_list_concat(Keys, ', ', List)
    },
    [ '~w'-[List] ].

brief(Term) -->
    [ '~W'-[Term, [quoted(true), max_depth(6)]] ].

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
