:- module(trawl_feed_batch, [batch_result/5]).
:- use_module(library(apply), [foldl/5, maplist/2, partition/4]).
:- use_module(library(assoc),
              [del_assoc/4, empty_assoc/1, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../http/batch', [fetch_jobs/4]).
:- use_module('../parcel', [parcel_wrap/2, parcel_bytes/2, parcel_close/1]).
:- use_module('../source/place', [source_place/2]).

/** <module> Many sources at once, answered in order

    fetcher --+              +-- worker --+
              +--> inputs -->+            +--> results --> the caller
    lister ---+              +-- worker --+

One thread fetches the URLs and another lists the other sources. Workers, one
for each core, make a value of each. The caller's thread puts the results back
in order. Both queues are short, so that all of it waits for a slow caller.
*/

:- meta_predicate batch_result(+, 3, -, -, :).

%!  batch_result(+Jobs:list, :Goal:callable, -Key:term, -Result:term,
%!               :Options:list) is nondet.
%
%   One answer for each job(Key, Source, RequestOptions), in the order of
%   Jobs, as soon as it and those before it are done. Result is ok(Value)
%   or failed(Error). A worker finds Value by call(Goal, Key, Input, Value).
%   For a URL, Input is the `response` of any status, with the further key
%   `redirects`, a list of Status-Target; for other sources it is Source.
%   A cut or an exception ends all threads and transfers.
%
%   Options are those of url_fetch/4, and on_progress(:Report), for which
%   the caller's thread runs call(Report, Done, Total) as results come in.

batch_result(Jobs, Goal, Key, Result, Module:Options) :-
    Jobs \== [],
    foldl(task, Jobs, Tasks, 1, _),
    length(Jobs, Total),
    (   option(on_progress(Report), Options)
    ->  Progress = Module:Report
    ;   Progress = unreported
    ),
    empty_assoc(Early),
    setup_call_cleanup(
        start(Tasks, Goal, Options, Crew),
        in_order(Jobs, 1, inbox(Crew, Progress, Total), 0, Early,
                 Key, Result0),
        stop(Crew)),
    Result = Result0.

unreported(_, _).

task(job(Key, Source, Options), Task, Number, Next) :-
    (   catch(source_place(Source, url(URL)), error(_, _), fail)
    ->  Task = job(Number-Key, URL, Options)
    ;   Task = input(Number-Key, ok(Source))
    ),
    Next is Number + 1.


                 /*******************************
                 *          THE CALLER          *
                 *******************************/

in_order([job(Key0, _, _)|Jobs], Number, Inbox, Done0, Early0, Key, Result) :-
    awaited(Number, Inbox, Done0, Done, Early0, Early, Result0),
    (   Jobs == []
    ->  Key-Result = Key0-Result0
    ;   (   Key-Result = Key0-Result0
        ;   Next is Number + 1,
            in_order(Jobs, Next, Inbox, Done, Early, Key, Result)
        )
    ).

% Early holds the results that came before their turn.
awaited(Number, Inbox, Done0, Done, Early0, Early, Result) :-
    (   del_assoc(Number, Early0, Result, Early)
    ->  Done = Done0
    ;   Inbox = inbox(crew(_, Results, _), Progress, Total),
        thread_get_message(Results, Message),
        received(Message, Early0, Early1),
        Done1 is Done0 + 1,
        ignore(call(Progress, Done1, Total)),
        awaited(Number, Inbox, Done1, Done, Early1, Early, Result)
    ).

received(result(Number, Result), Early0, Early) :-
    put_assoc(Number, Early0, Result, Early).
received(thrown(Ball), _, _) :-
    throw(Ball).


                 /*******************************
                 *           THE CREW           *
                 *******************************/

start(Tasks, Goal, Options, crew(Inputs, Results, Threads)) :-
    message_queue_create(Inputs, [max_size(16)]),
    message_queue_create(Results, [max_size(16)]),
    partition(is_fetch, Tasks, Fetches, Others),
    worker_count(Tasks, Count),
    findall(Thread,
            (   (   Fetches \== [], Duty = fetch(Fetches, Inputs, Options)
                ;   Others \== [], Duty = list(Others, Inputs)
                ;   between(1, Count, _), Duty = work(Inputs, Goal, Results)
                ),
                thread_create(serve(Duty, Results), Thread)
            ),
            Threads).

is_fetch(job(_, _, _)).

% Two at the least, so that one huge feed does not hold up the rest.
worker_count(Tasks, Count) :-
    length(Tasks, Length),
    current_prolog_flag(cpu_count, Cores),
    Count is min(Length, max(2, min(Cores, 16))).

% What a thread cannot put down to one source is the caller's to deal with.
serve(Duty, Results) :-
    catch(Duty, Ball, thread_send_message(Results, thrown(Ball))).

fetch(Fetches, Inputs, Options) :-
    forall(fetch_jobs(Fetches, Id, Outcome, Options),
           ( fetched(Outcome, Result),
             thread_send_message(Inputs, input(Id, Result))
           )).

fetched(ok(Response, Redirects), wrapped(Parcel, Rest)) :-
    del_dict(body, Response, Body, Head),
    parcel_wrap(Body, Parcel),
    put_dict(redirects, Head, Redirects, Rest).
fetched(failed(Error), failed(Error)).

list(Others, Inputs) :-
    maplist(thread_send_message(Inputs), Others).

work(Inputs, Goal, Results) :-
    repeat,
    thread_get_message(Inputs, input(Number-Key, Input)),
    outcome(Input, Goal, Key, Result),
    thread_send_message(Results, result(Number, Result)),
    fail.

outcome(failed(Error), _, _, failed(Error)).
outcome(wrapped(Parcel, Rest), Goal, Key, Result) :-
    outcome(ok(Rest), unwrapped(Parcel, Goal), Key, Result).
outcome(ok(Input), Goal, Key, Result) :-
    catch(( $(call(Goal, Key, Input, Value)), Result = ok(Value) ),
          error(Formal, Context),
          Result = failed(error(Formal, Context))).

unwrapped(Parcel, Goal, Key, Rest, Value) :-
    call_cleanup(parcel_bytes(Parcel, Body), parcel_close(Parcel)),
    put_dict(body, Rest, Body, Response),
    call(Goal, Key, Response, Value).

% Atom garbage collection does not know how large a parcel is.
discard_inputs(Inputs) :-
    (   thread_get_message(Inputs, input(_, wrapped(Parcel, _)), [timeout(0)])
    ->  parcel_close(Parcel),
        discard_inputs(Inputs)
    ;   true
    ).

%   With the queues gone a thread can only end; the signal is for one that is
%   busy, or waits for a server. Signalling one that has ended throws, and
%   while a time limit or an abort unwinds, Prolog turns any throw into that
%   one. So it is left to another thread.

stop(crew(Inputs, Results, Threads)) :-
    message_queue_destroy(Results),
    discard_inputs(Inputs),
    message_queue_destroy(Inputs),
    thread_create(maplist(dismiss, Threads), Dismisser),
    forall(member(Thread, [Dismisser|Threads]), thread_join(Thread, _)).

dismiss(Thread) :-
    catch(thread_signal(Thread, throw(dismissed)),
          error(existence_error(_, _), _),
          true).
