:- module(trawl_crawl_hosts,
          [ no_hosts/1,         % -Hosts
            has_room/2,         % +Crawl, +Hosts
            lease_hosts//3,     % +Crawl, +Hosts0, -Hosts
            top_up//4,          % +Host, +Crawl, +Hosts0, -Hosts
            heed/5,             % +Event, +Host, +Crawl, +Hosts0, -Hosts
            let_go/4            % +Host, +Crawl, +Hosts0, -Hosts
          ]).
:- use_module(library(assoc),
              [empty_assoc/1, get_assoc/3, put_assoc/4, del_assoc/4]).
:- use_module('../http/retry', [back_off/2]).
:- use_module(admission, [catch_up/1]).
:- use_module(fetcher, [fetcher_order/2]).
:- use_module(frontier,
              [ frontier_lease/3, frontier_take/4, frontier_update/2,
                frontier_flush/1
              ]).
:- use_module(pace,
              [ new_pace/1, next_pace/3, pace_pause/2, patience/2,
                worth_retrying/3
              ]).
:- use_module(permits, [job_permit/4, learn_permit/6, permits_delay/2]).
:- use_module(robots, [robots_permit/2]).
:- set_prolog_flag(optimise, true).

/** <module> Sharing the connections among hosts, politely

Hosts is hosts(Held, Count, Busy): Held maps each of the Count hosts that
this worker has leased to held(Out, Mode, Memo), and they keep Busy
connections busy. Out of a host's jobs are taken, and when that falls to 0
the host is released.

While its Mode is `open`, a host is topped up with jobs. One that has to rest
is closing(Until): it gets no more, and the frontier sees to it that it is
not leased again before that time. So a host with a delay has one request a
lease. Memo is memo(Pace, Permits), and is stored with the host.

The grammars give events for the jobs that need no transfer.
*/

% The jobs that may wait for a connection, over all hosts.
look_ahead(32).

%!  no_hosts(-Hosts:hosts) is det.

no_hosts(hosts(Held, 0, 0)) :-
    empty_assoc(Held).

%!  has_room(+Crawl:dict, +Hosts:hosts) is semidet.

has_room(Crawl, hosts(_, _, Busy)) :-
    get_dict(concurrency, Crawl, Concurrency),
    Busy < Concurrency.

%!  lease_hosts(+Crawl:dict, +Hosts0:hosts, -Hosts:hosts)// is det.
%
%   Put the free connections to work for hosts whose turn has come.

lease_hosts(Crawl, Hosts0, Hosts) -->
    { has_room(Crawl, Hosts0),
      get_dict(frontier, Crawl, Frontier),
      frontier_lease(Frontier, Host, Stored)
    },
    !,
    { catch_up(Crawl),
      stored_memo(Stored, Memo),
      Hosts0 = hosts(Held0, Count0, Busy),
      put_assoc(Host, Held0, held(0, open, Memo), Held),
      Count is Count0 + 1
    },
    top_up(Host, Crawl, hosts(Held, Count, Busy), Hosts1),
    { change_out(Host, 0, Crawl, Hosts1, Hosts2) },
    lease_hosts(Crawl, Hosts2, Hosts).
lease_hosts(_, Hosts, Hosts) --> [].

stored_memo([], memo(Pace, [])) :- !, new_pace(Pace).
stored_memo(Memo, Memo).

%!  top_up(+Host:atom, +Crawl:dict, +Hosts0:hosts, -Hosts:hosts)// is det.
%
%   Take more of Host's jobs if it is running short. When all connections
%   are busy it gets none, so that hosts which wait will have their turn.

