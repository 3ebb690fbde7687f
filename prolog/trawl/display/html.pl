:- encoding(utf8).
:- module(trawl_display_html,
          [ html_page//2                % +Title, +Feeds
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [member/2, selectchk/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3]).
:- use_module('../feed', [item_time/2]).
:- use_module('../groups', [groups_in_order/2]).
:- use_module(html_item, [html_item//1, feed_class/2]).
:- use_module(items, [public_name/2, by_date/3]).
:- use_module(markup, [tag//2, element//3]).
:- use_module(pieces, [each//2]).

/** <module> All items as one page

The page is one file and has no script. Choosing a feed in its list makes
that feed the `:target`, and the style sheet then hides the others. A folder
works in the same way.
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
      folders(Numbered, Loose, Folders),
      by_date(newest, Feeds, Entries),
      map_list_to_pairs(entry_day, Entries, Dated),
      group_pairs_by_key(Dated, Days),
      length(Entries, Count)
    },
    ['<!DOCTYPE html>\n'],
    element(html, [lang=en],
            ( element(head, [], head(Title, Numbered, Folders)),
              element(body, [],
                      ( each(target, Numbered),
                        each(folder_target, Folders),
                        element(nav, [],
                                feed_list(Title, Count, Loose, Folders)),
                        element(main, [], days(Days))
                      ))
            )).

numbered(Feed, Number-Feed, Number, Next) :-
    Next is Number + 1.

%   A folder is folder(Class, Name, Feeds). One within another is named by its
%   path. Loose are the feeds that are in none.

folders(Feeds, Loose, Folders) :-
    map_list_to_pairs(feed_path, Feeds, Pairs),
    groups_in_order(Pairs, Groups),
    ( selectchk([]-Loose, Groups, Filed) -> true ; Loose-Filed = []-Groups ),
    foldl(folder, Filed, Folders, 1, _).

feed_path(_-Feed, Path) :-
    Path = Feed.get(folders, []).

folder(Path-Feeds, folder(Class, Name, Feeds), Number, Next) :-
    atom_concat(d, Number, Class),
    atomic_list_concat(Path, ' › ', Name),
    Next is Number + 1.

head(Title, Feeds, Folders) -->
    { policy(Policy), style_sheet(CSS) },
    tag(meta, [charset='utf-8']),
    ['<meta http-equiv="Content-Security-Policy" content="', Policy, '">\n'],
    tag(meta, [name=referrer, content='no-referrer']),
    tag(meta, [name=viewport, content='width=device-width, initial-scale=1']),
    element(title, [], [xml(Title)]),
    element(style, [],
            ( [CSS], each(feed_style, Feeds), each(folder_style, Folders) )).

% Steps of the golden angle keep neighbouring feeds far apart in hue.
feed_style(Number-_) -->
    { feed_class(Number, Class), Hue is (75 + Number*137) mod 360 },
    ['.', Class, ' { --hue: ', Hue, ' }\n'],
    chosen_style(Class, [Number-_]).

folder_style(folder(Class, _, Feeds)) -->
    chosen_style(Class, Feeds).

chosen_style(Class, Feeds) -->
    ['#', Class, ':target ~ main .by-feed'], each(not_feed, Feeds),
    [' { display: none }\n'],
    ['#', Class, ':target ~ nav .', Class, ' { background: var(--wash) }\n'].

not_feed(Number-_) -->
    { feed_class(Number, Class) },
    [':not(.', Class, ')'].

folder_target(folder(Class, _, _)) -->
    element(span, [id=Class, class=target], []).

target(Number-_) -->
    { feed_class(Number, Class) },
    element(span, [id=Class, class=target], []).

feed_list(Title, Count, Loose, Folders) -->
    element(h1, [], [xml(Title)]),
    element(ul, [],
            ( element(li, [], choice(all, "All items", Count)),
              each(feed_choice, Loose),
              each(folder_choice, Folders)
            )).

folder_choice(folder(Class, Name, Feeds)) -->
    { aggregate_all(count,
                    ( member(_-Feed, Feeds),
                      get_dict(items, Feed, Items),
                      member(_, Items)
                    ),
                    Count)
    },
    element(li, [class=folder],
            ( choice(Class, Name, Count),
              element(ul, [], each(feed_choice, Feeds))
            )).

feed_choice(Number-Feed) -->
    { feed_class(Number, Class),
      public_name(Feed, Name),
      length(Feed.items, Count)
    },
    element(li, [], choice(Class, Name, Count)).

choice(Class, Name, Count) -->
    { Class == all -> Link = '#top' ; atom_concat(#, Class, Link) },
    element(a, [href=Link, class=Class],
            ( element(bdi, [], [xml(Name)]), element(small, [], [Count]) )).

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
