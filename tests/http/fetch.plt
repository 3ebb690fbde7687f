:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(trawl/http)).
:- use_module(library(trawl/http/fetcher)).
:- use_module(library(trawl/http/pool)).
:- use_module(library(trawl/http/request)).
:- use_module(library(trawl/parcel)).
:- use_module(support(servers)).
:- use_module(support(transfers)).

numbered_urls(Base, Count, URLs) :-
    findall(URL,
            ( between(1, Count, N), atomic_list_concat([Base, /, N], URL) ),
            URLs).

%   Most is how many requests were being answered at once. None is answered
%   before Least have come.

busy(Least, _, text("")) :-
    flag(busy, Before, Before + 1),
    flag(most, Most, max(Most, Before + 1)),
    ignore(eventually(( get_flag(most, Seen), Seen >= Least ))),
    sleep(0.1),
    flag(busy, After, After - 1).

most_at_once(Options, Least, Most) :-
    flag(most, _, 0),
    with_server([_-call(busy(Least))], S,
        with_server([_-call(busy(Least))], T,
            ( numbered_urls(S, 10, AtS),
              numbered_urls(T, 10, AtT),
              append(AtS, AtT, URLs),
              findall(URL, url_fetch(URLs, URL, ok(_), Options), Answered)
            ))),
    msort(URLs, Sorted),
    msort(Answered, Sorted),
    flag(most, Most, Most).

fetched(Jobs, Answer) :-
    message_queue_create(Queue),
    setup_call_cleanup(fetcher_open(thread_send_message(Queue), Fetcher, []),
                       ( fetcher_submit(Fetcher, Jobs),
                         thread_get_message(Queue, answers([Answer]))
                       ),
                       fetcher_close(Fetcher)).

:- begin_tests(url_fetch).

test(a_response, Response == Expected) :-
    with_server(['/'-redirect('/x'), '/x'-reply(404, ['X-A'-b], "no")], Base,
                url_fetch([Base], Base, ok(Response), [])),
    server_url(Base, '/x', URL),
    Expected = response{url: URL, status: 404, body: "no",
                        headers: [x_a-b, content_length-'2', connection-close]}.

test(nothing, fail) :-
    url_fetch([], _, _, []).

test(the_last_answer_leaves_no_choice) :-
    url_fetch(["no url"], "no url", failed(error(domain_error(_, _), _)), []).

test(a_failure_stops_no_other, Answers == [bad-failed, Good-ok, Slow-failed]) :-
    with_server(['/slow'-stall, _-text("")], Good,
                ( server_url(Good, '/slow', Slow),
                  findall(URL-Kind,
                          ( url_fetch([Slow, bad, Good], URL, Result,
                                      [timeout(1)]),
                            functor(Result, Kind, 1)
                          ),
                          Answers)
                )).

test(four_a_host, Most == 8) :-
    most_at_once([], 8, Most).

test(host_concurrency, Most == 2) :-
    most_at_once([host_concurrency(1)], 2, Most).

test(concurrency, Most == 3) :-
    most_at_once([concurrency(3)], 3, Most).

test(in_order, Targets == ['/1', '/x', '/2', '/3']) :-
    with_server(['/1'-redirect('/x'), _-text("")], Base,
                ( numbered_urls(Base, 3, URLs),
                  forall(url_fetch(URLs, _, _, [host_concurrency(1)]), true),
                  server_targets(Base, Targets)
                )).

test(a_redirect_waits_for_its_new_host, true(Most =< 2)) :-
    flag(most, _, 0),
    with_server([_-call(busy(1))], T,
        with_server([_-redirect(T)], S,
            ( numbered_urls(S, 6, URLs),
              aggregate_all(count,
                            url_fetch(URLs, _, ok(_), [host_concurrency(2)]), 6)
            ))),
    flag(most, Most, Most).

test(back_off_frees_the_host, Targets == ['/1', '/2', '/1']) :-
    retried(status(503), Targets).

test(retry_after_holds_the_host, Targets == ['/1', '/1', '/2']) :-
    retried(reply(429, ['Retry-After'-1], ""), Targets).

retried(Refusal, Targets) :-
    with_server(['/1'-in_turn([Refusal, text("")]), _-text("")], Base,
                ( numbered_urls(Base, 2, URLs),
                  forall(url_fetch(URLs, _, Result, [host_concurrency(1)]),
                         ( Result = ok(Response), Response.status == 200 )),
                  server_targets(Base, Targets)
                )).

test(a_cut_ends_the_transfers, true(Count =< 5)) :-
    with_server(['/1'-after(0.1, text("")), _-raw([call(babble)])], Base,
                ( numbered_urls(Base, 100, URLs),
                  once(( url_fetch(URLs, _, _, []),
                         eventually(( get_flag(babbling, N), N > 0 ))
                       )),
                  eventually(get_flag(babbling, 0)),
                  server_targets(Base, Targets)
                )),
    length(Targets, Count).

