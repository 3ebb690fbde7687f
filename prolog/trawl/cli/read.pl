:- module(trawl_cli_read, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(option), [option/2, select_option/3]).
:- use_module('../display/formats',
              [display_style/2, display_keys/2, display_lacks/3]).
:- use_module('../feed/batch', [batch_result/5]).
:- use_module('../feed/read', [input_feed/4]).
:- use_module('../feed/rules', [reading_options/2]).
:- use_module('../reader/filter',
              [with_filter/3, sifted_result/4, selects/1]).
:- use_module('../reader/poll', [poll_result/5, mark_seen/3]).
:- use_module('../reader/since', [past_time/2]).
:- use_module('../reader/state', [with_state/3]).
:- use_module('../source', [source_content/3]).
:- use_module(feed_list, [feed_sources/4, state_option/2]).
:- use_module(feed_messages, []).
:- use_module(operands, [load_rules_option/2]).
:- use_module(show, [show_feeds/5]).

/** <module> trawl read and trawl new
*/

command(read, [any('SOURCE')], "Show feeds: these, or those of feeds.txt",
        [feeds, Format|Flags]) :-
    showing_flags(Format, Flags).
command(new, [any('SOURCE')], "Show only what has not been shown before",
        [feeds, reader:state, poll:force, Format|Flags]) :-
    showing_flags(Format, Flags).

showing_flags(format([text, json, prolog, csv, atom, html]),
              [ long, title, since, match, tag, limit, duplicates, rules,
                parallel, fetching
              ]).

run(Command, Operands, Flags, Status) :-
    (   option(tag(_), Flags), \+ option(rules(_), Flags)
    ->  throw(usage(trawl(tag_without_rules)))
    ;   true
    ),
    since_option(Flags, Timed),
    load_rules_option(Timed, Options),
    display_style(Options, Style),
    feed_sources(Operands, Options, Sources, ListStatus),
    show(Command, Sources, Style, Options, ShowStatus),
    Status is max(ListStatus, ShowStatus).

since_option(Flags, Options) :-
    (   select_option(since(Text), Flags, Others)
    ->  (   past_time(Text, Time)
        ->  Options = [since(Time)|Others]
        ;   throw(usage(trawl(bad_since(Text))))
        )
    ;   Options = Flags
    ).

show(read, Sources, Style, Options, Status) :-
    ( selects(Options) -> Which = matching ; Which = all ),
    show_feeds(Which, read_result(Sources, Style, Options), nonvar, Style,
               Status).
show(new, Sources, Style, Given, Status) :-
    state_option(Given, State),
    append(Given, [State, duplicates(false), leftovers(true)], Options),
    with_state(Store,
               show_feeds(news, new_result(Store, Sources, Options),
                          mark_shown(Store), Style, Status),
               Options).

new_result(Store, Sources, Options, Progress, Source, Result) :-
    poll_result(Store, Sources, Source, Result, [Progress|Options]).

mark_shown(Store, Feed) :-
    mark_seen(Store, Feed, Feed.items).

read_result(Sources, Style, Options, Progress, Source, Result) :-
    (   \+ selects(Options),
        display_keys(Style, Keys)
    ->  reading_options([fields(Keys)|Options], Reading)
    ;   Reading = Options
    ),
    maplist(job, Sources, Jobs),
    with_filter(Options, Filter,
                ( batch_result(Jobs, feed_for(Style, Reading), Source, Read,
                               [Progress|Options]),
                  sifted_result(Read, Filter, Result, Options)
                )).

job(Source, job(Source, Source, [])).

% Few keys make a fast read; the rare feed that needs more is read twice.
feed_for(Style, Options, Source, Fetched, Feed) :-
    (   is_dict(Fetched)
    ->  Input = Fetched
    ;   source_content(Source, Input, Options)
    ),
    input_feed(Source, Input, Spare, Options),
    (   display_lacks(Style, Spare, Keys)
    ->  input_feed(Source, Input, Feed, [fields(Keys)|Options])
    ;   Feed = Spare
    ).
