:- module(trawl_cli_read, []).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../bytes', [printable_line/2]).
:- use_module('../display/formats', [display_style/2, display_fields/2]).
:- use_module('../feed', [feed_result/4]).
:- use_module('../options', [option_value/3]).
:- use_module('../reader',
              [ feed_poll_result/4, feed_update/2, feed_download/3,
                feed_status/3
              ]).
:- use_module(feed_list,
              [reading_options/2, feed_sources/4, make_folder_for/2]).
:- use_module(feed_messages, []).
:- use_module(output, [output_style/2]).
:- use_module(report, [show_progress/1, clear_progress/0, report_failure/1]).
:- use_module(show, [show_feeds/3]).

/** <module> The commands that fetch feeds: read, new, update and download
*/

command(read, [any('SOURCE')], "Show feeds: these, or those of feeds.txt",
        [feeds|Flags]) :-
    showing_flags(Flags).
command(new, [any('SOURCE')], "Show only what has not been shown before",
        [feeds, reader:state, poll:force|Flags]) :-
    showing_flags(Flags).
command(update, [any('SOURCE')], "Store what is new, and print nothing",
        [ feeds, reader:state, poll:force, select:feed, select:folder, rules,
          full_text, parallel, fetching
        ]).
command(download, [any('SOURCE')], "Save the newest episodes of podcasts",
        [ feeds, reader:state, directory, download:limit, select:feed,
          select:folder, unread, starred, since, match, tag, rules, poll:force,
          parallel, fetching
        ]).

showing_flags([ format([text, json, prolog, csv, atom, html]), display:long,
                title, command:output, select:feed, select:folder, since, match,
                tag, sort, filter:limit, duplicates, rules, full_text, parallel,
                fetching
              ]).

run(Command, Operands, Flags) :-
    reading_options(Flags, Given),
    output_style(Given, Styled),
    feed_sources(Operands, Styled, Sources, Options),
    ( Command == read -> true ; make_folder_for(reader:state, Options) ),
    fetch(Command, Sources, Options).

fetch(read, Sources, Given) :-
    ( selects(Given) -> Which = matching ; Which = all ),
    display_style(Given, Style),
    display_fields(Style, Fields),
    (   option_value(sort, Given, _)    % merging the feeds needs the dates
    ->  Options = Given
    ;   append(Fields, Given, Options)
    ),
    show_feeds(Which, feed_result(Sources), Options).
fetch(new, Sources, Given) :-
    append(Given, [duplicates(false), leftovers(true), skip_empty(true)],
           Options),
    show_feeds(news, feed_poll_result(Sources), Options).
fetch(update, Sources, Options) :-
    call_cleanup(feed_update(Sources,
                             [on_progress(progress), failures(Errors)|Options]),
                 clear_progress),
    maplist(report_failure, Errors).
fetch(download, Sources, Options) :-
    fetch(update, Sources, Options),
    feed_status(Sources, Statuses, Options),
    forall(( member(Status, Statuses), never_read(Status, Message) ),
           report_failure(Message)),
    forall(feed_download(Sources, Result, Options), report_download(Result)).

% A show that has never been read is more likely a mistake than an outage.
never_read(Status, trawl(about(URL, Error))) :-
    _{health: failing, last_success: null, url: URL, error: Error} :< Status.

selects(Options) :-
    member(Option, [since(_), match(_), tag(_), duplicates(false)]),
    memberchk(Option, Options).

progress(Done, Total) :-
    show_progress(trawl(fetched(Done, Total))).

report_download(ok(File)) :-
    printable_line(File, Line),
    format("~s~n", [Line]),
    flush_output.
report_download(failed(Error)) :-
    report_failure(Error).
