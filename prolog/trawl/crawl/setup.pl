:- module(trawl_crawl_setup,
          [ with_crawl/4                % +Seeds, -Crawl, :Goal, +Options
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../limits', [limit/3]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(admission, [catch_up/1, widen_scope/2]).
:- use_module(fetcher, [fetcher_open/3, fetcher_close/1]).
:- use_module(frontier, [frontier_open/2, frontier_close/1, frontier_update/2]).
:- use_module(jobs, [url_key/2, fetch_job/6, sitemaps_job/3]).
:- use_module(messages, []).
:- use_module(packed, [sieve_open/1, sieve_close/1]).
:- use_module(requests, [crawl_requests/3]).
:- use_module(robots, [agent_token/2]).
:- use_module(scope, [scope_open/2, scope_close/1]).
:- use_module(user_rules, [defined_rules/2]).

/** <module> From seeds and options to a crawl that is ready to run
*/

:- meta_predicate with_crawl(+, -, 0, +).

%   setting(?Name, ?Default, ?Type)

setting(scope,            host,    oneof([host, domain, prefix, any])).
setting(max_depth,        inf,     limit(nonneg)).
setting(max_pages,        inf,     limit(nonneg)).
setting(max_link_length,  2048,    limit(nonneg)).
setting(max_repeats,      3,       limit(nonneg)).
setting(max_variants,     250_000, limit(nonneg)).
setting(max_wait,         600,     limit(between(0.0, inf))).
setting(concurrency,      64,      positive_integer).
setting(host_concurrency, 4,       positive_integer).
setting(delay,            0,       between(0.0, 1.0e9)).
setting(lease_time,       15,      between(0.1, 1.0e9)).
setting(retries,          2,       nonneg).
setting(robots,           true,    boolean).
setting(sitemaps,         false,   boolean).
setting(links,            true,    boolean).
setting(body,             true,    boolean).
setting(scraping,         false,   boolean).
setting(on_skip,          none,    callable).

%!  with_crawl(+Seeds:any, -Crawl:dict, :Goal:callable,
%!             +Options:list) is nondet.
%
%   Call Goal while Crawl is open. Crawl has each setting, the user's `rules`,
%   and its `frontier`, `scope`, `sieve` and `fetcher`.

with_crawl(Seeds, Crawl, Goal, Options) :-
    must_be(list, Options),
    seed_urls(Seeds, URLs),
    settings(Options, Settings),
    crawl_requests(URLs, Requests, Options),
    % Not in a setup goal, which would hold off Ctrl-C while a server stalls.
    frontier_open(Frontier, [max_pages(Settings.max_pages)|Options]),
    call_cleanup(
        setup_call_cleanup(open_crawl(Settings, Frontier, Requests, Crawl),
                           ( sow(URLs, Crawl), Goal ),
                           close_crawl(Crawl)),
        frontier_close(Frontier)).

open_crawl(Settings, Frontier, Requests, Crawl) :-
    scope_open(Settings.scope, Scope),
    sieve_open(Sieve),
    fetcher_open(Requests, Settings, Fetcher),
    Crawl = Settings.put(_{frontier: Frontier, scope: Scope, sieve: Sieve,
                           fetcher: Fetcher}).

close_crawl(Crawl) :-
    fetcher_close(Crawl.fetcher),
    sieve_close(Crawl.sieve),
    scope_close(Crawl.scope).

settings(Options, Settings) :-
    findall(Name, setting(Name, _, _), Names),
    maplist(setting_pair(Options), Names, Pairs),
    limit(max_redirect, Options, MaxRedirect),
    limit(max_link_growth, Options, MaxGrowth),
    option(user_agent(UserAgent), Options, trawl),
    agent_token(UserAgent, Agent),
    defined_rules(Options, Rules),
    dict_pairs(Given, crawl,
               [ max_redirect-MaxRedirect, max_link_growth-MaxGrowth,
                 agent-Agent, rules-Rules
               | Pairs
               ]),
    (   get_dict(_, Rules, _)           % a rule may read any part of a page
    ->  Settings = Given.put(_{links: true, body: true})
    ;   Settings = Given
    ).

setting_pair(Options, Name, Name-Value) :-
    setting(Name, Default, Type),
    Option =.. [Name, Given],
    (   option(Option, Options)
    ->  checked(Type, Given, Value)
    ;   Value = Default
    ).

checked(limit(Type), Given, Value) :-
    !,
    (   ( Given == inf ; Given == infinite )
    ->  Value = inf
    ;   checked(Type, Given, Value)
    ).
checked(Type, Value, Value) :-
    must_be(Type, Value).


                 /*******************************
                 *             SEEDS            *
                 *******************************/

seed_urls(Seeds, URLs) :-
    (   is_list(Seeds)
    ->  maplist(seed_url, Seeds, URLs)
    ;   seed_urls([Seeds], URLs)
    ).

seed_url(Seed, URL) :-
    must_be(text, Seed),
    (   url_resolve(Seed, '', URL),
        url_part(origin, URL, _)
    ->  true
    ;   url_without_secret(Seed, Name),
        throw(error(domain_error(http_url, Name), source(Name)))
    ).

sow(Seeds, Crawl) :-
    maplist(anonymous, Seeds, URLs),
    catch_up(Crawl),
    maplist(widen_scope(Crawl), URLs),
    findall(queue(Job, back),
            ( member(URL, URLs), seed_job(URL, Crawl, Job) ),
            Changes),
    frontier_update(Crawl.frontier, Changes).

anonymous(Seed, URL) :-
    url_part(origin, Seed, Origin),
    url_part(target, Seed, Target),
    atom_concat(Origin, Target, URL).

seed_job(URL, _, Job) :-
    url_key(URL, Key),
    fetch_job(page, Key, URL, 0, via('', caller, []), Job).
seed_job(URL, Crawl, Job) :-
    Crawl.sitemaps == true,
    sitemaps_job(URL, caller, Job).
