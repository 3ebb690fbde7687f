:- module(trawl_crawl_engine,
          [ crawl_page/3                % +Crawl, -Page, -Records
          ]).
:- use_module(changes, [queue_gone/1]).
:- use_module(fetching, [next_events/3, open_event/2]).
:- use_module(frontier, [frontier_flush/1, frontier_outlook/2]).
:- use_module(leases,
              [ no_leases/1, has_room/2, lease_hosts//3, top_up//4,
                update_host/5, end_job/4
              ]).
:- use_module(outcomes, [event_ending/3]).
:- use_module(stored, [store_changes/2]).
:- use_module(summary, [count_page/3, report_progress/1, note_gave_up/1]).
:- set_prolog_flag(optimise, true).

/** <module> The loop of a crawl

    frontier -- jobs --> leases -- jobs --> fetching (two threads)
        ^                                       |
        +-- admission <-- outcomes <-- events --+
              (policy)        |
                              +--> the caller

The loop carries its leases, and the events that it has yet to deal with. It
hands a page to its caller by succeeding, and goes on when the caller
backtracks. Only then is that page's job finished.
*/

%!  crawl_page(+Crawl:dict, -Page:dict, -Records:list) is nondet.
%
%   Records are the answers of scrape/2, if the crawl is scraping.

crawl_page(Crawl, Page, Records) :-
    no_leases(Leases),
    ( true ; queue_gone(Crawl) ),       % once all else is done
    run([], Leases, Crawl, Found),
    Found = Page-Records.

run([], Leases0, Crawl, Found) :-
    lease_hosts(Crawl, Leases0, Leases, Events, []),
    (   Events == []
    ->  wait(Leases, Crawl, Found)
    ;   run(Events, Leases, Crawl, Found)
    ).
run([Closed|Events0], Leases0, Crawl, Found) :-
    open_event(Closed, Opened),
    update_host(Opened, Event, Crawl, Leases0, Leases1),
    Event = Job-_,
    get_dict(host, Job, Host),
    event_ending(Event, Crawl, Ending),
    (   Ending = quiet(Changes)
    ->  finish(Changes, Host, Crawl, Leases1, Leases2),
        (   Event = _-unsent            % its host would only refuse more
        ->  Leases-Events = Leases2-Events0
        ;   refill(Host, Crawl, Leases2, Leases, Events, Events0)
        ),
        run(Events, Leases, Crawl, Found)
    ;   Ending = page(Page, Records, Changes),
        % First, so that the page's links are fetched while the caller works.
        refill(Host, Crawl, Leases1, Leases2, Events, Events0),
        count_page(Page, Records, Crawl),
        (   Found = Page-Records
        ;   finish(Changes, Host, Crawl, Leases2, Leases),
            run(Events, Leases, Crawl, Found)
        )
    ).

% Fails when the crawl is over.
wait(Leases, Crawl, Found) :-
    time_to_wait(Leases, Crawl, Seconds),
    \+ gives_up(Seconds, Leases, Crawl),
    (   next_events(Crawl, Seconds, Events)
    ->  true
    ;   frontier_flush(Crawl.frontier),
        report_progress(Crawl),
        Events = []
    ),
    run(Events, Leases, Crawl, Found).

% Hosts that wait for a turn come before the one that has just had one.
refill(Host, Crawl, Leases0, Leases) -->
    lease_hosts(Crawl, Leases0, Leases1),
    top_up(Host, Crawl, Leases1, Leases).

finish(Changes, Host, Crawl, Leases0, Leases) :-
    store_changes(Crawl, Changes),
    end_job(Host, Crawl, Leases0, Leases),
    report_progress(Crawl).

time_to_wait(Leases, Crawl, Seconds) :-
    (   has_room(Crawl, Leases)
    ->  frontier_outlook(Crawl.frontier, wait(Seconds))
    ;   Seconds = inf
    ).

% All the hosts that are left ask for too long a wait.
gives_up(Seconds, Leases, Crawl) :-
    no_leases(Leases),
    Seconds > Crawl.max_wait,
    Seconds > Crawl.delay,
    print_message(warning, trawl(gave_up(Seconds, Crawl.max_wait))),
    note_gave_up(Crawl).
