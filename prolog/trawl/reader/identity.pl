:- module(trawl_reader_identity,
          [ item_keys/4,        % +Items, +KnownShared, -Keyed, -Shared
            item_story/2,       % +Item, -Story
            digest/2            % +Texts, -Digest
          ]).
:- use_module(library(apply),
              [convlist/3, foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module('../foreign', []).
:- use_module('../url/parts', [url_without_scheme/2]).

/** <module> What makes an item the same item tomorrow

An item is known by the first of its marks that no other item of its feed
has, or was ever seen to have. State files hold the digests of these marks,
so to change one is to show everybody's items again.
*/

%   mark(?Kind, +Item, -Texts) is semidet.

mark(id, Item, [Id]) :-
    Item.id \== '',
    url_without_scheme(Item.id, Id).
mark(story, Item, [Link, Title]) :-
    Item.link \== '',
    url_without_scheme(Item.link, Link),
    Title = Item.title,
    Title \== "".
mark(text, Item, [Link, Title, Summary, Content|Files]) :-
    url_without_scheme(Item.link, Link),
    _{title: Title, summary: Summary, content: Content} :< Item,
    maplist(enclosure_file, Item.enclosures, Files).
mark(all, Item, [Id, Time|Texts]) :-
    url_without_scheme(Item.id, Id),
    format(string(Time), "~w ~w", [Item.published, Item.updated]),
    mark(text, Item, Texts).

enclosure_file(Enclosure, File) :-
    url_without_scheme(Enclosure.url, File).

item_key(Kind, Item, Key) :-
    mark(Kind, Item, Texts),
    digest([Kind|Texts], Key).

%!  item_story(+Item:dict, -Story:integer) is semidet.
%
%   Story stands for the link and title of Item, in any feed.

item_story(Item, Story) :-
    item_key(story, Item, Story).

%!  item_keys(+Items:list(dict), +KnownShared:list(integer), -Keyed:list(pair),
%!            -Shared:list(integer)) is det.
%
%   Keyed is Key-Item for each of Items, in order; two have the same key only
%   if they are equal in all their marks. Shared is the keys that were denied
%   to Items, because they share them or KnownShared has them. Both are ordered
%   sets.

item_keys(Items, KnownShared, Keyed, Shared) :-
    pairs_values(Open, Items),
    findall(Key-shared, member(Key, KnownShared), Pairs),
    ord_list_to_assoc(Pairs, Known),
    settle([id, story, text], Open, Known, Found),
    sort(Found, Shared),
    Keyed = Open.

settle([], Open, _, []) :-
    maplist(last_resort, Open).
settle([Kind|Kinds], Open0, Known, Shared0) :-
    convlist(claim(Kind), Open0, Claims0),
    keysort(Claims0, Claims),
    group_pairs_by_key(Claims, Groups),
    foldl(grant(Known), Groups, Shared0, Shared),
    include(unsettled, Open0, Open),
    settle(Kinds, Open, Known, Shared).

claim(Kind, Slot-Item, Key-(Slot-Item)) :-
    item_key(Kind, Item, Key).

grant(Known, Key-Claimants, Shared0, Shared) :-
    pairs_keys_values(Claimants, Slots, Items),
    (   \+ get_assoc(Key, Known, _),
        one_item(Items)
    ->  maplist(=(Key), Slots),
        Shared0 = Shared
    ;   Shared0 = [Key|Shared]
    ).

one_item([_]) :-
    !.
one_item(Items) :-
    maplist(item_key(all), Items, Keys),
    sort(Keys, [_]).

unsettled(Slot-_) :-
    var(Slot).

last_resort(Key-Item) :-
    item_key(all, Item, Key).

%!  digest(+Texts:list(text), -Digest:integer) is det.
%
%   Digest has 64 bits, and is the same in every release.

digest(Texts, Digest) :-
    digest_(Texts, Digest).
