:- module(trawl_cli_show,
          [ show_feeds/3                % +Which, :Results, +Options
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../display/formats',
              [ display_style/2, display_streams/1, display_header/1,
                display_feed/2, display_feeds/2
              ]).
:- use_module('../display/items', [by_date/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../reader', [feed_mark_seen/2]).
:- use_module('../source', [source_name/2]).
:- use_module(feed_messages, []).
:- use_module(output, [with_output/2]).
:- use_module(pipe, [watch_pipe/0, hand_over/0, pipe_ending/1]).
:- use_module(report,
              [ complain/1, complain_in_text/1, show_progress/1,
                clear_progress/0, note_failure/0
              ]).

/** <module> Showing feeds as they come, and saying which failed
*/

:- meta_predicate show_feeds(+, 3, +).

%!  show_feeds(+Which:atom, :Results:callable, +Options:list) is det.
%
%   Show each answer of call(Results, Source, Result, Options). Which is `all`,
%   `matching` to leave out feeds with no items, or `news` to write nothing at
%   all if there are none. News is marked as seen once it has left this process.

show_feeds(Which, Results, Options) :-
    display_style(Options, Style),
    (   Style = text(_), \+ option_value(command:output, Options, _)
    ->  Complain = complain_in_text
    ;   Complain = complain
    ),
    Run = run{progress: fetching, complain: Complain},
    Next = next_feed(Which, Results, Run, Options),
    Written = written(Which, Next, Style, Options),
    call_cleanup(delivered(Which, Written, Options), clear_progress).

% With no news, the file stays as it is.
delivered(Which, Written, Options) :-
    option_value(command:output, Options, _),
    !,
    (   with_output(Options, ( findall(Feeds, call(Written, Feeds), Parts),
                               Which-Parts \== news-[]
                             ))
    ->  append(Parts, All),
        shown(Which, All, Options)
    ;   true
    ).
% Through a pipe, news counts as shown only if it is read to its end.
delivered(news, Written, Options) :-
    watch_pipe,
    !,
    findall(Feeds, ( call(Written, Feeds), hand_over ), Parts),
    append(Parts, All),
    pipe_ending(Ending),
    (   Ending == read
    ->  shown(news, All, Options)
    ;   Ending == untouched
    ->  complain(trawl(pipe_untouched))
    ;   true
    ).
delivered(Which, Written, Options) :-
    forall(call(Written, Feeds),
           ( flush_output, shown(Which, Feeds, Options) )).

shown(Which, Feeds, Options) :-
    ( Which == news -> feed_mark_seen(Feeds, Options) ; true ).

%   written(+Which, :Next, +Style, +Options, -Feeds) is nondet.
%
%   Feeds have been written: one at a time if that can be, or else all.

written(Which, Next, Style, Options, [Feed]) :-
    display_streams(Style),
    \+ merges(Options, _),
    !,
    ( Which == news -> true ; display_header(Style), flush_output ),
    call_nth(call(Next, Feed), Count),
    clear_progress,
    ( Which-Count == news-1 -> display_header(Style) ; true ),
    display_feed(Style, Feed).
written(Which, Next, Style, Options, Feeds) :-
    findall(Feed, call(Next, Feed), Feeds),
    Which-Feeds \== news-[],
    clear_progress,
    ( merges(Options, Order) -> merged(Order, Feeds, Runs) ; Runs = Feeds ),
    display_feeds(Style, Runs).

% JSON and Prolog keep to one line for each feed.
merges(Options, Order) :-
    option_value(sort, Options, Order),
    option_value(format, Options, Format),
    memberchk(Format, [text, csv]).

%   Runs has the items of all Feeds in one order, and so a feed for each run of
%   its items.

merged(Order, Feeds, Runs) :-
    by_date(Order, Feeds, Entries),
    maplist(keyed_by_feed, Entries, Pairs),
    group_pairs_by_key(Pairs, Groups),
    maplist(run_feed, Groups, Runs).

keyed_by_feed(entry(Number, Feed, Item), (Number-Feed)-Item).

run_feed((_-Feed)-Items, Run) :-
    Run = Feed.put(items, Items).

next_feed(Which, Results, Run, Options, Feed) :-
    redraw(Run),
    call(Results, Source, Result,
         [on_progress(trawl_cli_show:advance(Run))|Options]),
    (   worth_showing(Result, Which, Source, Run, Feed)
    ;   redraw(Run),
        fail
    ).

worth_showing(failed(Error), _, _, Run, _) :-
    report_error(Error, Run),
    fail.
worth_showing(ok(Feed), Which, Source, Run, Feed) :-
    ( Which == all -> true ; get_dict(items, Feed, [_|_]) ),
    (   get_dict(warnings, Feed, [First|More])
    ->  source_name(Source, Name),
        report(trawl(warnings(Name, First, More)), Run)
    ;   true
    ).

% A refusal was reported when it came. Cron would mail every reminder.
report_error(Error, Run) :-
    Error = error(not_asked(_), _),
    !,
    ( stream_property(user_error, tty(true)) -> report(Error, Run) ; true ).
report_error(Error, Run) :-
    report(Error, Run),
    note_failure.

report(Message, Run) :-
    get_dict(complain, Run, Complain),
    call(Complain, Message).

advance(Run, Done, Total) :-
    nb_set_dict(progress, Run, fetched(Done, Total)),
    redraw(Run).

redraw(Run) :-
    show_progress(trawl(Run.progress)).
