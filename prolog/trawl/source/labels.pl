:- module(trawl_source_labels,
          [ label_encoding/2            % +Label, -Encoding
          ]).

/** <module> What a charset label means

Many labels stand for a wider encoding than they name, because that is what
their writers' computers used. These are the readings of the WHATWG Encoding
Standard, where they differ from iconv's.
*/

%!  label_encoding(+Label:text, -Encoding:atom) is nondet.
%
%   Encoding is a name to give iconv, the best first. Fails for what cannot
%   be a label, such as text that iconv would take for an instruction.

label_encoding(Label, Encoding) :-
    split_string(Label, "", " \t\r\n\f\"'", [Trimmed]),
    downcase_atom(Trimmed, Lower),
    (   labels(Meant, Labels),
        memberchk(Lower, Labels)
    *-> Encoding = Meant
    ;   is_label(Lower),
        atom_string(Encoding, Trimmed)
    ).

is_label(Lower) :-
    Lower \== '',
    split_string(Lower, "", "abcdefghijklmnopqrstuvwxyz0123456789-_.:", [""]).

labels('UTF-8',
       [ 'utf-8', utf8, 'unicode-1-1-utf-8', unicode11utf8, unicode20utf8,
         'x-unicode20utf8' ]).
labels('windows-1252',
       [ 'iso-8859-1', 'iso8859-1', iso88591, 'iso_8859-1', 'iso_8859-1:1987',
         'iso-ir-100', latin1, l1, csisolatin1, cp819, ibm819, 'us-ascii',
         ascii, 'ansi_x3.4-1968', 'x-cp1252', 'x-user-defined',
         iso_latin_1 ]).
labels('windows-1254',
       [ 'iso-8859-9', 'iso8859-9', iso88599, 'iso_8859-9', 'iso_8859-9:1989',
         'iso-ir-148', latin5, l5, csisolatin5, 'x-cp1254' ]).
labels('windows-874',
       [ 'tis-620', 'iso-8859-11', 'iso8859-11', iso885911, 'dos-874' ]).
labels('windows-1250', [ 'x-cp1250' ]).
labels('windows-1251', [ 'x-cp1251' ]).
labels('windows-1253', [ 'x-cp1253' ]).
labels('windows-1255', [ 'x-cp1255' ]).
labels('windows-1256', [ 'x-cp1256' ]).
labels('windows-1257', [ 'x-cp1257' ]).
labels('windows-1258', [ 'x-cp1258' ]).
labels('ISO-8859-6',
       [ 'iso-8859-6-e', 'iso-8859-6-i', csiso88596e, csiso88596i ]).
labels('ISO-8859-7', [ sun_eu_greek ]).
labels('ISO-8859-8',
       [ 'iso-8859-8-i', 'iso-8859-8-e', csiso88598i, csiso88598e, logical,
         visual ]).
labels('ISO-8859-15', [ l9, csisolatin9 ]).
labels('KOI8-R', [ koi, koi8, koi8_r ]).
labels('KOI8-U', [ 'koi8-ru' ]).
labels('MACINTOSH', [ 'x-mac-roman' ]).
labels('MacCyrillic', [ 'x-mac-cyrillic', 'x-mac-ukrainian' ]).
labels('GB18030',
       [ gb2312, gbk, 'x-gbk', gb_2312, 'gb_2312-80', csgb2312, chinese,
         csiso58gb231280, 'iso-ir-58' ]).
labels('BIG5-HKSCS', [ big5, 'cn-big5', csbig5, 'x-x-big5' ]).
labels('CP932',
       [ shift_jis, 'shift-jis', sjis, 'x-sjis', csshiftjis, ms932, ms_kanji,
         'windows-31j' ]).
labels('EUC-JP-MS', [ 'euc-jp', 'x-euc-jp', cseucpkdfmtjapanese ]).
labels('EUC-JP',    [ 'euc-jp', 'x-euc-jp' ]).    % GNU libiconv lacks the above
labels('CP949',
       [ 'euc-kr', cseuckr, 'ks_c_5601-1987', 'ks_c_5601-1989', ksc5601,
         ksc_5601, csksc56011987, 'iso-ir-149', korean, 'windows-949' ]).
labels('UTF-16LE',
       [ 'utf-16', 'utf-16le', 'ucs-2', unicode, csunicode, unicodefeff,
         'iso-10646-ucs-2', unicode_le ]).
labels('UTF-16BE', [ 'utf-16be', unicodefffe, unicode_be ]).
