:- module(trawl_crawl_outcomes,
          [ event_ending/3              % +Event, +Crawl, -Ending
          ]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(admission,
              [ judge_links/4, verdict_changes//4, enact/4, relay_task/5,
                tell_skip/3, widen_scope/2
              ]).
:- use_module(frontier, [frontier_look_up/3, frontier_update/2]).
:- use_module(jobs, [url_key/2, fetch_job/6, sitemaps_job/3]).
:- use_module(pace, [worth_retrying/3]).
:- use_module(packed, [unpack_links/2, sieve_links/3]).
:- use_module(reading, [blank_page/4, open_body/2]).
:- use_module(sitemap_jobs, [first_sitemaps/4, read_sitemap/5]).
:- use_module(user_rules, [user_skips/3, user_visits/2, user_scrapes/2,
                           has_rule/2]).
:- set_prolog_flag(optimise, true).

/** <module> What comes of a job
*/

%!  event_ending(+Event:pair, +Crawl:dict, -Ending:term) is det.
%
%   Deal with Event. Ending is quiet(Changes), or page(Page, Records, Changes)
%   if there is something for the caller. Changes end the job, and are to be
%   made once the caller has come back.

event_ending(robots(Job, _)-_, _, quiet([put_back(Job)])).
event_ending(job(Key, Host, Depth, Task)-News, Crawl, Ending) :-
    ending(News, job(Key, Host, Depth, Task), Crawl, Ending).

ending(unsent, Job, _, quiet([put_back(Job)])).
ending(kept_back(Permit), Job, Crawl, Ending) :-
    arg(4, Job, Task),
    without_transfer(Task, Permit, Job, Crawl, Ending).
ending(answer(Sign, Result), Job, Crawl, Ending) :-
    Job = job(Key, Host, Depth, fetch(URL, Purpose, Via, Tries)),
    (   worth_retrying(Sign, Tries, Crawl)
    ->  More is Tries + 1,
        Again = job(Key, Host, Depth, fetch(URL, Purpose, Via, More)),
        Ending = quiet([put_back(Again)])
    ;   result(Result, Job, Crawl, Ending)
    ).

without_transfer(fetch(URL, _, _, _), Permit, Job, Crawl, Ending) :-
    (   Permit = withheld(Cause, _)
    ->  failure(robots_unread(Cause), 0, Job, Crawl, Ending)
    ;   tell_skip(Crawl, URL, robots),
        Ending = quiet([finish(Job, refused(robots), none)])
    ).
without_transfer(find_sitemaps(Origin, Peer), Permit, Job, _,
                 quiet(Changes)) :-
    first_sitemaps(Origin, Peer, Permit, Queued),
    append(Queued, [finish(Job, spent, none)], Changes).
without_transfer(relay(Step, From, Peer, URLs), _, Job, Crawl,
                 quiet(Changes)) :-
    Job = job(_, _, Own, Task),
    Depth is Own + Step,
    findall(queue(Next, back),
            ( Depth =< Crawl.max_depth,
              member(URL, URLs),
              url_key(URL, Key),
              fetch_job(page, Key, URL, Depth, via(From, Peer, []), Next)
            ),
            Changes, [finish(Job, spent, Task)]).

failure(Formal, Status, Job, Crawl, Ending) :-
    arg(4, Job, fetch(URL, _, _, _)),
    blank_page(URL, Status, error(Formal, source(URL)), Page),
    result(got(Page, "", public), Job, Crawl, Ending).

result(got(Read, Packed, Peer), Job, Crawl, Ending) :-
    open_body(Read, Opened),
    job_page(Job, Opened, Page),
    (   arg(4, Job, fetch(_, sitemap, _, _))
    ->  read_sitemap(Page, Job, Peer, Crawl, Ending)
    ;   guarded(Page, Job, page_ending(Page, Packed, Peer, Job, Crawl), Ending)
    ).
result(redirect(Status, Target, Peer), Job, Crawl, Ending) :-
    arg(4, Job, fetch(URL, _, via(_, _, Hops), _)),
    (   length(Hops, Count),
        Count >= Crawl.max_redirect
    ->  failure(limit_error(max_redirect, Crawl.max_redirect), Status, Job,
                Crawl, Ending)
    ;   blank_page(URL, Status, null, Blank),
        job_page(Job, Blank.put(links, [link(Target, a, [], "")]), Page),
        guarded(Page, Job, redirect_ending(Page, Peer, Job, Crawl), Ending)
    ).

%   Page is what was Read, in its place in the crawl.

job_page(job(_, _, Depth, fetch(URL, _, via(From, _, Hops), _)), Read, Page) :-
    last([URL|Hops], Asked),
    put_dict(_{url: Asked, depth: Depth, from: From}, Read, Page).

%   A rule that throws, or more links than fit the stacks, fail just the page.

guarded(Page, Job, Goal, Ending) :-
    catch(call(Goal, Ending),
          error(Formal, Context),
          failed_page(Formal, Context, Page, Job, Ending)).

failed_page(Formal, Context, Page, Job,
            page(Failed, [], [finish(Job, page, none)])) :-
    (   ( Formal = rule_error(_, _) ; Formal = resource_error(_) )
    ->  Failed = Page.put(error, error(Formal, source(Page.final_url)))
    ;   throw(error(Formal, Context))
    ).


                 /*******************************
                 *             PAGES            *
                 *******************************/

page_ending(Bare, Packed, Peer, Job, Crawl,
            page(Page, Records, [finish(Job, page, Sequel)])) :-
    (   get_dict(links, Crawl, true)
    ->  unpack_links(Packed, All),
        put_dict(links, Bare, All, Page)
    ;   Page = Bare
    ),
    put_dict(crawl, Page, Crawl, Here),
    records(Here, Crawl, Records),
    (   leads_on(Page, Job)
    ->  page{depth: Own, final_url: URL} :< Page,
        Depth is Own + 1,
        candidates(Here, Packed, Crawl, Links),
        judge_links(Here, Links, Depth, Verdicts),
        enact(Verdicts, Here, Depth, via(URL, Peer, [])),
        relay_task(Verdicts, Here, 1, Peer, Sequel)
    ;   Sequel = none
    ).

% The relative links of an error page could lead on for ever.
leads_on(Page, job(_, _, _, fetch(_, page, _, _))) :-
    page{status: Status, error: null} :< Page,
    Status < 300.

records(Page, Crawl, Records) :-
    (   get_dict(scraping, Crawl, true)
    ->  findall(Record, user_scrapes(Page, Record), Records)
    ;   Records = []
    ).

candidates(Page, Packed, Crawl, Links) :-
    get_dict(sieve, Crawl, Sieve),
    sieve_links(Sieve, Packed, Fresh),
    (   has_rule(Crawl, visit)
    ->  findall(link(URL, visit, [], ""), user_visits(Page, URL), Visits),
        append(Fresh, Visits, Links)
    ;   Links = Fresh
    ).


                 /*******************************
                 *           REDIRECTS          *
                 *******************************/

%   The target of a redirect is a link like any other. If it is queued, its
%   page will answer for this job too. If not, the redirect is the page,
%   with nothing to scrape.

redirect_ending(Page, Peer, Job, Crawl, Ending) :-
    Job = job(_, _, Depth, fetch(URL, Purpose, via(From, _, Hops), _)),
    Here = Page.put(crawl, Crawl),
    Via = via(From, Peer, [URL|Hops]),
    once(hop(Purpose, Here, Via, Verdicts, Onward)),
    relay_task(Verdicts, Here, 0, Peer, Sequel),
    (   ( Onward \== [] ; Purpose == sitemap )
    ->  append(Onward, [finish(Job, spent, Sequel)], Changes),
        Ending = quiet(Changes)
    ;   enact(Verdicts, Here, Depth, via(URL, Peer, [])),
        Ending = page(Page, [], [finish(Job, page, Sequel)])
    ).

%   hop(+Purpose, +Page, +Via, -Verdicts, -Onward) is multi.
%
%   Onward is the changes that queue the target, if any do. A server may send
%   a client back where it has been, with a cookie: that visit needs a key of
%   its own.

hop(Purpose, Page, Via, [], [queue(Job, front)]) :-
    target(Page, Target, Key),
    Via = via(_, _, Hops),
    member(Hop, Hops),
    url_key(Hop, Key),
    length(Hops, Count),
    atomic_list_concat([again, Count, Page.url], ' ', Again),
    fetch_job(Purpose, Again, Target, Page.depth, Via, Job).
hop(page, Page, Via, Verdicts, Onward) :-
    (   Page.from == '',
        target(Page, Target, _)
    ->  move_seed(Target, Via, Page.crawl)
    ;   true
    ),
    judge_links(Page, Page.links, Page.depth, Verdicts),
    (   Verdicts = [verdict(follow, _, _)]
    ->  phrase(verdict_changes(Verdicts, Page, Page.depth, Via), Onward)
    ;   Onward = []
    ).
hop(Purpose, Page, Via, [], [queue(Job, front)]) :-
    target(Page, Target, Key),
    \+ user_skips(Page, link(Target, a, [], ""), _),
    fetch_job(Purpose, Key, Target, Page.depth, Via, Job),
    Job = job(Name, _, _, _),
    frontier_look_up(Page.crawl.frontier, [Key, Name], Statuses),
    ( Purpose == sitemap ; \+ memberchk(known(_), Statuses) ).
hop(_, _, _, [], []).

% Where a seed leads is a seed too.
move_seed(Target, via(_, Peer, _), Crawl) :-
    widen_scope(Crawl, Target),
    (   Crawl.sitemaps == true
    ->  sitemaps_job(Target, Peer, Job),
        frontier_update(Crawl.frontier, [queue(Job, back)])
    ;   true
    ).

target(Page, Target, Key) :-
    Page.links = [link(Target, _, _, _)],
    url_part(origin, Target, _),
    url_key(Target, Key).
