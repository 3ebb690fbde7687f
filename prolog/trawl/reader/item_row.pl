:- module(trawl_reader_item_row,
          [ insert_item/6,      % +Store, +Number, +FeedId, +Read, +Item, +Body
            edit_item/4,        % +Store, +Number, +Item, +Body
            store_article/3,    % +Store, +Number, +Content
            prune_item/2,       % +Store, +Number
            load_item/3,        % +Store, +Number, -Item
            number_set/2        % +Numbers, -JSON
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, append/3]).
:- use_module('../bytes', [utf8_string/2]).
:- use_module('../feed/item', [item_text/2, item_time/2, item_episode/2]).
:- use_module('../feed/keys', [whole_item/2]).
:- use_module('../store', [store_run/3, store_row/4]).
:- use_module('../store/terms', [term_text/2, text_term/2]).
:- use_module(evidence, [item_fingerprint/2]).
:- use_module(record, [whole_time/1]).
:- use_module(search, [search_words/2]).

/** <module> An item{} as a row of the table `item`, and of the search index

Text goes in as strings, so that an id or a title `null` stays text. The keys
that have no column are kept in `rest`. `authors`, `categories` and
`enclosures` repeat some of that, a line for each, for people's own queries.
*/

%!  insert_item(+Store:term, +Number:integer, +FeedId:integer, +Read:integer,
%!              +Item:dict, +Body:string) is det.
%
%   Body is the text of Item, for the index. An item is listed by its date,
%   unless that is unknown or yet to come.

insert_item(Store, Number, Feed, Read, Item, Body) :-
    whole_time(Now),
    ( item_time(Item, Date) -> Time is min(floor(Date), Now) ; Time = Now ),
    columns(Item, Columns),
    store_run(Store,
              "INSERT INTO item (number, feed, read, time, stored, episode, id,
                 title, link, published, updated, authors, categories,
                 enclosures, rest, summary, content)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
              [Number, Feed, Read, Time, Now|Columns]),
    index("INSERT INTO search (rowid, words) VALUES (?, ?)", Store, Number,
          Item, Body).

%   replace_item(+Store, +Number, +Item, +Body)
%
%   The item keeps its marks and its place in the list. If it was pruned, it
%   stays as it is.

replace_item(Store, Number, Item, Body) :-
    (   store_row(Store, "SELECT 1 FROM item WHERE number = ? AND pruned = 0",
                  [Number], _)
    ->  columns(Item, Columns),
        append(Columns, [Number], Values),
        store_run(Store,
                  "UPDATE item SET (episode, id, title, link, published,
                     updated, authors, categories, enclosures, rest, summary,
                     content) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                   WHERE number = ?", Values),
        index("REPLACE INTO search (rowid, words) VALUES (?, ?)", Store, Number,
              Item, Body)
    ;   true
    ).

%!  edit_item(+Store:term, +Number:integer, +Item:dict, +Body:string) is det.
%
%   As replace_item/4, for what a feed now says. Full text stays.

edit_item(Store, Number, Item, Body) :-
    (   store_row(Store, "SELECT 1 FROM full_text
                          WHERE number = ? AND whole NOT NULL", [Number], _)
    ->  load_item(Store, Number, Stored),
        fill_item(Store, Number, Item, Stored.content)
    ;   replace_item(Store, Number, Item, Body)
    ).

%!  store_article(+Store:term, +Number:integer, +Content:text) is det.
%
%   The item's link has been fetched, and gave the HTML Content, or `none`.

store_article(Store, Number, Content) :-
    (   Content == none
    ->  store_run(Store, "INSERT OR IGNORE INTO full_text (number) VALUES (?)",
                  [Number])
    ;   load_item(Store, Number, Item),
        fill_item(Store, Number, Item, Content)
    ).

% The fingerprint tells the item when a caller hands it back to be marked.
fill_item(Store, Number, Teaser, Content) :-
    Item = Teaser.put(content, Content),
    item_text(Item.put(title, ""), Body),
    replace_item(Store, Number, Item, Body),
    item_fingerprint(Item, Whole),
    store_run(Store, "REPLACE INTO full_text VALUES (?, ?)", [Number, Whole]).

%!  prune_item(+Store:term, +Number:integer) is det.

prune_item(Store, Number) :-
    load_item(Store, Number, Item),
    replace_item(Store, Number,
                 Item.put(_{summary: "", content: "", extensions: []}), ""),
    store_run(Store, "UPDATE item SET pruned = 1 WHERE number = ?", [Number]).

columns(Item, [ Episode, Id, Title, Link, Published, Updated, Authors,
                Categories, Enclosures, Rest, Summary, Content
              ]) :-
    select_dict(_{ id: IdAtom, title: Title, link: LinkAtom, summary: Summary,
                   content: Content, published: Published, updated: Updated,
                   tags: _
                 }, Item, Others),
    ( item_episode(Item, Audio) -> Episode = Audio.url ; Episode = null ),
    maplist(get_dict(name), Item.authors, Names),
    maplist(get_dict(url), Item.enclosures, URLs),
    maplist(lines, [[IdAtom], [LinkAtom], Names, Item.categories, URLs],
            [Id, Link, Authors, Categories, Enclosures]),
    dict_pairs(Others, _, Pairs),
    term_text(Pairs, Rest).

lines([], "").
lines([First|Texts], String) :-
    foldl(next_line, Texts, Parts, []),
    atomics_to_string([First|Parts], String).

next_line(Text, ['\n', Text|Parts], Parts).

index(SQL, Store, Number, Item, Body) :-
    maplist(get_dict(name), Item.authors, Names),
    append([[Item.title, Body], Names, Item.categories], Texts),
    search_words(Texts, Words),
    store_run(Store, SQL, [Number, Words]).

%!  load_item(+Store:term, +Number:integer, -Item:dict) is semidet.

load_item(Store, Number, Item) :-
    store_row(Store,
              "SELECT id, link, published, updated, CAST(title AS BLOB),
                      CAST(summary AS BLOB), CAST(content AS BLOB),
                      CAST(rest AS BLOB)
               FROM item WHERE number = ?",
              [Number], [Id, Link, Published, Updated|Blobs]),
    maplist(blob_string, Blobs, [Title, Summary, Content, Rest]),
    text_term(Rest, Pairs),
    whole_item([ id-Id, link-Link, published-Published, updated-Updated,
                 title-Title, summary-Summary, content-Content
               | Pairs
               ], Item).

% As text, each would come as an atom.
blob_string(blob(UTF8), String) :-
    utf8_string(UTF8, String).

%!  number_set(+Numbers:list(integer), -JSON:string) is det.
%
%   JSON passes any number of Numbers to SQLite, for its json_each().

number_set(Numbers, JSON) :-
    format(string(JSON), "~w", [Numbers]).
