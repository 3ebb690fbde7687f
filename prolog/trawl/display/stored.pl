:- module(trawl_display_stored,
          [ display_stored/3            % +View, :Generator, +Options
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../feed', [item_time/2]).
:- use_module('../groups', [groups_in_order/2]).
:- use_module('../messages', [clock_time/2]).
:- use_module('../options', [option_value/3]).
:- use_module(formats, [display_style/2, display_feeds/2]).
:- use_module(items, [feed_name/2, headline/2, author_names/2]).
:- use_module(layout, [html_lines/4]).
:- use_module(pieces, [each//2, each//3]).
:- use_module(rows, [write_header/2, write_row/3]).
:- use_module(table, [table_columns/1, table_row/2]).
:- use_module(text, [item_details//2, linked//3, painted//3]).
:- use_module(wrap, [wrapped/3, fitted/4]).

/** <module> Stored items, one after another

Each comes as Feed-Item, from stored_item/3. Only Atom and the page gather
them into feeds again.
*/

:- meta_predicate display_stored(+, 2, +).

%!  display_stored(+View:atom, :Generator:callable, +Options:list) is det.
%
%   Write each answer of call(Generator, Feed, Item). In text, the View `list`
%   takes a line for each, and `whole` shows all of it. Options are those of
%   feed_display/2.

display_stored(View, Generator, Options) :-
    display_style(Options, Style),
    option_value(format, Options, Format),
    (   layout(Style, View, Layout)
    ->  write_header(Format, Layout),
        forall(call_nth(call(Generator, Feed, Item), Count),
               ( ( View-Format == whole-text, Count > 1 -> nl ; true ),
                 write_row(Format, Layout, Feed-Item)
               ))
    ;   findall(Feed-Item, call(Generator, Feed, Item), Pairs),
        groups_in_order(Pairs, Groups),
        maplist(with_items, Groups, Named),
        keysort(Named, Sorted),
        pairs_values(Sorted, Feeds),
        display_feeds(Style, Feeds)
    ).

with_items(Head-Items, (Path-Key)-Feed) :-
    feed_name(Head, Name),
    maplist(string_lower, [Name|Head.folders], [Key|Path]),
    Feed = Head.put(items, Items).

layout(text(Look), list,  [text(list_entry(Look))]).
layout(text(Look), whole, [text(whole_item(Look))]).
layout(json,       _,     [json(with_feed)]).
layout(prolog,     _,     [prolog(with_feed)]).
layout(csv,        _,     [columns(Columns), csv(cells)]) :-
    table_columns(Usual),
    append(Usual, [number, read, starred], Columns).

with_feed(Feed-Item, Shown) :-
    feed_name(Feed, Text),
    atom_string(Name, Text),
    Shown = Item.put(_{feed: Feed.url, feed_name: Name}).

cells(Feed-Item, Cells) :-
    table_row(Feed.put(items, [Item]), Usual),
    append(Usual, [Item.number, Item.read, Item.starred], Cells).


                 /*******************************
                 *           THE LIST           *
                 *******************************/

% Only a terminal has its lines cut short.
list_entry(Look, Feed-Item) -->
    { ( Item.read == true -> New-Role = ' '-plain ; New-Role = 'N'-title ),
      ( Item.starred == true -> Star = (*) ; Star = ' ' ),
      (   item_time(Item, Time)
      ->  format_time(atom(Day), '%F', Time)
      ;   Day = ''
      ),
      format(string(Start), "~t~d~6| ~w~w ~w~t~14+ ",
             [Item.number, New, Star, Day]),
      feed_name(Feed, FullName),
      headline(Item, FullLine),
      NameWidth is max(8, min(22, Look.width // 5)),
      fitted(FullName, NameWidth, ShortName, Used),
      (   Look.hyperlinks == true,
          Look.long == false
      ->  Room is max(20, Look.width - 23 - NameWidth),
          fitted(FullLine, Room, Line, _)
      ;   Line = FullLine
      ),
      ( Look.hyperlinks == true -> Name = ShortName ; Name = FullName ),
      Padding is NameWidth - Used + 2,
      format(string(Gap), "~*c", [Padding, 0'\s])
    },
    [Start], painted(Look, feed, [line(Name)]), [Gap],
    linked(Look, Item, painted(Look, Role, [line(Line)])), ['\n'],
    ( { look{long: true} :< Look } -> item_details(Look, Item), ['\n'] ; [] ).


                 /*******************************
                 *         A WHOLE ITEM         *
                 *******************************/

whole_item(Look, Feed-Item) -->
    { Width is max(20, min(Look.width, 80)),
      headline(Item, Title),
      wrapped(Title, Width, Headlines),
      findall(Label-Text, fact(Feed, Item, Label, Text), Facts),
      body(Item, HTML),
      html_lines(HTML, Width, Lines, URLs),
      findall(Number-URL, nth1(Number, URLs, URL), Links)
    },
    each(headline_line(Look), Headlines),
    each(fact_lines(Look, Width), Facts),
    after_blank(body_line(Look), Lines),
    after_blank(link_line(Look), Links).

after_blank(_, []) --> !.
after_blank(Grammar, List) --> ['\n'], each(Grammar, List).

body(Item, HTML) :-
    ( Item.content == "" -> HTML = Item.summary ; HTML = Item.content ).

fact(Feed, _, 'Feed', Name) :-
    feed_name(Feed, Name).
fact(_, Item, 'By', Text) :-
    author_names(Item, [Name|Names]),
    atomic_list_concat([Name|Names], ', ', Text).
fact(_, Item, 'Date', Text) :-
    item_time(Item, Time),
    clock_time(Time, Text).
fact(_, Item, Label, URL) :-
    member(Label-Key, ['Link'-link, 'Comments'-comments]),
    URL = Item.Key,
    URL \== ''.
fact(_, Item, 'File', URL) :-
    member(Enclosure, Item.enclosures),
    get_dict(url, Enclosure, URL).
fact(_, Item, 'Number', Text) :-
    ( Item.starred == true -> Note = ", starred" ; Note = "" ),
    string_concat(Item.number, Note, Text).

headline_line(Look, Line) -->
    painted(Look, name, [line(Line)]), ['\n'].

fact_lines(Look, Width, Label-Text) -->
    { format(string(Padded), "~w:~t~10|", [Label]),
      Room is Width - 10,
      wrapped(Text, Room, Lines)
    },
    painted(Look, fact, [Padded]), each(line, '\n          ', Lines), ['\n'].

line(Text) --> [line(Text)].

body_line(Look, Prefix-Role-Text) -->
    (   { string_length(Text, 0) }
    ->  { split_string(Prefix, "", " ", [Mark]) }, [Mark]
    ;   [Prefix], painted(Look, Role, [line(Text)])
    ),
    ['\n'].

link_line(Look, Number-URL) -->
    painted(Look, fact, ['[', Number, ']']), [' ', line(URL), '\n'].
