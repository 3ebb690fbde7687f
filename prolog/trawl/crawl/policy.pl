:- module(trawl_crawl_policy,
          [ skip/3,                     % +Page, +Link, -Reason
            lasting/1,                  % ?Reason
            leads_to_page/1,            % ?Tag
            query_variant/4             % +Page, +URL, -Family, -Limit
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(extensions, [binary_extension/1]).
:- use_module(frontier, [frontier_count/3]).
:- use_module(scope, [in_scope/2]).
:- use_module(user_rules, [user_skips/3, user_follows/2]).
:- set_prolog_flag(optimise, true).

/** <module> Which links a crawl follows

A link is followed unless there is a reason to skip it. The clauses of
skip/3 are those that a user might write, and the first to succeed gives the
reason that is reported. Here, a page also has the key `crawl`, which holds
the settings.

One more reason, `robots`, is known only when the host's turn comes: see
robots.pl.
*/

%!  skip(+Page:dict, +Link:link, -Reason:term) is nondet.

skip(Page, Link, rule(Reason)) :-
    user_skips(Page, Link, Reason).
skip(_, link(URL, _, _, _), scheme) :-
    \+ sub_atom(URL, 0, _, _, 'http://'),
    \+ sub_atom(URL, 0, _, _, 'https://').
skip(Page, link(URL, _, _, _), scope) :-
    \+ in_scope(Page.crawl.scope, URL).
skip(_, link(URL, Tag, _, _), extension) :-
    Tag \== visit,
    url_part(path, URL, Path),
    file_name_extension(_, Written, Path),
    downcase_atom(Written, Extension),
    binary_extension(Extension).
skip(Page, link(URL, _, _, _), long_url) :-
    url_part(target, URL, Target),
    atom_length(Target, Length),
    Length > Page.crawl.max_link_length.
skip(Page, link(URL, _, _, _), repeating_path) :-
    url_part(target, URL, Target),
    split_string(Target, "/?&", "/", Steps),
    recurs(Steps, Page.crawl.max_repeats).
skip(Page, link(URL, _, _, _), query_variants) :-
    query_variant(Page, URL, Family, Limit),
    frontier_count(Page.crawl.frontier, Family, Count),
    Count >= Limit.
skip(Page, link(_, Tag, _, _), nofollow) :-
    memberchk(nofollow, Page.robots),
    Tag \== visit.
skip(Page, Link, follow) :-
    \+ user_follows(Page, Link).
skip(Page, _, depth) :-
    Page.status < 300,                  % a redirect leads no deeper
    Page.depth >= Page.crawl.max_depth.

%!  lasting(?Reason:atom) is nondet.
%
%   Reason holds whichever page names the URL, so it need not be asked again.

lasting(scheme).
lasting(scope).
lasting(long_url).
lasting(repeating_path).
lasting(extension).

%!  leads_to_page(?Tag:atom) is nondet.
%
%   The links that may be followed. The rest, such as images, are parts of a
%   page, and can only be checked.

leads_to_page(a).
leads_to_page(area).
leads_to_page(frame).
leads_to_page(iframe).
leads_to_page(meta).
leads_to_page(visit).


                 /*******************************
                 *             TRAPS            *
                 *******************************/

%   recurs(+Steps, +Most) is semidet.
%
%   Some step comes more than Most times, as in /t/x/x/x/x/.

recurs(Steps, Most) :-
    length(Steps, Length),
    Length > Most,
    msort(Steps, Sorted),
    length(Skipped, Most),
    append(Skipped, Later, Sorted),
    same_place(Sorted, Later).

same_place([Step|Steps], [Other|Others]) :-
    (   Step == Other
    ->  true
    ;   same_place(Steps, Others)
    ).

%!  query_variant(+Page:dict, +URL:atom, -Family:atom,
%!                -Limit:limit) is semidet.
%
%   URL, which Page names, has a query, and is one of a Family that may have
%   Limit members. A shop or a forum has many pages on one path, but they
%   are listed elsewhere, or named by an id. Calendars, filters and session
%   keys breed on their own path, and get far less room.

query_variant(Page, URL, Family, Limit) :-
    url_part(query, URL, Query),
    Page.crawl.max_variants \== inf,
    url_part(origin, URL, Origin),
    url_part(path, URL, Path),
    (   url_part(path, Page.final_url, Path),
        \+ names_a_thing(Query)
    ->  atomic_list_concat([Origin, Path, ?], Family),
        Limit is max(1, Page.crawl.max_variants // 25)
    ;   atom_concat(Origin, Path, Family),
        Limit = Page.crawl.max_variants
    ).

names_a_thing(Query) :-
    split_string(Query, "&;", "", Parameters),
    member(Parameter, Parameters),
    split_string(Parameter, "=", "", [Written, _|_]),
    downcase_atom(Written, Name),
    identifier(Name),
    !.

identifier(Name) :-
    sub_atom(Name, _, _, 0, id),
    Name \== sid,
    \+ sub_atom(Name, _, _, _, sess).
identifier(Name) :-
    memberchk(Name, [ article, item, p, post, product, showtopic, sku, t,
                      thread, title, topic ]).
