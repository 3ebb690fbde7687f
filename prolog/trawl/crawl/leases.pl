:- module(trawl_crawl_leases,
          [ no_leases/1,        % ?Leases
            has_room/2,         % +Crawl, +Leases
            lease_hosts//3,     % +Crawl, +Leases0, -Leases
            top_up//4,          % +Name, +Crawl, +Leases0, -Leases
            update_host/5,      % +Event0, -Event, +Crawl, +Leases0, -Leases
            end_job/4           % +Name, +Crawl, +Leases0, -Leases
          ]).
:- use_module(library(assoc),
              [empty_assoc/1, get_assoc/3, put_assoc/4, del_assoc/4]).
:- use_module(library(lists), [last/2]).
:- use_module(admission, [adopt_shared_scope/1]).
:- use_module(fetching, [fetch_jobs/2, reopen_host/2]).
:- use_module(frontier, [frontier_flush/1]).
:- use_module(outages,
              [ resumed_uptime/3, is_failing/1, has_given_up/2, choose_probe/4,
                recovery_pause/2, judge_answer/6
              ]).
:- use_module(pace, [next_pace/3, slower_pace/3, slow_threshold/2]).
:- use_module(robots, [robots_permit/2]).
:- use_module(robots_cache,
              [robots_entry/4, robots_fetch/3, update_robots/5, crawl_delay/2]).
:- use_module(stored, [lease_host/3, take_jobs/4, store_changes/2]).
:- set_prolog_flag(optimise, true).

/** <module> Feeding the fetcher from the hosts that this worker has leased

A worker leases a host from the frontier, takes a few more of its jobs than
the host has connections, and releases it when none of them is left. A host
that has to rest gets no more jobs, and the frontier sees to it that no worker
leases it before its time. So a host with a delay has one request a lease.

Leases has the `hosts`, by name, their `count`, and how many connections they
keep `busy`. A host is a dict:

  | `name`     | As from url_site/2 |
  | `taken`    | How many of its jobs are taken |
  | `rest_end` | The time until which it is to rest, or `none` |
  | `pace`     | See pace.pl |
  | `uptime`   | See outages.pl |
  | `robots`   | See robots_cache.pl |

The grammars give events for the jobs that are not sent: Job-unsent;
Job-not_fetched(RobotsEntry), for one that needs no request or may make none;
and Job-host_down(Reason), with a Reason of has_given_up/2.
*/

% The jobs that may wait for a connection, over all hosts.
look_ahead(56).

%!  no_leases(?Leases:dict) is semidet.

no_leases(leases{hosts: Hosts, count: 0, busy: 0}) :-
    empty_assoc(Hosts).

%!  has_room(+Crawl:dict, +Leases:dict) is semidet.

has_room(Crawl, Leases) :-
    get_dict(concurrency, Crawl, Concurrency),
    get_dict(busy, Leases, Busy),
    Busy < Concurrency.

%!  lease_hosts(+Crawl:dict, +Leases0:dict, -Leases:dict)// is det.
%
%   Put the free connections to work for hosts whose turn has come.

lease_hosts(Crawl, Leases0, Leases) -->
    { has_room(Crawl, Leases0),
      lease_host(Crawl, Name, Known)
    },
    !,
    { adopt_shared_scope(Crawl),
      get_dict(uptime, Known, Stored),
      resumed_uptime(Crawl, Stored, Uptime),
      put_dict(_{name: Name, taken: 0, rest_end: none, uptime: Uptime}, Known,
               Host0),
      get_dict(count, Leases0, Count0),
      Count is Count0 + 1,
      put_dict(count, Leases0, Count, Leases1)
    },
    take_more(Host0, Host, Crawl, Leases1),
    { replace_host(Host0, Host, Crawl, Leases1, Leases2) },
    lease_hosts(Crawl, Leases2, Leases).
lease_hosts(_, Leases, Leases) --> [].

%!  top_up(+Name:atom, +Crawl:dict, +Leases0:dict, -Leases:dict)// is det.
%
%   Take more of a host's jobs if it is running short. When all connections
%   are busy it gets none, so that hosts which wait will have their turn.

top_up(Name, Crawl, Leases0, Leases) -->
    { leased(Name, Leases0, Host0) },
    take_more(Host0, Host, Crawl, Leases0),
    { Host \== Host0 },
    !,
    { replace_host(Host0, Host, Crawl, Leases0, Leases) }.
top_up(_, _, Leases, Leases) --> [].

take_more(Host0, Host, Crawl, Leases) -->
    { host{name: Name, taken: Taken0, rest_end: none} :< Host0,
      wanted(Taken0, Host0, Crawl, Leases, Most),
      take_jobs(Crawl, Name, Most, Jobs),
      Jobs \== []
    },
    !,
    { length(Jobs, Count),
      Taken is Taken0 + Count,
      put_dict(taken, Host0, Taken, Host1),
      sending_keys(Host1, Crawl, Keys)
    },
    jobs_to_send(Jobs, Host1, Chosen),
    requests(Chosen, Host1, Crawl, Keys, Requests),
    { rest_before(Requests, Crawl, Host1, Host),
      fetch_jobs(Crawl, Requests)
    }.
