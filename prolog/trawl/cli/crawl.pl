:- module(trawl_cli_crawl, []).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/2]).
:- use_module(library(option), [option/2]).
:- use_module('../bytes', [sync_stream/1]).
:- use_module('../crawl', [crawl/3, crawl_scrape/4]).
:- use_module('../display/pages',
              [ page_needs/2, display_open/4, display_page/2, display_record/2,
                display_close/1
              ]).
:- use_module('../options', [option_value/3]).
:- use_module('../rules/call', [given_rule/3]).
:- use_module(appending, [take_up_output/1]).
:- use_module(crawl_flags, [crawl_options/2]).
:- use_module(crawl_messages, []).
:- use_module(report,
              [complain/1, show_progress/1, clear_progress/0, note_failure/0]).
:- use_module(seeds, [with_seeds/4]).

/** <module> trawl crawl

A run is a dict of what the flags say, and the `display`, which is set in
place once it is open.
*/

:- public command/4, run/3, summarise/3.

command(crawl, [any('URL')], "Crawl sites, and show or scrape each page",
        [ format([text, json, prolog, csv, dot]), seeds, rules, scope,
          max_depth, max_pages, sitemaps, delay, crawl:state, crawl:name,
          lease_time, command:explain, ignore_robots, max_variants,
          max_repeats, max_link_length, max_wait, assets, previous, parallel,
          fetching
        ]).

run(crawl, Operands, Flags) :-
    crawl_options(Flags, Given),
    option_value(format, Given, Format),
    ( option(state(_), Given) -> Resumable = true ; Resumable = false ),
    ( given_rule(Given, visit(_, _, _), _) -> Keys = [data] ; Keys = [] ),
    Run = run{format: Format, keys: Keys, resumable: Resumable, display: none},
    once(page_needs(Format, Needs)),
    Own = [on_summary(summarise(Run)), before_commit(sync_stream(user_output))],
    append([Own, Needs, Given], Options),
    with_seeds(Operands, Given, Seeds,
               forall(page(Seeds, Format, Page, Shown, Options),
                      show(Page, Shown, Run))).

page(Seeds, Format, Page, Shown, Options) :-
    (   Format \== dot,
        given_rule(Options, scrape(_, _), _)
    ->  Shown = records(Records),
        crawl_scrape(Seeds, Page, Records, Options)
    ;   Shown = page(Page),
        crawl(Seeds, Page, Options)
    ).

% A page is done once the crawl goes on, so by then it has to be written.
show(Page, Shown, Run) :-
    ( get_dict(display, Run, none) -> open_display(Run) ; true ),
    run{display: Display, resumable: Resumable} :< Run,
    (   ( Resumable == true ; stream_property(user_output, tty(true)) )
    ->  clear_progress,
        write_whole(Shown, Display),
        flush_output
    ;   write_whole(Shown, Display)
    ),
    ( failure(Page, Complaint) -> complain(Complaint) ; true ).

% Ctrl-C leaves no half a line.
write_whole(page(Page), Display) :-
    sig_atomic(display_page(Display, Page)).
write_whole(records(Records), Display) :-
    sig_atomic(maplist(display_record(Display), Records)).

failure(Page, Error) :-
    get_dict(error, Page, Error),
    Error \== null.
failure(Page, trawl(bad_status(URL, Status, From))) :-
    page{url: URL, status: Status, from: From} :< Page,
    Status >= 400.

summarise(Run, start, Summary) :-
    ( Summary.queued > 0 -> open_display(Run) ; true ).
summarise(_, progress, Summary) :-
    flush_output,
    show_progress(trawl(crawl_progress(Summary))).
summarise(Run, end, Summary) :-
    clear_progress,
    (   Run.display == none
    ->  complain(trawl(crawl_finished_before(Summary.total)))
    ;   display_close(Run.display),
        flush_output,
        complain(trawl(crawl_summary(Summary, Run.resumable)))
    ),
    (   ( Summary.failed + Summary.to_retry > 0 ; Summary.gave_up == true )
    ->  note_failure
    ;   true
    ).

open_display(Run) :-
    (   Run.resumable == true,
        take_up_output(Line)
    ->  FirstLine = Line
    ;   FirstLine = ""
    ),
    display_open(Run.format, Run.keys, FirstLine, Display),
    nb_set_dict(display, Run, Display).
