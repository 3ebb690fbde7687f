:- module(trawl_reader_lines,
          [ text_lines/2,               % +Text, -Lines
            line_meaning/2,             % +Line, -Meaning
            meaning_line/2              % +Meaning, -Line
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(dcg/basics), [eos//0, remainder//1]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../bytes', [printable_line/2]).

/** <module> The lines of feeds.txt

    # A comment
    https://example.org/feed.xml  A name

    [A folder][A folder within it]
    example.org/podcast  "A name with # in it"  # and a comment

A line means `nothing`, folder(Names) or feed(Address, Name), all strings.
*/

%!  text_lines(+Text:string, -Lines:list(string)) is det.
%
%   Each of Lines keeps its ending: LF, CR LF or CR.

text_lines(Text, Lines) :-
    (   sub_string(Text, _, _, _, "\n")
    ->  Break = "\n"
    ;   Break = "\r"
    ),
    split_string(Text, Break, "", [First|Parts]),
    ended(Parts, First, Break, Lines).

ended([], Last, _, Lines) :-
    ( Last == "" -> Lines = [] ; Lines = [Last] ).
ended([Next|Parts], Part, Break, [Line|Lines]) :-
    string_concat(Part, Break, Line),
    ended(Parts, Next, Break, Lines).

%!  line_meaning(+Line:string, -Meaning:term) is det.

line_meaning(Line, Meaning) :-
    string_codes(Line, Codes),
    once(phrase(( gap, line(Meant) ), Codes)),
    Meaning = Meant.

line(nothing)             --> end.
line(folder([]))          --> "[]", end.
line(folder(Names))       --> folders(Names).
line(feed(Address, Name)) --> bullet, address(Address), gap, name(Name).

folders([Name|Names]) -->
    "[", enclosed(0'], Name), gap,
    ( end, { Names = [] } ; folders(Names) ).

bullet --> [Mark, Space], { memberchk(Mark, `-*\u2022`), space(Space) }, gap.
bullet --> [].

address(Address) --> [Open], { quotes(Open, Close) }, enclosed(Close, Address).
address(Address) --> word(Codes), { string_codes(Address, Codes) }.

name("")   --> end.
name(Name) --> "\"", enclosed(0'", Name), end.
name(Name) --> phrase_codes(Codes), { string_codes(Name, Codes) }.

% A name may hold "#1", so only a # that stands alone starts a comment here.
phrase_codes(Codes) -->
    spaces(Spaces),
    (   ( eos ; "#", ( eos ; spaces([_|_]), remainder(_) ) )
    ->  { Codes = [] }
    ;   word(Word),
        { append(Spaces, Word, Start), append(Start, More, Codes) },
        phrase_codes(More)
    ).

enclosed(Close, Text) -->
    up_to(Close, Codes),
    { string_codes(Text, Codes) }.

up_to(Close, [])        --> [Close], !.
up_to(Close, [C|Codes]) --> ( "\\", [C] -> [] ; [C] ), up_to(Close, Codes).

word([C|Codes]) --> [C], { \+ space(C) }, !, word(Codes).
word([])        --> [].

spaces([C|Codes]) --> [C], { space(C) }, !, spaces(Codes).
spaces([])        --> [].

gap --> spaces(_).

end --> gap, ( eos -> [] ; "#", remainder(_) ).

quotes(0'", 0'").
quotes(0'\', 0'\').
quotes(0'<, 0'>).
quotes(0x201C, 0x201D).

% With what is pasted from a web page, or left by joining two files.
space(0' ).
space(0'\t).
space(0'\r).
space(0'\n).
space(0'\f).
space(0x00A0).
space(0x200B).
space(0x200E).
space(0x3000).
space(0xFEFF).

%!  meaning_line(+Meaning:term, -Line:string) is det.
%
%   Line, which has no ending, reads as Meaning, less control characters.

meaning_line(nothing, "").
meaning_line(folder(Names), Line) :-
    maplist(enclose(`[]`), Names, Parts),
    ( Parts == [] -> Line = "[]" ; atomics_to_string(Parts, Line) ).
meaning_line(feed(URL, Given), Line) :-
    printable_line(Given, Name),
    (   Name == ""
    ->  atom_string(URL, Line)
    ;   \+ sub_string(Name, _, _, _, "://"),
        atomics_to_string([URL, "  ", Name], Line),
        line_meaning(Line, feed(_, Name))
    ->  true
    ;   enclose(`""`, Name, Quoted),
        atomics_to_string([URL, "  ", Quoted], Line)
    ).

enclose([Open, Close], Text, Enclosed) :-
    printable_line(Text, Printable),
    string_codes(Printable, Codes),
    findall(C, ( member(Code, Codes), escaped(Close, Code, C) ), Escaped),
    format(string(Enclosed), "~c~s~c", [Open, Escaped, Close]).

escaped(Close, Code, 0'\\) :- memberchk(Code, [Close, 0'\\]).
escaped(_, Code, Code).
