:- module(trawl_cli_read, []).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(option), [option/2, select_option/3]).
:- use_module('../display/formats', [display_style/2, display_fields/2]).
:- use_module('../feed', [feed_result/4]).
:- use_module('../reader', [feed_poll_result/4, feed_mark_seen/2]).
:- use_module(feed_list, [feed_sources/4, state_option/2]).
:- use_module(feed_messages, []).
:- use_module(operands, [load_rules_option/2]).
:- use_module(show, [show_feeds/5]).
:- use_module(since, [past_time/2]).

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

show(read, Sources, Style, Given, Status) :-
    ( selects(Given) -> Which = matching ; Which = all ),
    display_fields(Style, Fields),
    append(Fields, Given, Options),
    show_feeds(Which, results(feed_result(Sources), Options), nonvar, Style,
               Status).
show(new, Sources, Style, Given, Status) :-
    state_option(Given, State),
    append(Given, [State, duplicates(false), leftovers(true)], Options),
    show_feeds(news, results(feed_poll_result(Sources), Options),
               mark_shown(Options), Style, Status).

selects(Options) :-
    member(Option, [since(_), match(_), tag(_), duplicates(false)]),
    memberchk(Option, Options).

results(Generator, Options, Progress, Source, Result) :-
    call(Generator, Source, Result, [Progress|Options]).

mark_shown(Options, Feeds) :-
    feed_mark_seen(Feeds, Options).
