:- module(trawl_crawl_summary,
          [ new_counts/1,               % -Counts
            count_page/3,               % +Page, +Records, +Crawl
            note_gave_up/1,             % +Crawl
            report_progress/1,          % +Crawl
            report_summary/2            % +Stage, +Crawl
          ]).
:- use_module(frontier, [frontier_tally/2]).
:- use_module(frontier/totals, [add/3]).
:- set_prolog_flag(optimise, true).

/** <module> How a crawl is going

The counts of this run change in place, as they have to outlast backtracking.
See the option on_summary(Goal) of crawl/3.
*/

%!  new_counts(-Counts:dict) is det.

new_counts(counts{ pages: 0, failed: 0, records: 0, gave_up: false,
                   reported: Now
                 }) :-
    get_time(Now).

%!  count_page(+Page:dict, +Records:list, +Crawl:dict) is det.

count_page(Page, Records, Crawl) :-
    get_dict(counts, Crawl, Counts),
    add(Counts, pages, 1),
    (   Records == []
    ->  true
    ;   length(Records, Count),
        add(Counts, records, Count)
    ),
    (   page{error: null, status: Status} :< Page,
        Status < 400
    ->  true
    ;   add(Counts, failed, 1)
    ).

%!  note_gave_up(+Crawl:dict) is det.

note_gave_up(Crawl) :-
    nb_set_dict(gave_up, Crawl.counts, true).

%!  report_progress(+Crawl:dict) is det.
%
%   Report the summary, unless that was done in the last tenth of a second.

report_progress(Crawl) :-
    get_dict(counts, Crawl, Counts),
    get_dict(reported, Counts, Last),
    get_time(Now),
    (   Now - Last >= 0.1
    ->  nb_set_dict(reported, Counts, Now),
        report_summary(progress, Crawl)
    ;   true
    ).

%!  report_summary(+Stage:oneof([start,progress,end]), +Crawl:dict) is det.

report_summary(_, Crawl) :-
    Crawl.on_summary == none,
    !.
report_summary(Stage, Crawl) :-
    counts{pages: Pages, failed: Failed, gave_up: Stopped} :< Crawl.counts,
    frontier_tally(Crawl.frontier, Tally),
    ( Tally.postponed > 0 -> GaveUp = true ; GaveUp = Stopped ),
    Queued is Tally.queued + Tally.postponed,
    get_time(Now),
    Seconds is Now - Crawl.start,
    (   Crawl.scraper == none
    ->  Records = null
    ;   Records = Crawl.counts.records
    ),
    Summary = summary{ pages: Pages, failed: Failed, seconds: Seconds,
                       gave_up: GaveUp, total: Tally.pages, queued: Queued,
                       to_retry: Tally.failed, skipped: Tally.refusals,
                       records: Records
                     },
    get_dict(on_summary, Crawl, Goal),
    ignore(\+ call(Goal, Stage, Summary)).
