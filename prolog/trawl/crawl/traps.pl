:- module(trawl_crawl_traps,
          [ too_long/2,                 % +URL, +Most
            repeats_a_step/2,           % +URL, +Most
            one_query_too_many/2,       % +Page, +URL
            query_variant/4             % +Page, +URL, -Family, -Limit
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(frontier, [frontier_count/3]).
:- set_prolog_flag(optimise, true).

/** <module> The signs of a site that has no end
*/

%!  too_long(+URL:atom, +Most:limit) is semidet.

too_long(URL, Most) :-
    url_part(target, URL, Target),
    atom_length(Target, Length),
    Length > Most.

%!  repeats_a_step(+URL:atom, +Most:limit) is semidet.
%
%   Some segment or parameter comes more than Most times, as in /t/x/x/x/x/.

repeats_a_step(URL, Most) :-
    url_part(target, URL, Target),
    split_string(Target, "/?&", "/", Steps),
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

%!  one_query_too_many(+Page:dict, +URL:atom) is semidet.

one_query_too_many(Page, URL) :-
    query_variant(Page, URL, Family, Limit),
    frontier_count(Page.crawl.frontier, Family, Count),
    Count >= Limit.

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
