:- module(trawl_display_wrap,
          [ wrapped/3,                  % +Text, +Width, -Lines
            fitted/4                    % +Text, +Width, -Fitted, -Used
          ]).
:- use_module('../foreign', []).
:- set_prolog_flag(optimise, true).

/** <module> Break text into lines for a terminal */

%!  wrapped(+Text:string, +Width:positive_integer, -Lines:list(string)) is det.
%
%   Lines break at spaces, and between the wide characters of East Asia,
%   which take two columns. A combining mark takes none. A word that is too long
%   stands alone.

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

word([Code|Codes], Rest, Size) -->
    [Code],
    { Code =\= 0'\s, columns_(Code, Columns) },
    (   { Columns == 2 }
    ->  letters(0, Codes, Rest, Columns, Size)
    ;   letters(1, Codes, Rest, Columns, Size)
    ).

% The characters that follow, as long as none takes more columns than Most.
letters(Most, [Code|Codes], Rest, Size0, Size) -->
    [Code],
    { Code =\= 0'\s, columns_(Code, Columns), Columns =< Most },
    !,
    { Size1 is Size0 + Columns },
    letters(Most, Codes, Rest, Size1, Size).
letters(_, Rest, Rest, Size, Size) --> [].

%!  fitted(+Text:text, +Width:positive_integer, -Fitted:string,
%!         -Used:nonneg) is det.
%
%   Fitted is Text, or its start and an ellipsis, and takes Used columns.

fitted(Text, Width, Fitted, Used) :-
    string_codes(Text, Codes),
    (   start(Codes, Width, Kept, Left),
        Kept == Codes
    ->  string_codes(Fitted, Codes)
    ;   Room is Width - 1,
        start(Codes, Room, Kept, Left),
        format(string(Fitted), "~s\u2026", [Kept])
    ),
    Used is Width - Left.

start([Code|Codes], Room, [Code|Kept], Left) :-
    columns_(Code, Columns),
    Columns =< Room,
    !,
    Less is Room - Columns,
    start(Codes, Less, Kept, Left).
start(_, Room, [], Room).
