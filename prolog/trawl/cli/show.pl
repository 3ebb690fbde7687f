:- module(trawl_cli_show,
          [ show_feeds/5        % +Which, :Results, :Shown, +Style, -Status
          ]).
:- use_module(library(lists), [append/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../display/formats',
              [ display_streams/1, display_header/1, display_feed/2,
                display_feeds/2
              ]).
:- use_module('../source', [source_name/2]).
:- use_module(feed_messages, []).
:- use_module(pipe, [watch_pipe/0, hand_over/0, all_was_read/0]).
:- use_module(report, [complain/1, show_progress/1, clear_progress/0]).

/** <module> Showing feeds as they come, and saying which failed
*/

:- meta_predicate show_feeds(+, 3, 1, +, -).

%!  show_feeds(+Which:atom, :Results:callable, :Shown:callable, +Style:term,
%!             -Status:integer) is det.
%
%   Show each answer of call(Results, ProgressOption, Source, Result), and
%   call(Shown, Feeds) once Feeds have left this process. Which is `all`,
%   `matching` to leave out feeds with no items, or `news` to write nothing at
%   all if there are none.

show_feeds(Which, Results, Shown, Style, Status) :-
    Run = run{status: 0, progress: fetching},
    Written = written(Which, next_feed(Which, Results, Run), Style),
    call_cleanup(delivered(Which, Written, Shown), clear_progress),
    Status = Run.status.

% Through a pipe, news counts as shown only if it is read to its end.
delivered(news, Written, Shown) :-
    watch_pipe,
    !,
    findall(Feeds, ( call(Written, Feeds), hand_over ), Parts),
    append(Parts, All),
    ( all_was_read -> call(Shown, All) ; true ).
delivered(_, Written, Shown) :-
    forall(call(Written, Feeds), ( flush_output, call(Shown, Feeds) )).

%   written(+Which, :Next, +Style, -Feeds) is nondet.
%
%   Feeds have been written: one at a time if Style allows, or else all.

written(Which, Next, Style, [Feed]) :-
    display_streams(Style),
    !,
    ( Which == news -> true ; display_header(Style), flush_output ),
    call_nth(call(Next, Feed), Count),
    clear_progress,
    ( Which-Count == news-1 -> display_header(Style) ; true ),
    display_feed(Style, Feed).
written(Which, Next, Style, Feeds) :-
    findall(Feed, call(Next, Feed), Feeds),
    Which-Feeds \== news-[],
    clear_progress,
    display_feeds(Style, Feeds).

next_feed(Which, Results, Run, Feed) :-
    redraw(Run),
    call(Results, on_progress(trawl_cli_show:advance(Run)), Source, Result),
    (   worth_showing(Result, Which, Source, Run, Feed)
    ;   redraw(Run),
        fail
    ).

worth_showing(failed(Error), _, _, Run, _) :-
    report_failure(Error, Run),
    fail.
worth_showing(ok(Feed), Which, Source, _, Feed) :-
    ( Which == all -> true ; get_dict(items, Feed, [_|_]) ),
    (   get_dict(warnings, Feed, [First|More])
    ->  source_name(Source, Name),
        complain(trawl(warnings(Name, First, More)))
    ;   true
    ).

% A refusal was reported when it came. Cron would mail every reminder.
report_failure(Error, _) :-
    Error = error(not_asked(_), _),
    !,
    ( stream_property(user_error, tty(true)) -> complain(Error) ; true ).
report_failure(Error, Run) :-
    complain(Error),
    nb_set_dict(status, Run, 1).

advance(Run, Done, Total) :-
    nb_set_dict(progress, Run, fetched(Done, Total)),
    redraw(Run).

redraw(Run) :-
    show_progress(trawl(Run.progress)).
