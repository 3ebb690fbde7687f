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
:- set_prolog_flag(optimise, true).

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
%   nothing has happened. Fails when the crawl is over. The last is `gave_up`
%   if all the hosts that are left ask for too long a wait.

crawl_step(Crawl, Step) :-
    no_hosts(Hosts),
    run([], Hosts, Crawl, Step).

run([], Hosts0, Crawl, Step) :-
    lease_hosts(Crawl, Hosts0, Hosts, Events, []),
    (   Events == []
    ->  wait(Hosts, Crawl, Step)
    ;   run(Events, Hosts, Crawl, Step)
    ).
run([Event|Events0], Hosts0, Crawl, Step) :-
    event_host(Event, Host),
    heed(Event, Host, Crawl, Hosts0, Hosts1),
    event_ending(Event, Crawl, Ending),
    (   Ending = quiet(Changes)
    ->  finish(Changes, Host, Crawl, Hosts1, Hosts2),
        refill(Host, Crawl, Hosts2, Hosts, Events, Events0),
        run(Events, Hosts, Crawl, Step)
    ;   Ending = page(Page, Records, Changes),
        % First, so that the page's links are fetched while the caller works.
        refill(Host, Crawl, Hosts1, Hosts2, Events, Events0),
        (   Step = page(Page, Records)
        ;   finish(Changes, Host, Crawl, Hosts2, Hosts),
            run(Events, Hosts, Crawl, Step)
        )
    ).

wait(Hosts, Crawl, Step) :-
    time_to_wait(Hosts, Crawl, Seconds),
    (   no_hosts(Hosts),
        too_long_a_wait(Seconds, Crawl)
    ->  print_message(warning, trawl(gave_up(Seconds, Crawl.max_wait))),
        Step = gave_up
    ;   Glance is min(Seconds, 0.1),
        fetcher_events(Crawl.fetcher, Glance, Events)
    ->  run(Events, Hosts, Crawl, Step)
    ;   frontier_flush(Crawl.frontier),
        (   Step = idle
        ;   run([], Hosts, Crawl, Step)
        )
    ).

% Hosts that wait for a turn come before the one that has just had one.
refill(Host, Crawl, Hosts0, Hosts) -->
    lease_hosts(Crawl, Hosts0, Hosts1),
    top_up(Host, Crawl, Hosts1, Hosts).

finish(Changes, Host, Crawl, Hosts0, Hosts) :-
    get_dict(frontier, Crawl, Frontier),
    frontier_update(Frontier, Changes),
    let_go(Host, Crawl, Hosts0, Hosts).

event_host(job(_, Host, _, _)-_, Host) :- !.
event_host(robots(job(_, Host, _, _), _)-_, Host).

%   time_to_wait(+Hosts, +Crawl, -Seconds) is semidet.
%
%   Fails if there is nothing left to wait for.

time_to_wait(Hosts, Crawl, Seconds) :-
    (   has_room(Crawl, Hosts)
    ->  frontier_outlook(Crawl.frontier, wait(Seconds))
    ;   Seconds = inf
    ).

too_long_a_wait(Seconds, Crawl) :-
    Seconds > Crawl.max_wait,
    Seconds > Crawl.delay.
