:- module(trawl_http_scheduler,
          [ scheduler_open/2,           % -Scheduler, +Options
            scheduler_close/1,          % +Scheduler
            scheduler_command/3,        % +Command, +Scheduler0, -Scheduler
            scheduler_run//3,           % +Timeout, +Scheduler0, -Scheduler
            scheduler_idle/1            % +Scheduler
          ]).
:- use_module(library(assoc),
              [empty_assoc/1, get_assoc/3, put_assoc/4, del_assoc/4]).
:- use_module(library(heaps),
              [empty_heap/1, add_to_heap/4, min_of_heap/3, get_from_heap/4]).
:- use_module(library(lists), [append/3, reverse/2, selectchk/3]).
:- use_module(library(option), [option/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module(client, [client_options/2]).
:- use_module(pool,
              [pool_open/3, pool_close/1, pool_next/4, discard_outcome/1]).
:- use_module(request, [http_request/2]).
:- use_module(transfer, [transfer_new/3, transfer_start/3, transfer_step/3]).
:- set_prolog_flag(optimise, true).

/** <module> Many transfers at once, and a few to each host

A transfer needs a place in the pool and a place at its host. Jobs are taken
in order while the pool has room. One whose host is full waits in that host's
queue, and later takes both places from a transfer that leaves.

A job is job(Key, URL, OwnOptions), and is answered once, by Key-Result. The
scheduler follows its redirects and retries, and Result is the last step of
transfer_step/3: ok(Response, Redirects) or failed(Error).

A crawl steers, as it puts every redirect to its policy and stores every retry.
It gives jobs of its own kind, and the option steering(Prepare-Steer):

  - call(Prepare, Job, Key, Transfer) makes the transfer. That may have a
    `host`, in place of its origin, and a `deadline` for its start.
  - call(Steer, Key, Outcome, Step, Action) sees each step. Action is
    answer(Result), or answer_and_close(Result) to send that host nothing more
    until it is reopened. A job that is not sent has the Result `unsent`.
*/

%!  scheduler_open(-Scheduler:dict, +Options:list) is det.
%!  scheduler_close(+Scheduler:dict) is det.
%
%   Options are those of url_fetch/4. The key `pool` is for pool_wake/1.

scheduler_open(Scheduler, Given) :-
    client_options(Given, Options),
    option_value(concurrency, Options, Concurrency),
    option_value(host_concurrency, Options, PerHost),
    http_request(Options, Request),
    option(steering(Steering), Options,
           prepare_url(Options, Request)-follow),
    Steering = Prepare-Steer,
    empty_assoc(Hosts),
    empty_heap(Alarms),
    pool_open(Concurrency, Pool, Options),
    Scheduler = scheduler{ pool: Pool, capacity: Pool.capacity, busy: 0,
                           per_host: PerHost, prepare: Prepare, steer: Steer,
                           pending: []-[], hosts: Hosts, alarms: Alarms,
                           serial: 0
                         }.

scheduler_close(Scheduler) :-
    pool_close(Scheduler.pool).

:- public prepare_url/5, follow/4.

prepare_url(Shared, Request0, job(Key, URL, Own), Key, Transfer) :-
    (   Own == []
    ->  Request = Request0
    ;   append(Own, Shared, Options),
        url_without_secret(URL, Name),
        naming_source(Name, http_request(Options, Request))
    ),
    transfer_new(URL, Request, Transfer).

follow(_, Outcome, Step, Action) :-
    ( Step = ok(_, _) -> true ; discard_outcome(Outcome) ),
    ( final_step(Step) -> Action = answer(Step) ; Action = Step ).

final_step(ok(_, _)).
final_step(failed(_)).

%!  scheduler_command(+Command:term, +Scheduler0:dict, -Scheduler:dict) is det.
%
%   Command is submit(Jobs) or reopen(Host).

scheduler_command(submit(Jobs), S0, S) :-
    get_dict(pending, S0, Front-Back0),
    reverse(Jobs, Reversed),
    append(Reversed, Back0, Back),
    put_dict(pending, S0, Front-Back, S).
scheduler_command(reopen(Name), S0, S) :-
    host(Name, S0, host(Active, Queue)),
    (   Queue == closed
    ->  set_host(Name, host(Active, []-[]), S0, S)
    ;   S = S0
    ).

%!  scheduler_idle(+Scheduler:dict) is semidet.
%
%   Every job has been answered.

scheduler_idle(Scheduler) :-
    scheduler{busy: 0, pending: []-[], alarms: Alarms} :< Scheduler,
    empty_heap(Alarms).

%!  scheduler_run(+Timeout:limit, +Scheduler0:dict, -Scheduler:dict)// is det.
%
%   The answers that come of starting what can be started, or else of waiting
%   up to Timeout seconds for one exchange. pool_wake/1 ends the wait.

scheduler_run(Timeout, S0, S, Answers, Tail) :-
    ring_alarms(Timeout, Seconds, S0, S1),
    fill(S1, S2, Answers, Rest),
    get_dict(pool, S2, Pool),
    (   Answers == Rest,
        pool_next(Pool, Seconds, Name-Id, Outcome)
    ->  conclude(Outcome, Name, Id, S2, S3, Rest, More),
        fill(S3, S, More, Tail)
    ;   S = S2,
        Rest = Tail
    ).


                 /*******************************
                 *           STARTING           *
                 *******************************/

fill(S0, S) -->
    { scheduler{busy: Busy, capacity: Capacity, pending: Pending0} :< S0,
      Busy < Capacity,
      pop(Pending0, Job, Pending)
    },
    !,
    { put_dict(pending, S0, Pending, S1) },
    admit(Job, S1, S2),
    fill(S2, S).
fill(S, S) --> [].

% A transfer that is under way goes before the others of its host.
admit(going_on(Key-Transfer), S0, S) -->
    !,
    enter(front, Key-Transfer, S0, S).
admit(Job, S0, S) -->
    { get_dict(prepare, S0, Prepare),
      catch(call(Prepare, Job, Key, Transfer), error(Formal, Context), true)
    },
    (   { var(Formal) }
    ->  enter(back, Key-Transfer, S0, S)
    ;   { arg(1, Job, Key), S = S0 },
        [Key-failed(error(Formal, Context))]
    ).

enter(End, Key-Transfer, S0, S) -->
    { host_name(Transfer, Name),
      host(Name, S0, host(Active, Queue0)),
      scheduler{per_host: PerHost, busy: Busy0, serial: Id} :< S0
    },
    (   { Queue0 == closed ; past_deadline(Transfer) }
    ->  [Key-unsent],
        { promote(Name, host(Active, Queue0), S0, S) }
    ;   { length(Active, Count), Count >= PerHost }
    ->  { push(End, Key-Transfer, Queue0, Queue),
          set_host(Name, host(Active, Queue), S0, S)
        }
    ;   { Busy is Busy0 + 1,
          Serial is Id + 1,
          put_dict(_{busy: Busy, serial: Serial}, S0, S1),
          set_host(Name, host([Id-(Key-Transfer)|Active], Queue0), S1, S),
          start(Name-Id, Transfer, S)
        }
    ).

host_name(Transfer, Name) :-
    (   get_dict(host, Transfer, Name)
    ->  true
    ;   get_dict(origin, Transfer, Name)
    ).

past_deadline(Transfer) :-
    get_dict(deadline, Transfer, Deadline),
    get_time(Now),
    Now > Deadline.

start(Place, Transfer, S) :-
    get_dict(pool, S, Pool),
    transfer_start(Pool, Place, Transfer).

go_on(Job, S0, S) :-
    get_dict(pending, S0, Pending0),
    push(front, going_on(Job), Pending0, Pending),
    put_dict(pending, S0, Pending, S).

% The host has room, which the first in its queue is to have.
promote(Name, host(Active, Queue0), S0, S) :-
    (   pop(Queue0, Job, Queue)
    ->  go_on(Job, S0, S1)
    ;   Queue-S1 = Queue0-S0
    ),
    set_host(Name, host(Active, Queue), S1, S).


                 /*******************************
                 *            ENDING            *
                 *******************************/

conclude(Outcome, Name, Id, S0, S) -->
    { host(Name, S0, host(Active0, Queue)),
      selectchk(Id-(Key-Transfer), Active0, Active),
      action(Outcome, Key, Transfer, S0, Action)
    },
    act(Action, Key, Name-Id, host(Active, Queue), S0, S).

action(failed(resource_error(max_files), _, _), _, Transfer, S, Action) :-
    S.busy > 1,
    !,
    Action = lower_capacity(Transfer).
action(Outcome, Key, Transfer, S, Action) :-
    transfer_step(Outcome, Transfer, Step),
    get_dict(steer, S, Steer),
    call(Steer, Key, Outcome, Step, Action).

act(answer(Result), Key, Place, Host, S0, S) -->
    [Key-Result],
    {   hand_over(Place, Host, S0, S)
    ->  true
    ;   Place = Name-_,
        leave(Name, Host, S0, S)
    }.
act(answer_and_close(Result), Key, Name-_, host(Active, Queue), S0, S) -->
    unsent(Queue),
    [Key-Result],
    { leave(Name, host(Active, closed), S0, S) }.
act(redirect(Next), Key, Name-_, Host, S0, S) -->
    { leave(Name, Host, S0, S1),
      go_on(Key-Next, S1, S)
    }.
act(retry(Wait, Next), Key, Place, Host, S0, S) -->
    { wait_to_retry(Wait, Key-Next, Place, Host, S0, S) }.
act(lower_capacity(Transfer), Key, Name-_, Host, S0, S) -->
    { leave(Name, Host, S0, S1),
      go_on(Key-Transfer, S1.put(capacity, S1.busy), S)
    }.

% The usual case of leave/4 and fill//2, in half the steps.
hand_over(Name-Id, host(Active, Queue0), S0, S) :-
    pop(Queue0, Key-Transfer, Queue),
    \+ past_deadline(Transfer),
    scheduler{busy: Busy, capacity: Capacity} :< S0,
    Busy =< Capacity,
    set_host(Name, host([Id-(Key-Transfer)|Active], Queue), S0, S),
    start(Name-Id, Transfer, S).

leave(Name, Host, S0, S) :-
    get_dict(busy, S0, Busy0),
    Busy is Busy0 - 1,
    put_dict(busy, S0, Busy, S1),
    promote(Name, Host, S1, S).

% Last first, for a caller that puts each back at the front of its own queue.
unsent(Queue0) -->
    (   { pop(Queue0, Key-_, Queue) }
    ->  unsent(Queue),
        [Key-unsent]
    ;   []
    ).

% A host that asks for a pause should not get the next job instead.
wait_to_retry(retry_after(Seconds), Key-Next, Name-Id, host(Active, Queue),
              S0, S) :-
    set_host(Name, host([Id-(Key-Next)|Active], Queue), S0, S1),
    set_alarm(Seconds, start(Name-Id, Next), S1, S).
wait_to_retry(back_off(Seconds), Job, Name-_, Host, S0, S) :-
    leave(Name, Host, S0, S1),
    set_alarm(Seconds, go_on(Job), S1, S).

set_alarm(Seconds, Alarm, S0, S) :-
    get_time(Now),
    Time is Now + Seconds,
    add_to_heap(S0.alarms, Time, Alarm, Alarms),
    S = S0.put(alarms, Alarms).

%   Ring the alarms that are due. Seconds is Timeout, or less if one will be.

ring_alarms(Timeout, Seconds, S0, S) :-
    get_dict(alarms, S0, Alarms0),
    min_of_heap(Alarms0, Time, Alarm),
    !,
    get_time(Now),
    (   Time =< Now
    ->  get_from_heap(Alarms0, _, _, Alarms),
        ring(Alarm, S0.put(alarms, Alarms), S1),
        ring_alarms(Timeout, Seconds, S1, S)
    ;   Seconds is min(Timeout, Time - Now),
        S = S0
    ).
ring_alarms(Seconds, Seconds, S, S).

ring(start(Place, Transfer), S, S) :- start(Place, Transfer, S).
ring(go_on(Job), S0, S)            :- go_on(Job, S0, S).


                 /*******************************
                 *       HOSTS AND QUEUES       *
                 *******************************/

%   A host is host(Active, Queue). Active has Id-(Key-Transfer) for each
%   transfer that has a place there. Queue is `closed`, or else Front-Back,
%   which stands for Front and then Back reversed.

host(Name, S, Host) :-
    get_dict(hosts, S, Hosts),
    ( get_assoc(Name, Hosts, Known) -> Host = Known ; Host = host([], []-[]) ).

set_host(Name, Host, S0, S) :-
    get_dict(hosts, S0, Hosts0),
    (   Host = host([], []-[]),
        del_assoc(Name, Hosts0, _, Hosts)
    ->  true
    ;   put_assoc(Name, Hosts0, Host, Hosts)
    ),
    put_dict(hosts, S0, Hosts, S).

push(front, Job, Front-Back, [Job|Front]-Back).
push(back,  Job, Front-Back, Front-[Job|Back]).

pop(Front0-Back0, Job, Front-Back) :-
    (   Front0 = [Job|Front]
    ->  Back = Back0
    ;   reverse(Back0, [Job|Front]),
        Back = []
    ).
