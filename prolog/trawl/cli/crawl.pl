:- module(trawl_cli_crawl, []).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../crawl/engine', [crawl_step/2]).
:- use_module('../crawl/frontier', [frontier_outlook/2, frontier_tally/2]).
:- use_module('../crawl/setup', [with_crawl/4]).
:- use_module('../crawl/user_rules', [defined_rules/2]).
:- use_module('../display/pages',
              [ page_needs/2, display_open/3, display_page/2, display_record/2,
                display_close/1
              ]).
:- use_module(appending, [take_up_output/1]).
:- use_module(operands, [load_rules_option/2]).
:- use_module(report, [complain/1, show_progress/1, clear_progress/0]).

/** <module> trawl crawl
*/

:- public command/4, run/4.

command(crawl, [some('URL')], "Crawl sites, and show or scrape each page",
        [ format([text, json, prolog, csv, dot]), rules, scope, max_depth,
          max_pages, sitemaps, delay, crawl:state, crawl:name, lease_time,
          explain, ignore_robots, max_variants, max_repeats, max_link_length,
          max_wait, parallel, fetching
        ]).

run(crawl, Operands, Flags, Status) :-
    load_rules_option(Flags, Given),
    option(format(Format), Given, text),
    defined_rules(Given, Rules),
    (   get_dict(scrape, Rules, _),
        Format \== dot
    ->  Scraping = true
    ;   Scraping = false
    ),
    once(page_needs(Format, Needs)),
    findall(Option, ( flag_means(Flag, Option), option(Flag, Given) ), Meant),
    append([[scraping(Scraping)], Needs, Meant, Given], Options),
    maplist(seed, Operands, Seeds),
    catch(with_crawl(Seeds, Crawl, watch(Crawl, Format, Options, Status),
                     Options),
          error(domain_error(http_url, Seed), Context),
          throw(usage(error(domain_error(http_url, Seed), Context)))).

flag_means(explain(true),       on_skip(trawl_cli_crawl:explain)).
flag_means(ignore_robots(true), robots(false)).

% People type example.org for https://example.org.
seed(Operand, Seed) :-
    (   sub_atom(Operand, _, _, _, '://')
    ;   sub_atom(Operand, 0, 1, _, First),
        memberchk(First, [/, '.', -])
    ;   exists_file(Operand)
    ),
    !,
    Seed = Operand.
seed(Operand, Seed) :-
    atom_concat('https://', Operand, Seed).

:- public explain/2.

explain(URL, Reason) :-
    complain(trawl(skipped(URL, Reason))).

watch(Crawl, _, _, 0) :-
    frontier_outlook(Crawl.frontier, finished),
    frontier_tally(Crawl.frontier, tally(Pages, _, _)),
    Pages > 0,
    !,
    complain(trawl(crawl_finished_before(Pages))).
watch(Crawl, Format, Options, Status) :-
    get_time(Start),
    % A page is done once the crawl goes on, so by then it has to be written.
    (   ( option(state(_), Options) ; stream_property(user_output, tty(true)) )
    ->  Flush = always
    ;   Flush = at_times
    ),
    (   option(state(_), Options),
        take_up_output(Line)
    ->  FirstLine = Line
    ;   FirstLine = ""
    ),
    display_open(Format, FirstLine, Display),
    Run = run(0, 0, Start, Start, Flush, 0),
    catch(forall(crawl_step(Crawl, Step), show(Step, Crawl, Display, Run)),
          interrupted,
          Status = 130),
    clear_progress,
    display_close(Display),
    flush_output,
    summarise(Crawl, Run, Status).

%   Run is run(Done, Failed, Start, LastReport, Flush, Status).

show(gave_up, _, _, Run) :-
    nb_setarg(6, Run, 1).
show(idle, Crawl, _, Run) :-
    report(Crawl, Run).
show(page(Page, Records), Crawl, Display, Run) :-
    count(1, Run),
    (   arg(5, Run, always)
    ->  clear_progress,
        write_page(Page, Records, Crawl, Display),
        flush_output
    ;   write_page(Page, Records, Crawl, Display)
    ),
    (   failure(Page, Complaint)
    ->  count(2, Run),
        nb_setarg(6, Run, 1),
        complain(Complaint)
    ;   true
    ),
    report(Crawl, Run).

% Ctrl-C leaves no half a line.
write_page(Page, Records, Crawl, Display) :-
    (   get_dict(scraping, Crawl, true)
    ->  sig_atomic(maplist(display_record(Display), Records))
    ;   sig_atomic(display_page(Display, Page))
    ).

failure(Page, Error) :-
    get_dict(error, Page, Error),
    Error \== null.
failure(Page, trawl(bad_status(URL, Status, From))) :-
    page{url: URL, status: Status, from: From} :< Page,
    Status >= 400.

count(Place, Run) :-
    arg(Place, Run, Old),
    New is Old + 1,
    nb_setarg(Place, Run, New).

report(Crawl, Run) :-
    Run = run(Done, Failed, Start, Last, _, _),
    get_time(Now),
    (   Now - Last >= 0.1
    ->  nb_setarg(4, Run, Now),
        flush_output,
        frontier_tally(Crawl.frontier, tally(_, Queued, _)),
        Rate is Done / (Now - Start),
        show_progress(trawl(crawl_progress(Done, Queued, Failed, Rate)))
    ;   true
    ).

summarise(Crawl, run(Done, Failed, Start, _, _, Earned), Status) :-
    get_time(Now),
    Seconds is Now - Start,
    frontier_tally(Crawl.frontier, Tally),
    complain(trawl(crawl_summary(Done, Failed, Seconds, Tally))),
    ignore(Status = Earned).
