:- use_module(library(plunit)).
:- use_module(library(time)).
:- use_module(library(trawl)).
:- use_module(library(trawl/crawl/pace)).
:- use_module(support(crawls)).
:- use_module(support(programs)).
:- use_module(support(servers)).

%   Only least times are tested, which a loaded machine cannot break.

request_times(Base, Times) :-
    server_requests(Base, Requests),
    maplist(get_dict(time), Requests, Times).

least_gap(Times, Least) :-
    aggregate_all(min(Gap), ( nextto(A, B, Times), Gap is B - A ), Least).

%   The first request is held until a second has come.

crowded(_Request, html("")) :-
    flag(inside, Before, Before + 1),
    flag(most_inside, Most, max(Most, Before + 1)),
    ignore(eventually(( get_flag(most_inside, Seen), Seen >= 2 ))),
    sleep(0.05),
    flag(inside, Now, Now - 1).

%   Answers only when the server Other has been asked for Count pages.

after_other(Other, Count, Links, Request, Reply) :-
    (   eventually(( fetched(Other, Targets), length(Targets, Count) ))
    ->  anchors(Links, Request, Reply)
    ;   Reply = status(410)
    ).

%   The second reply follows the first, whichever request comes first.

refusal(Status, raw([Head, call([_]>>set_flag(refused, true))])) :-
    set_flag(refused, false),
    format(string(Head), "HTTP/1.1 ~d No\r\nContent-Length: 0\r\n\c
                          Connection: close\r\n\r\n", [Status]).

after_refusal(_Request, after(0.5, html(""))) :-
    eventually(get_flag(refused, true)).

%   Refuses a request that comes within 0.3 s of one that it served.

rate_limited(Status, Request, Reply) :-
    Now = Request.time,
    with_mutex(rate_limited,
               (   flag(last_served, Last, Last),
                   Now - Last < 0.3
               ->  Reply = status(Status)
               ;   flag(last_served, _, Now),
                   anchors([a, b, c], Request, Reply)
               )).

pause_after(Answers, Pause) :-
    new_pace(Pace0),
    foldl(next_pace, Answers, Pace0, Pace),
    get_dict(pause, Pace, Pause).

:- begin_tests(politeness).

test(robots_txt_is_obeyed, Targets-Skips == ['/', '/a']-['/no'-robots]) :-
    asked(['/robots.txt'-text("\uFEFFUser-agent: trawl\nDisallow: /no"),
           '/'-call(anchors([a, no]))], [], Targets, Skips).

test(robots_txt_comes_first_and_once, Targets == ['/robots.txt', /, '/a']) :-
    with_server(['/'-call(anchors([a]))], Base,
                ( pages(Base, [], _),
                  server_targets(Base, Targets),
                  server_requests(Base, [Request|_])
                )),
    memberchk(user_agent-Agent, Request.headers),
    assertion(sub_atom(Agent, 0, _, _, 'trawl/')).

test(robots_txt_for_another_name, Targets == []) :-
    asked(['/robots.txt'-text("User-agent: Mine\nDisallow: /")],
          [user_agent('mine/2.0 (test)')], Targets).

test(robots_txt_redirects, Targets == ['/elsewhere']) :-
    asked(['/robots.txt'-redirect(elsewhere),
           '/elsewhere'-text("User-agent: *\nDisallow: /")], [], Targets).

test(robots_txt_unavailable,
     [ forall(member(Reply, [status(403), redirect('/robots.txt')])),
       Targets == [/]
     ]) :-
    asked(['/robots.txt'-Reply], [], Targets).

test(robots_txt_unreachable, Targets == []) :-
    with_server(['/robots.txt'-status(503)], Base,
                ( pages(Base, [max_wait(1)], [Page]), fetched(Base, Targets) )),
    assertion(Page.status == 0),
    assertion(error_says(Page, "robots.txt could not be read: the server \c
                                answered 503")).

test(robots_txt_recovers, Targets == [/]) :-
    asked(['/robots.txt'-in_turn([status(503), status(404)])], [], Targets).

test(robots_txt_unasked, Targets == [/]) :-
    with_server([], Base, ( pages(Base, [robots(false)], _),
                            server_targets(Base, Targets)
                          )).

test(delay, [ forall(member(Robots-Options,
                            [ "User-agent: *\nCrawl-delay: 0.1"-[],
                              ""-[delay(0.1)]
                            ])),
              true(Least >= 0.1)
            ]) :-
    with_server(['/robots.txt'-text(Robots), '/'-call(anchors([a, b, c])),
                 '/c'-redirect(d)], Base,
                ( pages(Base, Options, _), request_times(Base, Times) )),
    assertion(length(Times, 6)),
    least_gap(Times, Least).

% Each host has its second page before the other has its third.
test(several_hosts_rest_at_once, true(max(S2, T2) < min(S3, T3))) :-
    Routes = ['/'-call(anchors([a, b]))],
    with_server(Routes, S,
      with_server(Routes, T,
                  ( pages([S, T], [delay(0.5), robots(false)], _),
                    request_times(S, [_, S2, S3]),
                    request_times(T, [_, T2, T3])
                  ))).

test(connections, [ forall(member(Options-Limit, [ []-4, [concurrency(3)]-3,
                                                   [host_concurrency(2)]-2 ])),
                    true(between(2, Limit, Most))
                  ]) :-
    flag(most_inside, _, 0),
    numlist(1, 12, Links),
    asked(['/'-call(anchors(Links)), '/robots.txt'-status(404),
           _-call(crowded)], Options, _),
    flag(most_inside, Most, 0).

test(a_slow_host_starves_no_other, Count == 122) :-
    numlist(1, 60, Links),
    with_server(['/'-call(anchors(Links)), _-html("")], T,
      with_server(['/'-call(anchors(Links)), '/robots.txt'-status(404),
                   _-call(after_other(T, 61, []))], S,
                  pages([S, T], [concurrency(6)], Pages))),
    include([Page]>>get_dict(status, Page, 200), Pages, Fine),
    length(Fine, Count).

test(retry_after, Statuses == [200, 200, 200, 200]) :-
    Busy = reply(429, ['Retry-After'-1], ""),
    with_server(['/'-call(anchors([a, b, c])), '/a'-in_turn([Busy, html("")]),
                 _-html("")], S,
                ( pages(S, [host_concurrency(1)], Pages),
                  fetched(S, Targets),
                  request_times(S, [_, _, Refused, Next|_])
                )),
    assertion(Next - Refused >= 1),
    assertion(Targets == [/, '/a', '/a', '/b', '/c']),
    maplist(get_dict(status), Pages, Statuses).

test(others_go_on_meanwhile, Targets-Asked == [/, '/a', '/b']-[/]) :-
    with_server(['/'-reply(429, ['Retry-After'-25], "")], S,
      with_server(['/'-call(after_other(S, 1, [a, b]))], T,
                  ( call_with_time_limit(
                        15, findall(Page, limit(3, crawl([S, T], Page, [])),
                                    Pages)),
                    fetched(S, Asked)
                  ))),
    page_targets(Pages, Targets).

test(a_host_that_asks_too_much_holds_up_no_other,
     Statuses-Asked == [200, 404, 404, 429]-[/]) :-
    with_server(['/'-reply(429, ['Retry-After'-25], "")], S,
      with_server(['/'-call(after_other(S, 1, [a, b]))], T,
                  ( call_with_time_limit(
                        15, pages([S, T], [max_wait(2.5)], Pages)),
                    fetched(S, Asked)
                  ))),
    maplist(get_dict(status), Pages, All),
    msort(All, Statuses).

test(a_rate_limit_costs_no_page,
     [ forall(member(Status, [429, 502, 503])),
       Statuses == [200, 200, 200, 200]
     ]) :-
    with_server([_-call(rate_limited(Status))], Base,
                pages(Base, [robots(false)], Pages)),
    maplist(get_dict(status), Pages, Statuses).

% The late answer of /slow ends the doubt, so the second try follows no probe.
test(a_refusal_counts_again_only_after_a_probe,
     [forall(member(Status, [429, 503])), Statuses == [200, 200, 200]]) :-
    Busy = status(Status),
    refusal(Status, First),
    with_server([ '/'-call(anchors([a, slow])), '/slow'-call(after_refusal),
                  '/a'-in_turn([First, Busy, Busy, html("")])
                ], Base, pages(Base, [robots(false)], Pages)),
    maplist(get_dict(status), Pages, Statuses).

test(a_long_wait_is_told_once, Waits = [_]) :-
    with_server(['/'-call(anchors([a, b, c])), '/robots.txt'-status(404),
                 _-after(0.3, reply(503, ['Retry-After'-3600], ""))], Base,
                trawl([crawl, Base], run(1, _, Errors))),
    lines(Errors, Lines),
    include([Line]>>contains(Line, "has to wait 3600 s"), Lines, Waits).

test(retries_end, Tries == ['/a', '/a', '/a']) :-
    with_server(['/'-call(anchors([a])), '/a'-status(503)], Base,
                ( pages(Base, [], [_, Page]), fetched(Base, Targets) )),
    assertion(Page.status == 503),
    exclude(==(/), Targets, Tries).

test(errors_slow_the_crawl, true(Least >= 0.1)) :-
    with_server(['/robots.txt'-status(404), '/'-call(anchors([a, b, c])),
                 _-status(500)], Base,
                ( pages(Base, [retries(0), host_concurrency(1)], _),
                  request_times(Base, [_, _|Times])
                )),
    least_gap(Times, Least).

test(a_host_that_slows, Health == overloaded(slow(2), 0)) :-
    new_pace(New),
    slow_threshold(New, inf),
    findall(ok(0.01), between(1, 20, _), Answers),
    foldl(next_pace, Answers, New, Pace),
    slow_threshold(Pace, Slow),
    outcome_health(reply(200, [], "", public, 0.2), Slow, ok(_)),
    outcome_health(reply(200, [], "", public, 2), Slow, Health).

test(the_pause_grows_and_goes, Pauses == [0.4, 0.2, 0]) :-
    Bad = overloaded(error, 0),
    Good = ok(0),
    maplist(pause_after,
            [[Bad, Bad, Bad], [Bad, Bad, Bad, Good], [Bad, Good, Good]],
            Pauses).

:- end_tests(politeness).
