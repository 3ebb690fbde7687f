:- module(trawl_reader_migration,
          [ migrate/3,          % +Store, +Version, :CreateTables
            seen_before/6       % +Store, +Record, +Unchanged, +All, +News, -M
          ]).
:- use_module(library(apply), [exclude/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, append/3, clumped/2, member/2]).
:- use_module('../feed/item', [item_time/2]).
:- use_module('../secrets', [text_without_secrets/2, url_without_userinfo/2]).
:- use_module('../store',
              [store_run/3, store_run/4, store_rows/4, store_row/4]).
:- use_module('../store/terms', [text_term/2]).
:- use_module('../url/parts', [url_without_scheme/2]).
:- use_module(address, [address_key/2]).
:- use_module(archive, [add_items/3]).
:- use_module(evidence, [digest/2]).
:- use_module(record, [head_updates/2, update_record/3]).

/** <module> From format 1 of feeds.db

Format 1 held unseen items whole, but only a key for each that was seen. Those
keys move to `seen_key`, where each waits for a poll to bring its item.
*/

:- meta_predicate migrate(+, +, 0).

%!  migrate(+Store:term, +Version:integer, :CreateTables:callable) is det.
%
%   Runs within a transaction.

migrate(Store, 1, CreateTables) :-
    run(Store, [ "PRAGMA secure_delete = ON",    % URLs may have held tokens
                 "DROP INDEX feed_moved",
                 "ALTER TABLE feed RENAME TO feed_1",
                 "ALTER TABLE item RENAME TO item_1"
               ]),
    call(CreateTables),
    store_rows(Store, "SELECT id, url, moved, coalesce(error, ''), head
                       FROM feed_1 ORDER BY id", [], Feeds),
    maplist(migrate_feed(Store), Feeds),
    run(Store, [ "INSERT INTO seen_key SELECT feed, key, story FROM item_1
                  WHERE NOT shared AND (feed, key) NOT IN
                    (SELECT feed, key FROM unseen)",
                 "DROP TABLE unseen", "DROP TABLE item_1", "DROP TABLE feed_1"
               ]).

run(Store, Statements) :-
    forall(member(SQL, Statements), store_run(Store, SQL, [])).

% A token that stood for a user name was stored, and must not stay.
migrate_feed(Store, [Id, Address, Moved0, Error0, Head]) :-
    address_key(Address, URL-Account),
    ( Moved0 == null -> Moved = null ; url_without_userinfo(Moved0, Moved) ),
    text_without_secrets(Error0, Error),
    store_run(Store,
              "INSERT INTO feed (id, url, account, moved, error,
                 succeeded, failed, failures, failing_since, gone, retry, etag,
                 modified, fetched, served, newest_title, newest_time)
               SELECT id, ?, ?, ?, ?, succeeded, failed, failures,
                 iif(failures > 0, failed, NULL), gone, retry, etag, modified,
                 fetched, served, coalesce(newest_title, ''), newest_time
               FROM feed_1 WHERE id = ?", [URL, Account, Moved, Error, Id]),
    (   Head == null
    ->  true
    ;   text_term(Head, Feed),
        head_updates(Feed, Updates),
        update_record(Store, _{id: Id}, Updates)
    ),
    store_rows(Store, "SELECT term FROM unseen JOIN item_1 USING (feed, key)
                       WHERE feed = ? ORDER BY dropped DESC NULLS FIRST, place",
               [Id], Rows),
    append(Rows, Texts),
    maplist(text_term, Texts, Items),
    add_items(Store, Id, Items).

%!  seen_before(+Store:term, +Record:dict, +Unchanged:boolean, +All:list(dict),
%!              +News:list(dict), -Marks:list(integer)) is det.
%
%   Marks has 1 for each of News that format 1 knew as seen, and else 0. News
%   are among All that the feed lists. Unchanged is true if the server has said
%   that the feed is as format 1 last saw it.

seen_before(Store, Record, Unchanged, All, News, Marks) :-
    (   News \== [],
        store_row(Store, "SELECT 1 FROM seen_key WHERE feed = ? LIMIT 1",
                  [Record.id], _)
    ->  key_counts(All, Counts),
        exclude(has_own_id(Counts), All, Others),
        key_counts(Others, OtherCounts),
        maplist(own_keys(Counts, OtherCounts), News, Keys),
        maplist(mark(Store, Record, Unchanged), News, Keys, Marks)
    ;   findall(0, member(_, News), Marks)
    ).

key_counts(Items, Counts) :-
    findall(All-Item, ( member(Item, Items), key(all, Item, All) ), Pairs),
    sort(1, @<, Pairs, Distinct),
    findall(Key, ( member(_-Item, Distinct), key(_, Item, Key) ), Keys),
    msort(Keys, Sorted),
    clumped(Sorted, Clumps),
    ord_list_to_assoc(Clumps, Counts).

has_own_id(Counts, Item) :-
    unique_key(Counts, Item, id-_).

unique_key(Counts, Item, Kind-Key) :-
    key(Kind, Item, Key),
    get_assoc(Key, Counts, 1).

% In format 1, an item with an id of its own was no rival for the other keys.
own_keys(Counts, OtherCounts, Item, Keys) :-
    findall(Key, unique_key(Counts, Item, Key), Unique),
    (   Unique = [id-_|_]
    ->  Keys = Unique
    ;   findall(Key, unique_key(OtherCounts, Item, Key), Unrivalled),
        append(Unique, Unrivalled, Keys)
    ).

mark(Store, Record, Unchanged, Item, Own, Mark) :-
    ( was_seen(Own, Item, Store, Record, Unchanged) -> Mark = 1 ; Mark = 0 ).

%   A key is used up by its item, so that tomorrow's bulletin is new.

was_seen(Keys, _, Store, Record, _) :-
    member(_-Key, Keys),
    store_run(Store, "DELETE FROM seen_key WHERE feed = ? AND key = ?",
              [Record.id, Key], 1).
% It was seen under an id that it has since lost, or now shares.
was_seen([story-Key|_], _, Store, Record, _) :-
    store_run(Store, "DELETE FROM seen_key WHERE feed = ? AND story = ?",
              [Record.id, Key], Count),
    Count > 0.
% Its key was made of HTML, which this release may write in another way.
was_seen([Kind-_|_], Item, _, Record, Unchanged) :-
    memberchk(Kind, [text, all]),
    Record.archived == 0,
    (   Unchanged == true
    ;   has_markup(Item),
        item_time(Item, Time),
        Record.newest_time \== null,
        Time =< Record.newest_time
    ).

has_markup(Item) :-
    member(HTML, [Item.summary, Item.content]),
    sub_string(HTML, _, _, _, "<").

%   key(?Kind, +Item, -Key) is nondet: as format 1 made them, the best first.

key(Kind, Item, Key) :-
    texts(Kind, Item, Texts),
    digest([Kind|Texts], Key).

texts(id, Item, [Id]) :-
    Item.id \== '',
    url_without_scheme(Item.id, Id).
texts(story, Item, [Link, Title]) :-
    Item.link \== '',
    url_without_scheme(Item.link, Link),
    Title = Item.title,
    Title \== "".
texts(text, Item, [Link, Title, Summary, Content|Files]) :-
    url_without_scheme(Item.link, Link),
    _{title: Title, summary: Summary, content: Content} :< Item,
    maplist(get_dict(url), Item.enclosures, URLs),
    maplist(url_without_scheme, URLs, Files).
texts(all, Item, [Id, Time|Texts]) :-
    url_without_scheme(Item.id, Id),
    format(string(Time), "~w ~w", [Item.published, Item.updated]),
    texts(text, Item, Texts).
