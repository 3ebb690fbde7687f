:- module(trawl_display_csv,
          [ csv_line/1,                 % +Cells
            header_keys/2,              % +Line, -Keys
            cell_text/2                 % +Value, -Text
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(csv), [csv//2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(json, [json_text/2]).
:- use_module(pieces, [emit/1, each//3, iso_time/2]).

/** <module> CSV, one record at a time */

%!  csv_line(+Cells:list) is det.
%
%   Write one record, quoted as RFC 4180 asks. A cell is a number, text,
%   `null` for nothing, time(Seconds), or a list, whose members are joined
%   by commas. For the rest, see cell_text/2. Text that a spreadsheet would
%   take for a formula gets a leading apostrophe.

csv_line(Cells) :-
    emit(( each(cell, ',', Cells), ['\n'] )).

cell(Value)  --> { var(Value) }, !.
cell(Number) --> { number(Number) }, !, [Number].
cell(Value)  --> { Value == null ; Value == time(null) ; Value == [] }, !.
cell(time(Seconds)) -->
    { number(Seconds) },
    !,
    { iso_time(Seconds, Text) },
    [Text].
cell(List) -->
    { is_list(List), \+ holds_dict(List) },
    !,
    { maplist(cell_text, List, Texts), atomic_list_concat(Texts, ', ', Text) },
    field(Text).
cell(Value) --> { cell_text(Value, Text) }, field(Text).

%!  header_keys(+Line:string, -Keys:list) is semidet.
%
%   csv_line/1 wrote Line for these Keys of a dict.

header_keys(Line, Keys) :-
    string_codes(Line, Codes),
    once(phrase(csv([Row], [convert(false)]), Codes)),
    Row =.. [_|Cells],
    maplist(cell_key, Cells, Keys).

cell_key(Cell, Key) :-
    (   atom_concat('\'', Text, Cell), formula(Text)
    ->  Key = Text
    ;   atom_number(Cell, Number),
        integer(Number),
        atom_concat(Number, '', Cell)
    ->  Key = Number
    ;   Key = Cell
    ).

%!  cell_text(+Value:any, -Text:text) is det.
%
%   A dict, or a list with one in it, is JSON. All else is as write/1 has it,
%   but for the dicts in it, which are JSON too. A variable is no text.

cell_text(Value, Text) :-
    (   ( string(Value) ; atom(Value) )
    ->  Text = Value
    ;   var(Value)
    ->  Text = ""
    ;   holds_dict(Value)
    ->  json_text(Value, Text)
    ;   mapsubterms(dict_text, Value, Plain),
        format(string(Text), "~w", [Plain])
    ).

dict_text(Dict, Text) :-
    is_dict(Dict),
    json_text(Dict, Text).

holds_dict(Value) :-
    is_dict(Value).
holds_dict(List) :-
    is_list(List),
    member(Value, List),
    holds_dict(Value).

% Where the comma is the decimal mark, spreadsheets split at semicolons.
field(Text) -->
    (   { split_string(Text, ",;\"\n", "", [_]) }
    ->  defused(Text)
    ;   ['"'], defused(Text), ['"']
    ).

defused(Text) --> ( { formula(Text) } -> ['\''] ; [] ), [csv(Text)].

formula(Text) :-
    string_code(1, Text, First),
    (   unseen(First)
    ->  string_codes(Text, Codes),
        once(( member(Code, Codes), \+ unseen(Code) ))
    ;   Code = First
    ),
    memberchk(Code, `=+-@`).

% Blank, or not written.
unseen(Code) :- Code =< 0x20.
unseen(Code) :- between(0x7F, 0x9F, Code).
