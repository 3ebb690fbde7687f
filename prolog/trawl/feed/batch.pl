:- module(trawl_feed_batch, [batch_result/5]).
:- use_module(library(apply), [foldl/5, maplist/2, partition/4]).
:- use_module(library(assoc), [del_assoc/4, empty_assoc/1, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../http/document', [open_response/2]).
:- use_module('../http/fetcher',
              [fetcher_open/3, fetcher_close/1, fetcher_submit/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../parcel', [parcel_close/1]).
:- use_module('../source/place', [source_place/2]).

/** <module> Many sources at once, answered in order

    fetcher --+              +-- worker --+
              +--> inputs -->+            +--> results --> the caller
    lister ---+              +-- worker --+

One thread fetches the URLs and another lists the other sources. Workers, one
for each core, make a value of each. The caller's thread puts the results back
in order. A worker that needs another URL hands it to the same fetcher, so one
set of limits holds for all requests. Both queues are short, so that all of it
waits for a slow caller.
*/

:- meta_predicate batch_result(+, 3, -, -, +).

%!  batch_result(+Jobs:list(pair), :Goal:callable, -Key:term, -Result:term,
%!               +Options:list) is nondet.
%
%   One answer for each Key-Step, in the order of Jobs, as soon as it and
%   those before it are done. A Step is the Result, ok(Value) or failed(Error),
%   or else fetch(Source, RequestOptions, State), after which a worker finds
%   the next step by call(Goal, State, Input, Next).
%
%   Input is failed(Error) or ok(Fetched). For a URL, Fetched is the `response`
%   of any status, with the further key `redirects`, a list of Status-Target.
%   Any other source is passed as it is.
%
%   Options are those of url_fetch/4, and on_progress(Module:Report). A cut or
%   an exception ends all threads and transfers.

batch_result(Jobs, Goal, Key, Result, Options) :-
    Jobs \== [],
    foldl(numbered, Jobs, Tasks, 1, _),
    length(Jobs, Total),
    findall(Report, option_value(on_progress, Options, Report), Reports),
    empty_assoc(Early),
    setup_call_cleanup(
        start(Tasks, Goal, Options, Batch),
        ( put_dict(_{reports: Reports, total: Total}, Batch, Caller),
          in_order(Jobs, 1, Caller, 0-Early, Answer)
        ),
        stop(Batch)),
    Answer = Key-Result.

numbered(_-Step, Number-Step, Number, Next) :-
    Next is Number + 1.

in_order([Key-_|Jobs], Number, Batch, Received0, Answer) :-
    await(Number, Batch, Received0, Received, Result),
    (   Jobs == []
    ->  Answer = Key-Result
    ;   (   Answer = Key-Result
        ;   Next is Number + 1,
            in_order(Jobs, Next, Batch, Received, Answer)
        )
    ).

% Done counts the results so far. Early has those that came before their turn.
await(Number, Batch, Done0-Early0, Received, Result) :-
    (   del_assoc(Number, Early0, Result, Early)
    ->  Received = Done0-Early
    ;   _{results: Results, reports: Reports, total: Total} :< Batch,
        thread_get_message(Results, Message),
        receive(Message, Early0, Early),
        Done is Done0 + 1,
        forall(member(Report, Reports), ignore(call(Report, Done, Total))),
        await(Number, Batch, Done-Early, Received, Result)
    ).

receive(result(Number, Result), Early0, Early) :-
    put_assoc(Number, Early0, Result, Early).
receive(thrown(Ball), _, _) :-
    throw(Ball).


                 /*******************************
                 *            THREADS           *
                 *******************************/

start(Tasks, Goal, Options, Batch) :-
    message_queue_create(Inputs, [max_size(16)]),
    message_queue_create(Results, [max_size(16)]),
    fetcher_open(deliver(Inputs, Results), Fetcher, [text_only(true)|Options]),
    Shared = batch{inputs: Inputs, results: Results, fetcher: Fetcher},
    partition(is_request, Tasks, Requests, Others),
    submit(Requests, Shared),
    worker_count(Tasks, Count),
    findall(Thread,
            (   (   Others \== [], Work = list(Others, Inputs)
                ;   between(1, Count, _), Work = work(Shared, Goal)
                ),
                thread_create(run(Work, Results), Thread)
            ),
            Threads),
    Batch = Shared.put(threads, Threads).

is_request(_-fetch(Source, _, _)) :-
    catch(source_place(Source, url(_)), error(_, _), fail).

% Two at the least, so that one huge feed does not hold up the rest.
worker_count(Tasks, Count) :-
    length(Tasks, Length),
    current_prolog_flag(cpu_count, Cores),
    Count is min(Length, max(2, min(Cores, 16))).

% An exception that belongs to no one source is thrown again in the caller.
run(Work, Results) :-
    catch(Work, Ball, thread_send_message(Results, thrown(Ball))).

submit(Requests, Batch) :-
    findall(job(Number-State, URL, Own),
            member(Number-fetch(URL, Own, State), Requests), Jobs),
    fetcher_submit(Batch.fetcher, Jobs).

deliver(Inputs, _, answers(Answers)) :-
    forall(member((Number-State)-Answer, Answers),
           thread_send_message(Inputs, Number-fetched(State, Answer))).
deliver(_, Results, thrown(Ball)) :-
    thread_send_message(Results, thrown(Ball)).

list(Tasks, Inputs) :-
    maplist(thread_send_message(Inputs), Tasks).

work(Batch, Goal) :-
    repeat,
    thread_get_message(Batch.inputs, Number-Step),
    catch(last_step(Step, Goal, Last), error(Formal, Context),
          Last = failed(error(Formal, Context))),
    (   Last = fetch(_, _, _)
    ->  submit([Number-Last], Batch)
    ;   thread_send_message(Batch.results, result(Number, Last))
    ),
    fail.

% Last is a result, or a URL to fetch.
last_step(Step, Goal, Last) :-
    (   step_input(Step, State, Input)
    ->  $(call(Goal, State, Input, Next)),
        last_step(Next, Goal, Last)
    ;   Last = Step
    ).

step_input(fetch(Source, Own, State), State, ok(Source)) :-
    \+ is_request(_-fetch(Source, Own, State)).
step_input(fetched(State, failed(Error)), State, failed(Error)).
step_input(fetched(State, ok(Closed, Redirects)), State, ok(Response)) :-
    open_response(Closed.put(redirects, Redirects), Response).

%   With the queues gone a thread can only end; the signal is for one that is
%   busy, or waits for a server. Signalling one that has ended throws, and
%   while a time limit or an abort unwinds, Prolog turns any throw into that
%   one. So another thread sends the signals. It also empties the queue: here
%   signals are held, and with one pending a timeout would never come.

stop(Batch) :-
    batch{inputs: Inputs, results: Results, threads: Threads} :< Batch,
    message_queue_destroy(Results),
    thread_create(( discard_inputs(Inputs),
                    message_queue_destroy(Inputs),
                    maplist(cancel, Threads)
                  ),
                  Canceller),
    forall(member(Thread, [Canceller|Threads]), thread_join(Thread, _)),
    fetcher_close(Batch.fetcher).

% Atom garbage collection does not know how large a parcel is. To peek would not
% do, as a worker may take the message first.
discard_inputs(Inputs) :-
    (   thread_get_message(Inputs, _-fetched(_, ok(Response, _)), [timeout(0)])
    ->  parcel_close(Response.body),
        discard_inputs(Inputs)
    ;   true
    ).

cancel(Thread) :-
    catch(thread_signal(Thread, throw(cancelled)),
          error(existence_error(_, _), _),
          true).
