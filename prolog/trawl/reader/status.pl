:- module(trawl_reader_status,
          [ source_status/3             % +Store, +Source, -Status
          ]).
:- use_module('../source', [source_name/2]).
:- use_module('../store/terms', [text_term/2]).
:- use_module(address, [source_address/2]).
:- use_module(http_cache, [reason_not_to_ask/2]).
:- use_module(seen, [unseen_count/3]).
:- use_module(state, [feed_record/3]).

/** <module> How a feed has fared
*/

%!  source_status(+Store:term, +Source:source, -Status:dict) is det.
%
%   See feed_status/3. Store is `none` if there is no state file.

source_status(Store, Source, Status) :-
    (   Store \== none,
        source_address(Source, Address),
        feed_record(Store, Address, Record)
    ->  record_status(Store, Record, Status)
    ;   source_name(Source, URL),
        Status = status{url: URL, title: "", health: unread, last_success: null,
                        last_failure: null, error: "", failures: 0,
                        retry_at: null, moved_to: '', newest_title: "",
                        newest_time: null, unseen: 0}
    ).

record_status(Store, Record, Status) :-
    once(health(Record, Health)),
    (   Record.head == null
    ->  Title = ""
    ;   text_term(Record.head, Head),
        Title = Head.title
    ),
    prose(Record.error, Error),
    prose(Record.newest_title, Newest),
    ( Health == waiting -> Retry = Record.retry ; Retry = null ),
    ( Record.moved == null -> Moved = '' ; Moved = Record.moved ),
    unseen_count(Store, Record.id, Unseen),
    Status = status{url: Record.url, title: Title, health: Health,
                    last_success: Record.succeeded, last_failure: Record.failed,
                    error: Error, failures: Record.failures, retry_at: Retry,
                    moved_to: Moved, newest_title: Newest,
                    newest_time: Record.newest_time, unseen: Unseen}.

health(Record, gone)    :- reason_not_to_ask(Record, gone(_)).
health(Record, waiting) :- reason_not_to_ask(Record, wait(_)).
health(Record, failing) :- Record.failures > 0.
health(Record, ok)      :- Record.succeeded \== null.
health(_,      unread).

prose(Column, Text) :-
    ( Column == null -> Text = "" ; atom_string(Column, Text) ).
