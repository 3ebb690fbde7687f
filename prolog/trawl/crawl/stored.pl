:- module(trawl_crawl_stored,
          [ lease_host/3,               % +Crawl, -Name, -Host
            take_jobs/4,                % +Crawl, +Name, +Most, -Jobs
            store_changes/2             % +Crawl, +Changes
          ]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(frontier, [frontier_lease/3, frontier_take/4, frontier_update/2]).
:- use_module(outages, [new_uptime/1]).
:- use_module(pace, [new_pace/1]).

/** <module> Jobs and hosts, as a frontier stores them

The crawler's dicts may change freely. These terms may not, as users keep them
in files and in Redis: a new form needs a clause of its own, beside the old.
*/

%!  lease_host(+Crawl:dict, -Name:atom, -Host:dict) is semidet.
%
%   As frontier_lease/3. Host has what is known of it: see leases.pl.

lease_host(Crawl, Name, Host) :-
    get_dict(frontier, Crawl, Frontier),
    frontier_lease(Frontier, Name, Memo),
    memo_host(Memo, Host).

%!  take_jobs(+Crawl:dict, +Name:atom, +Most:positive_integer,
%!            -Jobs:list(dict)) is det.

take_jobs(Crawl, Name, Most, Jobs) :-
    get_dict(frontier, Crawl, Frontier),
    frontier_take(Frontier, Name, Most, Stored),
    maplist(stored_job, Stored, Jobs).

%!  store_changes(+Crawl:dict, +Changes:list) is det.
%
%   As frontier_update/2, with dicts for jobs and hosts.

store_changes(Crawl, Changes) :-
    maplist(stored_change, Changes, Stored),
    get_dict(frontier, Crawl, Frontier),
    frontier_update(Frontier, Stored).

stored_change(queue(Job, End), queue(Stored, End)) :-
    !,
    job_stored(Job, Stored).
stored_change(put_back(Job), put_back(Stored)) :-
    !,
    job_stored(Job, Stored).
stored_change(finish(Job, Outcome, Update), finish(Stored, Outcome, Task)) :-
    !,
    job_stored(Job, Stored),
    ( Update == none -> Task = none ; task(Task, Update) ).
stored_change(rest(Name, Seconds, Host), rest(Name, Seconds, Memo)) :-
    !,
    host_memo(Host, Memo).
stored_change(Change, Change).


                 /*******************************
                 *             JOBS             *
                 *******************************/

stored_job(job(Key, Host, Depth, Task), Job) :-
    task_keys(Task, Keys),
    put_dict(Keys, job{key: Key, host: Host, depth: Depth}, Job).

job_stored(Job, job(Key, Host, Depth, Task)) :-
    job{key: Key, host: Host, depth: Depth} :< Job,
    task(Task, Job).

% The first form that fits is the one that is stored.
task(Task, Job) :-
    task_keys(Task, Keys),
    Keys :< Job,
    !.

task_keys(relay(Step, Referrer, Peer, URLs),
          _{ purpose: depth_update, step: Step, referrer: Referrer, peer: Peer,
             urls: URLs
           }).
task_keys(find_sitemaps(Origin, Peer),
          _{purpose: find_sitemaps, url: Origin, peer: Peer}).
task_keys(gone(URL), _{purpose: gone, former: URL}).
task_keys(fetch(URL, Purpose, via(Referrer, Peer, Redirected), Retries),
          _{ purpose: Purpose, url: URL, referrer: Referrer, peer: Peer,
             redirected: Redirected, retries: Retries, data: null
           }).
task_keys(fetch(URL, Purpose, via(Referrer, Peer, Redirected), Retries, Data),
          _{ purpose: Purpose, url: URL, referrer: Referrer, peer: Peer,
             redirected: Redirected, retries: Retries, data: Data
           }).


                 /*******************************
                 *             HOSTS            *
                 *******************************/

memo_host([], host{pace: Pace, robots: [], uptime: Uptime}) :-
    new_pace(Pace),
    new_uptime(Uptime).
memo_host(memo(Pace, Origins), Host) :-                 % format 1
    convlist(granted_robots, Origins, Robots),
    memo_host(host(Pace, Robots, uptime(true, none, 0, 0, none, 0)), Host).
memo_host(host(P, Robots, U),
          host{pace: Pace, robots: Cache, uptime: Uptime}) :-
    pace(P, Pace),
    maplist(robots_entry, Robots, Cache),
    uptime(U, Uptime).

host_memo(Host, host(P, Robots, U)) :-
    host{pace: Pace, robots: Cache, uptime: Uptime} :< Host,
    pace(P, Pace),
    maplist(entry_robots, Cache, Robots),
    uptime(U, Uptime).

uptime(uptime(HasReplied, GoodURL, Failures, Since, Cause, GivenUp),
       uptime{ has_replied: HasReplied, good_url: GoodURL, failures: Failures,
               since: Since, cause: Cause, given_up: GivenUp
             }).

pace(pace(Pause, Usual, Answers),
     pace{pause: Pause, usual: Usual, answers: Answers}).

entry_robots(Origin-Entry, Origin-robots(Read, Peer, Expiry, Error, Task)) :-
    robots{ rules: Rules, delay: Delay, sitemaps: Sitemaps, peer: Peer,
            expiry: Expiry, error: Error, fetch: Fetch
          } :< Entry,
    ( Rules == none -> Read = none ; Read = robots(Rules, Delay, Sitemaps) ),
    ( Fetch == none -> Task = none ; task(Task, Fetch) ).

robots_entry(Origin-robots(Read, Peer, Expiry, Error, Task), Origin-Entry) :-
    (   Read = robots(Rules, Delay, Sitemaps)
    ->  true
    ;   Rules = none, Delay = 0, Sitemaps = []
    ),
    ( Task == none -> Fetch = none ; task_keys(Task, Fetch) ),
    Entry = robots{ rules: Rules, delay: Delay, sitemaps: Sitemaps, peer: Peer,
                    expiry: Expiry, error: Error, fetch: Fetch
                  }.

% A robots.txt that format 1 had not read is asked for again.
granted_robots(Origin-granted(Read, Peer, Expiry),
               Origin-robots(Read, Peer, Expiry, none, none)).
