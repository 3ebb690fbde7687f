:- module(trawl_crawl_engine,
          [ crawl_step/2                % +Crawl, -Step
          ]).
:- use_module(fetcher, [fetcher_events/3]).
:- use_module(frontier,
              [frontier_update/2, frontier_flush/1, frontier_outlook/2]).
:- use_module(hosts,
              [ no_hosts/1, has_room/2, lease_hosts//3, top_up//4, heed/5,
                let_go/4
              ]).
:- use_module(outcomes, [event_ending/3]).

/** <module> The loop of a crawl

    frontier -- jobs --> hosts -- orders --> fetcher (a thread)
        ^                                       |
        +-- admission <-- outcomes <-- events --+
              (policy)        |
                              +--> the caller

The loop carries the hosts that it holds, and the events that it has yet to
deal with. It hands a step to its caller by succeeding, and goes on when the
caller backtracks.
*/

%!  crawl_step(+Crawl:dict, -Step:term) is nondet.
%
%   Step is page(Page, Records), or `idle` after a short time in which
%   nothing has happened. Fails when the crawl is over.

crawl_step(Crawl, Step) :-
    no_hosts(Hosts),
    run([], Hosts, Crawl, Step).

run(Events0, Hosts0, Crawl, Step) :-
    lease_hosts(Crawl, Hosts0, Hosts, Events, Events0),
    next(Events, Hosts, Crawl, Step).

next([], Hosts, Crawl, Step) :-
    time_to_wait(Hosts, Crawl, Seconds),
    (   fetcher_events(Crawl.fetcher, Seconds, Events)
    ->  next(Events, Hosts, Crawl, Step)
    ;   frontier_flush(Crawl.frontier),
        (   Step = idle
        ;   run([], Hosts, Crawl, Step)
        )
    ).
next([Event|Events0], Hosts0, Crawl, Step) :-
    event_host(Event, Host),
    heed(Event, Host, Crawl, Hosts0, Hosts1),
    event_ending(Event, Crawl, Ending),
    (   Ending = quiet(Changes)
    ->  finish(Changes, Host, Events0, Hosts1, Crawl, Step)
    ;   Ending = page(Page, Records, Changes),
        % Start on the page's links, to be fetched while the caller works.
        lease_hosts(Crawl, Hosts1, Hosts2, Events, Events1),
        top_up(Host, Crawl, Hosts2, Hosts, Events1, Events0),
        (   Step = page(Page, Records)
        ;   finish(Changes, Host, Events, Hosts, Crawl, Step)
        )
    ).

finish(Changes, Host, Events0, Hosts0, Crawl, Step) :-
    get_dict(frontier, Crawl, Frontier),
    frontier_update(Frontier, Changes),
    let_go(Host, Crawl, Hosts0, Hosts1),
    lease_hosts(Crawl, Hosts1, Hosts2, Events, Events1),
    top_up(Host, Crawl, Hosts2, Hosts, Events1, Events0),
    next(Events, Hosts, Crawl, Step).

event_host(job(_, Host, _, _)-_, Host) :- !.
event_host(robots(job(_, Host, _, _), _)-_, Host).

%   time_to_wait(+Hosts, +Crawl, -Seconds) is semidet.
%
%   Fails if there is nothing left to wait for.

time_to_wait(Hosts, Crawl, Seconds) :-
    (   has_room(Crawl, Hosts)
    ->  frontier_outlook(Crawl.frontier, wait(Until))
    ;   Until = inf
    ),
    Seconds is min(Until, 0.1).
