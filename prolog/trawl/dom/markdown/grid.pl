:- module(trawl_dom_markdown_grid,
          [ table_grid/3                % +Table, -Caption, -Rows
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module('../table', [table_rows/2]).

/** <module> A table as Markdown has it: a header, and rows with no spans
*/

%!  table_grid(+Table:element, -Caption:list, -Rows:list(list)) is semidet.
%
%   Rows has the content of each cell, and the first is the header, which may
%   be blank. A cell that spans several places is in the first. Caption is
%   all else in Table. Fails for a table that only lays out a page.

table_grid(Table, Caption, Rows) :-
    Table = element(_, _, Parts),
    \+ is_layout(Parts),
    numbered(Table, Numbered, found(1, List, Caption), found(_, [], [])),
    List = [_, _|_],
    Cells =.. [cells|List],
    catch(table_rows(Numbered, Numbers), error(table_too_wide(_), _), fail),
    maplist(maplist(placed(Cells)), Numbers, Grid),
    Grid = [Top|_],
    Top \== [],
    maplist(maplist(content), Grid, Body),
    (   is_header(Top, Parts)
    ->  Rows = Body
    ;   maplist(blank, Top, Header),
        Rows = [Header|Body]
    ).

is_layout(Content) :-
    member(element(Name, _, Children), Content),
    (   memberchk(Name, [table, pre, blockquote, h1, h2, h3])
    ;   is_layout(Children)
    ),
    !.

% Each cell's content is replaced by its number, to learn where it goes.
numbered(Item, Numbered, Found0, Found) :-
    Found0 = found(Number, Cells0, Others0),
    (   Item = element(Name, Attributes, Children),
        table_part(Name, Part)
    ->  Numbered = element(Name, Attributes, Inner),
        (   Part == cell
        ->  atom_number(Label, Number),
            Inner = [Label],
            Next is Number + 1,
            Cells0 = [cell(Item, _Placed)|Cells],
            Found = found(Next, Cells, Others0)
        ;   foldl(numbered, Children, Inner, Found0, Found)
        )
    ;   Numbered = '',
        Others0 = [Item|Others],
        Found = found(Number, Cells0, Others)
    ).

table_part(_:Name, Part) :- !, table_part(Name, Part).
table_part(Name, cell) :- memberchk(Name, [td, th]), !.
table_part(Name, group) :- memberchk(Name, [table, thead, tbody, tfoot, tr]).

placed(Cells, Label, Cell) :-
    (   number_string(Number, Label),
        arg(Number, Cells, cell(Cell, Placed)),
        var(Placed)
    ->  Placed = true
    ;   Cell = element(none, [], [])
    ).

content(element(_, _, Content), Content).

blank(_, []).

is_header(_, Parts) :-
    memberchk(element(thead, _, _), Parts).
is_header(Top, _) :-
    memberchk(element(th, _, _), Top),
    \+ last(Top, element(td, _, _)).
