:- module(trawl_cli_check, []).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../display/pieces', [each//2]).
:- use_module('../display/rows', [write_rows/3]).
:- use_module('../messages', [message_text/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module('../site',
              [site_load/3, site_page/3, site_problem/2, site_url/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(crawl_flags, [crawl_options/2]).
:- use_module(crawl_messages, []).
:- use_module(report,
              [complain/1, show_progress/1, clear_progress/0, note_failure/0]).
:- use_module(seeds, [with_seeds/4]).

/** <module> trawl check
*/

:- public command/4, run/3, summarise/3, problem_text//1, problem_object/2,
          problem_row/2.

command(check, [any('URL')], "Find the broken links of sites",
        [ format([text, json, prolog, csv]), offsite, seeds, rules, scope,
          max_depth, max_pages, sitemaps, assets, delay, command:explain,
          ignore_robots, max_variants, max_repeats, max_link_length, max_wait,
          previous, parallel, fetching
        ]).

% The site lasts as long as the process, which ends sooner than it is freed.
run(check, Operands, Flags) :-
    crawl_options(Flags, Given),
    Run = run{summary: none},
    Options = [check_links(true), on_summary(summarise(Run))|Given],
    with_seeds(Operands, Given, Seeds, site_load(Seeds, Site, Options)),
    findall(Problem, site_problem(Site, Problem), Problems),
    option_value(format, Given, Format),
    show(Format, Problems),
    length(Problems, Count),
    get_dict(summary, Run, Summary),
    rate_limited(Site, Problems, Limited),
    Left is Summary.queued + Limited,
    include(is_unread(Site, Problems), Seeds, Unread),
    forall(member(Seed, Unread), complain_of_seed(Seed, Summary)),
    complain(trawl(check_summary(Count, Left, Summary))),
    (   Count =:= 0, Unread == [], Summary.gave_up == false
    ->  true
    ;   note_failure
    ).

% Or a site that was never read, as when robots.txt forbids it, would pass.
is_unread(Site, Problems, Seed) :-
    site_url(Site, Seed, URL),
    \+ ( site_page(Site, URL, Status), between(200, 299, Status) ),
    \+ ( member(Problem, Problems), get_dict(url, Problem, URL) ).

complain_of_seed(Seed, Summary) :-
    url_without_secret(Seed, Name),
    ( memberchk(robots-_, Summary.skipped) -> Why = robots ; Why = other ),
    complain(trawl(seed_unread(Name, Why))).

% Count URLs, or their hosts, answered 429, which says nothing of the link.
rate_limited(Site, Problems, Count) :-
    findall(URL, ( member(Status, [0, 429]), site_page(Site, URL, Status) ),
            All),
    sort(All, Unanswered),
    maplist(get_dict(url), Problems, Reported),
    ord_subtract(Unanswered, Reported, Limited),
    length(Limited, Count).

summarise(_, progress, Summary) :-
    show_progress(trawl(crawl_progress(Summary))).
summarise(Run, end, Summary) :-
    clear_progress,
    nb_set_dict(summary, Run, Summary).

show(Format, Problems) :-
    write_rows(Format, [ text(problem_text), json(problem_object),
                         columns([url, problem, status, on]), csv(problem_row)
                       ], Problems),
    flush_output,
    forall(( memberchk(Format, [json, csv]),    % which have no place for causes
             member(Problem, Problems),
             problem{problem: error, error: Error} :< Problem
           ),
           complain(Error)).

problem_object(Problem, _{url: text(URL), problem: Kind, status: Status,
                          on: text(Pages)}) :-
    problem{url: URL, problem: Kind, status: Status, on: Pages} :< Problem.

problem_row(Problem, Problem.put(on, Page)) :-
    get_dict(on, Problem, Pages),
    ( Pages == [] -> Page = '' ; member(Page, Pages) ).

problem_text(Problem) -->
    { problem{url: URL, problem: Kind, on: Pages, links: Links} :< Problem,
      heading(Kind, Problem, Label, Text),
      group_pairs_by_key(Links, Groups),
      list_to_assoc(Groups, ByPage)
    },
    [Label, ' ', line(Text), '\n'],
    each(place(URL, ByPage), Pages).

heading(status,   Problem, Problem.status, Problem.url).
heading(fragment, Problem, fragment,       Problem.url).
heading(invalid,  Problem, invalid,        Problem.url).
heading(error,    Problem, error,          Text) :-
    Problem.error = error(Formal, _),
    message_text(error(Formal, source(Problem.url)), Text).

% A link that is redirected, or spelled otherwise, would be hard to find.
place(URL, ByPage, Page) -->
    { findall(Written,
              ( get_assoc(Page, ByPage, Links),
                member(link(Written, _, _, _), Links),
                Written \== URL,
                \+ url_part(without_fragment, Written, URL)
              ),
              All),
      sort(All, Spellings)
    },
    ['    on ', line(Page)], each(spelling, Spellings), ['\n'].

spelling(URL) -->
    [', as ', line(URL)].
