:- module(trawl_crawl_fetcher,
          [ fetcher_open/3,     % +Requests, +Settings, -Fetcher
            fetcher_close/1,    % +Fetcher
            fetcher_order/2,    % +Fetcher, +Orders
            fetcher_events/3    % +Fetcher, +Timeout, -Events
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../http/pool', [pool_open/2, pool_close/1, pool_wake/1]).
:- use_module('../parcel', [parcel_close/1]).
:- use_module(reading, [read_outcome/5]).
:- use_module(transfers, [serve_orders/4]).

/** <module> The threads that fetch and read pages

    orders --> transfers --> reading --> events

One thread keeps the connections busy, and another decodes and scrapes what
it brings, while the caller's thread runs the rules. The orders are those of
transfers.pl, and each fetch is answered by one event: Ticket-unsent, or
Ticket-answer(Sign, Result) with a Result of read_outcome/5.
*/

:- meta_predicate stage(0, +).

%!  fetcher_open(+Requests:term, +Settings:dict, -Fetcher:fetcher) is det.

fetcher_open(Requests, Settings, fetcher(Carrier, Reader, Pool, Events)) :-
    pool_open(Pool, [cookies(true), concurrency(Settings.concurrency)]),
    message_queue_create(Events),
    Grace is Settings.lease_time / 3,
    Bounds = bounds(Settings.host_concurrency, Grace),
    thread_create(stage(read_events(Settings, Events), Events), Reader, []),
    thread_create(stage(serve_orders(Pool, Bounds, Requests, Reader), Events),
                  Carrier, []).

% A thread that breaks stays until it is stopped, so it can always be sent to.
stage(Goal, Events) :-
    catch(Goal, error(Formal, Context),
          ( thread_send_message(Events, broken(error(Formal, Context))),
            thread_get_message(stop)
          )).

%!  fetcher_close(+Fetcher:fetcher) is det.

fetcher_close(fetcher(Carrier, Reader, Pool, Events)) :-
    stop(Carrier),
    pool_wake(Pool),
    thread_join(Carrier, _),
    stop(Reader),
    thread_join(Reader, _),
    pool_close(Pool),
    discard_events(Events),
    message_queue_destroy(Events).

% Atom garbage collection does not know how large a parcel is.
discard_events(Queue) :-
    (   thread_get_message(Queue, Events, [timeout(0)])
    ->  forall(( member(_-answer(_, got(Page, _, _)), Events),
                 get_dict(body, Page, Parcel),
                 \+ string(Parcel)
               ),
               parcel_close(Parcel)),
        discard_events(Queue)
    ;   true
    ).

% Halting ends the threads first.
stop(Thread) :-
    (   thread_property(Thread, status(running))
    ->  thread_send_message(Thread, stop)
    ;   true
    ).

%!  fetcher_order(+Fetcher:fetcher, +Orders:list) is det.

fetcher_order(_, []) :-
    !.
fetcher_order(fetcher(Carrier, _, Pool, _), Orders) :-
    thread_send_message(Carrier, Orders),
    pool_wake(Pool).

%!  fetcher_events(+Fetcher:fetcher, +Timeout:number, -Events:list) is semidet.
%
%   Fails if nothing happens for Timeout seconds.

fetcher_events(fetcher(_, _, _, Queue), Timeout, Events) :-
    thread_get_message(Queue, Message, [timeout(Timeout)]),
    (   Message = broken(Error)
    ->  throw(Error)
    ;   Events = Message
    ).

read_events(Settings, Queue) :-
    repeat,
    thread_get_message(Message),
    (   Message == stop
    ->  !
    ;   maplist(read_event(Settings), Message, Events),
        thread_send_message(Queue, Events),
        fail
    ).

read_event(Settings, Ticket-News, Ticket-Read) :-
    (   News = came(Sign, Outcome, URL, Purpose)
    ->  read_outcome(Outcome, URL, Purpose, Settings, Result),
        Read = answer(Sign, Result)
    ;   Read = News
    ).
