:- module(trawl_http_pool,
          [ pool_open/2,        % -Pool, +Options
            pool_borrow/1,      % -Pool
            pool_close/1,       % +Pool
            pool_start/5,       % +Pool, +Key, +URL, +From, +Request
            pool_next/4,        % +Pool, +Timeout, -Key, -Outcome
            pool_wake/1,        % +Pool
            pool_cancel/2,      % +Pool, +Key
            pool_stream/3,      % +Pool, +Name, -Stream
            public_host/1       % +Host
          ]).
:- use_module(library(option), [option/3]).
:- use_module('../foreign', [handle_close/1]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(messages, []).
:- use_module(proxy, [proxy_for/4]).

/** <module> Single exchanges, side by side

An exchange is one request and its reply: it follows no redirect and tries
nothing twice. The exchanges of a pool share connections. They move only
while a thread waits in pool_next/4, and only that time counts against a
server. One thread at a time uses a pool, but any may wake it.
*/

:- dynamic kept/1.                      % Connections
:- volatile kept/1.

%!  pool_open(-Pool:blob, +Options:list) is det.
%
%   Pool is new. Options are concurrency(Count), for which it keeps enough
%   connections open, and cookies(Bool).

pool_open(Pool, Options) :-
    option(concurrency(Count), Options, 64),
    option(cookies(Cookies), Options, false),
    Most is 2 * Count,
    connections_(Most, Cookies, Connections),
    lease_(Connections, Pool),
    handle_close(Connections).

%!  pool_borrow(-Pool:blob) is det.
%
%   Pool is one whose connections stay open for the next borrower.

pool_borrow(Pool) :-
    kept(Connections),
    lease_(Connections, Pool),
    !.
pool_borrow(Pool) :-
    connections_(8, false, Connections),
    lease_(Connections, Pool),
    (   predicate_property(kept(_), number_of_clauses(Kept)),
        Kept >= 8
    ->  handle_close(Connections)
    ;   assertz(kept(Connections))
    ).

%!  pool_close(+Pool:blob) is det.
%
%   End its exchanges. No other thread may be using or waking it.

pool_close(Pool) :-
    handle_close(Pool).

%!  pool_start(+Pool:blob, +Key:term, +URL:atom, +From:term,
%!             +Request:dict) is det.
%
%   Send Request, from http_request/2, to URL, as url_resolve/3 writes it.
%   A copy of Key comes back with the outcome. From is `caller`, or else
%   the Peer of the reply that named URL.

pool_start(Pool, Key, URL, From, Request) :-
    request{ method: Method, lines: Lines, body: Body, handling: Handling,
             proxies: Proxies, ca_file: CAFile, private_addresses: Private
           } :< Request,
    proxy_for(Proxies, URL, Proxy, Host),
    (   Private == true,
        may_lead_inside(From, URL)
    ->  PublicOnly = false
    ;   PublicOnly = true
    ),
    start_(Pool, Key, route(URL, Proxy, Host, CAFile, PublicOnly), Handling,
           Method, Lines, Body).

% Where a host behind a proxy is cannot be told, but it may name itself.
may_lead_inside(caller, _).
may_lead_inside(private, _).
may_lead_inside(proxied(Host), URL) :-
    url_part(host, URL, Host).

%!  pool_next(+Pool:blob, +Timeout:limit, -Key:term, -Outcome:term)
%!      is semidet.
%
%   Wait for an exchange to end. Fails after Timeout seconds, which may be
%   `inf`, or when the pool is woken. Outcome is one of
%
%     - reply(Status, Headers, Body, Peer, Seconds)
%       Body is bytes, or `unread`. Peer is `public`, `private` or
%       proxied(Host).
%     - failed(Formal, Status, Seconds)
%       Status is 0 if none came.

pool_next(Pool, Timeout, Key, Outcome) :-
    Seconds is Timeout,
    next_(Pool, Seconds, Key, Outcome).

%!  pool_wake(+Pool:blob) is det.
%
%   Make the present or next wait in pool_next/4 fail.

pool_wake(Pool) :-
    wake_(Pool).

%!  pool_cancel(+Pool:blob, +Key:term) is det.
%
%   End the exchanges whose keys unify with Key. They have no outcome.

pool_cancel(Pool, Key) :-
    cancel_(Pool, Key).

%!  pool_stream(+Pool:blob, +Name:atom, -Stream:stream) is det.
%
%   Stream reads the body of the only exchange in Pool, whose request asked
%   for a stream. It takes the pool over, and puts its errors down to Name.

pool_stream(Pool, Name, Stream) :-
    stream_(Pool, Name, Stream).

%!  public_host(+Host:atom) is semidet.
%
%   Host is not a loopback, link-local, private or reserved address, nor a
%   name that only a private network could know. Nothing is looked up.

public_host(Host) :-
    public_host_(Host).
