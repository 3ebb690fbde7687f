:- module(trawl_date_tokens,
          [ tokens//1                   % -Tokens
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- set_prolog_flag(optimise, true).

/** <module> The words, numbers and marks of a date

Characters are classed here, since char_type/2 answers by the locale.
*/

%!  tokens(-Tokens:list)// is det.
%
%   A token is n(Number, Digits), w(Word) in lower case, or a mark as an
%   atom. Spaces and commas only part them.

tokens(Tokens) -->
    [Code],
    !,
    { class(Code, Class) },
    token(Class, Tokens, Rest),
    tokens(Rest).
tokens([]) --> [].

token(space, Tokens, Tokens) --> [].
token(mark(Mark), [Mark|Tokens], Tokens) --> [].
token(digit(First), [n(Number, Width)|Tokens], Tokens) -->
    digits(Rest),
    { number_codes(Number, [First|Rest]),
      length([First|Rest], Width)
    }.
token(letter(First), [w(Word)|Tokens], Tokens) -->
    letters(Rest),
    { atom_codes(Word, [First|Rest]) }.

letters([Letter|Letters]) -->
    [Code],
    { class(Code, letter(Letter)) },
    !,
    letters(Letters).
letters([]) --> [].

class(Code, Class) :-
    (   Code >= 0'a, Code =< 0'z -> Class = letter(Code)
    ;   Code >= 0'0, Code =< 0'9 -> Class = digit(Code)
    ;   space(Code)              -> Class = space
    ;   capital(Code, Lower)     -> Class = letter(Lower)
    ;   Code < 0x80              -> char_code(Mark, Code), Class = mark(Mark)
    ;   dash(Code)               -> Class = mark(-)
    ;   Class = letter(Code)
    ).

space(Code) :- Code =< 0x20.
space(0',).
space(0xA0).
space(0x202F).
space(Code) :- Code >= 0x2000, Code =< 0x200F.

dash(0x2212).
dash(Code) :- Code >= 0x2010, Code =< 0x2015.

capital(Code, Lower) :-
    capitals(First, Last, Distance),
    Code >= First,
    Code =< Last,
    Lower is Code + Distance.

%   Enough of Latin, Greek and Cyrillic for the names of the months.

capitals(0x041, 0x05A, 32).
capitals(0x0C0, 0x0DE, 32).
capitals(0x10C, 0x10C, 1).
capitals(0x158, 0x158, 1).
capitals(0x15E, 0x15E, 1).
capitals(0x386, 0x386, 38).
capitals(0x38A, 0x38A, 37).
capitals(0x38E, 0x38E, 63).
capitals(0x391, 0x3A9, 32).
capitals(0x410, 0x42F, 32).
