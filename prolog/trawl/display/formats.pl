:- module(trawl_display_formats,
          [ display_style/2,            % +Options, -Style
            display_fields/2,           % +Style, -Options
            display_streams/1,          % +Style
            display_header/1,           % +Style
            display_feed/2,             % +Style, +Feed
            display_feeds/2             % +Style, +Feeds
          ]).
:- use_module(library(error), [domain_error/2]).
:- use_module('../options', [option_value/3]).
:- use_module(atom, [atom_feed//2]).
:- use_module(html, [html_page//2]).
:- use_module(pieces, [emit/1]).
:- use_module(rows, [write_rows/3, write_header/2, write_row/3]).
:- use_module(table, [table_columns/1, table_row/2]).
:- use_module(text, [text_look/2, text_keys/2, text_feed//2]).

/** <module> The formats, for those who show feeds as they arrive

A style is a format with its options settled. It is a plain term, and may be
passed to other threads.
*/

%!  display_style(+Options:list, -Style:any) is det.
%
%   Style is what the options of feed_display/2 ask for, on the current
%   output.

display_style(Options, Style) :-
    option_value(format, Options, Format),
    (   style(Format, Options, Known)
    ->  Style = Known
    ;   domain_error(display_format, Format)
    ).

style(text,   Options, text(Look))  :- text_look(Options, Look).
style(json,   _,       json).
style(prolog, _,       prolog).
style(csv,    _,       csv).
style(atom,   Options, atom(Title)) :- option_value(title, Options, Title).
style(html,   Options, html(Title)) :- option_value(title, Options, Title).

%!  display_fields(+Style:any, -Options:list) is det.
%
%   Options ask feed_result/4 for no more keys than Style shows. In text, the
%   start of an item's body stands in for a title that it lacks.

display_fields(Style, Options) :-
    (   display_keys(Style, Keys)
    ->  Options = [ fields(Keys),
                    untitled_fields([link, summary, content|Keys])
                  ]
    ;   Options = []
    ).

display_keys(text(Look), Keys) :- text_keys(Look, Keys).
display_keys(csv, Keys)        :- all_but_extensions(Keys).
display_keys(atom(_), Keys)    :- all_but_extensions(Keys).
display_keys(html(_), Keys)    :- all_but_extensions(Keys).

all_but_extensions([ id, title, link, published, updated, authors, categories,
                     summary, content, enclosures, image, comments, tags
                   ]).

%!  display_streams(+Style:any) is semidet.
%
%   Style can show one feed before it has the next.

display_streams(Style) :-
    layout(Style, _, _).

layout(text(Look), text,   [text(text_feed(Look))]).
layout(json,       json,   []).
layout(prolog,     prolog, []).
layout(csv,        csv,    [columns(Columns), csv(table_row)]) :-
    table_columns(Columns).

%!  display_header(+Style:any) is det.
%!  display_feed(+Style:any, +Feed:dict) is det.
%
%   Write what comes first, and one feed, in a style that streams.

display_header(Style) :-
    layout(Style, Format, Layout),
    write_header(Format, Layout).

display_feed(Style, Feed) :-
    layout(Style, Format, Layout),
    write_row(Format, Layout, Feed).

%!  display_feeds(+Style:any, +Feeds:list(dict)) is det.
%
%   Write the whole output, in any style.

display_feeds(atom(Title), Feeds) :- !, emit(atom_feed(Title, Feeds)).
display_feeds(html(Title), Feeds) :- !, emit(html_page(Title, Feeds)).
display_feeds(Style, Feeds) :-
    layout(Style, Format, Layout),
    write_rows(Format, Layout, Feeds).
