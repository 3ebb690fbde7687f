:- use_module(library(plunit)).
:- use_module(library(utf8)).
:- use_module(library(trawl/bytes)).

%   Text crosses to C and back by a path of its own for each width.

sample([]).
sample(`plain`).
sample(`caf\xE9\`).
sample([0, 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000]).
sample([0x10FFFF, 0x10FFFF]).
sample(Codes) :-
    numlist(1, 5000, Codes).

:- begin_tests(text_in_c).

test(there_and_back,
     [ forall(( sample(Codes), member(Make, [string_codes, atom_codes]) )),
       Bytes-Back-After == Expected-Codes-Codes
     ]) :-
    phrase(utf8_codes(Codes), Expected),
    call(Make, Text, Codes),
    text_utf8(Text, UTF8),
    string_codes(UTF8, Bytes),
    utf8_string(UTF8, String),
    string_codes(String, Back),
    string_codes(Text, After).

:- end_tests(text_in_c).
