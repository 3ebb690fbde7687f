:- module(trawl_cli_subscriptions, []).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(option), [select_option/3]).
:- use_module('../messages', [message_text/2]).
:- use_module('../reader',
              [ feed_subscribe/4, feed_unsubscribe/2, feed_import/4,
                feed_export/2, feed_status/3
              ]).
:- use_module(feed_list,
              [list_file/2, state_option/2, feed_sources/4, with_list/4]).
:- use_module(operands, [operand_source/2]).
:- use_module(feed_messages, []).
:- use_module(report, [complain/1]).
:- use_module(status, [print_statuses/2]).

/** <module> trawl add, remove, import, export and status
*/

command(add, [some('URL')], "Subscribe to a feed, or to the feed of a site",
        [feeds, subscribe:name, folder, subscribe:force, fetching]).
command(remove, [some('URL')], "Unsubscribe from a feed",
        [feeds]).
command(import, [one('OPML')], "Subscribe to the feeds of another list",
        [feeds, fetching]).
command(export, [], "Write the subscriptions as OPML",
        [feeds]).
command(status, [any('SOURCE')], "Say how each feed has fared in trawl new",
        [feeds, reader:state, format([text, json, prolog, csv])]).

run(add, Sources, Flags, Status) :-
    list_file(Flags, File),
    (   select_option(folder(Name), Flags, Others)
    ->  Options = [folder([Name])|Others]
    ;   Options = Flags
    ),
    foldl(add(File, Options), Sources, 0, Status).
run(remove, Sources, Options, Status) :-
    list_file(Options, File),
    foldl(remove(File), Sources, 0, Status).
run(import, [Operand], Options, Status) :-
    list_file(Options, File),
    operand_source(Operand, Source),
    feed_import(File, Source, Added, [skipped(Count), listed(Listed)|Options]),
    maplist(length, [Added, Listed], [New, Known]),
    say(imported(New, Known, File)),
    Status is min(Count, 1).
run(export, [], Options, Status) :-
    with_list(Options, List, feed_export(List), Status).
run(status, Operands, Options, Status) :-
    feed_sources(Operands, Options, Sources, Status),
    state_option(Options, State),
    feed_status(Sources, Statuses, [State]),
    print_statuses(Statuses, Options).

add(File, Options, Source, Status0, Status) :-
    catch(feed_subscribe(File, Source, Outcome, Options),
          error(Formal, Context),
          complain(error(Formal, Context))),
    (   var(Outcome)
    ->  Status = 1
    ;   say(subscribed(Outcome, File)),
        Status = Status0
    ).

remove(File, Source, Status0, Status) :-
    (   feed_unsubscribe(File, Source)
    ->  say(removed(Source, File)),
        Status = Status0
    ;   complain(trawl(not_listed(Source, File))),
        Status = 1
    ).

say(Message) :-
    message_text(trawl(Message), Text),
    format("~s~n", [Text]),
    flush_output.
