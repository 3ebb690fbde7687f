:- module(trawl_crawl_admission,
          [ judge_links/4,              % +Page, +Links, +Depth, -Verdicts
            verdict_changes//4,         % +Verdicts, +Page, +Depth, +Via
            enact/4,                    % +Verdicts, +Page, +Depth, +Via
            relay_task/5,               % +Verdicts, +Page, +Step, +Peer, -Task
            tell_skip/3,                % +Crawl, +URL, +Reason
            widen_scope/2,              % +Crawl, +URL
            catch_up/1                  % +Crawl
          ]).
:- use_module(library(apply), [convlist/3, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2,
                               pairs_values/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(frontier,
              [frontier_look_up/3, frontier_update/2, frontier_news/2]).
:- use_module(jobs, [url_key/2, fetch_job/6]).
:- use_module(packed, [sieve_add/2, sieve_clear/1]).
:- use_module(policy, [skip/3, lasting/1, leads_to_page/1]).
:- use_module(scope, [scope_add/2, in_scope/2]).
:- use_module(traps, [query_variant/4]).
:- use_module(user_rules, [has_rule/2, user_checks/2]).
:- set_prolog_flag(optimise, true).

/** <module> Putting a page's links to the policy

All the links of a page are judged before anything is changed, so that
nothing comes of a page on which a rule throws. There is one
verdict(Ruling, Key, URL) for each URL, where Ruling is

  - `follow`
  - known(Depth), as it has been queued before
  - `lower`, as it has been queued, but by a longer path
  - check(Reason), as Reason keeps it from being followed
  - refuse(Reason, Status), where Status is `new` the first time
  - `ignore`, for an image or the like
*/

%!  judge_links(+Page:dict, +Links:list(link), +Depth:nonneg,
%!              -Verdicts:list) is det.
%
%   Depth is the one that Links would get.

judge_links(_, [], _, []) :-
    !.
judge_links(Page, Links, Depth, Verdicts) :-
    group_links(Links, Groups),
    pairs_keys(Groups, Keys),
    frontier_look_up(Page.crawl.frontier, Keys, Statuses),
    verdicts(Groups, Statuses, Page, Depth, Verdicts).

%   Groups has Key-Links for each URL, in the order of the page.

group_links([Link], [Key-[Link]]) :-
    !,
    arg(1, Link, URL),
    url_key(URL, Key).
group_links(Links, Groups) :-
    keyed_links(Links, 0, Keyed),
    keysort(Keyed, ByKey),
    group_pairs_by_key(ByKey, Grouped),
    maplist(placed_group, Grouped, Placed),
    keysort(Placed, ByPlace),
    pairs_values(ByPlace, Groups).

keyed_links([], _, []).
keyed_links([Link|Links], Place, [Key-(Place-Link)|Keyed]) :-
    arg(1, Link, URL),
    url_key(URL, Key),
    Next is Place + 1,
    keyed_links(Links, Next, Keyed).

placed_group(Key-Placed, First-(Key-Links)) :-
    Placed = [First-_|_],
    pairs_values(Placed, Links).

verdicts([], [], _, _, []).
verdicts([Key-Links|Groups], [Status|Statuses], Page, Depth,
         [verdict(Ruling, Key, URL)|Verdicts]) :-
    once(ruling(Status, Links, Page, Depth, Ruling, URL)),
    verdicts(Groups, Statuses, Page, Depth, Verdicts).

%   ruling(+Status, +Links, +Page, +Depth, -Ruling, -URL) is multi.

ruling(known(Old), Links, Page, Depth, Ruling, URL) :-
    (   Page.crawl.max_depth == inf
    ->  Links = [link(URL, _, _, _)|_],
        Ruling = known(Old)
    ;   member(Link, Links),
        Link = link(URL, Tag, _, _),
        leads_to_page(Tag),
        (   Old =< Depth
        ->  \+ memberchk(nofollow, Page.robots),
            Ruling = known(Old)
        ;   \+ skip(Page, Link, _),
            Ruling = lower
        )
    ;   Links = [link(URL, _, _, _)|_],
        Ruling = ignore
    ).
ruling(Status, Links, Page, _, Ruling, URL) :-
    objections(Links, Page, Objections),
    (   memberchk(none-link(URL, _, _, _), Objections)
    ->  Ruling = follow
    ;   member(Reason-Link, Objections),
        Reason \= rule(_),
        Reason \== scheme,
        user_checks(Page, Link)
    ->  arg(1, Link, URL),
        Ruling = check(Reason)
    ;   ( Reason = depth ; true ),      % the one that a shorter path lifts
        member(Reason-link(URL, Tag, _, _), Objections),
        leads_to_page(Tag)
    ->  Ruling = refuse(Reason, Status)
    ;   Links = [link(URL, _, _, _)|_],
        Ruling = ignore
    ).

%   Objections has Reason-Link, as far as the first link that has `none`.

objections([], _, []).
objections([Link|Links], Page, Objections) :-
    arg(2, Link, Tag),
    (   \+ leads_to_page(Tag),
        \+ has_rule(Page.crawl, check)
    ->  objections(Links, Page, Objections)
    ;   objection(Page, Link, Tag, Reason)
    ->  Objections = [Reason-Link|More],
        objections(Links, Page, More)
    ;   Objections = [none-Link]
    ).

objection(Page, Link, Tag, Reason) :-
    (   leads_to_page(Tag)
    ->  skip(Page, Link, Reason)
    ;   skip(Page, Link, Reason),
        Reason \== depth
    ;   Reason = part_of_page
    ).

%!  enact(+Verdicts:list, +Page:dict, +Depth:nonneg, +Via:term) is det.

enact([], _, _, _) :-
    !.
enact(Verdicts, Page, Depth, Via) :-
    get_dict(crawl, Page, Crawl),
    verdict_changes(Verdicts, Page, Depth, Via, Changes, []),
    frontier_update(Crawl.frontier, Changes),
    maplist(follow_up(Crawl, Depth), Verdicts).

%!  verdict_changes(+Verdicts:list, +Page:dict, +Depth:nonneg,
%!                  +Via:term)// is det.

verdict_changes([], _, _, _) --> [].
verdict_changes([verdict(Ruling, Key, URL)|Verdicts], Page, Depth, Via) -->
    change(Ruling, Key, URL, Page, Depth, Via),
    verdict_changes(Verdicts, Page, Depth, Via).

change(follow, Key, URL, Page, Depth, Via) -->
    queue(page, Key, URL, Depth, Via),
    (   { query_variant(Page, URL, Family, _) }
    ->  [count(Family)]
    ;   []
    ).
change(lower, Key, URL, _, Depth, Via) -->
    queue(page, Key, URL, Depth, Via).
change(check(_), Key, URL, _, Depth, Via) -->
    queue(check, Key, URL, Depth, Via).
change(refuse(Reason, Status), Key, _, _, _, _) -->
    (   { Status == new }
    ->  { reason_name(Reason, Name) },
        [refuse(Key, Name)]
    ;   []
    ).
change(known(_), _, _, _, _, _) --> [].
change(ignore, _, _, _, _, _) --> [].

% The target of a redirect has waited its turn once already.
queue(Purpose, Key, URL, Depth, Via) -->
    { fetch_job(Purpose, Key, URL, Depth, Via, Job),
      ( Via = via(_, _, []) -> End = back ; End = front )
    },
    [queue(Job, End)].

reason_name(rule(Reason), Name) :-
    !,
    format(atom(Name), '~w', [Reason]).
reason_name(Reason, Reason).

follow_up(Crawl, Depth, verdict(Ruling, _, URL)) :-
    (   settled(Ruling, Depth, Crawl)
    ->  get_dict(sieve, Crawl, Sieve),
        sieve_add(Sieve, URL)
    ;   true
    ),
    (   Ruling = refuse(Reason, new)
    ->  tell_skip(Crawl, URL, Reason)
    ;   true
    ).

%   No other page that names this URL could change anything.

settled(follow, Depth, Crawl) :-
    settled(known(Depth), Depth, Crawl).
settled(known(Depth), _, Crawl) :-
    ( Depth =< 1 ; get_dict(max_depth, Crawl, inf) ).
settled(check(Reason), _, _) :-
    lasting(Reason).
settled(refuse(Reason, _), _, Crawl) :-
    lasting(Reason),
    \+ has_rule(Crawl, check).

%!  tell_skip(+Crawl:dict, +URL:atom, +Reason:term) is det.

tell_skip(Crawl, Link, Why) :-
    (   get_dict(on_skip, Crawl, Goal),
        Goal \== none
    ->  ( url_part(without_fragment, Link, URL) -> true ; URL = Link ),
        ( Why = rule(Reason) -> true ; Reason = Why ),
        ignore(\+ call(Goal, URL, Reason))
    ;   true
    ).

%!  relay_task(+Verdicts:list, +Page:dict, +Step:nonneg, +Peer:term,
%!             -Task:term) is det.
%
%   Task is what is left to do if a shorter path to Page is found, or `none`.

relay_task(Verdicts, Page, Step, Peer, Task) :-
    (   Page.crawl.max_depth \== inf,
        Page.depth > 0,
        convlist(relayed, Verdicts, URLs),
        URLs \== []
    ->  Task = relay(Step, Page.final_url, Peer, URLs)
    ;   Task = none
    ).

relayed(verdict(Ruling, _, URL), URL) :-
    memberchk(Ruling,
              [follow, lower, known(_), check(depth), refuse(depth, _)]).


                 /*******************************
                 *        A GROWING SCOPE       *
                 *******************************/

%!  widen_scope(+Crawl:dict, +URL:atom) is det.
%
%   Add the region around URL, for good and for every worker.

widen_scope(Crawl, URL) :-
    (   in_scope(Crawl.scope, URL)
    ->  true
    ;   frontier_update(Crawl.frontier, [note(scope(URL))]),
        add_region(Crawl, scope(URL))
    ).

%!  catch_up(+Crawl:dict) is det.
%
%   Take in the regions that other workers, or earlier runs, have added.

catch_up(Crawl) :-
    frontier_news(Crawl.frontier, Facts),
    maplist(add_region(Crawl), Facts).

add_region(Crawl, scope(URL)) :-
    scope_add(Crawl.scope, URL),
    sieve_clear(Crawl.sieve).