take_more(Host, Host, _, _) --> [].

wanted(Taken, Host, Crawl, Leases, Most) :-
    crawl{concurrency: Concurrency, host_concurrency: Connections} :< Crawl,
    leases{count: Count, busy: Busy} :< Leases,
    look_ahead(Ahead),
    Taken =< Connections + Ahead // (2 * Count),
    Free is Concurrency - Busy,
    Free > 0,
    (   get_dict(uptime, Host, Uptime),
        is_failing(Uptime)
    ->  Taken =:= 0,
        Most = 8                        % to choose a probe from
    ;   one_at_a_time(Host, Crawl)
    ->  Taken =:= 0,
        Most = 1
    ;   Taken + Free < Connections
    ->  Most = Free
    ;   Most is Connections + Ahead // Count - Taken,
        Most > 0
    ).

one_at_a_time(Host, Crawl) :-
    get_dict(robots, Host, []),
    get_dict(robots, Crawl, true).
one_at_a_time(Host, Crawl) :-
    gap(Host, Crawl, Seconds),
    Seconds > 0.

%   gap(+Host, +Crawl, -Seconds): between an answer and the next request.

gap(_, Crawl, Seconds) :-
    get_dict(replays, Crawl, true),
    !,
    Seconds = 0.
gap(Host, Crawl, Seconds) :-
    host{pace: Pace, robots: Cache} :< Host,
    get_dict(delay, Crawl, Ours),
    crawl_delay(Cache, Theirs),
    get_dict(pause, Pace, Pause),
    Seconds is max(Ours, max(Theirs, Pause)).

% After a long wait to be sent, its lease may have passed to another worker.
sending_keys(Host, Crawl,
             _{slow_threshold: Slow, is_probe: IsProbe, deadline: Deadline}) :-
    host{pace: Pace, uptime: Uptime} :< Host,
    slow_threshold(Pace, Slow),
    ( is_failing(Uptime) -> IsProbe = true ; IsProbe = false ),
    get_dict(lease_time, Crawl, LeaseTime),
    get_time(Now),
    Deadline is Now + LeaseTime / 3.

% A failing host is sent one probe, and its other jobs go back.
jobs_to_send(Jobs, Host, Chosen) -->
    (   { get_dict(uptime, Host, Uptime),
          is_failing(Uptime),
          \+ has_given_up(Uptime, _)
        }
    ->  { choose_probe(Jobs, Uptime, Probe, Others), Chosen = [Probe] },
        unsent(Others)
    ;   { Chosen = Jobs }
    ).

%   requests(+Jobs, +Host, +Crawl, +Keys, -Requests)//
%
%   Requests are the jobs to send, with Keys. A robots.txt takes the place of
%   the first job that needs it, and those after that go back.

requests([], _, _, _, []) --> [].
requests([Job|Jobs], Host, Crawl, Keys, Requests) -->
    { host{robots: Cache, uptime: Uptime} :< Host,
      robots_entry(Job, Cache, Crawl, Entry)
    },
    (   { has_given_up(Uptime, Reason), needs_host(Job, Entry) }
    ->  [Job-host_down(Reason)],
        requests(Jobs, Host, Crawl, Keys, Requests)
    ;   { robots_fetch(Entry, Job, Fetch) }
    ->  { put_dict(Keys, Fetch, Request), Requests = [Request] },
        unsent(Jobs)
    ;   { may_fetch(Job, Entry) }
    ->  { put_dict(Keys, Job, Request), Requests = [Request|More] },
        requests(Jobs, Host, Crawl, Keys, More)
    ;   [Job-not_fetched(Entry)],
        requests(Jobs, Host, Crawl, Keys, Requests)
    ).

needs_host(Job, Entry) :-
    ( Entry.fetch \== none ; may_fetch(Job, Entry) ).

may_fetch(Job, Entry) :-
    job{purpose: Purpose, url: URL} :< Job,
    Purpose \== find_sitemaps,
    get_dict(rules, Entry, Rules),
    Rules \== none,
    robots_permit(Rules, URL).

% Last first, as each goes back to the front of its queue.
unsent([]) --> [].
unsent([Job|Jobs]) --> unsent(Jobs), [Job-unsent].

% The rest is stored before the request is sent, in case of a kill.
rest_before(Requests, Crawl, Host0, Host) :-
    gap(Host0, Crawl, Gap),
    (   last(Requests, Last),
        (   Gap > 0
        ;   get_dict(purpose, Last, robots)
        ;   get_dict(is_probe, Last, true)
        )
    ->  rest(Gap, Crawl, Host0, Host)
    ;   Host = Host0
    ).

