:- module(trawl_feed_quantities,
          [ byte_count/2,               % +Text, -Bytes
            seconds/2                   % +Text, -Seconds
          ]).
:- use_module('../prose', [plain_line/2]).
:- set_prolog_flag(optimise, true).

/** <module> Sizes and durations as people write them
*/

%!  byte_count(+Text:text, -Bytes:nonneg) is semidet.
%
%   Text is `1024`, `1,024`, `1.024`, `1 024` or `1024.0`.

byte_count(Text, Bytes) :-
    short_codes(Text, Codes),
    size(Count, Codes, []),
    !,
    Bytes = Count.

%!  seconds(+Text:text, -Seconds:nonneg) is semidet.
%
%   Text is `3725`, `62:05` or `1:02:05`, perhaps with a fraction.

seconds(Text, Seconds) :-
    short_codes(Text, Codes),
    clock(Count, Codes, []),
    !,
    Seconds = Count.

short_codes(Text, Codes) :-
    plain_line(Text, Line),
    string_length(Line, Length),
    Length =< 18,
    string_codes(Line, Codes).

size(Bytes) --> natural(First), thousands(First, Bytes), ( [] ; ".0" ).

thousands(Bytes, Bytes) --> [].
thousands(Bytes0, Bytes) -->
    ( "," ; "." ; " " ), digit(A), digit(B), digit(C),
    { Bytes1 is Bytes0*1000 + A*100 + B*10 + C },
    thousands(Bytes1, Bytes).

clock(Seconds) -->
    natural(First), sixtieths(First, Second), sixtieths(Second, Seconds),
    ( [] ; ".", natural(_) ).

sixtieths(Count0, Count) --> ":", !, natural(N), { Count is Count0*60 + N }.
sixtieths(Count, Count) --> [].

natural(Number) --> digit(First), digits(First, Number).

digits(Number0, Number) -->
    (   digit(Digit)
    ->  { Number1 is Number0*10 + Digit },
        digits(Number1, Number)
    ;   { Number = Number0 }
    ).

digit(Digit) --> [Code], { Code >= 0'0, Code =< 0'9, Digit is Code - 0'0 }.
