:- module(trawl_feed_assemble, [outline_feed/5]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, list_to_set/2]).
:- use_module(base, [base_with_link/4, feed_base/2]).
:- use_module(keys, [blank/2, blank/3, needed_keys/2, with_keys/3]).
:- use_module(record, [records//4]).
:- use_module(values, [web_url/1]).

/** <module> A feed{} from its outline
*/

%!  outline_feed(+Outline:term, +URL:atom, +Keys:list, -Feed:dict,
%!               -Warnings:list) is det.
%
%   Feed is what Outline says, as read from URL. Its items have only Keys,
%   an ordered set.

outline_feed(outline(Format, Head, Parts), URL, Keys, Feed, Warnings) :-
    home(Head, URL, Home),
    feed_base(Home, Base0),
    blank(feed, Whole),
    del_dict(url, Whole, _, Blank),
    records([Head], Base0, Blank, [Feed0], Found, OfItems),
    feed{link: Link, authors: Authors} :< Feed0,
    base_with_link(feed, Link, Base0, Base),
    items(Parts, Base, Keys, Items0, OfItems, []),
    inherited(Format, Authors, Items0, Items),
    put_dict([format-Format, url-URL, items-Items], Feed0, Feed),
    abridged(Found, Warnings).

%   A feed that was saved to a file may still say where it came from, and its
%   relative links are relative to that.

home(Head, URL, Home) :-
    (   \+ web_url(URL),
        feed_base(URL, Base),
        findall(Self,
                records([Head], Base, feed{url: ''}, [feed{url: Self}], _, []),
                [Self]),
        Self \== ''
    ->  Home = Self
    ;   Home = URL
    ).

items(Parts, Base, Keys, Items) -->
    { needed_keys(Keys, Needed),
      blank(item, Needed, Blank)
    },
    records(Parts, Base, Blank, Read),
    {   Needed == Keys
    ->  Items = Read
    ;   maplist(with_keys(Keys), Read, Items)
    }.

% Atom and JSON Feed say that an item with no author has those of its feed.
inherited(Format, Authors, Items0, Items) :-
    (   memberchk(Format, [atom, json]),
        Authors \== []
    ->  maplist(with_authors(Authors), Items0, Items)
    ;   Items = Items0
    ).

with_authors(Authors, Item0, Item) :-
    (   get_dict(authors, Item0, [])
    ->  put_dict(authors, Item0, Authors, Item)
    ;   Item = Item0
    ).

% Where every date is unreadable, a hundred of them make the point.
abridged([], []) :-
    !.
abridged(Found, Warnings) :-
    list_to_set(Found, Distinct),
    (   length(Distinct, Count),
        Count > 100
    ->  length(First, 100),
        append(First, _, Distinct),
        More is Count - 100,
        append(First, [more_unreadable_dates(More)], Warnings)
    ;   Warnings = Distinct
    ).
