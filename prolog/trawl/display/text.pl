:- module(trawl_display_text,
          [ text_look/2,                % +Options, -Look
            text_keys/2,                % +Look, -Keys
            text_feed//2,               % +Look, +Feed
            item_details//2,            % +Look, +Item
            linked//3,                  % +Look, +Item, :Text
            painted//3                  % +Look, +Role, :Text
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../feed', [item_time/2]).
:- use_module('../feed/keys', [whole_item/2]).
:- use_module('../options', [option_value/3]).
:- use_module(items,
              [ feed_name/2, headline/2, summary_line/2, tag_names/2,
                shortened/3
              ]).
:- use_module(pieces, [each//2, each//3]).
:- use_module(wrap, [wrapped/3]).

/** <module> Feeds as text, for a terminal or a pipe */

:- meta_predicate
    linked(+, +, //, ?, ?),
    painted(+, +, //, ?, ?).

%!  text_look(+Options:list, -Look:dict) is det.
%
%   Look is Options, completed by what the current output can show.

text_look(Options, look{long: Long, color: Color, hyperlinks: Hyperlinks,
                        width: Width}) :-
    option_value(long, Options, Long),
    truth(terminal, Terminal),
    setting(hyperlinks, Options, Terminal, Hyperlinks),
    truth(( Terminal == true, \+ no_color ), Colorful),
    setting(color, Options, Colorful, Color),
    columns(Terminal, Columns),
    setting(width, Options, Columns, Width).

setting(Name, Options, Default, Value) :-
    ( option_value(Name, Options, Given) -> Value = Given ; Value = Default ).

truth(Goal, Truth) :-
    ( call(Goal) -> Truth = true ; Truth = false ).

terminal :-
    current_output(Out),
    stream_property(Out, tty(true)),
    \+ getenv('TERM', dumb).

no_color :-
    getenv('NO_COLOR', Value),
    Value \== ''.

% Longer lines are hard to read. Asking fails if the input is no terminal.
columns(true, Columns) :-
    catch(tty_size(_, Real), error(_, _), fail),
    Real > 0,
    !,
    Columns is min(Real, 100).
columns(_, 80).

%!  text_keys(+Look:dict, -Keys:list(atom)) is det.

text_keys(Look, Keys) :-
    (   Look.long == true
    ->  Keys = [ title, link, published, updated, summary, content,
                 enclosures, image, comments, tags
               ]
    ;   Look.hyperlinks == true
    ->  Keys = [title, link]
    ;   Keys = [title]
    ).

%!  text_feed(+Look:dict, +Feed:dict)// is det.

text_feed(Look, Feed) -->
    { feed_name(Feed, Name),
      get_dict(items, Feed, Items)
    },
    painted(Look, name, ['*** ', line(Name), ' ***']), ['\n'],
    (   { look{long: true} :< Look }
    ->  each(long_item(Look), '\n', Items)
    ;   { look{hyperlinks: true} :< Look }
    ->  each(short_item(Look), Items)
    ;   titles(Items, Look)
    ),
    ['\n'].

%   Most of what trawl ever prints comes this way.

titles([], _) --> [].
titles([Item|Items], Look) -->
    (   { get_dict(title, Item, Title), Title \== "" }
    ->  ['\t', line(Title), '\n']
    ;   short_item(Look, Item)
    ),
    titles(Items, Look).

short_item(Look, Given) -->
    { whole_item(Given, Item), headline(Item, Line) },
    ['\t'], linked(Look, Item, [line(Line)]), ['\n'].

long_item(Look, Given) -->
    { whole_item(Given, Item), headline(Item, Line) },
    ['\t'], linked(Look, Item, painted(Look, title, [line(Line)])), ['\n'],
    item_details(Look, Item).

%!  item_details(+Look:dict, +Item:dict)// is det.

item_details(Look, Item) -->
    { findall(Fact, fact(Item, Fact), Facts),
      summary_lines(Look, Item, Lines)
    },
    each(detail(Look, fact), Facts),
    each(detail(Look, summary), Lines).

fact(Item, Date) :-
    item_time(Item, Seconds),
    format_time(string(Date), '%F %R %Z', Seconds).
fact(Item, Link) :-
    get_dict(link, Item, Link),
    Link \== ''.
fact(Item, URL) :-
    member(Enclosure, Item.enclosures),
    get_dict(url, Enclosure, URL),
    URL \== Item.link.
fact(Item, Text) :-
    member(Key, [image, comments]),
    get_dict(Key, Item, URL),
    URL \== '',
    format(string(Text), "~w: ~w", [Key, URL]).
fact(Item, Text) :-
    Item.tags \== [],
    tag_names(Item, Names),
    atomic_list_concat(Names, ', ', List),
    string_concat("tags: ", List, Text).

summary_lines(Look, Item, Lines) :-
    summary_line(Item, Whole),
    shortened(Whole, 800, Summary),
    Columns is max(Look.width - 10, 10),   % after a tab and two spaces
    wrapped(Summary, Columns, Lines).

detail(Look, Role, Text) -->
    ['\t  '], painted(Look, Role, [line(Text)]), ['\n'].

%!  linked(+Look:dict, +Item:dict, :Text:callable)// is det.

linked(Look, Item, Text) -->
    { look{hyperlinks: true} :< Look,
      get_dict(link, Item, Link),
      Link \== ''
    },
    !,
    ['\e]8;;', line(Link), '\e\\'], Text, ['\e]8;;\e\\'].
linked(_, _, Text) --> Text.

%!  painted(+Look:dict, +Role:atom, :Text:callable)// is det.

painted(Look, Role, Text) -->
    { look{color: true} :< Look, paint(Role, Code) },
    !,
    [Code], Text, ['\e[0m'].
painted(_, _, Text) --> Text.

paint(name,    '\e[1;36m').
paint(feed,    '\e[36m').
paint(title,   '\e[1m').
paint(heading, '\e[1m').
paint(fact,    '\e[2m').
