:- module(trawl_reader_seen,
          [ note_items/4,       % +Store, +FeedId, +Items, -Unseen
            unseen_items/3,     % +Store, +FeedId, -Items
            unseen_count/3,     % +Store, +FeedId, -Count
            mark_items/4,       % +Store, +FeedId, +Neighbours, +Items
            mark_copies/4       % +Store, +FeedId, +Items, -Others
          ]).
:- use_module(library(apply), [exclude/3, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../store', [store_run/3, store_rows/4, store_row/4]).
:- use_module('../store/terms', [term_text/2, text_term/2]).
:- use_module(identity, [item_keys/4, item_story/2]).
:- use_module(state, [whole_time/1]).

/** <module> Which items have been seen

Every item that a feed is known to have had is a row of `item`. Until it is
marked seen it is also in `unseen`, whole, so neither a 304 nor a feed that
moves on can lose it. What writes here runs within a transaction.
*/

%!  note_items(+Store:term, +FeedId:integer, +Items:list(dict),
%!             -Unseen:list(dict)) is det.
%
%   The feed now lists Items. Unseen is those not yet seen, and then the
%   unseen items that it has dropped.

note_items(Store, Feed, Items, Unseen) :-
    learn_keys(Store, Feed, Items, Own, Denied, Shared),
    stranded_items(Store, Feed, Stranded),
    item_keys(Stranded, Shared, Rekeyed, _),
    append(Own, Rekeyed, Keyed),
    placed(Keyed, 1, Placed0),
    sort(1, @<, Placed0, Placed),
    pairs_keys(Placed, Keys),
    ord_union(Keys, Denied, Listed),
    note_listing(Store, Feed, Listed),
    include(keep_if_unseen(Store, Feed), Placed, Kept),
    pairs_values(Kept, Shuffled),
    keysort(Shuffled, InOrder),
    pairs_values(InOrder, Current),
    items(Store, "SELECT term FROM unseen JOIN item USING (feed, key)
                  WHERE feed = ? AND dropped NOT NULL
                  ORDER BY dropped DESC, place", Feed, Earlier),
    append(Current, Earlier, Unseen).

placed([], _, []).
placed([Key-Item|Keyed], Place, [Key-(Place-Item)|Placed]) :-
    Next is Place + 1,
    placed(Keyed, Next, Placed).

% A key that items have once shared is never trusted again.
learn_keys(Store, Feed, Items, Keyed, Denied, Shared) :-
    shared_keys(Store, Feed, Known),
    item_keys(Items, Known, Keyed, Denied),
    ord_subtract(Denied, Known, New),
    forall(member(Key, New),
           store_run(Store,
                     "INSERT INTO item (feed, key, shared) VALUES (?, ?, 1)
                      ON CONFLICT DO UPDATE SET shared = 1",
                     [Feed, Key])),
    ord_union(Known, New, Shared).

shared_keys(Store, Feed, Keys) :-
    column(Store, "SELECT key FROM item INDEXED BY item_shared
                   WHERE feed = ? AND shared ORDER BY key", Feed, Keys).

keyed(Store, Feed, Items, Keyed) :-
    shared_keys(Store, Feed, Shared),
    item_keys(Items, Shared, Keyed, _).

% Unseen items whose key turned out to be shared must be filed anew.
stranded_items(Store, Feed, Items) :-
    items(Store, "DELETE FROM unseen WHERE feed = ? AND (SELECT shared FROM item
                    WHERE feed = unseen.feed AND key = unseen.key)
                  RETURNING term", Feed, Items).

note_listing(Store, Feed, Listed) :-
    column(Store, "SELECT key FROM item WHERE feed = ? AND dropped IS NULL
                   ORDER BY key", Feed, Before),
    ord_subtract(Before, Listed, Dropped),
    ord_subtract(Listed, Before, Arrived),
    whole_time(Now),
    maplist(set_dropped(Store, Feed, Now), Dropped),
    maplist(set_dropped(Store, Feed, null), Arrived).

set_dropped(Store, Feed, Time, Key) :-
    store_run(Store, "UPDATE item SET dropped = ? WHERE feed = ? AND key = ?",
              [Time, Feed, Key]).

keep_if_unseen(Store, Feed, Key-(Place-Item)) :-
    (   store_row(Store, "SELECT place FROM item LEFT JOIN unseen
                          USING (feed, key) WHERE feed = ? AND key = ?",
                  [Feed, Key], [FormerPlace])
    ->  FormerPlace \== null
    ;   store_run(Store, "INSERT INTO item (feed, key) VALUES (?, ?)",
                  [Feed, Key]),
        % It may have been seen under an id that it has since lost or shared.
        \+ has_seen_story(Store, Feed, Key)
    ),
    term_text(Item, Text),
    store_run(Store, "REPLACE INTO unseen VALUES (?, ?, ?, ?)",
              [Feed, Key, Place, Text]).

%!  unseen_items(+Store:term, +FeedId:integer, -Items:list(dict)) is det.

unseen_items(Store, Feed, Items) :-
    items(Store, "SELECT term FROM unseen JOIN item USING (feed, key)
                  WHERE feed = ?
                  ORDER BY dropped DESC NULLS FIRST, place", Feed, Items).

%!  unseen_count(+Store:term, +FeedId:integer, -Count:nonneg) is det.

unseen_count(Store, Feed, Count) :-
    store_row(Store, "SELECT count(*) FROM unseen WHERE feed = ?", [Feed],
              [Count]).

%!  mark_items(+Store:term, +FeedId:integer, +Neighbours:list(dict),
%!             +Items:list(dict)) is det.
%
%   Mark Items seen. If no poll gave them, their keys depend on the Neighbours
%   that they had in their feed.

mark_items(Store, Feed, Neighbours, Items) :-
    keyed(Store, Feed, Items, AsPolled),
    (   maplist(is_unseen(Store, Feed), AsPolled)
    ->  Keyed = AsPolled
    ;   learn_keys(Store, Feed, Neighbours, _, _, _),
        keyed(Store, Feed, Items, Keyed)
    ),
    maplist(mark_item(Store, Feed), Keyed).

is_unseen(Store, Feed, Key-_) :-
    store_row(Store, "SELECT 1 FROM unseen WHERE feed = ? AND key = ?",
              [Feed, Key], _).

mark_item(Store, Feed, Key-Item) :-
    ( item_story(Item, Story) -> true ; Story = null ),
    store_run(Store, "INSERT INTO item (feed, key, story) VALUES (?, ?, ?)
                      ON CONFLICT DO UPDATE SET story = excluded.story",
              [Feed, Key, Story]),
    store_run(Store, "DELETE FROM unseen WHERE feed = ? AND key = ?",
              [Feed, Key]).

%!  mark_copies(+Store:term, +FeedId:integer, +Items:list(dict),
%!              -Others:list(dict)) is det.
%
%   Mark those Items seen whose link and title were seen in another feed. A
%   pair that this feed has used before, as a daily bulletin does, proves
%   nothing.

mark_copies(Store, Feed, Items, Others) :-
    keyed(Store, Feed, Items, Keyed),
    exclude(mark_if_copy(Store, Feed), Keyed, Kept),
    pairs_values(Kept, Others).

mark_if_copy(Store, Feed, Key-Item) :-
    item_story(Item, Story),
    store_row(Store, "SELECT 1 FROM item WHERE story = ? LIMIT 1", [Story], _),
    \+ has_seen_story(Store, Feed, Story),
    mark_item(Store, Feed, Key-Item).

has_seen_story(Store, Feed, Story) :-
    store_row(Store, "SELECT 1 FROM item INDEXED BY item_story
                      WHERE story = ? AND feed = ? LIMIT 1",
              [Story, Feed], _).

column(Store, SQL, Feed, Keys) :-
    store_rows(Store, SQL, [Feed], Rows),
    append(Rows, Keys).

items(Store, SQL, Feed, Items) :-
    column(Store, SQL, Feed, Texts),
    maplist(text_term, Texts, Items).
