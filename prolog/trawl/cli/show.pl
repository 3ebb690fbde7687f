:- module(trawl_cli_show,
          [ show_feeds/5        % +Which, :Results, :Shown, +Style, -Status
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../display/formats',
              [ display_streams/1, display_header/1, display_feed/2,
                display_feeds/2
              ]).
:- use_module('../source', [source_name/2]).
:- use_module(feed_messages, []).
:- use_module(report, [complain/1, show_progress/1, clear_progress/0]).

/** <module> Showing feeds as they come, and saying which failed
*/

:- meta_predicate show_feeds(+, 3, 1, +, -).

%!  show_feeds(+Which:atom, :Results:callable, :Shown:callable, +Style:term,
%!             -Status:integer) is det.
%
%   Show each answer of call(Results, ProgressOption, Source, Result), and
%   call(Shown, Feed) once Feed has left this process. Which is `all`,
%   `matching` to leave out feeds with no items, or `news` to write nothing at
%   all if there are none.

show_feeds(Which, Results, Shown, Style, Status) :-
    Run = run(0, fetching),             % the exit status and the progress
    Feeds = next_feed(Which, Results, Run),
    call_cleanup(( display_streams(Style)
                 ->  one_by_one(Which, Feeds, Shown, Style)
                 ;   all_at_once(Which, Feeds, Shown, Style)
                 ),
                 clear_progress),
    arg(1, Run, Status).

% A pipe swallows what a reader such as `head` or `less` may never get to.
% So there, news counts as shown only if the pipe stays open to the end.
one_by_one(Which, Next, Shown, Style) :-
    (   Which == news,
        \+ stream_property(user_output, tty(true)),
        \+ stream_property(user_output, reposition(true))
    ->  findall(Feed, written_feed(Next, Style, Feed), Feeds),
        maplist(Shown, Feeds)
    ;   forall(written_feed(Next, Style, Feed), call(Shown, Feed))
    ).

written_feed(Next, Style, Feed) :-
    call_nth(call(Next, Feed), Count),
    clear_progress,
    ( Count == 1 -> display_header(Style) ; true ),
    display_feed(Style, Feed),
    flush_output.

all_at_once(Which, Next, Shown, Style) :-
    findall(Feed, call(Next, Feed), Feeds),
    clear_progress,
    (   Which-Feeds == news-[]
    ->  true
    ;   display_feeds(Style, Feeds),
        flush_output,
        maplist(Shown, Feeds)
    ).

next_feed(Which, Results, Run, Feed) :-
    redraw(Run),
    call(Results, on_progress(trawl_cli_show:advance(Run)), Source, Result),
    (   worth_showing(Result, Which, Source, Run, Feed)
    ;   redraw(Run),
        fail
    ).

worth_showing(failed(Error), _, _, Run, _) :-
    complain(Error),
    nb_setarg(1, Run, 1),
    fail.
worth_showing(ok(Feed), Which, Source, _, Feed) :-
    ( Which == all -> true ; get_dict(items, Feed, [_|_]) ),
    (   get_dict(warnings, Feed, [First|More])
    ->  source_name(Source, Name),
        complain(trawl(warnings(Name, First, More)))
    ;   true
    ).

advance(Run, Done, Total) :-
    nb_setarg(2, Run, fetched(Done, Total)),
    redraw(Run).

redraw(run(_, Progress)) :-
    show_progress(trawl(Progress)).