rest(Seconds, Crawl, Host0, Host) :-
    get_time(Now),
    (   Host0.rest_end == none
    ->  End is Now + Seconds
    ;   End is max(Host0.rest_end, Now + Seconds)
    ),
    Left is End - Now,
    Host = Host0.put(rest_end, End),
    store_changes(Crawl, [rest(Host.name, Left, Host)]),
    ( Left > 0 -> frontier_flush(Crawl.frontier) ; true ).

%!  update_host(+Event0:pair, -Event:pair, +Crawl:dict, +Leases0:dict,
%!              -Leases:dict) is det.
%
%   Learn from Event0 how its host is doing, and what it permits. An answer in
%   Event has the step of judge_answer/6.

update_host(Job-Answer, Job-Answer, Crawl, Leases, Leases) :-
    get_dict(replays, Crawl, true),     % a stored page says nothing of its host
    job{purpose: page, is_probe: false} :< Job,
    !.
update_host(Job-Answer0, Job-Answer, Crawl, Leases0, Leases) :-
    is_dict(Answer0),
    !,
    job{host: Name, purpose: Purpose} :< Job,
    leased(Name, Leases0, Host0),
    host{ taken: Taken, rest_end: End, pace: Pace0, robots: Cache0,
          uptime: Uptime0
        } :< Host0,
    judge_answer(Job, Answer0, Crawl, Step, Uptime0, Uptime),
    put_dict(step, Answer0, Step, Answer),
    get_dict(health, Answer, Health),
    (   get_dict(is_probe, Job, true),
        Health = ok(_),
        recovery_pause(Uptime0, Seconds)
    ->  slower_pace(Seconds, Pace0, Pace)
    ;   ( End \== none, Taken > 1 ; Purpose == probe )
    ->  Pace = Pace0                    % one change for all those in flight
    ;   next_pace(Health, Pace0, Pace)
    ),
    (   Purpose == robots
    ->  update_robots(Job, Answer, Crawl, Cache0, Cache)
    ;   Cache = Cache0
    ),
    put_dict(_{pace: Pace, robots: Cache, uptime: Uptime}, Host0, Host1),
    (   End == none, Health = ok(_)
    ->  Host = Host1
    ;   rest_after(Job, Answer, Crawl, Host1, Host)
    ),
    replace_host(Host0, Host, Crawl, Leases0, Leases).
update_host(Event, Event, _, Leases, Leases).

rest_after(Job, Answer, Crawl, Host0, Host) :-
    gap(Host0, Crawl, Gap),
    ( Answer.health = overloaded(_, Asked) -> true ; Asked = 0 ),
    (   ( Answer.step = retry(BackOff) ; Answer.step = wait(BackOff) )
    ->  true
    ;   BackOff = 0
    ),
    Seconds is max(Gap, max(Asked, BackOff)),
    % A long silence would otherwise look like a crawl that hangs.
    (   Seconds >= 30,
        ( Job.purpose == robots ; Asked =:= Seconds ),
        \+ rests_for(Host0, Seconds / 2)        % or it has just been said
    ->  print_message(informational, trawl(host_waits(Host0.name, Seconds)))
    ;   true
    ),
    rest(Seconds, Crawl, Host0, Host).

rests_for(Host, Seconds) :-
    Host.rest_end \== none,
    get_time(Now),
    Host.rest_end > Now + Seconds.

%!  end_job(+Name:atom, +Crawl:dict, +Leases0:dict, -Leases:dict) is det.
%
%   One of a host's jobs is finished, or has been put back.

end_job(Name, Crawl, Leases0, Leases) :-
    leased(Name, Leases0, Host0),
    get_dict(taken, Host0, Taken0),
    Taken is Taken0 - 1,
    put_dict(taken, Host0, Taken, Host),
    replace_host(Host0, Host, Crawl, Leases0, Leases).

leased(Name, Leases, Host) :-
    get_dict(hosts, Leases, Hosts),
    get_assoc(Name, Hosts, Host).

% Host0 has become Host, which is released if none of its jobs is taken.
replace_host(Host0, Host, Crawl, Leases0, Leases) :-
    leases{hosts: Hosts0, count: Count0, busy: Busy0} :< Leases0,
    host{name: Name, taken: Taken} :< Host,
    get_dict(taken, Host0, Taken0),
    get_dict(host_concurrency, Crawl, Connections),
    Busy is Busy0 + min(Taken, Connections) - min(Taken0, Connections),
    (   Taken > 0
    ->  put_assoc(Name, Hosts0, Host, Hosts),
        Count = Count0
    ;   ( del_assoc(Name, Hosts0, _, Hosts) -> true ; Hosts = Hosts0 ),
        Count is Count0 - 1,
        release(Host, Crawl)
    ),
    Leases = leases{hosts: Hosts, count: Count, busy: Busy}.

release(Host, Crawl) :-
    host{name: Name, rest_end: End} :< Host,
    (   End == none
    ->  store_changes(Crawl, [rest(Name, 0, Host), release(Name)])
    ;   reopen_host(Crawl, Name),
        store_changes(Crawl, [release(Name)])
    ).
