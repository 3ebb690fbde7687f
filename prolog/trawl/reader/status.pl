:- module(trawl_reader_status,
          [ source_status/4             % +Store, +Names, +Source, -Status
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../feed/names', [source_listing/3]).
:- use_module('../source', [source_name/2]).
:- use_module('../store', [store_row/4]).
:- use_module(address, [source_address/2, source_key/2]).
:- use_module(http_cache, [reason_not_to_ask/2]).
:- use_module(record, [find_record/3]).

/** <module> How a feed has fared
*/

%!  source_status(+Store:term, +Names:assoc, +Source:source,
%!                -Status:dict) is det.
%
%   See feed_status/3. Store is `none` if there is no state file.

source_status(Store, Names, Source, Status) :-
    stored_status(Store, Source, Stored),
    (   source_listing(Names, Source, Listing)
    ->  Status = Stored.put(name, Listing.name)
    ;   Status = Stored
    ).

stored_status(Store, Source, Status) :-
    (   Store \== none,
        source_key(Source, Key),
        find_record(Store, Key, Record)
    ->  source_address(Source, URL),
        record_status(Store, URL, Record, Status)
    ;   source_name(Source, URL),
        Status = status{url: URL, title: "", health: unread, last_success: null,
                        last_failure: null, error: "", failures: 0,
                        retry_at: null, moved_to: '', newest_title: "",
                        newest_time: null, unseen: 0, name: ''}
    ).

record_status(Store, URL, Record, Status) :-
    once(health(Record, Health)),
    maplist(atom_string, [Record.title, Record.error, Record.newest_title],
            [Title, Error, Newest]),
    ( Health == waiting -> Retry = Record.retry ; Retry = null ),
    ( Record.moved == null -> Moved = '' ; Moved = Record.moved ),
    store_row(Store, "SELECT count(*) FROM item WHERE feed = ? AND read = 0",
              [Record.id], [Unseen]),
    Status = status{url: URL, title: Title, health: Health,
                    last_success: Record.succeeded, last_failure: Record.failed,
                    error: Error, failures: Record.failures, retry_at: Retry,
                    moved_to: Moved, newest_title: Newest,
                    newest_time: Record.newest_time, unseen: Unseen,
                    name: Record.name}.

health(Record, gone)    :- reason_not_to_ask(Record, gone(_)).
health(Record, waiting) :- reason_not_to_ask(Record, wait(_)).
health(Record, failing) :- Record.failures > 0.
health(Record, ok)      :- Record.succeeded \== null.
health(_,      unread).
