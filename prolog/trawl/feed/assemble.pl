:- module(trawl_feed_assemble, [outline_feed/5]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, list_to_set/2]).
:- use_module(elements, [usable_base/2]).
:- use_module(keys, [blank/2, blank/3, with_keys/3]).
:- use_module(record, [record//4]).
:- use_module(values, [web_url/1]).

/** <module> A feed{} from its outline
*/

%!  outline_feed(+Outline:term, +URL:atom, +Keys:list, -Feed:dict,
%!               -Warnings:list) is det.
%
%   Feed is what Outline says, as read from URL. Its items have only Keys.

outline_feed(outline(Format, Head, Parts), URL, Keys, Feed, Warnings) :-
    home(Head, URL, Home),
    blank(feed, Blank),
    record(Head, Home, Blank, Feed0, Doubts, ItemDoubts),
    items(Parts, Home, Keys, Items0, ItemDoubts, []),
    inherited(Format, Feed0.authors, Items0, Items),
    put_dict([format-Format, items-Items], Feed0, Feed),
    abridged(Doubts, Warnings).

%   A feed that was saved to a file may still say where it came from, and its
%   relative links are relative to that.

home(Head0, URL, Home) :-
    (   \+ web_url(URL),
        copy_term(Head0, Head),
        phrase(record(Head, URL, feed{url: ''}, feed{url: Self}), _),
        Self \== ''
    ->  usable_base(Self, Home)
    ;   usable_base(URL, Home)
    ).

% What is left over for `extensions` depends on all the other keys.
items(Parts, URL, Keys, Items) -->
    { blank(item, Keys, Asked),
      blank(item, Whole)
    },
    (   { Asked \== Whole, memberchk(extensions, Keys) }
    ->  records(Parts, URL, Whole, Wholes),
        { maplist(with_keys(Keys), Wholes, Items) }
    ;   records(Parts, URL, Asked, Items)
    ).

records([], _, _, []) --> [].
records([Part|Parts], URL, Blank, [Item|Items]) -->
    record(Part, URL, Blank, Item),
    records(Parts, URL, Blank, Items).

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
abridged(Doubts, Warnings) :-
    list_to_set(Doubts, Distinct),
    (   length(Distinct, Count),
        Count > 100
    ->  length(First, 100),
        append(First, _, Distinct),
        More is Count - 100,
        append(First, [more_unreadable_dates(More)], Warnings)
    ;   Warnings = Distinct
    ).
