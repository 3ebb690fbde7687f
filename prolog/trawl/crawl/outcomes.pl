:- module(trawl_crawl_outcomes,
          [ event_ending/3              % +Event, +Crawl, -Ending
          ]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module('../http/retry', [transient/1]).
:- use_module('../page/reading', [blank_page/3, with_links/3]).
:- use_module('../rules/scraper', [page_records/3]).
:- use_module(admission, [admit_links/4, report_skip/3]).
:- use_module(changes, [with_change/4, gone_page/3]).
:- use_module(data, [data_key/3]).
:- use_module(jobs, [url_key/2, exact_key/2, new_job/5, retried_job/2]).
:- use_module(redirects, [redirect_ending/5]).
:- use_module(sieve, [sieve_links/3]).
:- use_module(sitemap_jobs, [first_sitemaps/3, read_sitemap/5]).
:- use_module(user_rules, [user_visits/3, has_rule/2]).
:- set_prolog_flag(optimise, true).

/** <module> What comes of a job
*/

%!  event_ending(+Event:pair, +Crawl:dict, -Ending:term) is det.
%
%   Deal with Event. Ending is quiet(Changes), or page(Page, Records, Changes)
%   if there is something for the caller. Changes end the job, and are to be
%   made once the caller has come back.

event_ending(Job-_, _, quiet([put_back(Waiting)])) :-
    get_dict(waiting, Job, Waiting),
    !.
event_ending(Job-unsent, _, quiet([put_back(Job)])) :-
    !.
event_ending(Job-host_down(Reason), Crawl, Ending) :-
    !,
    (   ( Reason == postponed ; Job.purpose == find_sitemaps )
    ->  Ending = quiet([Change]),
        set_aside(postponed, Job, Change)
    ;   not_fetched(Reason, Job, Crawl, Ending)
    ).
event_ending(Job-not_fetched(Robots), Crawl, Ending) :-
    !,
    once(without_request(Job.purpose, Job, Robots, Crawl, Ending)).
event_ending(Job-Answer, Crawl, Ending) :-
    get_dict(step, Answer, Step),
    answered(Step, Job, Answer, Crawl, Ending).

without_request(find_sitemaps, Job, Robots, _, quiet([Change])) :-
    Robots.rules == none,
    retryable(Robots.error),
    set_aside(postponed, Job, Change).
without_request(find_sitemaps, Job, Robots, _, quiet(Changes)) :-
    first_sitemaps(Job, Robots, Queued),
    append(Queued, [finish(Job, spent, none)], Changes).
without_request(gone, Job, _, Crawl, Ending) :-
    gone_page(Job, Crawl, Page),
    guarded(Page, Job, page_ending(Page, "", public, Job, Crawl), Ending).
without_request(depth_update, Job, _, Crawl, quiet(Changes)) :-
    Depth is Job.depth + Job.step,
    Provenance = _{depth: Depth, referrer: Job.referrer, peer: Job.peer},
    findall(queue(Next, back),
            ( Depth =< Crawl.max_depth,
              member(Target, Job.urls),
              offered_job(Target, Provenance, Next)
            ),
            Changes, [finish(Job, spent, Job)]).
without_request(_, Job, Robots, Crawl, Ending) :-
    Robots.rules == none,
    not_fetched(robots_unread(Robots.error), Job, Crawl, Ending).
without_request(_, Job, _, Crawl,
                quiet([finish(Job, refused(robots), none)])) :-
    report_skip(Crawl, Job.url, robots).

offered_job(URL-Data, Provenance, Job) :-
    !,
    exact_key(URL, URLKey),
    data_key(URLKey, Data, Key),
    new_job(page, Key, URL, Provenance.put(data, Data), Job).
offered_job(URL, Provenance, Job) :-
    url_key(URL, Key),
    new_job(page, Key, URL, Provenance, Job).

not_fetched(Formal, Job, Crawl, Ending) :-
    blank_page(Job.url, 0, Blank),
    Page = Blank.put(error, error(Formal, source(Job.url))),
    answered(done, Job, answer{page: Page, links: "", peer: public}, Crawl,
             Ending).

answered(wait(_), Job, _, _, quiet([put_back(Job)])).
answered(retry(_), Job, _, _, quiet([put_back(Again)])) :-
    retried_job(Job, Again).
answered(redirect(Target), Job, Answer, Crawl, Ending) :-
    Read = Answer.page.put(links, [link(Target, a, [], "")]),
    job_page(Job, Crawl, Read, Page),
    guarded(Page, Job, redirect_ending(Page, Answer.peer, Job, Crawl), Ending).
answered(done, Job, Answer, Crawl, Ending) :-
    answer{page: Read, links: Packed, peer: Peer} :< Answer,
    job_page(Job, Crawl, Read, Page),
    (   get_dict(purpose, Job, sitemap)
    ->  read_sitemap(Page, Peer, Crawl, Queued, Error),
        (   Error \== null, failed_for_now(Page.put(error, Error))
        ->  set_aside(postponed, Job, Change)
        ;   Change = finish(Job, spent, none)
        ),
        append(Queued, [Change], Changes),
        Ending = quiet(Changes)
    ;   guarded(Page, Job, page_ending(Page, Packed, Peer, Job, Crawl), Ending)
    ).

%   Page is what was Read, in its place in the crawl.

job_page(Job, Crawl, Read, Page) :-
    job{url: URL, depth: Depth, referrer: From, redirected: Earlier, data: Data}
        :< Job,
    last([URL|Earlier], Asked),
    put_dict(_{url: Asked, depth: Depth, from: From, data: Data}, Read, Placed),
    with_change(Job, Crawl, Placed, Page).

%   A rule that throws, or more links than fit the stacks, fail just the page.

guarded(Page, Job, Goal, Ending) :-
    catch(call(Goal, Ending),
          error(Formal, Context),
          failed_page(Formal, Context, Page, Job, Ending)).

failed_page(Formal, Context, Page, Job, page(Failed, [], [Change])) :-
    (   ( Formal = rule_error(_, _) ; Formal = resource_error(_) )
    ->  Failed = Page.put(error, error(Formal, source(Page.final_url))),
        page_change(Failed, Job, none, Change)
    ;   throw(error(Formal, Context))
    ).

page_ending(Bare, Packed, Peer, Job, Crawl, page(Page, Records, [Change])) :-
    (   get_dict(links, Crawl, true)
    ->  with_links(Bare, Packed, Page)
    ;   Page = Bare
    ),
    put_dict(crawl, Page, Crawl, Here),
    records(Page, Crawl, Records),
    (   leads_on(Page, Job)
    ->  candidates(Here, Packed, Crawl, Links),
        admit_links(Here, Links, Peer, Update)
    ;   Update = none
    ),
    page_change(Page, Job, Update, Change).

% The relative links of an error page could lead on for ever.
leads_on(Page, Job) :-
    get_dict(purpose, Job, page),
    page{status: Status, error: null} :< Page,
    Status < 300.

records(Page, Crawl, Records) :-
    get_dict(scraper, Crawl, Scraper),
    (   Scraper == none
    ->  Records = []
    ;   page_records(Scraper, Page, Records)
    ).

candidates(Page, Packed, Crawl, Links) :-
    get_dict(sieve, Crawl, Sieve),
    sieve_links(Sieve, Packed, Fresh),
    (   has_rule(Crawl, visit)
    ->  findall(link(URL, visit, [], "")-Data, user_visits(Page, URL, Data),
                Visits),
        append(Fresh, Visits, Links)
    ;   Links = Fresh
    ).


                 /*******************************
                 *   WHAT THE NEXT RUN RETRIES  *
                 *******************************/

page_change(Page, Job, DepthUpdate, Change) :-
    (   failed_for_now(Page)
    ->  set_aside(failed, Job, Change)
    ;   Change = finish(Job, page, DepthUpdate)
    ).

set_aside(Outcome, Job, finish(Job.put(retries, 0), Outcome, none)).

failed_for_now(Page) :-
    page{error: Error, status: Status} :< Page,
    (   Status >= 400, retryable(status(Status))
    ;   Error = error(Formal, _), retryable(Formal)
    ).

retryable(rule_error(_, _)).
retryable(only_errors(_)).
retryable(robots_unread(Cause)) :- retryable(Cause).
retryable(Cause)                :- transient(Cause).