babble(Out) :-
    setup_call_cleanup(
        flag(babbling, N, N + 1),
        ( format(Out, "HTTP/1.1 200 OK\r\n\r\n", []),
          repeat, put_char(Out, x), flush_output(Out), sleep(0.01), fail
        ),
        flag(babbling, M, M - 1)).

test(the_callers_time_does_not_count, Kinds == [ok, ok]) :-
    with_server(['/1'-text(""), '/2'-after(1.2, text(""))], Base,
                ( numbered_urls(Base, 2, URLs),
                  findall(Kind,
                          ( url_fetch(URLs, URL, Result,
                                      [timeout(1), max_time(1)]),
                            ( URLs = [URL|_] -> sleep(1.1) ; true ),
                            functor(Result, Kind, 1)
                          ),
                          Kinds)
                )).

test(a_time_limit) :-
    with_server([_-stall], Base,
                thrown(call_with_time_limit(0.1, url_fetch([Base], _, _, [])),
                       time_limit_exceeded)).

test(jobs, Redirects-Tags == [301-A, 302-B]-['"t"', '"t"', '"t"']) :-
    with_server(['/'-redirect(301, a), '/a'-redirect(b), _-status(304)], Base,
                ( fetched([job(k(1), Base,
                               [request_header('If-None-Match'='"t"')])],
                          k(1)-ok(_, Redirects)),
                  sent_headers(Base, if_none_match, Tags)
                )),
    server_url(Base, '/a', A),
    server_url(Base, '/b', B).

:- end_tests(url_fetch).

with_pool(Pool, Goal, Options) :-
    setup_call_cleanup(pool_open(8, Pool, Options), once(Goal),
                       pool_close(Pool)).

exchange(Pool, URL, Outcome, Options) :-
    http_request(Options, Request),
    pool_start(Pool, key, URL, caller, Request),
    pool_next(Pool, inf, key, Closed),
    (   Closed = reply(Status, Headers, Parcel, Peer, Seconds)
    ->  parcel_take(Parcel, Body),
        Outcome = reply(Status, Headers, Body, Peer, Seconds)
    ;   Outcome = Closed
    ).

outcome(Reply, Outcome, Options) :-
    with_server([_-Reply], Base,
                with_pool(Pool, exchange(Pool, Base, Outcome, Options), [])).

:- begin_tests(pool).

test(a_reply, true(Seconds >= 0.05)) :-
    outcome(after(0.1, typed('text/x', "a")),
            reply(200, [content_type-'text/x'], "a", private, Seconds),
            [reply_headers([content_type]), body_types(['a/', 'text/'])]).

test(an_unwanted_body) :-
    outcome(raw(["HTTP/1.1 200 OK\r\nContent-Type: image/png\r\n\r\n", stall]),
            reply(200, _, "", _, _), [body_types(['text/'])]).

test(a_truncated_body) :-
    outcome(raw(["HTTP/1.1 200 OK\r\n\r\nabcdef", stall]),
            reply(200, _, "abc", _, _), [max_size(3), truncate(true)]).

test(a_failure_keeps_its_status) :-
    outcome(raw(["HTTP/1.1 201 OK\r\nContent-Length: 9\r\n\r\n"]),
            failed(transfer_error(cut_short, _), 201, _), []).

test(cookies, forall(member(Keep-Sent, [true-[a='1'], false-none]))) :-
    with_server([_-reply(200, ['Set-Cookie'-'a=1'], "")], Base,
                ( with_pool(Pool,
                            ( exchange(Pool, Base, _, []),
                              exchange(Pool, Base, _, [])
                            ),
                            [cookies(Keep)]),
                  sent_headers(Base, cookie, [none, Sent])
                )).

test(a_wait_times_out, fail) :-
    with_pool(Pool, pool_next(Pool, 0.01, _, _), []).

test(woken_by_another_thread) :-
    with_pool(Pool,
              ( thread_create(( sleep(0.05), pool_wake(Pool) ), Thread),
                \+ pool_next(Pool, inf, _, _),
                thread_join(Thread)
              ), []).

test(cancelled, Keys == [b]) :-
    http_request([], Request),
    with_server([_-text("")], Base,
                with_pool(Pool,
                          ( pool_start(Pool, a, Base, caller, Request),
                            pool_cancel(Pool),
                            pool_start(Pool, b, Base, caller, Request),
                            findall(Key, ( member(Wait, [inf, 0.1]),
                                           pool_next(Pool, Wait, Key, _)
                                         ), Keys)
                          ), [])).

test(closed, error(existence_error(http_pool, _))) :-
    with_pool(Pool, true, []),
    pool_next(Pool, 0, _, _).

:- end_tests(pool).
