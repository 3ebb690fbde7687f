:- module(trawl_rules_scraper,
          [ new_scraper/3,              % +Module, +Options, -Scraper
            page_records/3,             % +Scraper, +Page, -Records
            explain_no_records/1        % +Scraper
          ]).
:- use_module(library(terms), [term_subsumer/3]).
:- use_module('../options', [option_value/3]).
:- use_module(call, [rule_call/2]).
:- use_module(furthest, [new_trace/1, traced_call/3, furthest/2]).
:- use_module(hints, [goal_hint/3]).
:- use_module(messages, []).
:- use_module(secrets, [without_variables/3]).

/** <module> Running scrape/2 on page after page

Until the rule gives its first record, it is traced, so that there is something
to say if it never does. From then on it is simply called.

A scraper changes in place, as it has to outlast backtracking. It knows whether
the rule `works`, and how many pages were `empty` of records. Its `failure` is
`none`, or failure(Reached, Count, Samples): the furthest goal of all, the
number of pages that ended there, and the first few of those.
*/

%!  new_scraper(+Module:atom, +Options:list, -Scraper:dict) is det.
%
%   With explain(true), each page that gives no record is explained at once.

new_scraper(Module, Options, Scraper) :-
    option_value(crawl:explain, Options, Explain),
    Scraper = scraper{ module: Module, explain: Explain, works: false, empty: 0,
                       failure: none
                     }.

%!  page_records(+Scraper:dict, +Page:dict, -Records:list) is det.
%
%   @error rule_error(scrape/2, Ball)

page_records(Scraper, Page, Records) :-
    scraper{module: Module, explain: Explain, works: Works} :< Scraper,
    (   Works-Explain == true-false
    ->  findall(Record, rule_call(Module, scrape(Page, Record)), Records)
    ;   new_trace(Trace),
        findall(Record, traced_call(Module, scrape(Page, Record), Trace),
                Found),
        (   Found == []
        ->  note_failure(Scraper, Page, Trace)
        ;   nb_set_dict(works, Scraper, true)
        ),
        Records = Found
    ).

% A page that did not come, or has gone, says nothing about the rule.
note_failure(Scraper, Page, Trace) :-
    page{error: null, status: Status, url: URL} :< Page,
    between(1, 399, Status),
    !,
    furthest(Trace, Reached),
    (   Scraper.explain == true
    ->  Reached = reached(_, Place, Goal),
        goal_hint(Goal, [Page], Hint),
        without_variables(Scraper.module, Goal, Safe),
        print_message(warning, trawl(no_record(URL, Place, Safe, Hint)))
    ;   true
    ),
    Empty is Scraper.empty + 1,
    nb_set_dict(empty, Scraper, Empty),
    add_failure(Scraper, Reached, Page).
note_failure(_, _, _).

add_failure(Scraper, reached(Steps, Place, Goal), Page) :-
    get_dict(failure, Scraper, Failure),
    (   Failure = failure(reached(Most, Place, Earlier), Count0, Samples)
    ->  term_subsumer(Earlier, Goal, Common),   % what is true of every page
        Count is Count0 + 1,
        nb_setarg(1, Failure, reached(Most, Place, Common)),
        nb_setarg(2, Failure, Count),
        ( Count =< 3 -> nb_setarg(3, Failure, [Page|Samples]) ; true )
    ;   Failure = failure(reached(Most, _, _), _, _),
        Most >= Steps
    ->  true
    ;   nb_set_dict(failure, Scraper,
                    failure(reached(Steps, Place, Goal), 1, [Page]))
    ).

%!  explain_no_records(+Scraper:dict) is det.
%
%   If the rule has failed on every page, warn of how far it got.

explain_no_records(Scraper) :-
    (   scraper{works: false, empty: Pages, failure: Failure} :< Scraper,
        Failure = failure(reached(_, Place, Goal), Count, Samples)
    ->  goal_hint(Goal, Samples, Hint),
        without_variables(Scraper.module, Goal, Safe),
        print_message(warning,
                      trawl(no_records(Place, Safe, Count, Pages, Hint)))
    ;   true
    ).