top_up(Host, Crawl, Hosts0, Hosts) -->
    { Hosts0 = hosts(Held, _, _),
      get_assoc(Host, Held, held(Out, open, Memo)),
      wanted(Out, Memo, Crawl, Hosts0, Most),
      get_dict(frontier, Crawl, Frontier),
      frontier_take(Frontier, Host, Most, Jobs),
      Jobs \== []
    },
    !,
    { get_time(Now) },
    hand_out(Jobs, Memo, Crawl, Now, Orders, Outlook),
    { mode_after(Outlook, Host, Memo, Crawl, Mode),
      get_dict(fetcher, Crawl, Fetcher),
      fetcher_order(Fetcher, Orders),
      length(Jobs, Count),
      set_held(Host, held(Out, Mode, Memo), Hosts0, Hosts1),
      change_out(Host, Count, Crawl, Hosts1, Hosts)
    }.
top_up(_, _, Hosts, Hosts) --> [].

wanted(Out, Memo, Crawl, hosts(_, Count, Busy), Most) :-
    crawl{concurrency: Concurrency, host_concurrency: Connections} :< Crawl,
    look_ahead(Ahead),
    Out =< Connections + Ahead // (2 * Count),
    Room is Concurrency - Busy,
    Room > 0,
    (   one_at_a_time(Memo, Crawl)
    ->  Out =:= 0,
        Most = 1
    ;   Out + Room < Connections
    ->  Most = Room
    ;   Most is Connections + Ahead // Count - Out,
        Most > 0
    ).

one_at_a_time(memo(_, []), Crawl) :-
    get_dict(robots, Crawl, true).
one_at_a_time(Memo, Crawl) :-
    gap(Memo, Crawl, Seconds),
    Seconds > 0.

%   gap(+Memo, +Crawl, -Seconds): between an answer and the next request.

gap(memo(Pace, Permits), Crawl, Seconds) :-
    get_dict(delay, Crawl, Ours),
    permits_delay(Permits, Theirs),
    pace_pause(Pace, Pause),
    Seconds is max(Ours, max(Theirs, Pause)).

%   hand_out(+Jobs, +Memo, +Crawl, +Now, -Orders, -Outlook)//
%
%   Outlook is `inquiring` if robots.txt has to come first, else `fetching`
%   if there are Orders, else `quiet`.

hand_out([], _, _, _, [], quiet) --> [].
hand_out([Job|Jobs], Memo, Crawl, Now, Orders, Outlook) -->
    { Memo = memo(Pace, Permits),
      job_permit(Job, Permits, Crawl, Permit),
      Job = job(_, Host, _, Task)
    },
    (   { Permit = inquiry(_, URL, Peer, _, _) }
    ->  { Orders = [ fetch(Host, robots(Job, Permit),
                           errand(URL, robots, Peer, inf, Now)) ],
          Outlook = inquiring
        },
        unsent(Jobs)
    ;   { Task = fetch(URL, Purpose, via(_, Peer, _), _),
          Permit = granted(Robots, _, _),
          robots_permit(Robots, URL)
        }
    ->  { patience(Pace, Patience),
          Orders = [ fetch(Host, Job, errand(URL, Purpose, Peer, Patience, Now))
                   | More ]
        },
        hand_out(Jobs, Memo, Crawl, Now, More, Later),
        { Later == quiet -> Outlook = fetching ; Outlook = Later }
    ;   [Job-kept_back(Permit)],
        hand_out(Jobs, Memo, Crawl, Now, Orders, Outlook)
    ).

unsent([]) --> [].
unsent([Job|Jobs]) --> unsent(Jobs), [Job-unsent].

% The rest is stored before the request is sent, in case of a kill.
mode_after(Outlook, Host, Memo, Crawl, Mode) :-
    gap(Memo, Crawl, Gap),
    (   ( Outlook == inquiring ; Outlook == fetching, Gap > 0 )
    ->  rest(Host, Gap, Memo, Crawl, open, Mode)
    ;   Mode = open
    ).

rest(Host, Seconds, Memo, Crawl, Mode0, closing(Until)) :-
    get_time(Now),
    (   Mode0 = closing(Earlier)
    ->  Until is max(Earlier, Now + Seconds)
    ;   Until is Now + Seconds
    ),
    Left is Until - Now,
    frontier_update(Crawl.frontier, [rest(Host, Left, Memo)]),
    (   Left > 0
    ->  frontier_flush(Crawl.frontier)
    ;   true
    ).

