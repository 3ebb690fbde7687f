:- module(trawl_crawl_frontier_redis_steps,
          [ worker_start/4,             % +URL, +MaxPages, -Worker, +Options
            worker_stop/1,              % +Worker
            defer/2,                    % +Worker, +Words
            forget_deferred/1,          % +Worker
            has_deferred/1,             % +Worker
            ask/4                       % +Worker, +Held, +Question, -Reply
          ]).
:- use_module(library(lists), [append/2]).
:- use_module('../../options', [option_value/3]).
:- use_module(redis_link,
              [ link_new/3, link_copy/2, link_step/3, link_close/1,
                link_error/2
              ]).
:- use_module(tries, [trie_put/3]).

/** <module> One worker's steps in Redis, each made exactly once

A step carries the changes that have been deferred, and one question. Steps
are numbered. So the script can tell a step that is repeated, because its
answer was lost, and a step that follows one which Redis has forgotten.

A thread renews the worker's leases, however long its caller takes.
*/

%!  worker_start(+URL:text, +MaxPages:limit, -Worker:dict,
%!               +Options:list) is det.
%
%   Takes name(Name), lease_time(Seconds) and state_timeout(Seconds).

worker_start(URL, MaxPages, Worker, Options) :-
    option_value(lease_time, Options, LeaseTime),
    option_value(state_timeout, Options, Timeout),
    link_new(URL, Link, Options),
    identity(Id),
    Microseconds is round(LeaseTime * 1.0e6),
    ( MaxPages == inf -> Most = -1 ; Most = MaxPages ),
    trie_new(Deferred),
    Worker = worker{link: Link, id: Id, terms: [Microseconds, Most], serial: 1,
                    deferred: Deferred, updates: 0, timeout: Timeout,
                    renewer: Renewer},
    step(Worker, [], [nothing], Reply),
    (   Reply = away(Cause)
    ->  link_error(Link, unreachable(Cause))
    ;   Reply = busy(_)
    ->  ask(Worker, [], [nothing], _)
    ;   answered(Reply, Worker, _)
    ),
    link_copy(Link, Own),
    Interval is LeaseTime / 5,
    thread_create(renew(Own, [Id, 0, Microseconds, Most], Interval), Renewer).

% Not library(random)'s number alone, which a program may have seeded.
identity(Id) :-
    current_prolog_flag(pid, Process),
    get_time(Now),
    Chance is random(1 << 60),
    format(atom(Id), '~d-~6f-~36r', [Process, Now, Chance]).

renew(Link, Words, Interval) :-
    thread_self(Me),
    call_cleanup(renew_until_stopped(Me, Link, Words, Interval),
                 link_close(Link)).

% The worker's own next step meets any fault too, and reports it.
renew_until_stopped(Me, Link, Words, Interval) :-
    repeat,
    (   thread_get_message(Me, stop, [timeout(Interval)])
    ->  !
    ;   catch(link_step(Link, Words, _), error(redis_fault(_), _), true),
        fail
    ).

%!  worker_stop(+Worker:dict) is det.
%
%   Make the deferred changes and end the leases, if Redis is there. If not,
%   the leases lapse, and the work is done again.

worker_stop(Worker) :-
    worker{renewer: Renewer, link: Link, deferred: Deferred} :< Worker,
    thread_send_message(Renewer, stop),
    call_cleanup(catch(step(Worker, [], [leave], _),
                       error(redis_fault(_), _), true),
                 ( link_close(Link),
                   trie_destroy(Deferred),
                   thread_join(Renewer, _)
                 )).

%!  defer(+Worker:dict, +Words:list(atomic)) is det.
%
%   Words spell changes, which are to go with the next step.

defer(Worker, Words) :-
    worker{deferred: Deferred, updates: Earlier} :< Worker,
    Updates is Earlier + 1,
    trie_put(Deferred, Updates, Words),
    nb_set_dict(updates, Worker, Updates).

%!  forget_deferred(+Worker:dict) is det.

forget_deferred(Worker) :-
    nb_set_dict(updates, Worker, 0).

%!  has_deferred(+Worker:dict) is semidet.

has_deferred(Worker) :-
    \+ get_dict(updates, Worker, 0).

%!  ask(+Worker:dict, +Held:list(atom), +Question:list(atomic),
%!      -Reply:list) is det.
%
%   Make a step, waiting for Redis if it is away. Held is the hosts that this
%   worker believes it holds.

ask(Worker, Held, Question, Reply) :-
    get_time(Start),
    repeat,
    step(Worker, Held, Question, Outcome),
    (   ( Outcome = away(Cause) ; Outcome = busy(Cause) )
    ->  wait_for_redis(Worker, Start, Cause),
        fail
    ;   !,
        answered(Outcome, Worker, Reply)
    ).

wait_for_redis(Worker, Start, Cause) :-
    get_time(Now),
    (   Now - Start < Worker.timeout
    ->  sleep(0.2)
    ;   link_error(Worker.link, gone(Worker.timeout, Cause))
    ).

step(Worker, Held, Question, Reply) :-
    worker{link: Link, id: Id, terms: Terms, serial: Serial,
           deferred: Deferred, updates: Updates} :< Worker,
    findall(Update,
            ( between(1, Updates, N), trie_lookup(Deferred, N, Update) ),
            All),
    append(All, Changes),
    counted(Changes, Part1),
    counted(Held, Part2),
    append([[Id, Serial], Terms, Part1, Part2, Question], Words),
    link_step(Link, Words, Reply).

counted(Words, [Count|Words]) :-
    length(Words, Count).

answered(["answer"|Reply], Worker, Reply) :-
    !,
    Next is Worker.serial + 1,
    sig_atomic(( nb_set_dict(updates, Worker, 0),
                 nb_set_dict(serial, Worker, Next)
               )).
answered(["forgotten"], Worker, _) :-
    link_error(Worker.link, forgotten).
answered(["other_version", Version], Worker, _) :-
    link_close(Worker.link),
    link_error(Worker.link, other_version(Version)).
