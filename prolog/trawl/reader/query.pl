:- module(trawl_reader_query,
          [ query_item/5,       % +Store, +Conditions, -Feed, -Item, +Options
            query_number/3      % +Store, -Number, +Options
          ]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, append/3, last/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../feed/filter', [with_filter/3, filter_feed/3]).
:- use_module('../feed/rules', [apply_rules/3, has_feed_rules/1]).
:- use_module('../options', [option_value/3]).
:- use_module('../store', [store_rows/4, store_row/4]).
:- use_module(address, [source_key/2]).
:- use_module(item_row, [load_item/3, number_set/2]).
:- use_module(record, [record_by_id/3, record_feed/3, folders_column/2]).
:- use_module(search, [search_query/2]).
:- use_module(selection, [selects_feeds/1, select_feeds/3]).

/** <module> Finding stored items

SQLite picks the numbers by its indexes, a page at a time, so no query stays
open while the caller works. Rules and the other filters then see each item.
*/

:- meta_predicate at_most(+, 0).

%!  query_item(+Store:term, +Conditions:list(pair), -Feed:dict, -Item:dict,
%!             +Options:list) is nondet.
%
%   As stored_item/3, for rows that also meet Conditions, each SQL-Values.

query_item(Store, Conditions, Feed, Item, Options) :-
    option_value(limit, Options, Limit),
    listings(Options, Listings),
    with_filter([limit(inf)|Options], Filter,
                at_most(Limit,
                        ( page(Store, Listings, Conditions, Rows, Options),
                          page_item(Store, Listings, Rows, Head, Stored),
                          apply_rules(Head.put(items, [Stored]), Ruled,
                                      Options),
                          filter_feed(Filter, Ruled, Filtered),
                          get_dict(items, Filtered, [Kept])
                        ))),
    Feed-Item = Head-Kept.

%!  query_number(+Store:term, -Number:integer, +Options:list) is nondet.
%
%   The numbers of those items, which are not loaded unless they have to be.

query_number(Store, Number, Options) :-
    (   (   has_feed_rules(Options)
        ;   member(Key, [match, tag]), option_value(Key, Options, [_|_])
        ;   option_value(duplicates, Options, false)
        )
    ->  query_item(Store, [], _, Item, Options),
        Number = Item.number
    ;   option_value(limit, Options, Limit),
        listings(Options, Listings),
        at_most(Limit, ( page(Store, Listings, [], Rows, Options),
                         member([Number|_], Rows)
                       ))
    ).

at_most(Limit, Goal) :-
    ( Limit == inf -> call(Goal) ; limit(Limit, Goal) ).

page_item(Store, Listings, Rows, Feed, Item) :-
    findall(Id, member([_, _, Id], Rows), Ids),
    sort(Ids, Distinct),
    maplist(feed_by_id(Store, Listings), Distinct, Pairs),
    ord_list_to_assoc(Pairs, Feeds),
    member([Number, _, Id], Rows),
    get_assoc(Id, Feeds, Feed),
    store_row(Store, "SELECT read, starred FROM item WHERE number = ?",
              [Number], [Read, Starred]),
    load_item(Store, Number, Stored),
    maplist(flag_value, [IsRead, IsStarred], [Read, Starred]),
    Item = Stored.put(_{number: Number, read: IsRead, starred: IsStarred}).

flag_value(Boolean, Flag) :-
    memberchk(Boolean-Flag, [false-0, true-1]).


                 /*******************************
                 *             FEEDS            *
                 *******************************/

% The list may have changed since the last poll stored its names and folders.
listings(Options, Listings) :-
    option_value(subscriptions, Options, Subscriptions),
    convlist(keyed_subscription, Subscriptions, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    ord_list_to_assoc(Groups, Listings).

keyed_subscription(Subscription, Key-Subscription) :-
    source_key(Subscription.url, Key).

feed_by_id(Store, Listings, Id, Id-Feed) :-
    record_by_id(Store, Id, Record),
    record_feed(Store, Record, Stored),
    (   get_assoc(Record.url-Record.account, Listings, [First|_])
    ->  Feed = Stored.put(_{name: First.name, folders: First.folders})
    ;   Feed = Stored
    ).

selected_ids(Store, Listings, Ids, Options) :-
    store_rows(Store, "SELECT id, url, account, title, name, folders FROM feed",
               [], Rows),
    findall(Listing, ( member(Row, Rows), row_listing(Row, Listings, Listing) ),
            Stored),
    option_value(subscriptions, Options, Subscriptions),
    append(Stored, Subscriptions, All), % a feed yet to be polled is no error
    select_feeds(All, Selected, Options),
    convlist(get_dict(id), Selected, Ids).

row_listing([Id, URL, Account, Title, Name, Column], Listings, Listing) :-
    (   get_assoc(URL-Account, Listings, Listed)
    ->  member(Named, Listed)
    ;   folders_column(Folders, Column),
        Named = subscription{name: Name, folders: Folders}
    ),
    put_dict(_{id: Id, url: URL, title: Title}, Named, Listing).


                 /*******************************
                 *             PAGES            *
                 *******************************/

%   page(+Store, +Listings, +Conditions, -Rows, +Options) is nondet.
%
%   A row is [Number, Time, FeedId]. Pages grow, as a search starts afresh for
%   each of them.

page(Store, Listings, Given, Rows, Options) :-
    findall(Condition, condition(Store, Listings, Options, Condition), Own),
    period(Store, Period, Options),
    append([Given, Period, Own], Conditions),
    (   option_value(search, Options, _)
    ->  Tables = "search CROSS JOIN item INDEXED BY item_marks
                  ON number = search.rowid"
    ;   Tables = item
    ),
    (   option_value(sort, Options, oldest)
    ->  Order = order("time, number", "(time, number) > (?, ?)")
    ;   Order = order("time DESC, number DESC", "(time, number) < (?, ?)")
    ),
    pages(Store, Tables, Order, Conditions, "1"-[], 64, Rows).

%   A search must sort all its hits, and a common word has very many. So the
%   recent items are searched first, and the rest only if more are wanted.

period(Store, Conditions, Options) :-
    (   option_value(search, Options, _),
        \+ option_value(sort, Options, oldest),
        store_row(Store, "SELECT min(time), min(number) FROM
                            (SELECT time, number FROM item
                             ORDER BY time DESC LIMIT 5000)",
                  [], [Time, First]),
        Time \== null
    ->  member(Conditions, [ ["time > ? AND search.rowid >= ?"-[Time, First]],
                             ["time <= ?"-[Time]]
                           ])
    ;   Conditions = []
    ).

pages(Store, Tables, Order, Conditions, Start, Size, Rows) :-
    Order = order(Columns, Beyond),
    pairs_keys_values([Start|Conditions], Tests, Lists),
    atomic_list_concat(Tests, ' AND ', Where),
    format(string(SQL),
           "SELECT number, time, feed FROM ~w WHERE ~w ORDER BY ~w LIMIT ?",
           [Tables, Where, Columns]),
    append(Lists, Values0),
    append(Values0, [Size], Values),
    store_rows(Store, SQL, Values, Page),
    (   length(Page, Size)
    ->  (   Rows = Page
        ;   last(Page, [Number, Time, _]),
            Larger is min(Size*8, 32_768),
            pages(Store, Tables, Order, Conditions, Beyond-[Time, Number],
                  Larger, Rows)
        )
    ;   Rows = Page
    ).

% Marks are written out, or SQLite could not use the indexes that are for them.
condition(_, _, Options, SQL-[]) :-
    member(Mark, [read, starred]),
    option_value(Mark, Options, Boolean),
    flag_value(Boolean, Flag),
    format(string(SQL), "~w = ~d", [Mark, Flag]).
condition(_, _, Options, "number = ?"-[Number]) :-
    option_value(number, Options, Given),
    Number is min(Given, 1<<62).
condition(_, _, Options, "time >= ?"-[Time]) :-
    option_value(since, Options, Since),
    Time is float(Since).
condition(_, _, Options, "search MATCH ?"-[Query]) :-
    option_value(search, Options, Text),
    search_query(Text, Query).
condition(Store, Listings, Options,
          "feed IN (SELECT value FROM json_each(?))"-[Set]) :-
    selects_feeds(Options),
    selected_ids(Store, Listings, Ids, Options),
    number_set(Ids, Set).
