:- module(trawl_feed_keys,
          [ key/4,                      % ?Record, ?Key, ?Missing, ?Choice
            blank/2,                    % +Record, -Dict
            blank/3,                    % +Record, +Keys, -Dict
            whole_item/2,               % +Given, -Item
            item_keys/1,                % -Keys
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
key(feed, name,        '',   none).
key(feed, folders,     [],   none).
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
    maplist(missing(Record), Keys, Pairs),
    dict_pairs(Dict, Record, Pairs).

missing(Record, Key, Key-Missing) :-
    once(key(Record, Key, Missing, _)).

%!  blank(+Record:atom, -Dict:dict) is det.
%
%   As blank/3, with every key.

%!  whole_item(+Given:term, -Item:dict) is det.
%
%   Item has the keys of Given, a dict or pairs, and a blank for any other.

%!  item_keys(-Keys:list) is det.
%
%   Keys is the set of them all. These three are made as this file loads.

term_expansion(blank_of(Record), blank(Record, Dict)) :-
    findall(Key, key(Record, Key, _, _), Keys),
    blank(Record, Keys, Dict).
term_expansion(whole(item),
               (whole_item(Given, Item) :- put_dict(Given, Blank, Item))) :-
    blank(item, Blank).
term_expansion(keys_of(item), item_keys(Keys)) :-
    setof(Key, Missing^Choice^key(item, Key, Missing, Choice), Keys).

blank_of(feed).
blank_of(item).
whole(item).
keys_of(item).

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
%   Needed is the set of keys that must be read to know the set Keys.

needed_keys(Keys, Needed) :-
    (   memberchk(extensions, Keys)     % they are what no other key takes
    ->  item_keys(Needed)
    ;   member(Key, Keys),
        may_hold_url(Key)               % which may be relative to the link
    ->  sort([link|Keys], Needed)
    ;   Needed = Keys
    ).

may_hold_url(authors).      may_hold_url(summary).  may_hold_url(content).
may_hold_url(enclosures).   may_hold_url(image).    may_hold_url(comments).

%!  with_keys(+Keys:list, +Item0:dict, -Item:dict) is det.
%
%   Item has only the Keys of Item0.

with_keys(Keys, Item0, Item) :-
    maplist(key_pair(Item0), Keys, Pairs),
    dict_pairs(Item, item, Pairs).

key_pair(Item, Key, Key-Value) :-
    get_dict(Key, Item, Value).
