:- module(trawl_http_pool,
          [ pool_open/3,        % +Count, -Pool, +Options
            pool_close/1,       % +Pool
            close_connections/1, % +Client
            pool_start/5,       % +Pool, +Key, +URL, +From, +Request
            pool_next/4,        % +Pool, +Timeout, -Key, -Outcome
            discard_outcome/1,  % +Outcome
            pool_wake/1,        % +Pool
            pool_cancel/1,      % +Pool
            pool_stream/3,      % +Pool, +Name, -Stream
            public_host/1       % +Host
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(option), [option/2]).
:- use_module('../foreign', [handle_close/1]).
:- use_module('../options', [option_value/3]).
:- use_module('../parcel', [parcel_close/1]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(archives, [archives_open/3, archives_close/1, archives/2]).
:- use_module(archiving, [archiving/4, conditional/5, unchanged/5]).
:- use_module(cookies, [jar_open/1, jar_load/2, without_replaced_cookies/4]).
:- use_module(messages, []).
:- use_module(proxy, [proxy_for/4]).

/** <module> Single exchanges, side by side

An exchange is one request and its reply: it follows no redirect and tries
nothing twice. Every exchange of everything that fetches begins in
pool_start/5 and ends in pool_next/4, so this is where archives come in.

The exchanges of a pool share connections and cookies. They move only while a
thread waits in pool_next/4, and only that time counts against a server. One
thread at a time uses a pool, but any may wake it.
*/

:- dynamic kept/2.                      % Client or `none`, Connections
:- volatile kept/2.

%!  pool_open(+Count:positive_integer, -Pool:dict, +Options:list) is det.
%
%   Pool is for Count exchanges at once. Its `capacity` is fewer if the
%   process is short of descriptors. It has the connections and cookies of the
%   option client(Client). Without one, its cookies end with it.

pool_open(Count, Pool, Given) :-
    ( option_value(client, Given, Client) -> true ; Client = none ),
    cookie_jar(Client, Jar, Given),
    archives_open(Given, Options, Opened),
    archives(Options, Archives),
    lease(Client, Count, Lease),
    prepare_(Lease, Count, Jar, Capacity),
    forall(option(warc_writer(writer(_, Writer)), Options),
           record_(Lease, Writer)),
    Pool = pool{ lease: Lease, client: Client, jar: Jar, capacity: Capacity,
                 archives: Archives, opened: Opened
               }.

cookie_jar(_, none, Options) :-
    option_value(cookies, Options, false),
    !.
cookie_jar(Client, Jar, Options) :-
    ( Client == none -> jar_open(Jar) ; Jar = Client ),
    forall(option_value(cookie_file, Options, File), jar_load(Jar, File)).

% A Lease is the sole use of a set of connections. A client keeps up to 8 sets
% for later calls, and so do single requests that have no client, together.
lease(Client, Count, Lease) :-
    keeps_connections(Client, Count),
    kept(Client, Connections),
    catch(lease_(Connections, Lease), error(existence_error(_, _), _), fail),
    !.
lease(Client, Count, Lease) :-
    connections_(Connections),
    lease_(Connections, Lease),
    (   keeps_connections(Client, Count),
        aggregate_all(count, kept(Client, _), Kept),
        Kept < 8
    ->  assertz(kept(Client, Connections))
    ;   handle_close(Connections)
    ).

keeps_connections(Client, Count) :-
    ( Client == none -> Count =:= 1 ; true ).

%!  pool_close(+Pool:dict) is det.
%
%   End its exchanges. No other thread may be using or waking it.

pool_close(Pool) :-
    pool{lease: Lease, client: Client, jar: Jar, opened: Opened} :< Pool,
    handle_close(Lease),
    ( memberchk(Jar, [none, Client]) -> true ; handle_close(Jar) ),
    archives_close(Opened).

%!  close_connections(+Client:blob) is det.

close_connections(Client) :-
    forall(retract(kept(Client, Connections)), handle_close(Connections)).

%!  pool_start(+Pool:dict, +Key:term, +URL:atom, +From:term,
%!             +Request:dict) is det.
%
%   Send Request, from http_request/2, to URL, as url_resolve/3 writes it.
%   A copy of Key comes back with the outcome. From is `caller`, or else
%   the Peer of the reply that named URL.

pool_start(Pool, Key, URL, From, Request) :-
    get_dict(archives, Pool, Archives),
    (   Archives == none
    ->  start(Pool, Key-plain, URL, From, Request, none)
    ;   (   conditional(Archives, URL, Request, Sent, Stored)
        ->  Stage = conditional(URL, Request, Stored)
        ;   Stage-Sent = plain-Request
        ),
        archiving(Archives, URL, Sent, Archiving),
        start(Pool, Key-Stage, URL, From, Sent, Archiving)
    ).

start(Pool, Tag, URL, From, Request, Archiving) :-
    pool{lease: Lease, jar: Jar} :< Pool,
    request{ method: Method, fields: Given, body: Body, handling: Handling,
             max_time: MaxTime, proxies: Proxies, ca_file: CAFile,
             private_addresses: Private
           } :< Request,
    without_replaced_cookies(Jar, URL, Given, Fields),
    proxy_for(Proxies, URL, Proxy, Host),
    (   Private == true,
        may_reach_private(From, URL)
    ->  PublicOnly = false
    ;   PublicOnly = true
    ),
    Seconds is MaxTime,
    start_(Lease, Tag, route(URL, Proxy, Host, CAFile, PublicOnly), Handling,
           Seconds, Method, Fields, Body, Archiving).

% A proxy hides a host's address, so the host is trusted only with its own URLs.
may_reach_private(caller, _).
may_reach_private(private, _).
may_reach_private(proxied(Host), URL) :-
    url_part(host, URL, Host).

%!  pool_next(+Pool:dict, +Timeout:limit, -Key:term, -Outcome:term)
%!      is semidet.
%
%   Wait for an exchange to end. Fails after Timeout seconds, which may be
%   `inf`, or when the pool is woken. Outcome is one of
%
%     - reply(Status, Headers, Body, Peer, Seconds)
%       Peer is `public`, `private` or proxied(Host). Body is `unread` for a
%       stream. Otherwise it is a parcel, which counts against the pool's
%       memory until it is closed: large bodies pause while that is spent.
%     - failed(Formal, Status, Seconds)
%       Status is 0 if none came.
%
%   Where the previous crawl made a request conditional, a 304 is not seen: the
%   response that it stands for is played back instead.

pool_next(Pool, Timeout, Key, Outcome) :-
    get_dict(lease, Pool, Lease),
    Seconds is Timeout,
    next_(Lease, Seconds, Ended-Stage, Came),
    (   Stage = conditional(URL, Request, Stored),
        Came = reply(304, _, _, Peer, Took)
    ->  discard_outcome(Came),
        unchanged(Pool.archives, URL, Request, Stored, Archiving),
        start(Pool, Ended-unchanged(Peer, Took), URL, Peer, Request, Archiving),
        pool_next(Pool, Timeout, Key, Outcome)
    ;   Stage = unchanged(Peer, Took),
        Came = reply(Status, Headers, Body, _, _)
    ->  Key-Outcome = Ended-reply(Status, Headers, Body, Peer, Took)
    ;   Key-Outcome = Ended-Came
    ).

%!  discard_outcome(+Outcome:term) is det.
%
%   Free its body, if it has one.

discard_outcome(Outcome) :-
    (   Outcome = reply(_, _, Body, _, _),
        Body \== unread
    ->  parcel_close(Body)
    ;   true
    ).

%!  pool_wake(+Pool:dict) is det.
%
%   Make the present or next wait in pool_next/4 fail.

pool_wake(Pool) :-
    get_dict(lease, Pool, Lease),
    wake_(Lease).

%!  pool_cancel(+Pool:dict) is det.
%
%   End its exchanges. They have no outcome.

pool_cancel(Pool) :-
    cancel_(Pool.lease).

%!  pool_stream(+Pool:dict, +Name:atom, -Stream:stream) is det.
%
%   Stream reads the body of the only exchange in Pool, whose request asked
%   for a stream. It takes the pool over, and its errors have the source Name.

pool_stream(Pool, Name, Stream) :-
    stream_(Pool.lease, Name, Stream).

%!  public_host(+Host:atom) is semidet.
%
%   Host is not a loopback, link-local, private or reserved address, nor a
%   name that only a private network could know. Nothing is looked up.

public_host(Host) :-
    public_host_(Host).
