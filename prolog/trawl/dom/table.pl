:- module(trawl_dom_table,
          [ is_table/1,                 % +Term
            table_rows/2                % +Table, -Rows
          ]).
:- use_module(library(apply),
              [foldl/4, include/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(elements, [natural_attribute/3]).
:- use_module(messages, []).
:- use_module(text, [element_text/2]).
:- set_prolog_flag(optimise, true).

/** <module> A table as a grid of strings

After https://html.spec.whatwg.org/multipage/tables.html#forming-a-table,
except that a cell ends with its row group, as it does in a browser.
*/

%!  is_table(+Term:term) is semidet.

is_table(Term) :-
    local_name(Term, Name),
    Name == (table).

%!  table_rows(+Table:element, -Rows:list(list(string))) is det.
%
%   @error table_too_wide(Columns) if spans and short rows would make the grid
%   far larger than the table.

table_rows(element(_, _, Children), Rows) :-
    partition(named([tfoot]), Children, Footers, Others),
    append(Others, Footers, Parts),
    row_groups(Parts, Groups),
    max_width(Groups, MaxWidth),
    foldl(group_rows([], MaxWidth), Groups, Ragged, []),
    foldl(wider, Ragged, 0, Width),
    maplist(padded(Width), Ragged, Rows).

%   A group is a list of rows, and a row a list of its cells. Rows that stand
%   in the table itself are a group too.

row_groups([], []).
row_groups([Part|Parts], [Rows|Groups]) :-
    (   named([thead, tbody, tfoot], Part)
    ->  Part = element(_, _, Children),
        rows(Children, Rows, _),
        Rest = Parts
    ;   rows([Part|Parts], Rows, Rest)
    ),
    row_groups(Rest, Groups).

rows([Item|Items], Rows, Rest) :-
    \+ named([thead, tbody, tfoot], Item),
    !,
    (   named([tr], Item)
    ->  Item = element(_, _, Children),
        include(named([td, th]), Children, Cells),
        Rows = [Cells|Later]
    ;   Rows = Later
    ),
    rows(Items, Later, Rest).
rows(Rest, [], Rest).

named(Names, Item) :-
    local_name(Item, Name),
    memberchk(Name, Names).

local_name(element(Name, _, _), Local) :-
    ( Name = _:Bare -> Local = Bare ; Local = Name ).

max_width(Groups, Width) :-
    append(Groups, Rows),
    append(Rows, Cells),
    length(Rows, Height),
    length(Cells, Count),
    Width is (1_000_000 + 10*Count) // max(1, Height).

%   A slot is Text-Below, where its cell covers Below more rows.

group_rows(_, _, []) --> !.
group_rows(Above, MaxWidth, [Cells|Rows]) -->
    { slots(Above, Cells, 0, MaxWidth, Slots),
      pairs_keys(Slots, Texts)
    },
    [Texts],
    group_rows(Slots, MaxWidth, Rows).

slots([], [], _, _, []) :-
    !.
slots(Above0, Cells0, Column0, MaxWidth, Slots0) :-
    (   Cells0 = [Cell|Cells],
        \+ is_covered(Above0)
    ->  element_text(Cell, Text),
        colspan(Cell, Width),
        rows_below(Cell, Below)
    ;   Cells = Cells0, Text = "", Width = 1, Below = 0
    ),
    Column is Column0 + Width,
    (   Column =< MaxWidth
    ->  fill(Width, Text-Below, Above0, Above, Slots0, Slots),
        slots(Above, Cells, Column, MaxWidth, Slots)
    ;   throw(error(table_too_wide(MaxWidth), _))
    ).

is_covered([_-Below|_]) :-
    Below > 0.

% Where two cells overlap, the one from above keeps the slot.
fill(0, _, Above, Above) --> !.
fill(Width, Slot, Above0, Above) -->
    (   { is_covered(Above0) }
    ->  { Above0 = [Text-Below0|_], Below is Below0 - 1 },
        [Text-Below]
    ;   [Slot]
    ),
    { ( Above0 = [_|Rest] -> true ; Rest = [] ),
      Left is Width - 1
    },
    fill(Left, Slot, Rest, Above).

colspan(Cell, Width) :-
    (   natural_attribute(Cell, colspan, Span)
    ->  Width is max(1, min(Span, 1000))
    ;   Width = 1
    ).

% A span of 0 reaches the end of the group.
rows_below(Cell, Below) :-
    (   natural_attribute(Cell, rowspan, Span)
    ->  (   Span =:= 0
        ->  current_prolog_flag(max_tagged_integer, Below)
        ;   Below is min(Span, 65534) - 1
        )
    ;   Below = 0
    ).

wider(Row, Width0, Width) :-
    length(Row, Length),
    Width is max(Width0, Length).

padded(Width, Texts, Row) :-
    length(Row, Width),
    append(Texts, Padding, Row),
    maplist(=(""), Padding).
