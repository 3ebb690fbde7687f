:- module(trawl_http_batch,
          [ fetch_jobs/4                % +Jobs, -Key, -Result, +Options
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(heaps),
              [empty_heap/1, add_to_heap/4, min_of_heap/3, get_from_heap/4]).
:- use_module(library(lists), [append/3]).
:- use_module(library(option), [option/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module(hosts, [hosts_empty/2, host_enter/5, host_leave/4]).
:- use_module(pool, [pool_open/2, pool_close/1, pool_next/4]).
:- use_module(request, [http_request/2]).
:- use_module(transfer,
              [ transfer_policy/2, transfer_new/4, transfer_start/3,
                transfer_step/3
              ]).

/** <module> Many transfers at once

A transfer needs a place in the pool and a place at its host. Jobs are taken
in order while the pool has room. One whose host is full waits in that
host's line, and later inherits both places from a transfer that leaves.

    batch(Pending, Room, Hosts, Sleeping)

Pending has the jobs, after any Key-Transfer that is to go on. Sleeping is a
heap of what to do when a wait before a retry is over.
*/

%!  fetch_jobs(+Jobs:list, -Key:term, -Result:term, +Options:list) is nondet.
%
%   Fetch each job(Key, URL, OwnOptions), and answer as it ends. Result is
%   failed(Error) or ok(Response, Redirects), where Redirects has Status-URL
%   for each that was followed. Options are those of url_fetch/4.

fetch_jobs(Jobs, Key, Result, Options) :-
    option(concurrency(Room), Options, 64),
    must_be(positive_integer, Room),
    option(host_concurrency(HostRoom), Options, 4),
    must_be(positive_integer, HostRoom),
    http_request(Options, Request),
    transfer_policy(Options, Policy),
    hosts_empty(HostRoom, Hosts),
    empty_heap(Sleeping),
    Jobs \== [],
    setup_call_cleanup(
        pool_open(Pool, Options),
        answer(batch(Jobs, Room, Hosts, Sleeping),
               setting(Pool, Room, Request, Policy, Options), Answer),
        pool_close(Pool)),
    Answer = Key-Result.

answer(Batch0, Setting, Answer) :-
    advance(Batch0, Setting, Batch, Ended),
    (   Ended == none
    ->  answer(Batch, Setting, Answer)
    ;   finished(Batch, Setting)
    ->  Answer = Ended
    ;   (   Answer = Ended
        ;   answer(Batch, Setting, Answer)
        )
    ).

finished(batch([], Room, _, Sleeping), setting(_, Room, _, _, _)) :-
    empty_heap(Sleeping).

%   advance(+Batch0, +Setting, -Batch, -Ended)
%
%   Do the next thing. Ended is Key-Result if that ends a job, or `none`.

advance(batch([Next|Pending], Room, Hosts, Sleeping), Setting, Batch, Ended) :-
    Room > 0,
    !,
    admit(Next, Setting, batch(Pending, Room, Hosts, Sleeping), Batch, Ended).
advance(Batch0, Setting, Batch, Ended) :-
    Batch0 = batch(_, _, _, Sleeping),
    arg(1, Setting, Pool),
    patience(Sleeping, Seconds),
    (   Seconds > 0,
        pool_next(Pool, Seconds, Key-Transfer, Outcome)
    ->  transfer_step(Outcome, Transfer, Step),
        get_dict(origin, Transfer, Host),
        proceed(Step, Key, Host, Pool, Batch0, Batch, Ended)
    ;   wake(Pool, Batch0, Batch),
        Ended = none
    ).

admit(job(Key, URL, Own), Setting, Batch0, Batch, Ended) :-
    catch(job_transfer(URL, Own, Setting, Transfer), error(Formal, Context),
          true),
    (   var(Formal)
    ->  enter(last, Key-Transfer, Setting, Batch0, Batch),
        Ended = none
    ;   Batch = Batch0,
        Ended = Key-failed(error(Formal, Context))
    ).
admit(Key-Transfer, Setting, Batch0, Batch, none) :-
    enter(first, Key-Transfer, Setting, Batch0, Batch).

job_transfer(URL, [], setting(_, _, Request, Policy, _), Transfer) :-
    !,
    transfer_new(URL, Request, Policy, Transfer).
job_transfer(URL, Own, setting(_, _, _, _, Shared), Transfer) :-
    append(Own, Shared, Options),
    url_without_secret(URL, Name),
    naming_source(Name, http_request(Options, Request)),
    transfer_policy(Options, Policy),
    transfer_new(URL, Request, Policy, Transfer).

enter(Place, Key-Transfer, setting(Pool, _, _, _, _),
      batch(Pending, Room0, Hosts0, Sleeping),
      batch(Pending, Room, Hosts, Sleeping)) :-
    get_dict(origin, Transfer, Host),
    host_enter(Host, Place-(Key-Transfer), Admitted, Hosts0, Hosts),
    (   Admitted == true
    ->  start(Pool, Key-Transfer),
        Room is Room0 - 1
    ;   Room = Room0
    ).

leave(Host, Pool,
      batch(Pending, Room0, Hosts0, Sleeping),
      batch(Pending, Room, Hosts, Sleeping)) :-
    host_leave(Host, Heir, Hosts0, Hosts),
    (   Heir == none
    ->  Room is Room0 + 1
    ;   start(Pool, Heir),
        Room = Room0
    ).

start(Pool, Key-Transfer) :-
    transfer_start(Pool, Key-Transfer, Transfer).

proceed(ok(Response, Redirects), Key, Host, Pool, Batch0, Batch,
        Key-ok(Response, Redirects)) :-
    leave(Host, Pool, Batch0, Batch).
proceed(failed(Error), Key, Host, Pool, Batch0, Batch, Key-failed(Error)) :-
    leave(Host, Pool, Batch0, Batch).
proceed(redirect(Next), Key, Host, Pool, Batch0, Batch, none) :-
    (   get_dict(origin, Next, Host)
    ->  resume(start(Key-Next), Pool, Batch0, Batch)
    ;   leave(Host, Pool, Batch0, Batch1),
        resume(admit(Key-Next), Pool, Batch1, Batch)
    ).
proceed(retry(Seconds, Whose, Next), Key, Host, Pool, Batch0, Batch, none) :-
    % A host that asks for a pause should not get the next job instead.
    (   Whose == asked
    ->  set_alarm(Seconds, start(Key-Next), Batch0, Batch)
    ;   leave(Host, Pool, Batch0, Batch1),
        set_alarm(Seconds, admit(Key-Next), Batch1, Batch)
    ).

set_alarm(Seconds, Alarm,
          batch(Pending, Room, Hosts, Sleeping0),
          batch(Pending, Room, Hosts, Sleeping)) :-
    get_time(Now),
    Time is Now + Seconds,
    add_to_heap(Sleeping0, Time, Alarm, Sleeping).

patience(Sleeping, Seconds) :-
    (   min_of_heap(Sleeping, Time, _)
    ->  get_time(Now),
        Seconds is Time - Now
    ;   Seconds = inf
    ).

wake(Pool, batch(Pending, Room, Hosts, Sleeping0), Batch) :-
    get_from_heap(Sleeping0, _, Alarm, Sleeping),
    resume(Alarm, Pool, batch(Pending, Room, Hosts, Sleeping), Batch).

resume(start(Job), Pool, Batch, Batch) :-
    start(Pool, Job).
resume(admit(Job), _,
     batch(Pending, Room, Hosts, Sleeping),
     batch([Job|Pending], Room, Hosts, Sleeping)).
