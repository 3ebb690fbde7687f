:- module(trawl_reader_archive,
          [ archive_items/4,    % +Store, +Record, +Items, :ReadMarks
            add_items/3,        % +Store, +FeedId, +Items
            mark_seen/5,        % +Store, +Record, +Neighbours, +Items, +Unknown
            mark_duplicates/2,  % +Store, +Record
            unread_items/3      % +Store, +Record, -Items
          ]).
:- use_module(library(apply),
              [ convlist/3, exclude/3, foldl/4, maplist/2, maplist/3,
                partition/4
              ]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists),
              [append/2, append/3, member/2, nth1/3, reverse/2, same_length/2]).
:- use_module(library(pairs),
              [map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module('../feed/keys', [whole_item/2]).
:- use_module('../groups', [groups_in_order/2]).
:- use_module('../store',
              [store_run/3, store_run/4, store_rows/4, store_row/4]).
:- use_module(evidence, [item_fingerprint/2, item_evidence/3]).
:- use_module(identity, [identify/2]).
:- use_module(item_row,
              [insert_item/6, edit_item/4, load_item/3, number_set/2]).
:- use_module(record, [update_record/3]).

/** <module> Adding what a feed lists to what is stored

Each item becomes an entry, a dict with the `item`, its fingerprint `whole`
and, once known, its `number`. What writes here runs within a transaction.
*/

:- meta_predicate archive_items(+, +, +, 2).

%!  archive_items(+Store:term, +Record:dict, +Items:list(dict),
%!                :ReadMarks:callable) is det.
%
%   The feed now lists Items. Those that have changed replace what was stored.
%   The new ones are added; call(ReadMarks, News, Marks) gives each a 0 or 1.

archive_items(Store, Record, Items, ReadMarks) :-
    entries(Store, Record, Items, Entries, Edited, Added),
    maplist(store_edit(Store, Record.id), Edited),
    maplist(get_dict(item), Added, News),
    call(ReadMarks, News, Marks),
    add_entries(Store, Record.id, Added, Marks),
    maplist(get_dict(number), Entries, Numbers),
    number_set(Numbers, Listed),
    (   Numbers == [], Record.archived == 1
    ->  true                            % more likely a fault than a fresh start
    ;   update_record(Store, Record, [listed-Listed])
    ).

%!  add_items(+Store:term, +FeedId:integer, +Items:list(dict)) is det.
%
%   Store Items as new and unread, whatever is there.

add_items(Store, Feed, Items) :-
    maplist(entry, Items, Entries),
    add_as_they_are(Store, Feed, Entries, 0).

add_as_they_are(Store, Feed, Entries0, Read) :-
    maplist(with_evidence, Entries0, Entries),
    findall(Read, member(_, Entries), Marks),
    add_entries(Store, Feed, Entries, Marks).

%   entries(+Store, +Record, +Items, -Entries, -Edited, -Added) is det.
%
%   Entries are Items less their repeats. Edited and Added are those of them
%   that are not stored as they are, with their evidence.

entries(Store, Record, Items, Entries, Edited, Added) :-
    maplist(entry, Items, All),
    map_list_to_pairs(get_dict(whole), All, Pairs),
    groups_in_order(Pairs, Groups),
    maplist(first_value, Groups, Entries),
    number_unchanged(Store, Record.id, Entries),
    partition(has_number, Entries, Unchanged, Changed0),
    (   Changed0 == []
    ->  Edited-Added = []-[]
    ;   maplist(with_evidence, Changed0, Changed),
        candidates(Store, Record, Unchanged, Changed, Olds),
        identify(Changed, Olds),
        partition(has_number, Changed, Edited, Added)
    ).

entry(Given, entry{item: Item, whole: Whole, number: _}) :-
    whole_item(Given, Item),
    item_fingerprint(Item, Whole).

first_value(_-[Value|_], Value).

has_number(Entry) :-
    nonvar(Entry.number).

with_evidence(Entry0, Entry) :-
    item_evidence(Entry0.item, Evidence, Body),
    Entry = Entry0.put(Evidence).put(_{body: Body, listed: true}).

% An item is known as its feed gave it, and as it is with its full text.
number_unchanged(Store, Feed, Entries) :-
    maplist(get_dict(whole), Entries, Wholes),
    number_set(Wholes, Set),
    store_rows(Store,
               "SELECT coalesce(
                  (SELECT max(number) FROM evidence
                   WHERE feed = ?1 AND whole = value),
                  (SELECT number FROM full_text CROSS JOIN item USING (number)
                   WHERE whole = value AND feed = ?1 ORDER BY read LIMIT 1))
                FROM json_each(?2) ORDER BY key", [Feed, Set], Rows),
    maplist(take_number, Entries, Rows).

take_number(Entry, [Number]) :-
    ( Number == null -> true ; Entry.number = Number ).

%   candidates(+Store, +Record, +Unchanged, +Changed, -Olds) is det.
%
%   Olds are the items that the feed listed last time, and those that have the
%   id, or the title and page, of one of Changed. Two of each kind are enough
%   to show that there are rivals.

candidates(Store, Record, Unchanged, Changed, Olds) :-
    listed(Store, Record, Listed),
    findall(Number,
            ( member(New, Changed), similar(Store, Record, New, Number) ),
            Similar),
    append(Listed, Similar, Numbers),
    number_set(Numbers, Set),
    store_rows(Store,
               "SELECT number, id, link, page, title, date, text, files,
                       urls
                FROM evidence WHERE number IN (SELECT value FROM json_each(?))
                ORDER BY number DESC", [Set], Rows),
    maplist(get_dict(number), Unchanged, Taken),
    maplist(places, [Listed, Taken], [ListedSet, TakenSet]),
    maplist(old(ListedSet, TakenSet), Rows, Olds).

similar(Store, Record, New, Number) :-
    store_rows(Store,
               "SELECT * FROM (SELECT number FROM evidence
                  WHERE feed = ?1 AND id = ?2 LIMIT 2)
                UNION ALL SELECT * FROM (SELECT number FROM evidence
                  WHERE title IS ?3 AND page IS ?4 AND feed = ?1 AND date IS ?5
                  ORDER BY number DESC LIMIT 2)
                UNION ALL SELECT * FROM (SELECT number FROM evidence
                  WHERE title IS ?3 AND page IS ?4 AND feed = ?1 LIMIT 2)",
               [Record.id, New.id, New.title, New.page, New.date], Rows),
    member([Number], Rows).

old(Listed, Taken, [Number|Values], Old) :-
    pairs_keys_values(Pairs,
                      [id, link, page, title, date, text, files, urls],
                      Values),
    ( get_assoc(Number, Listed, _) -> IsListed = true ; IsListed = false ),
    ( get_assoc(Number, Taken, _) -> IsTaken = unchanged ; true ),
    dict_pairs(Old, old, [number-Number, listed-IsListed, taken-IsTaken|Pairs]).

% Before its first poll, all that is stored of a feed counts as listed.
listed(Store, Record, Numbers) :-
    store_rows(Store,
               "SELECT value FROM json_each(coalesce(
                  (SELECT listed FROM feed WHERE id = ?1),
                  (SELECT json_group_array(number) FROM item WHERE feed = ?1)))
                ORDER BY key", [Record.id], Rows),
    append(Rows, Numbers).

places(Numbers, Assoc) :-
    findall(Number-Place, nth1(Place, Numbers, Number), Pairs),
    sort(1, @<, Pairs, Unique),
    list_to_assoc(Unique, Assoc).

% Numbers rise with the date, or else towards the top of the feed.
add_entries(_, _, [], _) :-
    !.
add_entries(Store, Feed, Entries, Marks) :-
    pairs_keys_values(Marked, Entries, Marks),
    reverse(Marked, Reversed),
    map_list_to_pairs(entry_date, Reversed, Dated),
    keysort(Dated, Sorted),
    pairs_values(Sorted, OldestFirst),
    store_row(Store, "SELECT coalesce(max(number), 0) FROM evidence", [],
              [Last]),
    foldl(add_entry(Store, Feed), OldestFirst, Last, _).

entry_date(Entry-_, Date) :-
    Date = Entry.date.

add_entry(Store, Feed, Entry-Read, Last, Number) :-
    Number is Last + 1,
    Entry.number = Number,
    insert_item(Store, Number, Feed, Read, Entry.item, Entry.body),
    store_evidence(Store, Feed, Entry).

store_edit(Store, Feed, Entry) :-
    edit_item(Store, Entry.number, Entry.item, Entry.body),
    store_evidence(Store, Feed, Entry).

store_evidence(Store, Feed, E) :-
    store_run(Store, "REPLACE INTO evidence VALUES (?,?,?,?,?,?,?,?,?,?,?)",
              [ E.number, Feed, E.whole, E.id, E.link, E.page, E.title, E.date,
                E.text, E.files, E.urls
              ]).

%!  mark_seen(+Store:term, +Record:dict, +Neighbours:list(dict),
%!            +Items:list(dict), +Unknown:atom) is det.
%
%   Mark Items read. If no poll stored them as they are, what they are depends
%   on the Neighbours that they had in their feed. Unknown is `add` or `ignore`,
%   for those that were never stored.

mark_seen(Store, Record, Neighbours, Items, Unknown) :-
    entries(Store, Record, Items, Alone, Edited, New),
    (   Edited-New == []-[]
    ->  Own = Alone
    ;   append(Items, Neighbours, All),
        entries(Store, Record, All, Entries, _, _),
        same_length(Alone, Own),
        append(Own, _, Entries),
        (   Unknown == add
        ->  exclude(has_number, Own, Missing),
            add_as_they_are(Store, Record.id, Missing, 1)
        ;   true
        )
    ),
    convlist(known_number, Own, Numbers),
    number_set(Numbers, Set),
    store_run(Store, "UPDATE item SET read = 1
                      WHERE number IN (SELECT value FROM json_each(?))", [Set]).

known_number(Entry, Number) :-
    Number = Entry.number,
    nonvar(Number).

%!  mark_duplicates(+Store:term, +Record:dict) is semidet.
%
%   Mark each item read whose title, link and files have been read in another
%   feed. A title and link that this feed has used twice, as a daily bulletin
%   does, prove nothing. Fails if there is no such item.

mark_duplicates(Store, Record) :-
    store_run(Store,
              "UPDATE item SET read = 1 WHERE feed = ? AND read = 0 AND EXISTS (
                 SELECT 1 FROM evidence own
                 CROSS JOIN evidence twin USING (title, page, link)
                 CROSS JOIN item shown ON shown.number = twin.number
                 WHERE own.number = item.number AND twin.feed <> own.feed
                   AND twin.files IS own.files AND shown.read
                   AND NOT EXISTS (
                     SELECT 1 FROM evidence
                     WHERE (title, page, feed, link) =
                           (own.title, own.page, own.feed, own.link)
                       AND number <> own.number))",
              [Record.id], Count),
    Count > 0.

%!  unread_items(+Store:term, +Record:dict, -Items:list(dict)) is det.
%
%   Items are those that the feed lists, in its order, and then those that it
%   has dropped, the newest first.

unread_items(Store, Record, Items) :-
    store_rows(Store, "SELECT number FROM item
                       WHERE feed = ? AND read = 0 AND pruned = 0
                       ORDER BY time DESC, number DESC", [Record.id], Rows),
    (   Rows == []
    ->  Items = []
    ;   append(Rows, Numbers),
        ( Record.archived == 1 -> listed(Store, Record, Listed) ; Listed = [] ),
        places(Listed, Places),
        map_list_to_pairs(place(Places), Numbers, Placed),
        keysort(Placed, Sorted),
        pairs_values(Sorted, InOrder),
        maplist(load_item(Store), InOrder, Items)
    ).

% Atoms sort after numbers.
place(Places, Number, Place) :-
    ( get_assoc(Number, Places, Known) -> Place = Known ; Place = dropped ).
