:- module(trawl_feed_quantities,
          [ byte_count/2,               % +Text, -Bytes
            seconds/2                   % +Text, -Seconds
          ]).
:- use_module(library(dcg/basics), [digit//1, digits//1]).
:- use_module('../foreign', []).
:- use_module('../prose', [plain_line/2]).
:- set_prolog_flag(optimise, true).

/** <module> Sizes and durations as people write them
*/

%!  byte_count(+Text:text, -Bytes:nonneg) is semidet.
%
%   Text is `1024`, `1,024`, `1.024`, `1 024` or `1024.0`.

byte_count(Text, Bytes) :-
    ( digits_(Text, 0, Plain) -> Bytes = Plain ; quantity(size, Text, Bytes) ).

%!  seconds(+Text:text, -Seconds:nonneg) is semidet.
%
%   Text is `3725`, `62:05` or `1:02:05`, perhaps with a fraction.

seconds(Text, Seconds) :-
    (   digits_(Text, 2, Plain)
    ->  Seconds = Plain
    ;   quantity(clock, Text, Seconds)
    ).

quantity(Grammar, Text, Quantity) :-
    plain_line(Text, Line),
    string_length(Line, Length),
    Length =< 18,
    string_codes(Line, Codes),
    once(call(Grammar, Count, Codes, [])),
    Quantity = Count.

size(Bytes) --> natural(First), thousands(First, Bytes), ( [] ; ".0" ).

thousands(Bytes, Bytes) --> [].
thousands(Bytes0, Bytes) -->
    ( "," ; "." ; " " ), digit(A), digit(B), digit(C),
    { number_codes(Group, [A, B, C]), Bytes1 is Bytes0*1000 + Group },
    thousands(Bytes1, Bytes).

clock(Seconds) -->
    natural(First), sixtieths(First, Second), sixtieths(Second, Seconds),
    ( [] ; ".", natural(_) ).

sixtieths(Count0, Count) --> ":", !, natural(N), { Count is Count0*60 + N }.
sixtieths(Count, Count) --> [].

natural(Number) -->
    digits([Digit|Digits]),
    { number_codes(Number, [Digit|Digits]) }.
