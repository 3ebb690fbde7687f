:- module(trawl_crawl_transfers,
          [ serve_orders/4              % +Pool, +Bounds, +Requests, +To
          ]).
:- use_module(library(assoc),
              [empty_assoc/1, get_assoc/3, put_assoc/4, del_assoc/4]).
:- use_module(library(lists), [append/3]).
:- use_module('../http/pool', [pool_start/5, pool_next/4]).
:- use_module(pace, [outcome_sign/3]).
:- use_module('../parcel', [parcel_wrap/2]).
:- use_module(requests, [request_for/4]).
:- set_prolog_flag(optimise, true).

/** <module> The thread that keeps a crawl's connections busy

It is given more orders than a host has connections, so that it has work
while the rules and the caller have theirs. The orders that wait are given
back unsent as soon as their host shows strain, and so are all that follow,
until the host is resumed.

An order is resume(Host), or fetch(Host, Ticket, Errand) with Errand as
errand(URL, Purpose, Peer, Patience, Time). Each fetch is answered by
Ticket-unsent or Ticket-came(Sign, Outcome, URL, Purpose), where the body of
the Outcome is a parcel.

The thread has a line for each host that it is busy with: `halted`, or
line(Active, Waiting).
*/

%!  serve_orders(+Pool:blob, +Bounds:compound, +Requests:term,
%!               +To:thread) is det.
%
%   Serve the lists of orders that this thread is sent, until it is sent
%   `stop`. Whoever sends it a message wakes Pool. The answers go To another
%   thread, in lists. Bounds is bounds(Connections, Grace): a host gets that
%   many, and an order is started within Grace seconds or not at all.

serve_orders(Pool, Bounds, Requests, To) :-
    empty_assoc(Lines),
    serve(desk(Pool, To, Bounds, Requests), Lines).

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
    answers(inf, 16, Desk, Lines0, Lines).
round([Order|Orders], Desk, Lines0, Lines) -->
    orders([Order|Orders], Desk, Lines0, Lines).

report([], _).
report([Event|Events], desk(_, To, _, _)) :-
    thread_send_message(To, [Event|Events]).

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
    { Desk = desk(Pool, _, bounds(Connections, Grace), Requests),
      Active < Connections
    },
    !,
    { Errand = errand(URL, Purpose, Peer, _, Time),
      get_time(Now)
    },
    (   { Now - Time < Grace }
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

%   Wait for one answer, and take up to Most that are ready with it: each
%   message costs a switch of threads.

answers(Timeout, Most, Desk, Lines0, Lines) -->
    { Most > 0,
      Desk = desk(Pool, _, _, _),
      pool_next(Pool, Timeout, sent(Host, Ticket, Errand), Outcome)
    },
    !,
    { Errand = errand(URL, Purpose, _, Patience, _),
      outcome_sign(Outcome, Patience, Sign),
      get_assoc(Host, Lines0, Line),
      wrap_outcome(Outcome, Wrapped),
      Fewer is Most - 1
    },
    [Ticket-came(Sign, Wrapped, URL, Purpose)],
    answered(Line, Sign, Host, Desk, Lines0, Lines1),
    answers(0, Fewer, Desk, Lines1, Lines).
answers(_, _, _, Lines, Lines) --> [].

wrap_outcome(reply(Status, Headers, Body, Peer, Seconds),
             reply(Status, Headers, Parcel, Peer, Seconds)) :-
    ( Body == unread -> Bytes = "" ; Bytes = Body ),
    parcel_wrap(Bytes, Parcel).
wrap_outcome(failed(Formal, Status, Seconds), failed(Formal, Status, Seconds)).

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
