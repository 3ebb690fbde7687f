:- module(trawl_source_labels,
          [ label_encoding/2            % +Label, -Encoding
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../foreign', []).

/** <module> What a charset label means

ICU knows most labels, in any case and with any punctuation. But many stand for
a wider encoding than they name, because that is what their writers' computers
used. These are the readings of the WHATWG Encoding Standard, where they differ
from ICU's.
*/

%!  label_encoding(+Label:text, -Encoding:atom) is semidet.
%
%   Encoding is the name to give ICU. Fails for a label that is not known.

label_encoding(Label, Encoding) :-
    split_string(Label, "", " \t\r\n\f\"'", [Trimmed]),
    downcase_atom(Trimmed, Lower),
    (   labels(Meant, Labels),
        memberchk(Lower, Labels)
    ->  Encoding = Meant
    ;   is_label(Lower),
        ( atom_string(Name, Trimmed) ; atom_concat('x-', Name, Trimmed) ),
        encoding_id_(Name, Id)
    ->  widened(Id, Name, Encoding)
    ).

is_label(Lower) :-
    split_string(Lower, "", "abcdefghijklmnopqrstuvwxyz0123456789-_.: ", [""]).

widened(Id, Name, Encoding) :-
    (   read_as(Wider, Names),
        member(Narrower, [Wider|Names]),
        encoding_id_(Narrower, Id)
    ->  Encoding = Wider
    ;   Encoding = Name
    ).

%   read_as(?Encoding, ?Names): so are those, under any of their labels.

read_as('UTF-8',        []).
read_as('UTF-16LE',     ['UTF-16']).
read_as('UTF-16BE',     []).
read_as('windows-1252', ['ISO-8859-1', 'US-ASCII']).
read_as('windows-1254', ['ISO-8859-9']).
read_as('windows-874',  ['ISO-8859-11', cp874]).
read_as('windows-949',  ['EUC-KR', cp949, cp1363]).
read_as('GB18030',      ['GB2312', 'GB_2312-80', 'GBK']).
read_as('Big5-HKSCS',   ['Big5']).

%   labels(?Encoding, ?Labels): the usual one, and those that ICU lacks.

labels('UTF-8',        ['utf-8']).
labels('UTF-16LE',     [unicodefeff, unicode_le]).
labels('UTF-16BE',     [unicodefffe, unicode_be]).
labels('windows-1252', ['x-user-defined', iso_latin_1, 'ms-ansi']).
labels('windows-1250', ['win-1250', win1250]).
labels('windows-1251', ['win-1251', win1251]).
labels('windows-874',  ['dos-874']).
labels('ISO-8859-6',   [csiso88596e, csiso88596i]).
labels('ISO-8859-8',   [csiso88598e, csiso88598i, logical, visual]).
labels('windows-949',  [uhc]).
labels('MacCyrillic',  ['x-mac-ukrainian']).
labels('KOI8-R',       [koi]).
labels('KOI8-U',       ['koi8-ru']).
labels('GB18030',      [gb_2312]).
labels('Big5-HKSCS',   ['cn-big5', 'x-x-big5', cp950]).
