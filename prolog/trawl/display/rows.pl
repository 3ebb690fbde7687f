:- module(trawl_display_rows,
          [ write_rows/3,               % +Format, :Layout, +Rows
            write_header/2,             % +Format, :Layout
            write_row/3                 % +Format, :Layout, +Row
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(csv, [csv_line/1, cell_text/2]).
:- use_module(json, [json_line/1]).
:- use_module(pieces, [emit/1, each//3]).
:- use_module(prolog, [term_line/1]).

/** <module> Rows of results as text, JSON, Prolog or CSV

A row is any term. Its cells are the values of a dict, the members of a list
or the arguments of a compound. A layout is a list that says where a format
should do other than write the row, or its cells, as they are:

  - columns(Keys)
    The header of CSV, and the cells to take from a dict.
  - text(Grammar)
    call(Grammar, Row)// gives the pieces of its text.
  - json(View), prolog(View), csv(View)
    Each answer of call(View, Row, Shown) is written in the row's place.
*/

:- meta_predicate
    write_rows(+, :, +),
    write_header(+, :),
    write_row(+, :, +).

%!  write_rows(+Format:atom, :Layout:list, +Rows:list) is det.
%!  write_header(+Format:atom, :Layout:list) is det.
%!  write_row(+Format:atom, :Layout:list, +Row:any) is det.
%
%   Write all of the output, or its parts as they come.

write_rows(Format, Layout, Rows) :-
    write_header(Format, Layout),
    forall(member(Row, Rows), write_row(Format, Layout, Row)).

write_header(Format, _:Layout) :-
    (   Format == csv,
        memberchk(columns(Keys), Layout)
    ->  csv_line(Keys)
    ;   true
    ).

write_row(Format, Module:Layout, Row) :-
    Entry =.. [Format, View],
    (   Format == text,
        memberchk(Entry, Layout)
    ->  emit(call(Module:View, Row))
    ;   memberchk(Entry, Layout)
    ->  forall(call(Module:View, Row, Shown), write_line(Format, Layout, Shown))
    ;   write_line(Format, Layout, Row)
    ).

write_line(text, Layout, Row) :-
    cells(Layout, Row, Cells),
    emit(( each(text_cell, '\t', Cells), ['\n'] )).
write_line(json, _, Row) :-
    json_line(Row).
write_line(prolog, _, Row) :-
    term_line(Row).
write_line(csv, Layout, Row) :-
    cells(Layout, Row, Cells),
    csv_line(Cells).

text_cell(Value) --> { cell_text(Value, Text) }, [line(Text)].

cells(Layout, Row, Cells) :-
    (   is_dict(Row)
    ->  (   memberchk(columns(Keys), Layout)
        ->  maplist(cell(Row), Keys, Cells)
        ;   dict_pairs(Row, _, Pairs),
            pairs_values(Pairs, Cells)
        )
    ;   is_list(Row)
    ->  Cells = Row
    ;   compound(Row)
    ->  compound_name_arguments(Row, _, Cells)
    ;   Cells = [Row]
    ).

cell(Dict, Key, Cell) :-
    ( get_dict(Key, Dict, Value) -> Cell = Value ; Cell = null ).
