:- module(trawl_source_encoding,
          [ decode_whole/5,     % +Bytes, +Charset, :Declared, -Result, +Options
            decoder_open/5,     % +Head, +Charset, :Declared, -Decoder, +Options
            decode_first/4,     % +Decoder, +Head, +IsLast, -UTF8
            decode/4,           % +Decoder, +Bytes, +IsLast, -UTF8
            decoder_warnings/2, % +Decoder, -Warnings
            decoder_close/1     % +Decoder
          ]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../foreign', [handle_close/1]).
:- use_module(labels, [label_encoding/2]).

/** <module> From bytes to UTF-8

The encoding is the first that someone claims and ICU knows. It is never
guessed from the content.
*/

:- meta_predicate
    decode_whole(+, +, 2, -, +),
    decoder_open(+, +, 2, -, +).

%!  decode_whole(+Bytes:string, +Charset:term, :Declared:callable,
%!               -Result:term, +Options:list) is det.
%
%   Result is decoded(UTF8, Encoding, Warnings). See decoder_open/5.

decode_whole(Bytes, Charset, Declared, decoded(UTF8, Encoding, Warnings),
             Options) :-
    setup_call_cleanup(
        decoder_open(Bytes, Charset, Declared, Decoder, Options),
        ( decode_first(Decoder, Bytes, true, UTF8),
          decoder_warnings(Decoder, Warnings)
        ),
        decoder_close(Decoder)),
    Decoder = decoder(_, Encoding, _).

%!  decoder_open(+Head:string, +Charset:term, :Declared:callable,
%!               -Decoder:decoder, +Options:list) is det.
%
%   Decoder is for the bytes that begin with Head. Charset is what their
%   transport says: label(Label), `none`, or `decoded` for what was text to
%   begin with. call(Declared, Head, Label) gives what they say themselves.

decoder_open(Head, Charset, Declared, Decoder, Options) :-
    Decoder = decoder(Handle, Encoding, Claimant),
    claim(Claimant, said(Head, Charset, Declared, Options), Encoding),
    decoder_open_(Encoding, Handle),
    !.

%   claim(-Claimant, +Said, -Encoding) is multi.

claim(text, said(_, decoded, _, _), 'UTF-8').
claim(option, said(_, _, _, Options), Encoding) :-
    option(encoding(Label), Options),
    (   label_encoding(Label, Encoding)
    ;   domain_error(encoding, Label)
    ).
claim(byte_order_mark, said(Head, _, _, _), Encoding) :-
    \+ sub_string(Head, 0, 1, _, "<"),          % the usual start, at once
    byte_order_mark(Encoding, Mark),
    sub_string(Head, 0, _, _, Mark).
claim(header, said(_, label(Label), _, _), Encoding) :-
    label_encoding(Label, Encoding).
claim(declaration, said(Head, _, Declared, _), Encoding) :-
    call(Declared, Head, Label),
    label_encoding(Label, Encoding),
    \+ belied(Encoding, Head).
claim(default, _, 'UTF-8').

byte_order_mark('UTF-8',    "\xEF\\xBB\\xBF\").
byte_order_mark('UTF-32LE', "\xFF\\xFE\\x0\\x0\").
byte_order_mark('UTF-32BE', "\x0\\x0\\xFE\\xFF\").
byte_order_mark('UTF-16LE', "\xFF\\xFE\").
byte_order_mark('UTF-16BE', "\xFE\\xFF\").

% A declaration of UTF-16 or wider that is itself in ASCII cannot be true.
belied(Encoding, Head) :-
    Encoding \== 'UTF-8',
    upcase_atom(Encoding, Name),
    member(Wide, ['UTF-16', 'UTF16', 'UTF-32', 'UTF32', 'UCS-']),
    sub_atom(Name, 0, _, _, Wide),
    \+ ( between(0, 1, Place), sub_string(Head, Place, 1, _, "\x0\") ).

%!  decode_first(+Decoder:decoder, +Head:string, +IsLast:boolean,
%!               -UTF8:string) is det.
%
%   As decode/4, less the byte order mark.

decode_first(Decoder, Head, IsLast, UTF8) :-
    decode(Decoder, Head, IsLast, Marked),
    byte_order_mark('UTF-8', Mark),
    (   sub_string(Marked, 0, Length, After, Mark)
    ->  sub_string(Marked, Length, After, 0, UTF8)
    ;   UTF8 = Marked
    ).

%!  decode(+Decoder:decoder, +Bytes:string, +IsLast:boolean,
%!         -UTF8:string) is det.
%
%   UTF8 is the text of the next chunk. It ends at a whole character.

decode(decoder(Handle, _, _), Bytes, IsLast, UTF8) :-
    decoder_push_(Handle, Bytes, IsLast, UTF8).

%!  decoder_warnings(+Decoder:decoder, -Warnings:list) is det.

decoder_warnings(decoder(Handle, Encoding, Claimant), Warnings) :-
    decoder_faults_(Handle, Count),
    (   Count =:= 0
    ->  Warnings = []
    ;   Warnings = [undecodable(Count, Encoding, Claimant)]
    ).

%!  decoder_close(+Decoder:decoder) is det.

decoder_close(decoder(Handle, _, _)) :-
    handle_close(Handle).
