:- module(trawl_reader_marks,
          [ mark_items/3,               % +Store, +Numbers, +Mark
            unmarked_only/3,            % +Mark, +Options0, -Options
            prune_items/3               % +Store, +Before, -Count
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/2, append/3, nth0/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../store',
              [store_run/3, store_rows/4, store_row/4, store_transaction/2]).
:- use_module(item_row, [prune_item/2, number_set/2]).
:- use_module(messages, []).

/** <module> Marking stored items, and pruning them
*/

%!  mark_items(+Store:term, +Numbers:list(integer), +Mark:atom) is det.
%
%   @error no_item(Number) if one is not stored. Then none is marked.

mark_items(Store, Numbers, Mark) :-
    mark_column(Mark, Column, Value),
    number_set(Numbers, Set),
    (   store_row(Store, "SELECT key FROM json_each(?) WHERE NOT EXISTS
                            (SELECT 1 FROM item WHERE number = value) LIMIT 1",
                  [Set], [Place])
    ->  nth0(Place, Numbers, Missing),  % SQLite rounds a huge number
        throw(error(no_item(Missing), _))
    ;   format(string(SQL),
               "UPDATE item SET ~w = ?1 WHERE ~w <> ?1
                AND number IN (SELECT value FROM json_each(?2))",
               [Column, Column]),
        store_transaction(Store, store_run(Store, SQL, [Value, Set]))
    ).

mark_column(read,   read,    1).
mark_column(unread, read,    0).
mark_column(star,   starred, 1).
mark_column(unstar, starred, 0).

%!  unmarked_only(+Mark:atom, +Options0:list, -Options:list) is det.
%
%   Options also leave out the items that have Mark, so that catching up does
%   not visit every row; but not where that would let other items in.

unmarked_only(Mark, Options0, Options) :-
    (   option_value(limit, Options0, inf),
        option_value(duplicates, Options0, true)
    ->  mark_column(Mark, Column, Value),
        ( Value == 1 -> Before = false ; Before = true ),
        append(Options0, [Column=Before], Options)
    ;   Options = Options0
    ).

%!  prune_items(+Store:term, +Before:number, -Count:nonneg) is det.

prune_items(Store, Before, Count) :-
    Time is float(Before),
    store_transaction(Store, prune(Store, Time, Count)),
    (   Count > 0
    ->  % Both need room for a copy; without that, the file can stay as large.
        catch(( store_run(Store, "INSERT INTO search (search)
                                  VALUES ('optimize')", []),
                store_run(Store, "VACUUM", [])
              ),
              error(store_error(other(_)), _), true)
    ;   true
    ).

prune(Store, Time, Count) :-
    store_rows(Store, "SELECT number FROM item WHERE time < ? AND read = 1
                       AND starred = 0 AND pruned = 0", [Time], Rows),
    append(Rows, Unsorted),
    sort(Unsorted, Numbers),
    maplist(prune_item(Store), Numbers),
    length(Numbers, Count).
