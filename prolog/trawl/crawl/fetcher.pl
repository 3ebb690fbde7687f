:- module(trawl_crawl_fetcher,
          [ fetcher_open/3,     % +Requests, +Settings, -Fetcher
            fetcher_close/1,    % +Fetcher
            fetcher_order/2,    % +Fetcher, +Orders
            fetcher_events/3    % +Fetcher, +Timeout, -Events
          ]).
:- use_module(library(assoc),
              [empty_assoc/1, get_assoc/3, put_assoc/4, del_assoc/4]).
:- use_module(library(lists), [append/3]).
:- use_module('../http/pool',
              [ pool_open/2, pool_close/1, pool_start/5, pool_next/4,
                pool_wake/1
              ]).
:- use_module(pace, [outcome_sign/3]).
:- use_module(reading, [read_outcome/5]).
:- use_module(requests, [request_for/4]).
:- set_prolog_flag(optimise, true).

/** <module> The thread that fetches and reads pages

It is given more orders than a host has connections, so that the connections
stay busy while the rules and the caller work. The orders that wait are
given back unsent as soon as their host shows strain, and so are all that
follow, until the host is resumed.

An order is resume(Host), or fetch(Host, Ticket, Errand) with Errand as
errand(URL, Purpose, Peer, Patience, Time). Each fetch is answered by one
event: Ticket-unsent or Ticket-answer(Sign, Result).

The thread has a line for each host that it is busy with: `halted`, or
line(Active, Waiting).
*/

%!  fetcher_open(+Requests:term, +Settings:dict, -Fetcher:fetcher) is det.

fetcher_open(Requests, Settings, fetcher(Thread, Pool, Events)) :-
    pool_open(Pool, [cookies(true), concurrency(Settings.concurrency)]),
    message_queue_create(Events),
    Desk = desk(Pool, Events, Settings.host_concurrency, Requests, Settings),
    thread_create(work(Desk), Thread, []).

%!  fetcher_close(+Fetcher:fetcher) is det.

fetcher_close(Fetcher) :-
    Fetcher = fetcher(Thread, Pool, Events),
    (   thread_property(Thread, status(running))
    ->  fetcher_order(Fetcher, stop)
    ;   true
    ),
    thread_join(Thread, _),
    pool_close(Pool),
    message_queue_destroy(Events).

%!  fetcher_order(+Fetcher:fetcher, +Orders:list) is det.

fetcher_order(_, []) :-
    !.
fetcher_order(fetcher(Thread, Pool, _), Orders) :-
    thread_send_message(Thread, Orders),
    pool_wake(Pool).

%!  fetcher_events(+Fetcher:fetcher, +Timeout:number, -Events:list) is semidet.
%
%   Fails if nothing happens for Timeout seconds.

fetcher_events(fetcher(_, _, Queue), Timeout, Events) :-
    thread_get_message(Queue, Message, [timeout(Timeout)]),
    (   Message = broken(Error)
    ->  throw(Error)
    ;   Events = Message
    ).


                 /*******************************
                 *          THE THREAD          *
                 *******************************/

work(Desk) :-
    empty_assoc(Lines),
    catch(serve(Desk, Lines), error(Formal, Context),
          give_up(Desk, error(Formal, Context))).

give_up(desk(_, Events, _, _, _), Error) :-
    thread_send_message(Events, broken(Error)),
    thread_get_message(stop).

serve(Desk, Lines0) :-
    (   thread_peek_message(_)
    ->  thread_get_message(Orders)
    ;   Orders = []
    ),
    (   Orders == stop
    ->  true
    ;   round(Orders, Desk, Lines0, Lines, Events, []),
        report(Events, Desk),
        serve(Desk, Lines)
    ).

round([], Desk, Lines0, Lines) -->
    answers(inf, 1_000_000, Desk, Lines0, Lines).
round([Order|Orders], Desk, Lines0, Lines) -->
    orders([Order|Orders], Desk, Lines0, Lines).

report([], _).
report([Event|Events], desk(_, Queue, _, _, _)) :-
    thread_send_message(Queue, [Event|Events]).

orders([], _, Lines, Lines) --> [].
orders([Order|Orders], Desk, Lines0, Lines) -->
    order(Order, Desk, Lines0, Lines1),
    orders(Orders, Desk, Lines1, Lines).

order(resume(Host), _, Lines0, Lines) -->
    { del_assoc(Host, Lines0, halted, Lines) -> true ; Lines = Lines0 }.
order(fetch(Host, Ticket, Errand), Desk, Lines0, Lines) -->
    { get_assoc(Host, Lines0, Line) -> true ; Line = line(0, []) },
    (   { Line = line(Active, Waiting0) }
    ->  { append(Waiting0, [Ticket-Errand], Waiting) },
        advance(Waiting, Active, Host, Desk, Lines0, Lines)
    ;   [Ticket-unsent],
        { Lines = Lines0 }
    ).

%   Start what Host has connections for. An order that has waited long may be
%   for a host whose lease has passed to another worker.

advance([Ticket-Errand|Waiting], Active, Host, Desk, Lines0, Lines) -->
    { Desk = desk(Pool, _, Connections, Requests, _),
      Active < Connections
    },
    !,
    { Errand = errand(URL, Purpose, Peer, _, Time),
      get_time(Now)
    },
    (   { Now - Time < 5 }
    ->  { request_for(Requests, Purpose, URL, Request),
          pool_start(Pool, sent(Host, Ticket, Errand), URL, Peer, Request),
          Busier is Active + 1
        }
    ;   [Ticket-unsent],
        { Busier = Active }
    ),
    advance(Waiting, Busier, Host, Desk, Lines0, Lines).
advance(Waiting, Active, Host, _, Lines0, Lines) -->
    {   Active > 0
    ->  put_assoc(Host, Lines0, line(Active, Waiting), Lines)
    ;   del_assoc(Host, Lines0, _, Lines)
    ->  true
    ;   Lines = Lines0
    }.

%   Wait for one answer, and take those that are ready with it while there is
%   Room, in bytes: each message costs a switch of threads.

answers(Timeout, Room, Desk, Lines0, Lines) -->
    { Room > 0,
      Desk = desk(Pool, _, _, _, Settings),
      pool_next(Pool, Timeout, sent(Host, Ticket, Errand), Outcome)
    },
    !,
    { Errand = errand(URL, Purpose, _, Patience, _),
      outcome_sign(Outcome, Patience, Sign),
      read_outcome(Outcome, URL, Purpose, Settings, Result),
      get_assoc(Host, Lines0, Line),
      weight(Outcome, Weight),
      Left is Room - Weight
    },
    [Ticket-answer(Sign, Result)],
    answered(Line, Sign, Host, Desk, Lines0, Lines1),
    answers(0, Left, Desk, Lines1, Lines).
answers(_, _, _, Lines, Lines) --> [].

weight(Outcome, Weight) :-
    (   Outcome = reply(_, _, Body, _, _)
    ->  string_length(Body, Length)
    ;   Length = 0
    ),
    Weight is max(Length, 64_000).

answered(halted, _, _, _, Lines, Lines) --> [].
answered(line(Active, Waiting), Sign, Host, Desk, Lines0, Lines) -->
    (   { Sign = fine(_) }
    ->  { Fewer is Active - 1 },
        advance(Waiting, Fewer, Host, Desk, Lines0, Lines)
    ;   unsent(Waiting),
        { put_assoc(Host, Lines0, halted, Lines) }
    ).

% Last first, as each goes back to the front of its queue.
unsent([]) --> [].
unsent([Ticket-_|Waiting]) --> unsent(Waiting), [Ticket-unsent].
