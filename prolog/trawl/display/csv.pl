:- module(trawl_display_csv,
          [ csv_line/1                  % +Cells
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(pieces, [emit/1, each//3, iso_time/2]).

/** <module> CSV, one record at a time */

%!  csv_line(+Cells:list) is det.
%
%   Write one record, quoted as RFC 4180 asks. A cell is a number, text,
%   `null` for nothing, time(Seconds), or a list, whose members are joined
%   by commas. Text that a spreadsheet would take for a formula gets a
%   leading apostrophe.

csv_line(Cells) :-
    emit(( each(cell, ',', Cells), ['\n'] )).

cell(Number) --> { number(Number) }, !, [Number].
cell(Value)  --> { Value == null ; Value == time(null) ; Value == [] }, !.
cell(time(Seconds)) -->
    { number(Seconds) },
    !,
    { iso_time(Seconds, Text) },
    [Text].
cell(List) -->
    { is_list(List) },
    !,
    { maplist(written, List, Texts), atomic_list_concat(Texts, ', ', Text) },
    field(Text).
cell(Value) --> { written(Value, Text) }, field(Text).

written(Value, Text) :-
    (   ( string(Value) ; atom(Value) )
    ->  Text = Value
    ;   format(string(Text), "~w", [Value])
    ).

% Where the comma is the decimal mark, spreadsheets split at semicolons.
field(Text) -->
    (   { split_string(Text, ",;\"\n", "", [_]) }
    ->  defused(Text)
    ;   ['"'], defused(Text), ['"']
    ).

defused(Text) --> ( { formula(Text, 1) } -> ['\''] ; [] ), [csv(Text)].

formula(Text, Index) :-
    string_code(Index, Text, Code),
    (   ( Code =< 0x20 ; between(0x7F, 0x9F, Code) )    % blank, or not written
    ->  Next is Index + 1,
        formula(Text, Next)
    ;   memberchk(Code, `=+-@`)
    ).
