:- module(trawl_form_encoding,
          [ form_encoding/3,            % +Form, +PageEncoding, -Encoding
            resolve_in_page/4,          % +Reference, +Base, +Encoding, -URL
            form_data/5                 % +Enctype, +Encoding, +Entries,
                                        % -Type, -Bytes
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../dom/elements', [attribute/3]).
:- use_module('../foreign', []).
:- use_module('../source/labels', [label_encoding/2]).

/** <module> A form's entries as bytes
*/

%!  form_encoding(+Form:element, +PageEncoding:atom, -Encoding:atom) is det.
%
%   Encoding is the first that the form accepts, or else the page's. Pages
%   part the labels with commas too, which browsers allow.

form_encoding(Form, PageEncoding, Encoding) :-
    (   attribute(Form, 'accept-charset', Labels),
        split_string(Labels, " \t\n\r\f,", "", Words),
        member(Word, Words),
        label_encoding(Word, Accepted)
    ->  Picked = Accepted
    ;   Picked = PageEncoding
    ),
    ( is_legacy_(Picked) -> Encoding = Picked ; Encoding = 'UTF-8' ).

%!  resolve_in_page(+Reference:text, +Base:atom, +Encoding:atom,
%!                  -URL:atom) is semidet.
%
%   As url_resolve/3, with the query in the page's Encoding.

resolve_in_page(Reference, Base, Encoding, URL) :-
    resolve_in_page_(Reference, Base, Encoding, URL).

%!  form_data(+Enctype:atom, +Encoding:atom, +Entries:list(pair),
%!            -Type:atom, -Bytes:string) is det.
%
%   Bytes is a body of the content type Type. A character that Encoding lacks
%   goes as `&#number;`, and every line ends in CR LF.

form_data(Enctype, Encoding, Entries, Type, Bytes) :-
    maplist(entry_bytes(Encoding), Entries, Pairs),
    body(Enctype, Pairs, Type, Parts),
    atomics_to_string(Parts, Bytes).

entry_bytes(Encoding, Name-Value, NameBytes-ValueBytes) :-
    text_bytes(Encoding, Name, NameBytes),
    (   Value = upload(FileName, Type, Content)
    ->  encoded_(Encoding, FileName, FileNameBytes),
        ValueBytes = upload(FileNameBytes, Type, Content)
    ;   text_bytes(Encoding, Value, ValueBytes)
    ).

text_bytes(Encoding, Text, Bytes) :-
    string_codes(Text, Codes),
    phrase(crlf(Normal), Codes),
    encoded_(Encoding, Normal, Bytes).

crlf([0'\r, 0'\n|Codes]) --> ( "\r\n" ; "\r" ; "\n" ), !, crlf(Codes).
crlf([Code|Codes])       --> [Code], !, crlf(Codes).
crlf([])                 --> [].

body('multipart/form-data', Pairs, Type, Parts) :-
    !,
    variant_sha1(Pairs, Boundary),      % no part can hold the hash of itself
    atom_concat('multipart/form-data; boundary=', Boundary, Type),
    foldl(part(Boundary), Pairs, Parts, ["--", Boundary, "--\r\n"]).
body('text/plain', Pairs, 'text/plain', Parts) :-
    !,
    foldl(line, Pairs, Parts, []).
body(_, Pairs, 'application/x-www-form-urlencoded', Parts) :-
    foldl(parameter, Pairs, Joined, []),
    ( Joined = [&|Parts] -> true ; Parts = [] ).

part(Boundary, Name-Value) -->
    ["--", Boundary, "\r\nContent-Disposition: form-data; name="], quoted(Name),
    (   { Value = upload(FileName, Type, Bytes) }
    ->  ["; filename="], quoted(FileName), ["\r\nContent-Type: ", Type]
    ;   { Bytes = Value }
    ),
    ["\r\n\r\n", Bytes, "\r\n"].

line(Name-Value) -->
    { bare(Value, Bytes) },
    [Name, =, Bytes, "\r\n"].

parameter(Name-Value) -->
    { bare(Value, Bytes) },
    [&], escaped(in_query, Name), [=], escaped(in_query, Bytes).

% Only a multipart form sends a file. The others send its name.
bare(Value, Bytes) :-
    ( Value = upload(Name, _, _) -> Bytes = Name ; Bytes = Value ).

quoted(Bytes) -->
    ['"'], escaped(in_quotes, Bytes), ['"'].

escaped(Place, Bytes) -->
    { string_codes(Bytes, Codes),
      foldl(escaped_byte(Place), Codes, Escaped, []),
      string_codes(String, Escaped)
    },
    [String].

escaped_byte(Place, Byte, Codes, Rest) :-
    (   stands(Place, Byte, Code)
    ->  Codes = [Code|Rest]
    ;   format(codes(Codes, Rest), "%~|~`0t~16R~2+", [Byte])
    ).

stands(in_quotes, Byte, Byte) :- \+ memberchk(Byte, `"\r\n`).
stands(in_query,  0'\s, 0'+).
stands(in_query,  Byte, Byte) :- Byte < 128, code_type(Byte, csym).
stands(in_query,  Byte, Byte) :- memberchk(Byte, `*-.`).
