:- module(trawl_cli_subscriptions, []).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [select_option/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../reader',
              [ feed_subscribe/4, feed_unsubscribe/2, feed_import/4,
                feed_export/2, feed_status/3
              ]).
:- use_module(feed_list,
              [ reader_options/2, reading_options/2, make_folder_for/2,
                feed_sources/5, with_list/4
              ]).
:- use_module(feed_messages, []).
:- use_module(operands, [operand_source/2]).
:- use_module(output, [with_output/2]).
:- use_module(report, [complain/1, say/1]).
:- use_module(status, [print_statuses/2]).

/** <module> trawl add, remove, import, export and status
*/

command(add, [some('URL')], "Subscribe to a feed, or to the feed of a site",
        [ feeds, global, subscribe:name, subscribe:folder, subscribe:force,
          rules, fetching
        ]).
command(remove, [some('URL')], "Unsubscribe from a feed",
        [feeds, global]).
command(import, [one('OPML')], "Subscribe to the feeds of another list",
        [feeds, global, fetching]).
command(export, [], "Write the subscriptions as OPML",
        [feeds, select:feed, select:folder]).
command(status, [any('SOURCE')], "Say how each feed has fared",
        [ feeds, reader:state, format([text, json, prolog, csv]), status:long,
          failing, select:feed, select:folder, command:output
        ]).

run(Command, Operands, Flags, Status) :-
    (   Command == add
    ->  reading_options(Flags, Options)
    ;   reader_options(Flags, Options)
    ),
    option_value(feeds, Options, File),
    perform(Command, Operands, File, Options, Status).

perform(add, Sources, File, Flags, Status) :-
    (   select_option(folder(Name), Flags, Others)
    ->  Options = [folder([Name])|Others]
    ;   Options = Flags
    ),
    make_folder_for(feeds, Options),
    foldl(add(File, Options), Sources, 0, Status).
perform(remove, Sources, File, _, Status) :-
    foldl(remove(File), Sources, 0, Status).
perform(import, [Operand], File, Options, Status) :-
    operand_source(Operand, Source),
    make_folder_for(feeds, Options),
    feed_import(File, Source, Added, [skipped(Count), listed(Listed)|Options]),
    maplist(length, [Added, Listed], [New, Known]),
    (   New + Known + Count =:= 0
    ->  complain(trawl(nothing_to_import(Source)))
    ;   true
    ),
    say(trawl(imported(New, Known, File))),
    Status is min(Count, 1).
perform(export, [], _, Options, Status) :-
    with_list(Options, List, feed_export(List), Status).
perform(status, Operands, _, Given, Status) :-
    feed_sources(Operands, Given, Sources, Options, Status),
    feed_status(Sources, Statuses, Options),
    with_output(Options, print_statuses(Statuses, Options)).

add(File, Options, Source, Status0, Status) :-
    catch(feed_subscribe(File, Source, Outcome, [others(Others)|Options]),
          error(Formal, Context),
          complain(error(Formal, Context))),
    (   var(Outcome)
    ->  Status = 1
    ;   say(trawl(subscribed(Outcome, File))),
        forall(member(URL, Others), say(trawl(other_feed(URL)))),
        Status = Status0
    ).

remove(File, Source, Status0, Status) :-
    (   feed_unsubscribe(File, Source)
    ->  say(trawl(removed(Source, File))),
        Status = Status0
    ;   complain(trawl(not_listed(Source, File))),
        Status = 1
    ).
