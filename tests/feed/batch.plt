:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(trawl/feed)).
:- use_module(library(trawl/feed/batch)).
:- use_module(library(trawl/messages)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(samples).

titled(Title, xml(XML)) :-
    rss(["<title>", Title, "</title>"], XML).

outcome(_-ok(Feed), Title) :-
    !,
    get_dict(title, Feed, Title).
outcome(_-failed(error(_, _)), failed).

with_urls(Routes, URLs, Goal) :-
    pairs_keys(Routes, Paths),
    with_server(Routes, Base, ( maplist(server_url(Base), Paths, URLs), Goal )).

threads(Threads) :-
    findall(Thread,
            ( thread_property(Thread, status(_)),
              \+ thread_property(Thread, alias(_))
            ),
            Threads).

numbered_jobs(Count, Jobs) :-
    findall(N-fetch(string(""), [], N), between(1, Count, N), Jobs).

count_and_double(N, _, ok(Double)) :-
    flag(feed_jobs, Count, Count + 1),
    Double is 2 * N.

first_never_ends(1, _, _) :-
    !,
    repeat,
    fail.
first_never_ends(_, _, ok(done)).

throws(Ball, _, _, _) :-
    throw(Ball).

% Each body is the URL to fetch next, until one is none.
follow_bodies(Count, ok(Response), Next) :-
    (   sub_string(Response.body, 0, _, _, "http")
    ->  More is Count + 1,
        Next = fetch(Response.body, [], More)
    ;   Next = ok(Count-Response.body)
    ).

note_progress(Done, Total) :-
    nb_setval(feed_progress, Done/Total).

:- begin_tests(feed_read_all).

test(nothing, Results == []) :-
    feed_read_all([], Results, []).

test(in_the_order_given,
     Keys-Outcomes == Sources-[ "Slow", "The Galley", failed, "Quick", failed,
                                failed, failed, "Quick"
                              ]) :-
    titled("Slow", Slow),
    titled("Quick", Quick),
    sample('kitchen.json', File),
    with_urls(['/a'-after(0.2, Slow), '/b'-status(404), '/c'-Quick], [A, B, C],
              ( Sources = [A, File, B, C, 'no file', 'ftp://a.test/', 7, C],
                feed_read_all(Sources, Results, [])
              )),
    pairs_keys(Results, Keys),
    maplist(outcome, Results, Outcomes).

test(errors_are_those_of_feed_read,
     [ forall(member(Reply, [status(404), status(403), html("<p>Hello")])),
       Many == One
     ]) :-
    with_urls(['/a'-redirect('/b'), '/b'-Reply], [URL, _],
              ( refusal(feed_read(URL, _, []), One),
                feed_read_all([URL], [_-failed(Error)], [])
              )),
    message_text(Error, Many).

test(a_server_that_stalls, Outcomes == [failed, "Fine"]) :-
    titled("Fine", Fine),
    with_urls(['/a'-stall, '/b'-Fine], URLs,
              feed_read_all(URLs, Results, [timeout(1), retries(0)])),
    maplist(outcome, Results, Outcomes).

test(an_answer_before_the_last_arrives, Title-After == "Fine"-Before) :-
    titled("Fine", Fine),
    threads(Before),
    with_urls(['/a'-Fine, '/b'-stall], URLs,
              call_with_time_limit(20, feed_result(URLs, URL, Result, []))),
    outcome(URL-Result, Title),
    threads(After).

test(a_time_limit_ends_it, Ended-After == true-Before) :-
    threads(Before),
    with_urls(['/a'-stall], URLs,
              catch(call_with_time_limit(0.2, feed_read_all(URLs, _, [])),
                    time_limit_exceeded,
                    Ended = true)),
    threads(After).

:- end_tests(feed_read_all).

:- begin_tests(batch).

test(many, Doubles == Expected) :-
    numbered_jobs(500, Jobs),
    findall(D, batch_result(Jobs, count_and_double, _, ok(D), []), Doubles),
    findall(D, ( between(1, 500, N), D is 2 * N ), Expected).

test(a_worker_asks_for_more, Result == ok(2-"end")) :-
    with_urls(['/b'-text("end")], [B],
              with_urls(['/a'-text(B)], [A],
                        batch_result([key-fetch(A, [], 1)], follow_bodies, key,
                                     Result, []))).

test(workers_wait_for_a_slow_caller, true(Ahead < 100)) :-
    numbered_jobs(5000, Jobs),
    flag(feed_jobs, _, 0),
    once(( batch_result(Jobs, count_and_double, _, _,
                        [on_progress(note_progress)]),
           sleep(0.2),
           flag(feed_jobs, Started, Started)
         )),
    nb_getval(feed_progress, Received/5000),
    Ahead is Started - Received.

test(a_busy_worker_holds_up_no_other, Progress-After == 49/50-Before) :-
    numbered_jobs(50, Jobs),
    threads(Before),
    catch(batch_result(Jobs, first_never_ends, _, _,
                       [on_progress([D, T]>>(D < 49 -> true ; throw(D/T)))]),
          Progress,
          true),
    threads(After).

test(a_time_limit_after_some_threads_have_ended, After == Before) :-
    numbered_jobs(2, Jobs),
    threads(Before),
    catch(call_with_time_limit(0.1,
                               batch_result(Jobs, first_never_ends, _, _, [])),
          time_limit_exceeded,
          true),
    threads(After).

test(it_ends_while_a_signal_is_held, Results == [ok(2)]) :-
    numbered_jobs(1, Jobs),
    thread_self(Me),
    sig_atomic(( thread_create(thread_signal(Me, true), Signaller),
                 thread_join(Signaller),
                 findall(R, batch_result(Jobs, count_and_double, _, R, []),
                         Results)
               )).

test(a_ball_that_is_no_error_reaches_the_caller, throws(odd)) :-
    numbered_jobs(3, Jobs),
    forall(batch_result(Jobs, throws(odd), _, _, []), true).

:- end_tests(batch).
