:- module(trawl_reader_newsboat,
          [ newsboat_line/4,            % +Line, -Address, -Name, -Tags
            is_newsboat_list/2          % +FileName, +Lines
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(dcg/basics),
              [blanks//0, eos//0, remainder//1, string_without//2]).
:- use_module(library(lists), [member/2]).

/** <module> The `urls` file of newsboat

    https://example.org/feed.xml tech "long reads" "~My Name"
*/

%!  is_newsboat_list(+FileName:atom, +Lines:list(string)) is semidet.
%
%   Tags look like the words of a name, so it takes more than those to tell.

is_newsboat_list(FileName, _) :-
    file_base_name(FileName, urls),
    !.
is_newsboat_list(_, Lines) :-
    member(Line, Lines),
    sub_atom_icasechk(Line, _, ~),
    newsboat_line(Line, _, Name, _),
    Name \== "",
    \+ sub_string(Name, 0, _, _, " "),
    !.

%!  newsboat_line(+Line:string, -Address:string, -Name:string,
%!                -Tags:list(string)) is semidet.

newsboat_line(Line, Address, Name, Tags) :-
    string_codes(Line, Codes),
    once(phrase(words(All), Codes)),
    All = [Address|Words],
    (   member(Word, Words),
        string_concat("~", Given, Word)
    ->  Name = Given
    ;   Name = ""
    ),
    exclude(is_special, Words, Tags).

% `!` hides a feed from newsboat's own list.
is_special(Word) :-
    member(Mark, ["~", "!"]),
    sub_string(Word, 0, _, _, Mark).
is_special("").

words([]) --> blanks, ( eos ; "#", remainder(_) ), !.
words([Word|Words]) -->
    blanks,
    ( "\"" -> quoted(Codes) ; string_without(` \t\r\n`, Codes) ),
    { string_codes(Word, Codes) },
    words(Words).

quoted([])        --> ( "\"" ; blanks, eos ), !.
quoted([C|Codes]) --> ( "\\", [C] -> [] ; [C] ), quoted(Codes).
