:- module(trawl_dom_tokens,
          [ blanks//0,
            blank//0,
            identifier//1,              % -Name
            keyword//1,                 % ?Name
            quoted//1,                  % -Text
            series//1,                  % -Series
            required//1,                % +Code
            expected//1,                % +What
            refused//1,                 % +Fault
            ascii_lower/2               % +Text, -Lower
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(dcg/basics),
              [digit//1, digits//1, remainder//1, string//1, xdigit//1]).

/** <module> The words of CSS

After https://www.w3.org/TR/css-syntax-3/. A fault is thrown as
selector_fault(Fault, Rest), where Rest is the input from that place on.
*/

%!  refused(+Fault:term)// is det.

refused(Fault, Rest, _) :-
    throw(selector_fault(Fault, Rest)).

%!  expected(+What:term)// is det.

expected(What) -->
    refused(expected(What)).

%!  required(+Code:code)// is det.

required(Code) --> [Code], !.
required(Code) --> expected(code(Code)).

%!  blanks// is det.
%
%   Any white space and comments.

blanks --> blank, !, blanks.
blanks --> "/*", !, comment, blanks.
blanks --> [].

comment --> string(_), "*/", !.
comment --> remainder(_), expected(comment_end).

%!  blank// is semidet.

blank --> "\r\n", !.
blank --> [Code], { memberchk(Code, ` \t\n\r\f`) }.

%!  keyword(?Name:atom)// is semidet.
%
%   An identifier in any case.

keyword(Name) -->
    identifier(Written),
    { ascii_lower(Written, Name) }.

%!  identifier(-Name:atom)// is semidet.

identifier(Name) -->
    \+ digit(_), \+ ( "-", digit(_) ), \+ ( "-", \+ name_code(_) ),
    name_code(First),
    name_codes(Rest),
    { atom_codes(Name, [First|Rest]) }.

name_codes([Code|Codes]) --> name_code(Code), !, name_codes(Codes).
name_codes([])           --> [].

name_code(Code) --> "\\", !, \+ "\n", escape(Code).
name_code(Code) -->
    [Code],
    { Code > 127 -> true ; Code == 0'- -> true ; code_type(Code, csym) }.

%!  quoted(-Text:atom)// is semidet.

quoted(Text) -->
    [Quote],
    { memberchk(Quote, `"'`) },
    quoted_codes(Quote, Codes),
    { atom_codes(Text, Codes) }.

quoted_codes(Quote, Codes) -->
    (   "\\\n"
    ->  quoted_codes(Quote, Codes)
    ;   quoted_code(Quote, Code)
    ->  { Codes = [Code|Rest] },
        quoted_codes(Quote, Rest)
    ;   required(Quote),
        { Codes = [] }
    ).

quoted_code(_, Code)     --> "\\", !, escape(Code).
quoted_code(Quote, Code) --> [Code], { Code \== Quote, Code \== 0'\n }.

%   What follows a backslash: up to six hexadecimal digits and a blank, or
%   any character.

escape(Code) -->
    xdigit(First),
    !,
    hex_digits(5, First, Number),
    ( blank -> [] ; [] ),
    { is_character(Number) -> Code = Number ; Code = 0xFFFD }.
escape(Code) -->
    [Code].

hex_digits(Left, Number0, Number) -->
    { Left > 0 },
    xdigit(Weight),
    !,
    { Fewer is Left - 1, Number1 is Number0*16 + Weight },
    hex_digits(Fewer, Number1, Number).
hex_digits(_, Number, Number) --> [].

is_character(Number) :-
    between(1, 0x10FFFF, Number),
    \+ between(0xD800, 0xDFFF, Number).

%!  series(-Series:term)// is det.
%
%   Series is A*n+B, for the argument of `:nth-child()` and its kin.

series(Series) -->
    blanks,
    (   terms(Series)
    ->  []
    ;   expected(series)
    ).

terms(2*n+1) --> keyword(odd).
terms(2*n+0) --> keyword(even).
terms(A*n+B) --> factor(A), ( "n" ; "N" ), offset(B).
terms(0*n+B) --> optional_sign(Sign), natural(Size), { B is Sign*Size }.

factor(A) -->
    optional_sign(Sign),
    (   natural(Size)
    ->  { A is Sign*Size }
    ;   { A = Sign }
    ).

offset(B) -->
    blanks, plus_or_minus(Sign),
    !,
    blanks,
    (   natural(Size)
    ->  { B is Sign*Size }
    ;   expected(number)
    ).
offset(0) --> [].

optional_sign(Sign) --> plus_or_minus(Sign), !.
optional_sign(1)    --> [].

plus_or_minus(1)  --> "+".
plus_or_minus(-1) --> "-".

natural(Number) -->
    digit(First), digits(Rest),
    { number_codes(Number, [First|Rest]) }.

%!  ascii_lower(+Text:text, -Lower:atom) is det.
%
%   CSS ignores the case of ASCII letters only.

ascii_lower(Text, Lower) :-
    downcase_atom(Text, Same),
    Same == Text,
    !,
    Lower = Text.
ascii_lower(Text, Lower) :-
    atom_codes(Text, Codes),
    maplist(lower_code, Codes, LowerCodes),
    atom_codes(Lower, LowerCodes).

lower_code(Code, Lower) :-
    (   between(0'A, 0'Z, Code)
    ->  Lower is Code + 0'a - 0'A
    ;   Lower = Code
    ).
