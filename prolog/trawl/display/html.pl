:- encoding(utf8).
:- module(trawl_display_html,
          [ html_page//2                % +Title, +Feeds
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3]).
:- use_module('../feed', [item_time/2]).
:- use_module(html_item, [html_item//1, feed_class/2]).
:- use_module(items, [public_name/2, newest_first/2]).
:- use_module(markup, [tag//2, element//3]).
:- use_module(pieces, [each//2]).

/** <module> All items as one page

The page is one file and has no script. Choosing a feed in its list makes
that feed the `:target`, and the style sheet then hides the others.
*/

% The style sheet is compiled in, so that a saved state carries it.
:- prolog_load_context(directory, Here),
   atom_concat(Here, '/page.css', File),
   setup_call_cleanup(open(File, read, In, [encoding(utf8)]),
                      read_string(In, _, CSS),
                      close(In)),
   compile_aux_clauses([style_sheet(CSS)]).

policy("default-src 'none'; script-src 'none'; style-src 'unsafe-inline'; \c
        img-src http: https:; media-src http: https:; base-uri 'none'; \c
        form-action 'none'").

%!  html_page(+Title:text, +Feeds:list(dict))// is det.

html_page(Title, Feeds) -->
    { foldl(numbered, Feeds, Numbered, 1, _),
      newest_first(Feeds, Entries),
      map_list_to_pairs(entry_day, Entries, Dated),
      group_pairs_by_key(Dated, Days),
      length(Entries, Count)
    },
    ['<!DOCTYPE html>\n'],
    element(html, [lang=en],
            ( element(head, [], head(Title, Numbered)),
              element(body, [],
                      ( each(target, Numbered),
                        element(nav, [], feed_list(Title, Count, Numbered)),
                        element(main, [], days(Days))
                      ))
            )).

numbered(Feed, Number-Feed, Number, Next) :-
    Next is Number + 1.

head(Title, Feeds) -->
    { policy(Policy), style_sheet(CSS) },
    tag(meta, [charset='utf-8']),
    ['<meta http-equiv="Content-Security-Policy" content="', Policy, '">\n'],
    tag(meta, [name=referrer, content='no-referrer']),
    tag(meta, [name=viewport, content='width=device-width, initial-scale=1']),
    element(title, [], [xml(Title)]),
    element(style, [], ( [CSS], each(feed_style, Feeds) )).

% Steps of the golden angle keep neighbouring feeds far apart in hue.
feed_style(Number-_) -->
    { feed_class(Number, Class), Hue is (75 + Number*137) mod 360 },
    ['.', Class, ' { --hue: ', Hue, ' }\n'],
    ['#', Class, ':target ~ main .by-feed:not(.', Class, ')'],
    [' { display: none }\n'],
    ['#', Class, ':target ~ nav .', Class, ' { background: var(--wash) }\n'].

target(Number-_) -->
    { feed_class(Number, Class) },
    element(span, [id=Class, class=target], []).

feed_list(Title, Count, Feeds) -->
    element(h1, [], [xml(Title)]),
    element(ul, [],
            ( choice(all, "All items", Count), each(feed_choice, Feeds) )).

feed_choice(Number-Feed) -->
    { feed_class(Number, Class),
      public_name(Feed, Name),
      length(Feed.items, Count)
    },
    choice(Class, Name, Count).

choice(Class, Name, Count) -->
    { Class == all -> Link = '#top' ; atom_concat(#, Class, Link) },
    element(li, [],
            element(a, [href=Link, class=Class],
                    ( element(bdi, [], [xml(Name)]),
                      element(small, [], [Count])
                    ))).

days([]) --> element(p, [class=empty], ['Nothing to read.']).
days([Day|Days]) --> each(day, [Day|Days]).

day(Day-Entries) -->
    { findall(Number, member(entry(Number, _, _), Entries), Numbers0),
      sort(Numbers0, Numbers),
      maplist(feed_class, Numbers, Classes),
      atomic_list_concat(['by-feed'|Classes], ' ', Class)
    },
    element(section, [class=Class],
            ( element(h2, [], [xml(Day)]), each(html_item, Entries) )).

entry_day(entry(_, _, Item), Day) :-
    (   item_time(Item, Seconds)
    ->  format_time(string(Padded), '%A %e %B %Y', Seconds, posix),
        normalize_space(string(Day), Padded)
    ;   Day = "No date"
    ).