%!  heed(+Event:pair, +Host:atom, +Crawl:dict, +Hosts0:hosts,
%!       -Hosts:hosts) is det.
%
%   Learn from Event how Host is doing, and what it permits.

heed(Ticket-answer(Sign, Result), Host, Crawl, Hosts0, Hosts) :-
    !,
    Hosts0 = hosts(Held, _, _),
    get_assoc(Host, Held, held(Out, Mode0, memo(Pace0, Permits0))),
    (   Mode0 \== open,
        Out > 1
    ->  Pace = Pace0                    % what was sent together counts once
    ;   next_pace(Sign, Pace0, Pace)
    ),
    (   Ticket = robots(_, Inquiry)
    ->  learn_permit(Inquiry, Sign, Result, Crawl, Permits0, Permits)
    ;   Permits = Permits0
    ),
    Memo = memo(Pace, Permits),
    (   Mode0 == open,
        Sign = fine(_)
    ->  Mode = open
    ;   wait(Sign, Ticket, Memo, Crawl, Seconds),
        announce(Seconds, Ticket, Sign, Host),
        rest(Host, Seconds, Memo, Crawl, Mode0, Mode)
    ),
    set_held(Host, held(Out, Mode, Memo), Hosts0, Hosts).
heed(_, _, _, Hosts, Hosts).

wait(Sign, Ticket, Memo, Crawl, Seconds) :-
    gap(Memo, Crawl, Gap),
    ( Sign = strained(_, Asked) -> true ; Asked = 0 ),
    (   tries(Ticket, Tries),
        worth_retrying(Sign, Tries, Crawl)
    ->  Made is Tries + 1,
        back_off(Made, BackOff)
    ;   BackOff = 0
    ),
    Seconds is max(Gap, max(Asked, BackOff)).

tries(job(_, _, _, fetch(_, _, _, Tries)), Tries).
tries(robots(_, inquiry(_, _, _, _, Tries)), Tries).

% A long silence would otherwise look like a crawl that hangs.
announce(Seconds, Ticket, Sign, Host) :-
    (   Seconds >= 30,
        ( Ticket = robots(_, _) ; Sign = strained(_, Seconds) )
    ->  print_message(informational, trawl(host_waits(Host, Seconds)))
    ;   true
    ).

%!  let_go(+Host:atom, +Crawl:dict, +Hosts0:hosts, -Hosts:hosts) is det.
%
%   One of Host's jobs is finished, or has been put back.

let_go(Host, Crawl, Hosts0, Hosts) :-
    change_out(Host, -1, Crawl, Hosts0, Hosts).

%   change_out(+Host, +Change, +Crawl, +Hosts0, -Hosts)
%
%   Change the number of Host's jobs that are out.

change_out(Host, Change, Crawl, hosts(Held0, Count0, Busy0),
           hosts(Held, Count, Busy)) :-
    get_assoc(Host, Held0, held(Out0, Mode, Memo)),
    get_dict(host_concurrency, Crawl, Connections),
    Out is Out0 + Change,
    Busy is Busy0 + min(Out, Connections) - min(Out0, Connections),
    (   Out > 0
    ->  put_assoc(Host, Held0, held(Out, Mode, Memo), Held),
        Count = Count0
    ;   del_assoc(Host, Held0, _, Held),
        Count is Count0 - 1,
        release(Mode, Host, Memo, Crawl)
    ).

release(open, Host, Memo, Crawl) :-
    frontier_update(Crawl.frontier, [rest(Host, 0, Memo), release(Host)]).
release(closing(_), Host, _, Crawl) :-
    fetcher_order(Crawl.fetcher, [resume(Host)]),
    frontier_update(Crawl.frontier, [release(Host)]).

set_held(Host, Entry, hosts(Held0, Count, Busy), hosts(Held, Count, Busy)) :-
    put_assoc(Host, Held0, Entry, Held).
