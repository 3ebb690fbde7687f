:- module(trawl_crawl_setup,
          [ with_crawl/4                % +Seeds, -Crawl, :Goal, +Options
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../http/archives', [replays/1]).
:- use_module('../http/transfer', [must_be_http_url/2]).
:- use_module('../options', [option_value/3, option_values/3]).
:- use_module('../page/reading', [page_settings/2]).
:- use_module('../rules/login', [log_in/1]).
:- use_module('../rules/scraper', [new_scraper/3, explain_no_records/1]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module(admission, [adopt_shared_scope/1, widen_scope/2]).
:- use_module(archives, [with_archiving_client/3]).
:- use_module(fetching, [fetching_open/4, fetching_close/1]).
:- use_module(frontier,
              [ frontier_open/2, frontier_close/1, frontier_flush/1,
                frontier_tally/2
              ]).
:- use_module(jobs, [exact_key/2, new_job/5, sitemaps_job/3]).
:- use_module(logout, [uses_session/2]).
:- use_module(messages, []).
:- use_module(scope, [scope_open/2, scope_close/1]).
:- use_module(sieve, [sieve_open/1, sieve_close/1]).
:- use_module(stored, [store_changes/2]).
:- use_module(summary, [new_counts/1, report_summary/2]).
:- use_module(user_rules, [defined_rules/2]).

/** <module> From seeds and options to a crawl that is ready to run
*/

:- meta_predicate with_crawl(+, -, 0, +).

%!  with_crawl(+Seeds:any, -Crawl:dict, :Goal:callable,
%!             +Options:list) is nondet.
%
%   Call Goal while Crawl is open. Crawl has the value of each option, the
%   user's `rules`, and its `frontier`, `scope`, `sieve`, `fetching` and
%   `counts`. Its `scraper` is `none`, unless Options has scraping(true).

with_crawl(Seeds, Crawl, Goal, Given) :-
    seed_urls(Seeds, URLs),
    with_archiving_client(Given, Options,
                          with_frontier(URLs, Crawl, Goal, Options)).

% Opening may wait for a server or a lock. setup_call_cleanup/3 would keep
% Ctrl-C from ending that wait, so only the cleanup is guarded.
with_frontier(URLs, Crawl, Goal, Options) :-
    settings(Options, Settings),
    log_in(Options),
    frontier_open(Frontier, Options),
    call_cleanup(
        setup_call_catcher_cleanup(
            open_crawl(URLs, Settings, Frontier, Crawl, Options),
            ( queue_seeds(URLs, Crawl),
              report_summary(start, Crawl),
              Goal
            ),
            Ending,
            close_crawl(Ending, Crawl)),
        frontier_close(Frontier)).

open_crawl(URLs, Settings, Frontier, Crawl, Options) :-
    fetching_open(URLs, Settings, Fetching, Options),
    scope_open(Settings.scope, Scope),
    sieve_open(Sieve),
    new_counts(Counts),
    Crawl = Settings.put(_{ frontier: Frontier, scope: Scope, sieve: Sieve,
                            fetching: Fetching, counts: Counts
                          }).

% After an error, the frontier may be unable to give a summary.
close_crawl(Ending, Crawl) :-
    fetching_close(Crawl.fetching),
    sieve_close(Crawl.sieve),
    scope_close(Crawl.scope),
    (   compound(Ending),
        arg(1, Ending, error(_, _))
    ->  true
    ;   report_summary(end, Crawl),
        ignore(explain_scraper(Ending, Crawl))
    ).

% The last few pages of a crawl that is resumed may well have no records.
explain_scraper(Ending, Crawl) :-
    Ending \== !,
    Crawl.scraper \== none,
    frontier_tally(Crawl.frontier, Tally),
    Tally.pages =< 2 * Crawl.counts.pages,
    explain_no_records(Crawl.scraper).

settings(Options, Settings) :-
    defined_rules(Options, Rules),
    ( uses_session(Rules, Options) -> Session = true ; Session = false ),
    (   get_dict(_, Rules, _)           % a rule may read any part of a page
    ->  All = [links(true), body(true), headers(true)|Options]
    ;   Session == true                 % a link's text may say "Log out"
    ->  All = [links(true)|Options]
    ;   All = Options
    ),
    option_values([ scope, max_depth, max_link_length, max_repeats,
                    max_variants, max_wait, concurrency, host_concurrency,
                    delay, lease_time, robots, sitemaps, body, crawl:headers,
                    retries, max_size, assets, check_links, offsite, on_skip,
                    on_redirect, on_summary
                  ], All, Values),
    page_settings(All, Reading),
    (   option(scraping(true), Options)
    ->  new_scraper(Rules.scrape, Options, Scraper)
    ;   Scraper = none
    ),
    ( seeds_have_effects(Options) -> Posts = true ; Posts = false ),
    get_time(Start),
    ( replays(Options) -> Replays = true ; Replays = false ),
    option(previous_index(Previous), Options, none),
    Own = crawl{ rules: Rules, scraper: Scraper, posts: Posts, start: Start,
                 replays: Replays, previous: Previous, session: Session
               },
    Settings = Own.put(Values).put(Reading).

seeds_have_effects(Options) :-
    (   option_value(method, Options, Method)
    ->  \+ memberchk(Method, [get, head])
    ;   option_value(post, Options, _)
    ).


                 /*******************************
                 *             SEEDS            *
                 *******************************/

seed_urls(Seeds, URLs) :-
    (   is_list(Seeds)
    ->  maplist(must_be_http_url, Seeds, URLs)
    ;   seed_urls([Seeds], URLs)
    ).

queue_seeds(Seeds, Crawl) :-
    maplist(url_without_userinfo, Seeds, URLs),
    adopt_shared_scope(Crawl),
    maplist(widen_scope(Crawl), URLs),
    findall(queue(Job, back),
            ( member(URL, URLs), seed_job(URL, Crawl, Job) ),
            Changes),
    store_changes(Crawl, [requeue|Changes]),
    frontier_flush(Crawl.frontier).     % before an archive gets ahead of it

seed_job(URL, _, Job) :-
    exact_key(URL, Key),
    new_job(page, Key, URL, _{}, Job).
seed_job(URL, Crawl, Job) :-
    Crawl.sitemaps == true,
    sitemaps_job(URL, caller, Job).
