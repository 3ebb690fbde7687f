:- encoding(utf8).
:- module(trawl_display_items,
          [ feed_name/2,                % +Feed, -Name
            public_name/2,              % +Feed, -Name
            headline/2,                 % +Item, -Line
            summary_line/2,             % +Item, -Line
            author_names/2,             % +Item, -Names
            tag_names/2,                % +Item, -Names
            shortened/3,                % +Line, +Length, -Short
            by_date/3                   % +Order, +Feeds, -Entries
          ]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../feed/filter', [sort_key/3]).
:- use_module('../feed/keys', [whole_item/2]).
:- use_module('../prose', [html_text/2]).

/** <module> What the formats show of a feed or an item

An Item has every key: see whole_item/2.
*/

%!  feed_name(+Feed:dict, -Name:text) is det.
%!  public_name(+Feed:dict, -Name:text) is det.
%
%   Name is the user's name for Feed, its title, or else an address. Its own URL
%   may hold a secret, so output that is to be passed on names its site instead.

feed_name(Feed, Name) :-
    name_by([name, title, url], Feed, Name).

public_name(Feed, Name) :-
    name_by([name, title, link], Feed, Name).

name_by(Keys, Feed, Name) :-
    (   member(Key, Keys),
        get_dict(Key, Feed, Text),
        \+ string_length(Text, 0)
    ->  Name = Text
    ;   Name = "(untitled)"
    ).

%!  headline(+Item:dict, -Line:text) is det.
%
%   Line is the title, or what best stands in for one.

headline(Item, Line) :-
    (   Item.title \== ""
    ->  Line = Item.title
    ;   summary_line(Item, Text),
        Text \== ""
    ->  shortened(Text, 70, Line)
    ;   Item.link \== ''
    ->  Line = Item.link
    ;   Line = "(untitled)"
    ).

%!  summary_line(+Item:dict, -Line:string) is det.
%
%   Line is the words of the summary, or else of the content.

summary_line(Item, Line) :-
    html_text(Item.summary, Summary),
    (   Summary == ""
    ->  html_text(Item.content, Line)
    ;   Line = Summary
    ).

%!  author_names(+Item:dict, -Names:list(atom)) is det.

author_names(Item, Names) :-
    convlist(author_name, Item.authors, Names).

author_name(Author, Name) :-
    member(Key, [name, email]),
    get_dict(Key, Author, Name),
    Name \== '',
    !.

%!  tag_names(+Item:dict, -Names:list(atom)) is det.
%
%   A rule may give any term as a tag.

tag_names(Item, Names) :-
    maplist(tag_name, Item.tags, Names).

tag_name(Tag, Name) :-
    format(atom(Name), "~w", [Tag]).

%!  shortened(+Line:string, +Length:nonneg, -Short:string) is det.
%
%   Short is no longer than Length, and ends with a whole word if it can.

shortened(Line, Length, Short) :-
    (   sub_string(Line, 0, Length, More, Start),
        More > 0
    ->  split_string(Start, " ", "", Words),
        last(Words, Partial),
        string_length(Partial, Size),
        Cut is Size + 1,
        (   Cut*2 < Length
        ->  sub_string(Start, 0, _, Cut, Kept)
        ;   sub_string(Start, 0, _, 1, Kept)
        ),
        string_concat(Kept, "…", Short)
    ;   Short = Line
    ).

%!  by_date(+Order:oneof([newest,oldest]), +Feeds:list(dict),
%!          -Entries:list) is det.
%
%   Entries has entry(Number, Feed, Item) for every item, where Number is
%   its feed's place in Feeds. Items with no date come last, as they stood.

by_date(Order, Feeds, Entries) :-
    foldl(feed_entries(Order), Feeds, 1-Dated, _-[]),
    keysort(Dated, Sorted),
    pairs_values(Sorted, Entries).

feed_entries(Order, Feed, Number-Dated0, Next-Dated) :-
    Next is Number + 1,
    foldl(dated_entry(Order, Number, Feed), Feed.items, Dated0, Dated).

dated_entry(Order, Number, Feed, Given) -->
    { whole_item(Given, Item), sort_key(Order, Item, Key) },
    [Key-entry(Number, Feed, Item)].
