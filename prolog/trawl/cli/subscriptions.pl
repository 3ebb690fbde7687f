:- module(trawl_cli_subscriptions, []).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [select_option/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../reader',
              [ feed_subscribe/4, feed_unsubscribe/2, feed_import/4,
                feed_export/2, feed_status/3
              ]).
:- use_module(feed_list,
              [ reader_options/2, reading_options/2, make_folder_for/2,
                feed_sources/4, with_list/3
              ]).
:- use_module(feed_messages, []).
:- use_module(operands, [operand_source/2]).
:- use_module(output, [with_output/2]).
:- use_module(report,
              [ complain/1, report_failure/1, or_report/1, note_failure/0,
                say/1
              ]).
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

run(Command, Operands, Flags) :-
    (   Command == add
    ->  reading_options(Flags, Options)
    ;   reader_options(Flags, Options)
    ),
    option_value(feeds, Options, File),
    perform(Command, Operands, File, Options).

perform(add, Sources, File, Flags) :-
    (   select_option(folder(Name), Flags, Others)
    ->  Options = [folder([Name])|Others]
    ;   Options = Flags
    ),
    make_folder_for(feeds, Options),
    maplist(add(File, Options), Sources).
perform(remove, Sources, File, _) :-
    maplist(remove(File), Sources).
perform(import, [Operand], File, Options) :-
    operand_source(Operand, Source),
    make_folder_for(feeds, Options),
    feed_import(File, Source, Added, [skipped(Count), listed(Listed)|Options]),
    maplist(length, [Added, Listed], [New, Known]),
    (   New + Known + Count =:= 0
    ->  complain(trawl(nothing_to_import(Source)))
    ;   true
    ),
    say(trawl(imported(New, Known, File))),
    ( Count > 0 -> note_failure ; true ).
perform(export, [], _, Options) :-
    with_list(Options, List, feed_export(List)).
perform(status, Operands, _, Given) :-
    feed_sources(Operands, Given, Sources, Options),
    feed_status(Sources, Statuses, Options),
    with_output(Options, print_statuses(Statuses, Options)).

add(File, Options, Source) :-
    (   or_report(feed_subscribe(File, Source, Outcome,
                                 [others(Others)|Options]))
    ->  say(trawl(subscribed(Outcome, File))),
        forall(member(URL, Others), say(trawl(other_feed(URL))))
    ;   true
    ).

remove(File, Source) :-
    (   feed_unsubscribe(File, Source)
    ->  say(trawl(removed(Source, File)))
    ;   report_failure(trawl(not_listed(Source, File)))
    ).
