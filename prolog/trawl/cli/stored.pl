:- module(trawl_cli_stored, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../display/formats', [display_style/2]).
:- use_module('../display/stored', [display_stored/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../reader', [stored_item/3, item_mark/3, feed_prune/3]).
:- use_module(feed_list, [reading_options/2, with_names/2]).
:- use_module(feed_messages, []).
:- use_module(output, [output_style/2, with_output/2, with_pager/1]).
:- use_module(report, [complain/1, say/1]).

/** <module> The commands for stored items: list, search, show, mark and prune
*/

command(list, [], "List stored items, the newest first", Flags) :-
    listing_flags(Flags).
command(search, [some('WORD')], "List stored items that have these words",
        Flags) :-
    listing_flags(Flags).
command(show, [some('NUMBER')], "Show stored items whole, and mark them read",
        [ feeds, reader:state, format([text, json, prolog, csv, atom, html]),
          title, command:output
        ]).
command(mark, [one('MARK'), any('NUMBER')],
        "Mark items: read, unread, star or unstar",
        [feeds, reader:state, all|Filters]) :-
    filter_flags(Filters).
command(prune, [], "Drop the text of old items that are read",
        [feeds, reader:state, before]).

listing_flags([ feeds, reader:state,
                format([text, json, prolog, csv, atom, html]), display:long,
                title, command:output
              | Filters
              ]) :-
    filter_flags(Filters).

filter_flags([ unread, starred, select:feed, select:folder, since, match, tag,
               sort, stored:limit, duplicates, rules
             ]).

run(Command, Operands, Flags) :-
    reading_options(Flags, Given),
    output_style(Given, Styled),
    with_names(Styled, Options),
    perform(Command, Operands, Flags, Options).

perform(list, [], _, Options) :-
    option_value(reader:state, Options, File),
    ( exists_file(File) -> true ; complain(trawl(nothing_stored(File))) ),
    with_output(Options, display_stored(list, found(Options), Options)).
perform(search, Words, Flags, Options) :-
    maplist(search_term, Words, Terms),
    atomic_list_concat(Terms, ' ', Text),
    perform(list, [], Flags, [search(Text)|Options]).
perform(show, Words, _, Options) :-
    maplist(item_number, Words, Numbers),
    maplist(numbered_item(Options), Numbers, Pairs),
    (   display_style(Options, text(Look)),
        \+ option(output(_), Options)
    ->  _{color: Color, width: Width} :< Look,
        with_pager(display_stored(whole, among(Pairs),
                                  [color(Color), width(Width)]))
    ;   with_output(Options, display_stored(whole, among(Pairs), Options))
    ),
    item_mark(Numbers, read, Options).
perform(mark, [Mark|Words], Flags, Options) :-
    (   memberchk(Mark, [read, unread, star, unstar])
    ->  marked(Words, Flags, Which),
        item_mark(Which, Mark, Options)
    ;   throw(usage(trawl(bad_mark(Mark))))
    ).
perform(prune, [], _, Options) :-
    (   option_value(before, Options, Time)
    ->  feed_prune(Time, Count, Options),
        say(trawl(pruned(Count)))
    ;   throw(usage(trawl(prune_without_time)))
    ).

found(Options, Feed, Item) :-
    stored_item(Feed, Item, Options).

among(Pairs, Feed, Item) :-
    member(Feed-Item, Pairs).

% The shell has taken the quotes off a phrase.
search_term(Word, Term) :-
    (   sub_atom(Word, _, _, _, '"')
    ->  Term = Word
    ;   atomic_list_concat(['"', Word, '"'], Term)
    ).

% An item that is asked for by number is shown, whatever the rules say.
numbered_item(Options, Number, Feed-Item) :-
    option_value(reader:state, Options, File),
    option_value(subscriptions, Options, Names),
    (   stored_item(Feed, Item,
                    [number(Number), state(File), subscriptions(Names)])
    ->  true
    ;   throw(error(no_item(Number), _))
    ).

% A filter never marks by itself, and is never passed over.
marked([], Flags, all) :-
    option(all(true), Flags),
    !.
marked([Word|Words], Flags, Numbers) :-
    forall(member(Flag, Flags), memberchk(Flag, [feeds(_), state(_)])),
    !,
    maplist(item_number, [Word|Words], Numbers).
marked(_, _, _) :-
    throw(usage(trawl(mark_what))).

item_number(Word, Number) :-
    atom_codes(Word, Codes),
    (   phrase(digits([First|Rest]), Codes)
    ->  number_codes(Number, [First|Rest])
    ;   throw(usage(trawl(bad_number(Word))))
    ).
