:- module(trawl_rules_spelling,
          [ edit_distance/3             % +Name, +Other, -Distance
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [last/2, numlist/3]).
:- set_prolog_flag(optimise, true).

/** <module> How far apart two names are
*/

%!  edit_distance(+Name:atom, +Other:atom, -Distance:nonneg) is det.
%
%   Distance is the fewest letters to add, drop or change. It is also 1 if
%   they differ only in that two neighbours are swapped.

edit_distance(Name, Other, Distance) :-
    atom_codes(Name, Codes),
    atom_codes(Other, Others),
    (   swapped(Codes, Others)
    ->  Distance = 1
    ;   length(Others, Length),
        numlist(0, Length, First),
        foldl(next_row(Others), Codes, First, Last),
        last(Last, Distance)
    ).

swapped([A, B|Rest], [B, A|Rest]) :- A \== B.
swapped([A|Codes], [A|Others]) :- swapped(Codes, Others).

next_row(Others, Code, [Corner|Above], [Left|Row]) :-
    Left is Corner + 1,
    cells(Others, Code, Corner, Above, Left, Row).

cells([], _, _, [], _, []).
cells([Other|Others], Code, Corner, [Up|Above], Left, [Cell|Row]) :-
    ( Code == Other -> Cell = Corner ; Cell is 1 + min(Corner, min(Up, Left)) ),
    cells(Others, Code, Up, Above, Cell, Row).
