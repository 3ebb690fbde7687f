:- module(trawl_crawl_redirects,
          [ redirect_ending/5           % +Page, +Peer, +Job, +Crawl, -Ending
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(admission,
              [ judge_links/4, verdict_changes//3, apply_verdicts/3,
                depth_update/5, widen_scope/2
              ]).
:- use_module(assets, [may_check/2]).
:- use_module(data, [data_key/3]).
:- use_module(frontier, [frontier_look_up/3]).
:- use_module(jobs, [url_key/2, new_job/5, sitemaps_job/3]).
:- use_module(policy, [skip/3]).
:- use_module(stored, [store_changes/2]).
:- use_module(user_rules, [user_skips/3]).

/** <module> Putting the target of a redirect to the policy

http/transfer.pl has found where a redirect leads, and that it may be followed.
To a crawl, that target is a link like any other. If it is queued, its page
will answer for this job too. If not, the redirect is the page, with nothing
to scrape.
*/

%!  redirect_ending(+Page:dict, +Peer:term, +Job:dict, +Crawl:dict,
%!                  -Ending:term) is det.
%
%   The target is the only link of Page. Ending is as for event_ending/3.

redirect_ending(Page, Peer, Job, Crawl, Ending) :-
    Page.links = [link(Target, _, _, _)],
    forall(member(Goal, Crawl.on_redirect),
           ignore(call(Goal, Job.url, Target))),
    Here = Page.put(crawl, Crawl),
    Provenance = _{ depth: Job.depth, referrer: Job.referrer, peer: Peer,
                    redirected: [Job.url|Job.redirected], data: Job.data
                  },
    once(next_hop(Job.purpose, Here, Provenance, Verdicts, Queued)),
    depth_update(Verdicts, Here, 0, Peer, Update),
    (   ( Queued \== [] ; Job.purpose == sitemap )
    ->  append(Queued, [finish(Job, spent, Update)], Changes),
        Ending = quiet(Changes)
    ;   apply_verdicts(Verdicts, Here,
                       _{depth: Job.depth, referrer: Job.url, peer: Peer}),
        Ending = page(Page, [], [finish(Job, page, Update)])
    ).

%   next_hop(+Purpose, +Page, +Provenance, -Verdicts, -Queued) is multi.
%
%   Queued is the changes that queue the target, if any do. A server may send
%   a client back where it has been, with a cookie: that visit needs a key of
%   its own.

next_hop(Purpose, Page, Provenance, [], [queue(Job, front)]) :-
    target(Page, Target, Key),
    member(Earlier, Provenance.redirected),
    url_key(Earlier, Key),
    length(Provenance.redirected, Count),
    atomic_list_concat([again, Count, Page.url], ' ', Again),
    data_key(Again, Page.data, JobKey),
    new_job(Purpose, JobKey, Target, Provenance, Job).
next_hop(page, Page, Provenance, Verdicts, Queued) :-
    (   Page.from == '',
        target(Page, Target, _)
    ->  add_seed(Target, Provenance.peer, Page.crawl)
    ;   true
    ),
    Page.links = [Link],
    judge_links(Page, [Link-Page.data], Page.depth, Verdicts),
    (   Verdicts = [Verdict],
        Verdict.ruling == follow
    ->  phrase(verdict_changes(Verdicts, Page, Provenance), Queued)
    ;   Queued = []
    ).
next_hop(Purpose, Page, Provenance, [], [queue(Job, front)]) :-
    target(Page, Target, URLKey),
    ( Purpose == check -> may_check(Page.crawl, Target) ; true ),
    \+ user_skips(Page, link(Target, a, [], ""), _),
    \+ skip(Page, link(Target, a, [], ""), logout),
    data_key(URLKey, Page.data, Key),
    new_job(Purpose, Key, Target, Provenance, Job),
    frontier_look_up(Page.crawl.frontier, [Key, Job.key], Statuses),
    ( Purpose == sitemap ; \+ memberchk(known(_), Statuses) ).
next_hop(_, _, _, [], []).

% Where a seed leads is a seed too.
add_seed(Target, Peer, Crawl) :-
    widen_scope(Crawl, Target),
    (   Crawl.sitemaps == true
    ->  sitemaps_job(Target, Peer, Job),
        store_changes(Crawl, [queue(Job, back)])
    ;   true
    ).

target(Page, Target, Key) :-
    Page.links = [link(Target, _, _, _)],
    url_part(origin, Target, _),
    url_key(Target, Key).
