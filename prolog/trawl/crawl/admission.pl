:- module(trawl_crawl_admission,
          [ admit_links/4,              % +Page, +Links, +Peer, -DepthUpdate
            judge_links/4,              % +Page, +Links, +Depth, -Verdicts
            verdict_changes//3,         % +Verdicts, +Page, +Provenance
            apply_verdicts/3,           % +Verdicts, +Page, +Provenance
            depth_update/5,             % +Verdicts, +Page, +Step, +Peer, -Job
            report_skip/3,              % +Crawl, +URL, +Reason
            widen_scope/2,              % +Crawl, +URL
            adopt_shared_scope/1        % +Crawl
          ]).
:- use_module(library(apply), [convlist/3, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../groups', [groups_in_order/2, batch/3]).
:- use_module('../page/links', [leads_to_page/1]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(assets, [wanted_asset/2, checks_links/1, wanted_status/2]).
:- use_module(data, [data_key/3, visits_counter/2]).
:- use_module(frontier, [frontier_look_up/3, frontier_news/2]).
:- use_module(jobs, [url_key/2, exact_key/2, new_job/5]).
:- use_module(logout, [has_session/1]).
:- use_module(policy, [skip/3, lasting/1]).
:- use_module(scope, [scope_add/2, in_scope/2]).
:- use_module(sieve, [sieve_add/2, sieve_clear/1]).
:- use_module(stored, [store_changes/2]).
:- use_module(traps, [query_variant/4]).
:- set_prolog_flag(optimise, true).

/** <module> Putting a page's links to the policy

The links of a page are judged before anything is changed, so that nothing
comes of a page on which a rule throws. Each URL and data has one verdict, a
dict of its `url`, `data` and `key`, its `status` in the frontier, and a
`ruling`:

  - `follow`
  - `known`, as it has been queued before
  - `other_session`, as it has been, but for its session id
  - `shorter_path`, as it has been queued, but at a greater depth
  - check(Reason), as Reason keeps it from being followed
  - refuse(Reason)
  - `ignore`, for an image or the like that is not wanted
*/

%!  admit_links(+Page:dict, +Links:list, +Peer:term,
%!              -DepthUpdate:any) is det.
%
%   Judge Links, which are one step deeper than Page, and apply the verdicts.
%   That is done 10,000 at a time, or a huge page would not fit the stacks.

admit_links(_, [], _, none) :-
    !.
admit_links(Page, Links, Peer, DepthUpdate) :-
    findall(Update,
            ( batch(10_000, Links, Batch),
              admit_batch(Page, Batch, Peer, Update),
              Update \== none
            ),
            Updates),
    (   Updates = [First|_]
    ->  findall(Next, ( member(Job, Updates), member(Next, Job.urls) ), URLs),
        DepthUpdate = First.put(urls, URLs)
    ;   DepthUpdate = none
    ).

% A failure would lose the links without a word.
:- det(admit_batch/4).

admit_batch(Page, Links, Peer, DepthUpdate) :-
    page{depth: Own, final_url: URL} :< Page,
    Depth is Own + 1,
    judge_links(Page, Links, Depth, Verdicts),
    apply_verdicts(Verdicts, Page, _{depth: Depth, referrer: URL, peer: Peer}),
    depth_update(Verdicts, Page, 1, Peer, DepthUpdate),
    !.

%!  judge_links(+Page:dict, +Links:list, +Depth:nonneg,
%!              -Verdicts:list(dict)) is det.
%
%   Each of Links is a link, or Link-Data. Depth is the one that they would get.

judge_links(_, [], _, []) :-
    !.
judge_links(Page, Links, Depth, Verdicts) :-
    maplist(keyed_link, Links, Keyed),
    groups_in_order(Keyed, Groups),
    pairs_keys(Groups, Keys),
    get_dict(crawl, Page, Crawl),
    get_dict(frontier, Crawl, Frontier),
    frontier_look_up(Frontier, Keys, Statuses),
    maplist(verdict(Page, Depth), Groups, Statuses, Verdicts).

keyed_link(link(URL, Tag, Rel, Text), Key-link(URL, Tag, Rel, Text)) :-
    ( Tag == visit -> exact_key(URL, Key) ; url_key(URL, Key) ).
keyed_link(Link-Data, Key-Keyed) :-
    keyed_link(Link, URLKey-_),
    data_key(URLKey, Data, Key),
    ( Data == null -> Keyed = Link ; Keyed = Link-Data ).

verdict(Page, Depth, Key-Group, Status, Verdict) :-
    ( Group = [Link-Data|_] -> Links = [Link] ; Links = Group, Data = null ),
    (   ruling(Status, Links, Page, Depth, Ruling, link(URL, _, _, _))
    ->  true
    ;   Links = [link(URL, _, _, _)|_],
        Ruling = ignore
    ),
    Verdict = verdict{ url: URL, data: Data, key: Key, status: Status,
                       ruling: Ruling
                     }.

%   ruling(+Status, +Links, +Page, +Depth, -Ruling, -Link) is nondet.
%
%   Links all lead to one URL, and Link is the one that decides. The first
%   answer counts. Depth matters only to a crawl that has a max_depth.

ruling(known(Old), Links, Page, Depth, shorter_path, Link) :-
    Old > Depth,
    limits_depth(Page),
    member(Link, Links),
    is_to_page(Link),
    \+ skip(Page, Link, _).
ruling(known(_), [Link|_], _, _, other_session, Link) :-
    Link = link(URL, Tag, _, _),
    Tag \== visit,
    leads_to_page(Tag),
    exact_key(URL, Exact),
    \+ url_key(URL, Exact).
ruling(known(_), [Link|_], Page, _, known, Link) :-
    \+ limits_depth(Page).
ruling(known(Old), Links, Page, Depth, known, Link) :-
    Old =< Depth,
    \+ memberchk(nofollow, Page.robots),
    member(Link, Links),
    is_to_page(Link).
ruling(Status, Links, Page, _, refuse(logout), Link) :-
    Links = [link(URL, _, _, _), _|_],  % one's text speaks for the others
    has_session(Page),
    Status \= known(_),
    once(( checks_links(Page.crawl) ; in_scope(Page.crawl.scope, URL) )),
    member(Link, Links),
    is_to_page(Link),
    skip(Page, Link, logout).
ruling(Status, Links, Page, _, Ruling, Link) :-
    Status \= known(_),
    objections(Links, Page, Objections),
    decision(Objections, Page, Ruling, Link).

limits_depth(Page) :-
    get_dict(crawl, Page, Crawl),
    \+ get_dict(max_depth, Crawl, inf).

%   decision(+Objections, +Page, -Ruling, -Link) is nondet.

decision(Objections, _, follow, Link) :-
    memberchk(none-Link, Objections).
decision(Objections, Page, check(Reason), Link) :-
    member(Reason-Link, Objections),
    Reason \= rule(_),
    \+ memberchk(Reason, [scheme, encoding, email_protection]),
    wanted_status(Page, Link),
    \+ skip(Page, Link, logout).
decision(Objections, _, refuse(depth), Link) :-   % which a shorter path lifts
    memberchk(depth-Link, Objections).
decision(Objections, Page, refuse(Reason), Link) :-
    member(Reason-Link, Objections),
    is_wanted(Page, Link).

%   Objections has Reason-Link, as far as the first link that has `none`.

objections([], _, []).
objections([Link|Links], Page, Objections) :-
    (   \+ is_wanted(Page, Link),
        get_dict(crawl, Page, Crawl),
        \+ checks_links(Crawl)
    ->  objections(Links, Page, Objections)
    ;   objection(Page, Link, Reason)
    ->  Objections = [Reason-Link|More],
        objections(Links, Page, More)
    ;   Objections = [none-Link]
    ).

objection(Page, Link, Reason) :-
    skip(Page, Link, Reason),
    ( Reason \== depth ; is_to_page(Link) ).
objection(Page, Link, part_of_page) :-
    \+ is_wanted(Page, Link).

is_wanted(Page, Link) :-
    Link = link(_, Tag, _, _),
    ( leads_to_page(Tag) -> true ; wanted_asset(Page, Link) ).

is_to_page(link(_, Tag, _, _)) :-
    leads_to_page(Tag).

%!  apply_verdicts(+Verdicts:list(dict), +Page:dict, +Provenance:dict) is det.
%
%   Provenance is for the jobs that are queued: see new_job/5.

apply_verdicts([], _, _) :-
    !.
apply_verdicts(Verdicts, Page, Provenance) :-
    get_dict(crawl, Page, Crawl),
    verdict_changes(Verdicts, Page, Provenance, Changes, []),
    store_changes(Crawl, Changes),
    get_dict(depth, Provenance, Depth),
    maplist(follow_up(Crawl, Depth), Verdicts),
    warn_of_encoding(Page, Verdicts).

warn_of_encoding(Page, Verdicts) :-
    (   get_dict(warnings, Page, [Cause|_]),
        member(Verdict, Verdicts),
        verdict{ruling: refuse(encoding), status: new} :< Verdict
    ->  print_message(warning, trawl(undecoded_links(Page.final_url, Cause)))
    ;   true
    ).

%!  verdict_changes(+Verdicts:list(dict), +Page:dict,
%!                  +Provenance:dict)// is det.

verdict_changes([], _, _) --> [].
verdict_changes([Verdict|Verdicts], Page, Provenance) -->
    { get_dict(ruling, Verdict, Ruling) },
    change(Ruling, Verdict, Page, Provenance),
    verdict_changes(Verdicts, Page, Provenance).

change(follow, Verdict, Page, Provenance) -->
    queue(page, Verdict, Provenance),
    (   { verdict{data: Data, url: Link} :< Verdict,
          Data \== null,
          Page.crawl.previous \== none
        }
    ->  { visits_counter(Link, Counter) },
        [count(Counter)]
    ;   []
    ),
    (   { get_dict(url, Verdict, URL), query_variant(Page, URL, Family, _) }
    ->  [count(Family)]
    ;   []
    ).
change(shorter_path, Verdict, _, Provenance) -->
    queue(page, Verdict, Provenance).
change(check(_), Verdict, _, Provenance) -->
    queue(check, Verdict, Provenance).
change(refuse(Reason), Verdict, _, _) -->
    (   { verdict{status: new, key: Key} :< Verdict }
    ->  { reason_name(Reason, Name) },
        [refuse(Key, Name)]
    ;   []
    ).
change(other_session, Verdict, _, _) -->
    { exact_key(Verdict.url, Key) },
    [refuse(Key, session_id)].
change(known, _, _, _) --> [].
change(ignore, _, _, _) --> [].

% The target of a redirect has waited its turn once already.
queue(Purpose, Verdict, Provenance) -->
    { verdict{key: Key, url: URL, data: Data} :< Verdict,
      (   Data == null
      ->  new_job(Purpose, Key, URL, Provenance, Job)
      ;   new_job(Purpose, Key, URL, Provenance.put(data, Data), Job)
      ),
      ( get_dict(redirected, Job, []) -> End = back ; End = front )
    },
    [queue(Job, End)].

reason_name(rule(Reason), Name) :-
    !,
    format(atom(Name), '~w', [Reason]).
reason_name(Reason, Reason).

follow_up(Crawl, Depth, Verdict) :-
    verdict{url: URL, data: Data, status: Status, ruling: Ruling} :< Verdict,
    (   Data == null,
        settled(Ruling, Status, Depth, Crawl)
    ->  get_dict(sieve, Crawl, Sieve),
        sieve_add(Sieve, URL)
    ;   true
    ),
    (   Ruling = refuse(Reason), Status == new
    ->  report_skip(Crawl, URL, Reason)
    ;   Ruling == other_session
    ->  report_skip(Crawl, URL, session_id)
    ;   true
    ).

%   No other page that names this URL could change anything.

settled(follow, _, Depth, Crawl) :-
    settled(known, known(Depth), _, Crawl).
settled(known, known(Depth), _, Crawl) :-
    ( Depth =< 1 ; get_dict(max_depth, Crawl, inf) ).
settled(other_session, Status, Depth, Crawl) :-
    settled(known, Status, Depth, Crawl).
settled(check(Reason), _, _, _) :-
    lasting(Reason).
settled(refuse(Reason), _, _, Crawl) :-
    lasting(Reason),
    \+ checks_links(Crawl).

%!  report_skip(+Crawl:dict, +URL:atom, +Reason:term) is det.

report_skip(Crawl, Link, Why) :-
    (   get_dict(on_skip, Crawl, Goal),
        Goal \== none
    ->  ( url_part(without_fragment, Link, URL) -> true ; URL = Link ),
        ( Why = rule(Reason) -> true ; Reason = Why ),
        ignore(\+ call(Goal, URL, Reason))
    ;   true
    ).

%!  depth_update(+Verdicts:list(dict), +Page:dict, +Step:nonneg, +Peer:term,
%!               -Job:any) is det.
%
%   Job is what is left to do if a shorter path to Page is found, or `none`.

depth_update(Verdicts, Page, Step, Peer, Job) :-
    (   limits_depth(Page),
        Page.depth > 0,
        convlist(gains_by_shorter_path, Verdicts, URLs),
        URLs \== []
    ->  Job = job{ purpose: depth_update, step: Step, referrer: Page.final_url,
                   peer: Peer, urls: URLs
                 }
    ;   Job = none
    ).

gains_by_shorter_path(Verdict, Target) :-
    verdict{ruling: Ruling, url: URL, data: Data} :< Verdict,
    ( Data == null -> Target = URL ; Target = URL-Data ),
    memberchk(Ruling, [ follow, shorter_path, known, other_session,
                        check(depth), refuse(depth)
                      ]).


                 /*******************************
                 *        A GROWING SCOPE       *
                 *******************************/

%!  widen_scope(+Crawl:dict, +URL:atom) is det.
%
%   Add the region around URL, for good and for every worker.

widen_scope(Crawl, URL) :-
    (   in_scope(Crawl.scope, URL)
    ->  true
    ;   store_changes(Crawl, [note(scope(URL))]),
        add_region(Crawl, scope(URL))
    ).

%!  adopt_shared_scope(+Crawl:dict) is det.
%
%   Take in the regions that other workers, or earlier runs, have added.

adopt_shared_scope(Crawl) :-
    frontier_news(Crawl.frontier, Facts),
    maplist(add_region(Crawl), Facts).

add_region(Crawl, scope(URL)) :-
    scope_add(Crawl.scope, URL),
    sieve_clear(Crawl.sieve).
