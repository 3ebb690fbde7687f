:- module(trawl_dom_markdown_escape,
          [ escaped_text/3,             % +Context, +Text, -Escaped
            escaped_line/3,             % +Place, +Line, -Escaped
            destination/2,              % +URL, -Destination
            code_span/2,                % +Text, -Span
            fence/3,                    % +Text, +Least, -Fence
            character_class/2           % +Char, -Class
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(dcg/basics), [digit//1, digits//1]).
:- use_module(library(lists), [append/3, member/2]).
:- set_prolog_flag(optimise, true).

/** <module> Keep text from being read as Markdown

People read Markdown too, so a mark is escaped only where it could mean
something.
*/

%!  escaped_text(+Context:compound, +Text:string, -Escaped:string) is det.
%
%   Context is text(Place) or link(Place), as in inline.pl.

escaped_text(Context, Text, Escaped) :-
    string_codes(Text, Codes),
    escaped(Codes, Context, [], Written),
    string_codes(Escaped, Written).

% Before is the codes so far, backward.
escaped([], _, _, []).
escaped([Code|After], Context, Before, Written) :-
    (   special(Code, Before, After, Context, Escape)
    ->  append(Escape, [Code|More], Written)
    ;   Written = [Code|More]
    ),
    escaped(After, Context, [Code|Before], More).

special(0'\\, _, _, _, `\\`).
special(0'*, _, _, _, `\\`).
special(0'`, _, _, _, `\\`).
special(0'[, _, _, _, `\\`).
special(0'], _, _, _, `\\`).
special(0'<, _, _, _, `\\`).
special(0'~, _, _, _, `\\`).
special(0'_, Before, After, _, `\\`) :-
    \+ ( Before = [A|_], is_letter(A), After = [B|_], is_letter(B) ).
special(0'&, _, After, _, `\\`) :-
    After \= [0' |_].
special(0'|, _, _, Context, `\\`) :-
    \+ arg(1, Context, cell).           % there, all are escaped later
special(0'#, _, After, Context, `\\`) :-
    arg(1, Context, heading),
    After == [].
% GitHub makes links of addresses. It finds those of mail even if they are
% escaped, but not across a comment.
special(0':, _, [0'/, 0'/|_], text(_), `\\`).
special(0'., [0'w, 0'w, 0'w|_], _, text(_), `\\`).
special(0'@, [Last|_], [Next|_], text(_), `<!-- -->`) :-
    Last =\= 0' ,
    Next =\= 0' .

is_letter(Code) :-
    Code =\= 0'_,
    (   Code < 0x80
    ->  code_type(Code, alnum)
    ;   code_type(Code, prolog_atom_start)
    ->  true
    ;   code_type(Code, prolog_var_start)
    ).

%!  escaped_line(+Place:atom, +Line:string, -Escaped:string) is det.
%
%   Escaped does not start a block of another kind.

escaped_line(Place, Line, Escaped) :-
    (   Place == paragraph,
        ( sub_string(Line, 0, 11, _, Start) -> true ; Start = Line ),
        string_codes(Start, Codes),
        phrase(block_mark(Offset), Codes, _)
    ->  sub_string(Line, 0, Offset, _, Before),
        sub_string(Line, Offset, _, 0, After),
        atomics_to_string([Before, "\\", After], Escaped)
    ;   Escaped = Line
    ).

block_mark(0) --> [Code], { memberchk(Code, `#>+-=:`) }.
block_mark(Offset) -->
    digit(_), digits(More), ( "." | ")" ), \+ digit(_),
    { length([_|More], Offset) }.

%!  destination(+URL:string, -Destination:string) is det.

destination(URL, Destination) :-
    string_codes(URL, Codes),
    phrase(url(Codes), Written),
    (   member(Code, ` ()`),
        memberchk(Code, Codes)
    ->  format(string(Destination), "<~s>", [Written])
    ;   string_codes(Destination, Written)
    ).

url([]) --> [].
url([Code|Codes]) -->
    (   { memberchk(Code, `\\<>\``) }
    ->  "\\", [Code]
    ;   { Code == 0'&, phrase(reference, Codes, _) }
    ->  "&amp;"
    ;   [Code]
    ),
    url(Codes).

reference --> ";", !.
reference --> [Code], { is_letter(Code) ; Code == 0'# }, !, reference.

%!  code_span(+Text:string, -Span:string) is det.

code_span(Text, Span) :-
    fence(Text, 1, Fence),
    ( Fence == "`" -> Space = "" ; Space = " " ),
    atomics_to_string([Fence, Space, Text, Space, Fence], Span).

%!  fence(+Text:string, +Least:positive_integer, -Fence:string) is det.
%
%   Fence is more backticks than Text has in a row.

fence(Text, Least, Fence) :-
    string_codes(Text, Codes),
    foldl(backticks, Codes, 0-0, _-Most),
    Length is max(Least, Most + 1),
    format(string(Fence), "~*c", [Length, 0'`]).

backticks(Code, Run0-Most0, Run-Most) :-
    ( Code == 0'` -> Run is Run0 + 1 ; Run = 0 ),
    Most is max(Most0, Run).

%!  character_class(+Char:char, -Class:atom) is det.
%
%   Class is `space`, `letter`, `punctuation`, or `other` if renderers differ
%   on it.

character_class(Char, Class) :-
    char_code(Char, Code),
    (   is_space(Code)
    ->  Class = space
    ;   is_letter(Code)
    ->  Class = letter
    ;   Code == 0'~
    ->  Class = delimiter
    ;   is_punctuation(Code)
    ->  Class = punctuation
    ;   Class = other
    ).

is_space(Code) :-
    (   memberchk(Code, [0x20, 0xA0, 0x1680, 0x202F, 0x205F, 0x3000])
    ->  true
    ;   between(0x2000, 0x200A, Code)
    ).

is_punctuation(Code) :-
    (   Code < 0x80
    ;   between(0x2010, 0x2027, Code)
    ;   memberchk(Code, [0xAB, 0xBB, 0x3001, 0x3002, 0xFF0C, 0xFF1A])
    ),
    !.
