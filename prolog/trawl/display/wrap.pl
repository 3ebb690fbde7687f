:- module(trawl_display_wrap,
          [ wrapped/3                   % +Text, +Width, -Lines
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Break text into lines for a terminal */

%!  wrapped(+Text:string, +Width:positive_integer, -Lines:list(string)) is det.
%
%   Lines break at spaces, and between the wide characters of East Asia,
%   which take two columns. A word that is too long stands alone.

wrapped(Text, Width, Lines) :-
    string_codes(Text, Codes),
    phrase(lines(Lines, Width), Codes).

lines([Line|Lines], Width) -->
    spaces,
    word(Codes, Rest, Used),
    !,
    more_words(Rest, Used, Width),
    { string_codes(Line, Codes) },
    lines(Lines, Width).
lines([], _) --> spaces.

more_words(Codes, Used0, Width) -->
    gap(Codes, Word, Gap),
    word(Word, Rest, Size),
    { Used is Used0 + Gap + Size, Used =< Width },
    !,
    more_words(Rest, Used, Width).
more_words([], _, _) --> [].

gap([0'\s|Codes], Codes, 1) --> " ", !, spaces.
gap(Codes, Codes, 0) --> [].

spaces --> " ", !, spaces.
spaces --> [].

word([Code|Rest], Rest, 2) --> [Code], { wide(Code) }, !.
word(Codes, Rest, Size) --> letters(Codes, Rest, 0, Size), { Size > 0 }.

letters([Code|Codes], Rest, Size0, Size) -->
    [Code],
    { Code =\= 0'\s, \+ wide(Code) },
    !,
    { Size1 is Size0 + 1 },
    letters(Codes, Rest, Size1, Size).
letters(Rest, Rest, Size, Size) --> [].

wide(Code) :-
    Code >= 0x2E80,
    wide(First, Last),
    between(First, Last, Code),
    !.

wide(0x02E80, 0x0A4CF).
wide(0x0AC00, 0x0D7A3).
wide(0x0F900, 0x0FAFF).
wide(0x0FF01, 0x0FF60).
wide(0x1F300, 0x1FAFF).
wide(0x20000, 0x3FFFF).
