:- module(trawl_http_fetcher,
          [ fetcher_open/3,     % :Deliver, -Fetcher, +Options
            fetcher_close/1,    % +Fetcher
            fetcher_submit/2,   % +Fetcher, +Jobs
            fetcher_reopen/2    % +Fetcher, +Host
          ]).
:- use_module('../stack_reserve', [keep_stack_reserve/0]).
:- use_module(pool, [pool_wake/1]).
:- use_module(scheduler,
              [ scheduler_open/2, scheduler_close/1, scheduler_command/3,
                scheduler_run//3
              ]).

/** <module> A scheduler on a thread of its own

It keeps the connections busy while other threads parse what it has brought.
scheduler.pl tells of jobs, their answers and the options.
*/

:- meta_predicate fetcher_open(1, -, +).

%!  fetcher_open(:Deliver:callable, -Fetcher:fetcher, +Options:list) is det.
%
%   The thread calls call(Deliver, answers(Answers)) as jobs end, and waits
%   while Deliver does. If it breaks, it delivers thrown(Ball) and no more.

fetcher_open(Deliver, fetcher(Thread, Scheduler), Options) :-
    scheduler_open(Scheduler, Options),
    thread_create(serve(Deliver, Scheduler), Thread, []).

%!  fetcher_close(+Fetcher:fetcher) is det.
%
%   End its transfers. Deliver must not be left waiting: destroy its queue
%   first, if that may be full.

fetcher_close(Fetcher) :-
    Fetcher = fetcher(Thread, Scheduler),
    (   thread_property(Thread, status(running))    % halting ends it first
    ->  send(Fetcher, stop)
    ;   true
    ),
    thread_join(Thread, _),
    scheduler_close(Scheduler).

%!  fetcher_submit(+Fetcher:fetcher, +Jobs:list) is det.
%!  fetcher_reopen(+Fetcher:fetcher, +Host:atom) is det.
%
%   Any thread may call these, until the fetcher is closed.

fetcher_submit(Fetcher, Jobs) :-
    ( Jobs == [] -> true ; send(Fetcher, submit(Jobs)) ).

fetcher_reopen(Fetcher, Host) :-
    send(Fetcher, reopen(Host)).

send(fetcher(Thread, Scheduler), Message) :-
    thread_send_message(Thread, Message),
    get_dict(pool, Scheduler, Pool),
    pool_wake(Pool).

% A thread that breaks stays until it is stopped, so it can always be sent to.
serve(Deliver, Scheduler) :-
    keep_stack_reserve,
    catch(run(Deliver, Scheduler), Ball, report(Deliver, Ball)).

report(Deliver, Ball) :-
    Ball = error(_, _),
    catch(call(Deliver, thrown(Ball)), error(existence_error(_, _), _), true),
    thread_get_message(stop).

run(Deliver, Scheduler0) :-
    (   thread_peek_message(_)
    ->  thread_get_message(Command),
        (   Command == stop
        ->  true
        ;   scheduler_command(Command, Scheduler0, Scheduler),
            run(Deliver, Scheduler)
        )
    ;   answers(inf, 16, Scheduler0, Scheduler, Answers, []),
        ( Answers == [] -> true ; once(call(Deliver, answers(Answers))) ),
        run(Deliver, Scheduler)
    ).

%   Wait for one answer, and take up to Most that are ready with it: each
%   delivery costs a switch of threads.

answers(Timeout, Most, Scheduler0, Scheduler, Answers, Tail) :-
    scheduler_run(Timeout, Scheduler0, Scheduler1, Answers, Rest),
    (   Answers \== Rest,
        Most > 1
    ->  Fewer is Most - 1,
        answers(0, Fewer, Scheduler1, Scheduler, Rest, Tail)
    ;   Scheduler = Scheduler1,
        Rest = Tail
    ).
