:- module(trawl_crawl_outages,
          [ new_uptime/1,               % -Uptime
            resumed_uptime/3,           % +Crawl, +Uptime0, -Uptime
            is_failing/1,               % +Uptime
            has_given_up/2,             % +Uptime, -Reason
            choose_probe/4,             % +Jobs, +Uptime, -Probe, -Others
            recovery_pause/2,           % +Uptime, -Seconds
            judge_answer/6              % +Job, +Answer, +Crawl, -Step, ...
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [nth0/3, selectchk/3]).
:- use_module('../http/retry', [back_off/2]).
:- use_module(jobs, [is_seed/1]).
:- use_module(scope, [in_scope/2]).
:- set_prolog_flag(optimise, true).

/** <module> Telling a host that is down from a page that is bad

A failure counts against a page only if its host was answering when the page
was asked for. After one failure the host is in doubt, and gets one request at
a time, a probe, until it answers again. A probe that fails keeps its place in
the queue and all its retries. So a bad page fails once the host has answered
for others between its tries, and an outage costs no page anything.

What is known of a host is its uptime, a dict:

  | `has_replied` | Whether it has ever sent a status |
  | `good_url`    | The last page that it gave, or `none` |
  | `failures`    | How many rounds of requests have failed since it answered |
  | `since`       | When the first of them did |
  | `cause`       | Why the last did, until more than a probe is answered |
  | `given_up`    | The time of giving up on it, or 0 |
*/

%   longest_wait(+Uptime, +Crawl, -Seconds) is semidet.
%
%   A host that has never been reached is not waited for: it may be mistyped.

longest_wait(Uptime, Crawl, Crawl.max_wait) :-
    keeps_its_queue(Uptime, Crawl),
    !.
longest_wait(Uptime, Crawl, Seconds) :-
    Uptime.has_replied == true,
    Seconds is min(15, Crawl.max_wait).

% A host that the site only links to is not worth a long wait.
keeps_its_queue(Uptime, Crawl) :-
    Uptime.good_url \== none,
    in_scope(Crawl.scope, Uptime.good_url).

%!  new_uptime(-Uptime:dict) is det.

new_uptime(uptime{ has_replied: false, good_url: none, failures: 0, since: 0,
                   cause: none, given_up: 0
                 }).

%!  resumed_uptime(+Crawl:dict, +Uptime0:dict, -Uptime:dict) is det.
%
%   Each run waits anew for a host that an earlier run found down.

resumed_uptime(Crawl, Uptime0, Uptime) :-
    (   is_failing(Uptime0),
        Uptime0.since < Crawl.start
    ->  get_time(Now),
        Uptime = Uptime0.put(_{failures: 1, since: Now, given_up: 0})
    ;   Uptime = Uptime0
    ).

%!  is_failing(+Uptime:dict) is semidet.

is_failing(Uptime) :-
    \+ get_dict(failures, Uptime, 0).

%!  has_given_up(+Uptime:dict, -Reason:term) is semidet.
%
%   The host is sent nothing for a minute. Reason is `postponed` if its jobs
%   are to be kept for the next run, or else the error that they fail with.

has_given_up(Uptime, Reason) :-
    is_failing(Uptime),
    get_time(Now),
    Now < Uptime.given_up + 60,
    (   Uptime.good_url == none
    ->  Reason = only_errors(Uptime.cause)
    ;   Reason = postponed
    ).

%!  choose_probe(+Jobs:list(dict), +Uptime:dict, -Probe:dict,
%!               -Others:list(dict)) is det.
%
%   Probe is the one job to send to a failing host. Pages that have not failed
%   take turns. As they may all be bad, a page that the host has given before
%   is asked for again in between, and when there is no other.

choose_probe([Job|Others], Uptime, Probe, Others) :-
    Uptime.good_url \== none,
    \+ unreachable(Uptime.cause),
    (   Uptime.failures mod 2 =:= 0
    ;   include(is_untried, [Job|Others], [])
    ),
    !,
    Probe = job{ purpose: probe, url: Uptime.good_url, host: Job.host,
                 referrer: '', peer: Job.peer, redirected: [], retries: 0,
                 waiting: Job
               }.
choose_probe(Jobs, Uptime, Probe, Others) :-
    include(is_untried, Jobs, Untried),
    ( Untried == [] -> Candidates = Jobs ; Candidates = Untried ),
    length(Candidates, Count),
    Turn is Uptime.failures // 2 mod Count,
    nth0(Turn, Candidates, Probe),
    selectchk(Probe, Jobs, Others).

is_untried(Job) :-
    Job.get(retries, 0) =:= 0.

% No page can be the cause of these.
unreachable(transfer_error(Kind, _)) :-
    memberchk(Kind, [no_connection, unknown_host, tls, certificate, proxy]).
unreachable(resource_error(max_files)).

%!  recovery_pause(+Uptime:dict, -Seconds:number) is semidet.
%
%   A host that refused, and has now answered a probe, may be limiting the rate.
%   The page that it refused comes next, and would be refused on every try
%   unless it waits at least as long as the probe did.

recovery_pause(Uptime, Seconds) :-
    is_failing(Uptime),
    Rounds is Uptime.failures + 1,
    back_off(Rounds, BackOff),
    (   Uptime.cause == status(429)     % whose Retry-After may have been longer
    ->  get_time(Now),
        Seconds is max(BackOff, Now - Uptime.since)
    ;   once(may_limit_rate(Uptime)),
        Seconds = BackOff
    ).

may_limit_rate(Uptime) :-
    Uptime.cause == status(503).
% One round of these is more often one bad page.
may_limit_rate(Uptime) :-
    Uptime.failures >= 2,
    memberchk(Uptime.cause, [status(_), transfer_error(connection_lost, _)]).

%!  judge_answer(+Job:dict, +Answer:dict, +Crawl:dict, -Step:term,
%!               +Uptime0:dict, -Uptime:dict) is det.
%
%   Step takes the place of the answer's own. Besides those it may be
%   wait(Seconds), if Job is to be put back as it was while its host rests.

judge_answer(Job, Answer, Crawl, Step, Uptime0, Uptime) :-
    answer{health: Health, page: Page, step: Own} :< Answer,
    (   Health = overloaded(Symptom, RetryAfter),
        Symptom \= slow(_)
    ->  failed(Job, Page, Uptime0, Failing),
        ( hosts_fault(Job, Uptime0, Failing) -> Fault = host ; Fault = page ),
        once(failure_step(Fault, Own, RetryAfter, Job, Crawl, Failing, Step,
                          Uptime)),
        announce(Job.host, Crawl, Uptime0, Uptime)
    ;   Step = Own,
        answered(Job, Page, Crawl, Uptime0, Uptime)
    ).

answered(Job, Page, Crawl, Uptime0, Uptime) :-
    page{status: Status, error: Error, final_url: URL} :< Page,
    (   Status < 400, Error == null,
        \+ get_dict(purpose, Job, robots),
        \+ sent_once(Job, Crawl)
    ->  News = _{failures: 0, has_replied: true, good_url: URL}
    ;   Status > 0
    ->  News = _{failures: 0, has_replied: true}
    ;   News = _{failures: 0}
    ),
    (   ( get_dict(cause, Uptime0, none) ; get_dict(is_probe, Job, true) )
    ->  put_dict(News, Uptime0, Uptime)
    ;   Uptime = Uptime0.put(News).put(cause, none)
    ).

% Requests that were in flight together fail as one round; a probe is another.
failed(Job, Page, Uptime0, Uptime) :-
    ( Page.error = error(Cause, _) -> true ; Cause = status(Page.status) ),
    ( Page.status > 0 -> HasReplied = true ; HasReplied = Uptime0.has_replied ),
    (   is_failing(Uptime0)
    ->  Since = Uptime0.since,
        ( Job.is_probe == true -> More = 1 ; More = 0 )
    ;   get_time(Since),
        More = 1
    ),
    Failures is Uptime0.failures + More,
    Uptime = Uptime0.put(_{ failures: Failures, since: Since, cause: Cause,
                            has_replied: HasReplied
                          }).

% The failure costs the page no retry.
hosts_fault(Job, _, Failing) :-
    ( Job.is_probe == true ; unreachable(Failing.cause) ).
% A rate limit is ruled out only for a try that had the recovery_pause/2.
hosts_fault(Job, Before, Failing) :-
    Job.retries > 0,
    memberchk(Failing.cause, [status(429), status(503)]),
    ( is_failing(Before) ; Before.cause == none ).

%   failure_step(+Fault, +Own, +RetryAfter, +Job, +Crawl, +Failing, -Step,
%                -Uptime) is multi.
%
%   Own is the step that the transfer chose. The first answer counts.

% The host is not waited for, so the failure is the page's.
failure_step(_, Own, RetryAfter, Job, Crawl, Failing, Own, Uptime) :-
    (   \+ longest_wait(Failing, Crawl, _)
    ;   RetryAfter > Crawl.max_wait
    ;   sent_once(Job, Crawl)
    ),
    Uptime = Failing.put(failures, 0).
% The wait is over. The second round asks for `good_url`, so it takes three.
failure_step(_, _, _, _, Crawl, Failing, Step, Uptime) :-
    Failing.failures >= 3,
    time_left(Failing, Crawl, Left),
    Left =:= 0,
    get_time(Now),
    (   keeps_its_queue(Failing, Crawl)
    ->  Step = wait(0),
        Uptime = Failing.put(given_up, Now)
    ;   Step = done,
        Uptime = Failing.put(_{given_up: Now, good_url: none})
    ).
failure_step(host, _, _, _, Crawl, Failing, wait(Seconds), Failing) :-
    back_off(Failing.failures, BackOff),
    time_left(Failing, Crawl, Left),
    Seconds is min(BackOff, Left).
failure_step(page, retry(Seconds), _, _, _, Failing, retry(Seconds), Failing).
% What a single fetch would not try again may be the start of an outage. One
% that is shorter than the timeout shows only as the silence of a few pages.
failure_step(page, done, _, Job, Crawl, Failing, retry(0), Failing) :-
    Job.retries < Crawl.retries,
    ( Job.retries =:= 0 ; Failing.cause = timeout_error(_, _) ).
failure_step(page, done, _, _, _, Failing, done, Uptime) :-
    Uptime = Failing.put(failures, 0).

% A seed's POST is never repeated, not even as a probe.
sent_once(Job, Crawl) :-
    get_dict(posts, Crawl, true),
    is_seed(Job).

time_left(Uptime, Crawl, Seconds) :-
    longest_wait(Uptime, Crawl, Longest),
    get_time(Now),
    (   Longest == inf
    ->  Seconds is inf
    ;   Seconds is max(0, Uptime.since + Longest - Now)
    ).

announce(Host, Crawl, Before, After) :-
    (   Before.given_up < After.since,
        After.given_up > After.since
    ->  (   After.good_url == none      % each page's error says so
        ->  true
        ;   print_message(warning, trawl(host_given_up(Host, Crawl.max_wait)))
        )
    ;   Before.failures < 3,
        After.failures =:= 3
    ->  longest_wait(After, Crawl, Seconds),
        print_message(informational,
                      trawl(host_down(Host, After.cause, Seconds)))
    ;   true
    ).
