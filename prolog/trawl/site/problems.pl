:- module(trawl_site_problems,
          [ problems/2                  % +Id, -Problems
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(uri), [uri_encoded/3]).
:- use_module(facts,
              [page/4, link/5, anchor/3, has_anchors/2, invalid/3, referrer/3]).

/** <module> What is broken in a site

A URL that was never asked for, as when robots.txt forbids it, is no page. So
no clause here finds fault with it.
*/

%   problem(+Site, -Problem, -Where) is nondet.

problem(Site, problem(URL, status, Status, null), Where) :-
    page(Site, URL, Status, Error),
    ( Status >= 400 -> true ; Status >= 300, Error == null ),   % leads nowhere
    \+ too_many_requests(status(Status)),
    named(Site, URL, Where).
problem(Site, problem(URL, error, Status, Error), Where) :-
    page(Site, URL, Status, Error),
    Status < 400,
    Error = error(Cause, _),
    \+ too_many_requests(Cause),
    named(Site, URL, Where).
problem(Site, problem(URL, fragment, Status, null), link(From, Link)) :-
    has_anchors(Site, To),
    link(Site, From, To, Fragment, Link),
    \+ indicates_a_part(Site, To, Fragment),
    page(Site, To, Status, _),
    atomic_list_concat([To, Fragment], #, URL).
problem(Site, problem(Text, invalid, 0, null), page(From)) :-
    invalid(Site, From, Text).

% That is said of the crawler, not of the link.
too_many_requests(status(429)).
too_many_requests(robots_unread(Cause)) :- too_many_requests(Cause).
too_many_requests(only_errors(Cause))   :- too_many_requests(Cause).

named(Site, URL, Where) :-
    (   link(Site, From, URL, _, Link)
    *-> Where = link(From, Link)
    ;   referrer(Site, URL, Sitemap)
    *-> Where = page(Sitemap)
    ;   Where = seed
    ).

%   As in "the indicated part of the document" of the HTML standard. What
%   follows `:~:` is text for the browser to look for, which it need not find.

indicates_a_part(_, _, '').
indicates_a_part(Site, URL, Fragment) :-
    anchor(Site, URL, Fragment).
indicates_a_part(Site, URL, Fragment) :-
    uri_encoded(fragment, Decoded, Fragment),
    ( anchor(Site, URL, Decoded) ; downcase_atom(Decoded, top) ).
indicates_a_part(Site, URL, Fragment) :-
    atomic_list_concat([Plain, _|_], ':~:', Fragment),
    indicates_a_part(Site, URL, Plain).

%!  problems(+Id:integer, -Problems:list(dict)) is det.
%
%   See site_problem/2.

problems(Site, Problems) :-
    findall(Problem-Where, problem(Site, Problem, Where), Found),
    sort(Found, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(problem_dict, Groups, Problems).

problem_dict(problem(URL, Kind, Status, Error)-Places,
             problem{ url: URL, problem: Kind, status: Status, error: Error,
                      on: Pages, links: Links
                    }) :-
    findall(From-Link, member(link(From, Link), Places), Links),
    findall(From, ( member(From-_, Links) ; member(page(From), Places) ), All),
    sort(All, Pages).
