:- encoding(utf8).
:- module(trawl_display_html_item,
          [ html_item//1,               % +Entry
            feed_class/2                % +Number, -Class
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module('../feed', [item_time/2]).
:- use_module('../prose', [html_text/2, nodes_html/2, safe_html/3]).
:- use_module('../feed/values', [web_url/1]).
:- use_module(items,
              [ public_name/2, headline/2, summary_line/2,
                author_names/2, tag_names/2, shortened/3
              ]).
:- use_module(markup, [element//3]).
:- use_module(pieces, [each//2, iso_time/2]).

/** <module> One item on the page */

%!  feed_class(+Number:positive_integer, -Class:atom) is det.

feed_class(Number, Class) :-
    atom_concat(f, Number, Class).

%!  html_item(+Entry:compound)// is det.
%
%   Entry is one of those that by_date/3 gives.

html_item(entry(Number, Feed, Item)) -->
    { feed_class(Number, Own),
      atom_concat('item by-feed ', Own, Class),
      Voice = [lang=Feed.get(language, ''), dir=auto],
      get_dict(enclosures, Item, Enclosures)
    },
    element(article, [class=Class],
            ( element(p, [class=byline], byline(Feed, Item)),
              element(h3, Voice, title(Item)),
              text(Voice, Item),
              each(enclosure, Enclosures)
            )).

byline(Feed, Item) -->
    { public_name(Feed, Name),
      Site = Feed.get(link, ''),
      author_names(Item, Authors),
      tag_names(Item, Tags)
    },
    element(b, [], link(Site, element(bdi, [], [xml(Name)]))),
    time(Item),
    authors(Authors),
    comments(Item),
    each(label, Tags).

time(Item) -->
    { item_time(Item, Seconds) },
    !,
    { iso_time(Seconds, Exact), format_time(string(Clock), '%R', Seconds) },
    element(time, [datetime=Exact], [Clock]).
time(_) --> [].

authors([]) --> [].
authors([First|Rest]) -->
    { atomic_list_concat([First|Rest], ', ', All), shortened(All, 60, Names) },
    element(bdi, [], [xml(Names)]).

comments(Item) -->
    { get_dict(comments, Item, URL) },
    ( { web_url(URL) } -> link(URL, ['Comments']) ; [] ).

label(Tag) --> element(mark, [], [xml(Tag)]).

title(Item) -->
    { headline(Item, Line), get_dict(link, Item, Link) },
    link(Link, [xml(Line)]).

link(URL, Text) -->
    ( { web_url(URL) } -> element(a, [href=URL], Text) ; Text ).

%   The start of the text, and the whole of it if that has more to offer.

text(Voice, Item) -->
    { summary_line(Item, Summary),
      shortened(Summary, 260, Start),
      headline(Item, Line),
      body(Item, Body)
    },
    (   { Start == "" ; Start == Line }
    ->  []
    ;   element(p, [class=start|Voice], [xml(Start)])
    ),
    (   { adds_nothing(Body, Start) }
    ->  []
    ;   element(details, [],
                ( element(summary, [], ['Full text']),
                  element(div, [class=text|Voice], [markup(Body)])
                ))
    ).

adds_nothing(Body, Start) :-
    html_text(Body, Start),
    \+ ( member(Tag, ["<a ", "<img ", "<audio", "<video", "<pre"]),
         sub_string(Body, _, _, _, Tag)
       ).

body(Item, Body) :-
    ( Item.content == "" -> HTML = Item.summary ; HTML = Item.content ),
    safe_html(HTML, '', Prose),
    illustrated(Item.image, Prose, Safe),
    split_string(Safe, "<", "", [Text|Tags0]),
    maplist(lazy, Tags0, Tags),
    atomics_to_string([Text|Tags], Body).

% An item's image heads its text, unless the text has that picture already.
illustrated(Image, Prose, HTML) :-
    (   web_url(Image),
        nodes_html([element(img, [src=Image], [])], Markup),
        safe_html(Markup, '', Picture),
        split_string(Picture, "\"", "", [_, Source, _]),
        \+ sub_string(Prose, _, _, _, Source)
    ->  atomics_to_string([Picture, '<br>', Prose], HTML)
    ;   HTML = Prose
    ).

%   Nothing is fetched until it is looked at, and a poster would be. In safe
%   HTML, `<` and `>` occur only around tags.

lazy(Rest, HTML) :-
    (   string_concat("img ", More, Rest)
    ->  string_concat("<img loading=\"lazy\" ", More, HTML)
    ;   member(Player, ["audio", "video"]),
        string_concat(Player, More, Rest)
    ->  split_string(More, ">", "", [Attributes0, Text]),
        atomic_list_concat(Parts, ' poster="', Attributes0),
        atomic_list_concat(Parts, ' data-poster="', Attributes),
        atomics_to_string([ <, Player, ' controls preload="none"', Attributes,
                            >, Text
                          ], HTML)
    ;   string_concat("<", Rest, HTML)
    ).

enclosure(Enclosure) -->
    { enclosure{url: URL, type: Type} :< Enclosure,
      web_url(URL),
      file_name(URL, Name),
      findall(Fact, fact(Enclosure, Fact), Facts)
    },
    !,
    element(div, [class=enclosure],
            ( offer(Type, Name, URL), each(note, Facts) )).
enclosure(_) --> [].

offer(Type, Name, URL) -->
    { medium(Type, Name, Medium) },
    !,
    element(Medium, [controls=controls, preload=none, src=URL], []),
    link(URL, ['Download']).
offer(_, Name, URL) -->
    { shortened(Name, 50, Short) },
    link(URL, [xml(Short)]).

medium(Type, _, audio) :- sub_atom(Type, 0, _, _, 'audio/').
medium(Type, _, video) :- sub_atom(Type, 0, _, _, 'video/').
medium(_, Name, audio) :-
    member(Ending, [".mp3", ".m4a", ".ogg", ".opus"]),
    string_concat(_, Ending, Name).

note(Fact) --> element(span, [], [xml(Fact)]).

file_name(URL, Name) :-
    split_string(URL, "?#", "/", [Path|_]),
    split_string(Path, "/", "", Segments),
    last(Segments, Name).

fact(Enclosure, Text) :-
    Seconds = Enclosure.get(duration),
    number(Seconds),
    Seconds > 0,
    Minutes is max(1, round(Seconds/60)),
    format(string(Text), "~d min", [Minutes]).
fact(Enclosure, Text) :-
    Bytes = Enclosure.get(length),
    number(Bytes),
    Bytes >= 100_000,
    format(string(Text), "~1f MB", [Bytes/1_000_000]).
