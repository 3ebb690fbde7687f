:- module(trawl_feed_keys,
          [ key/4,                      % ?Record, ?Key, ?Missing, ?Choice
            blank/2,                    % +Record, -Dict
            blank/3,                    % +Record, +Keys, -Dict
            asked_keys/2,               % +Options, -Keys
            needed_keys/2,              % +Keys, -Needed
            with_keys/3                 % +Keys, +Item0, -Item
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [must_be/2, domain_error/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).

/** <module> The keys of feed{} and item{}
*/

%!  key(?Record:atom, ?Key:atom, ?Missing:term, ?Choice:atom) is nondet.
%
%   Key is Missing where nothing fills it. Choice says which of the elements
%   that could fill it are taken: the `first` by rank, all those of the
%   `best` rank, or `every` one. The tables fill keys in this order, and
%   never one whose Choice is `none`.

key(feed, format,      '',   none).
key(feed, url,         '',   first).
key(feed, title,       "",   first).
key(feed, link,        '',   first).
key(feed, description, "",   first).
key(feed, language,    '',   first).
key(feed, authors,     [],   best).
key(feed, categories,  [],   every).
key(feed, image,       '',   first).
key(feed, updated,     null, first).
key(feed, items,       [],   none).
key(feed, extensions,  [],   none).
key(feed, warnings,    [],   none).
key(item, id,          '',   first).
key(item, title,       "",   first).
key(item, link,        '',   first).
key(item, published,   null, first).
key(item, updated,     null, first).
key(item, authors,     [],   best).
key(item, categories,  [],   every).
key(item, summary,     "",   first).
key(item, content,     "",   first).
key(item, enclosures,  [],   every).
key(item, image,       '',   first).
key(item, comments,    '',   first).
key(item, tags,        [],   none).
key(item, extensions,  [],   none).

%!  blank(+Record:atom, +Keys:list, -Dict:dict) is det.
%
%   Dict is a `feed` or `item` with only Keys, and nothing filled in.

blank(Record, Keys, Dict) :-
    findall(Key-Missing,
            ( member(Key, Keys), key(Record, Key, Missing, _) ),
            Pairs),
    dict_pairs(Dict, Record, Pairs).

%!  blank(+Record:atom, -Dict:dict) is det.
%
%   As blank/3, with every key. It is worked out as this file loads.

term_expansion(blank_of(Record), blank(Record, Dict)) :-
    findall(Key, key(Record, Key, _, _), Keys),
    blank(Record, Keys, Dict).

blank_of(feed).
blank_of(item).

%!  asked_keys(+Options:list, -Keys:list) is semidet.
%
%   Keys is the set of the option fields(Keys). Fails if there is none.

asked_keys(Options, Keys) :-
    option(fields(Fields), Options),
    must_be(list(atom), Fields),
    forall(member(Key, Fields),
           ( key(item, Key, _, _) -> true ; domain_error(item_key, Key) )),
    sort(Fields, Keys).

%!  needed_keys(+Keys:list, -Needed:list) is det.
%
%   Needed is the set of an item's keys that must be read to know Keys.

needed_keys(Keys, Needed) :-
    findall(Key, ( member(Asked, Keys), needs(Asked, Key) ), Found),
    sort(Found, Needed).

needs(Key, Key).
needs(extensions, Key) :-               % they are what no other key takes
    key(item, Key, _, _).
needs(Key, link) :-                     % their URLs may be relative to it
    memberchk(Key, [authors, summary, content, enclosures, image, comments]).

%!  with_keys(+Keys:list, +Item0:dict, -Item:dict) is det.
%
%   Item has only the Keys of Item0.

with_keys(Keys, Item0, Item) :-
    maplist(key_pair(Item0), Keys, Pairs),
    dict_pairs(Item, item, Pairs).

key_pair(Item, Key, Key-Value) :-
    get_dict(Key, Item, Value).
