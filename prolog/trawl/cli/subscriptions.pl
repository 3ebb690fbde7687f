:- module(trawl_cli_subscriptions, []).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(option), [select_option/3]).
:- use_module('../messages', [message_text/2]).
:- use_module('../reader',
              [feed_subscribe/4, feed_unsubscribe/2, feed_status/3]).
:- use_module('../reader/edit', [add_subscriptions/3]).
:- use_module('../reader/list', [subscription_urls/2]).
:- use_module('../reader/opml', [write_opml/1]).
:- use_module(feed_list,
              [ list_file/2, state_option/2, feed_sources/4, own_list/3,
                read_list/4
              ]).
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
run(import, [Source], Options, Status) :-
    list_file(Options, File),
    read_list(Source, Options, Subscriptions, Status),
    add_subscriptions(File, Subscriptions, Added),
    feed_count(Subscriptions, All),
    feed_count(Added, New),
    Known is All - New,
    say(imported(New, Known, File)).
run(export, [], Options, Status) :-
    own_list(Options, Subscriptions, Status),
    write_opml(Subscriptions).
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

feed_count(Subscriptions, Count) :-
    subscription_urls(Subscriptions, URLs),
    length(URLs, Count).

say(Message) :-
    message_text(trawl(Message), Text),
    format("~s~n", [Text]),
    flush_output.
