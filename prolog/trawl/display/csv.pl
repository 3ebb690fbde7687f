:- module(trawl_display_csv,
          [ csv_line/1                  % +Cells
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../bytes', [printable_line/2]).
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
cell(Value) -->
    { cell_text(Value, Raw),
      split_string(Raw, "\n", "\r", RawLines),
      maplist(printable_line, RawLines, Lines),
      atomic_list_concat(Lines, '\n', Printable),
      defused(Printable, Text)
    },
    field(Text).

cell_text(Value, Text) :-
    (   ( Value == null ; Value == time(null) )
    ->  Text = ""
    ;   nonvar(Value), Value = time(Seconds), number(Seconds)
    ->  iso_time(Seconds, Text)
    ;   is_list(Value)
    ->  maplist(written, Value, Texts),
        atomic_list_concat(Texts, ', ', Text)
    ;   written(Value, Text)
    ).

written(Value, Text) :-
    format(string(Text), "~w", [Value]).

defused(Text, Defused) :-
    (   split_string(Text, "", " \n", [Trimmed]),
        sub_atom(Trimmed, 0, 1, _, First),
        memberchk(First, [=, +, -, @])
    ->  atom_concat('\'', Text, Defused)
    ;   Defused = Text
    ).

% Where the comma is the decimal mark, spreadsheets split at semicolons.
field(Text) -->
    (   { split_string(Text, ",;\"\n", "", [_]) }
    ->  [Text]
    ;   { split_string(Text, "\"", "", Parts),
          atomic_list_concat(Parts, '""', Doubled)
        },
        ['"', Doubled, '"']
    ).
