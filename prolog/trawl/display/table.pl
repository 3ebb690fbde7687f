:- module(trawl_display_table,
          [ table_columns/1,            % -Columns
            table_row/2                 % +Feed, -Row
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../feed/keys', [whole_item/2]).
:- use_module(items, [feed_name/2, author_names/2, summary_line/2]).

/** <module> Items as the rows of a table, for CSV */

%!  table_columns(-Columns:list(atom)) is det.

table_columns([ feed, title, link, published, updated, authors, categories,
                tags, enclosures, id, summary
              ]).

%!  table_row(+Feed:dict, -Row:list) is nondet.
%
%   Row has the cells of one item, as csv_line/1 takes them.

table_row(Feed, Row) :-
    feed_name(Feed, Name),
    member(Given, Feed.items),
    whole_item(Given, Item),
    author_names(Item, Authors),
    maplist(get_dict(url), Item.enclosures, URLs),
    atom_string(Item.id, Id),
    summary_line(Item, Summary),
    Row = [ Name, Item.title, Item.link, time(Item.published),
            time(Item.updated), Authors, Item.categories, Item.tags, URLs, Id,
            Summary
          ].
