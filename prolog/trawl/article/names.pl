:- encoding(utf8).
:- module(trawl_article_names,
          [ line_names/2,               % +Line, -Names
            box_names/3,                % +Byline, +Box, -Names
            is_full_name/1              % +Name
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../prose', [plain_line/2]).
:- use_module(box).
:- use_module(cues, [text_cues/3]).

/** <module> The names in a byline

A byline is read as tokens: name(Word) for a word that could be part of a
name, Cue(Word) for one in the `byline` table of phrases.pl, other(Word),
and `edge` where an element starts or ends.
*/

%!  line_names(+Line:string, -Names:list(string)) is semidet.
%
%   Line is metadata, so it is a name even if it does not look like one.

line_names(Line, Names) :-
    \+ sub_string(Line, _, _, _, "//"),
    (   \+ sub_string(Line, _, _, _, "@"),
        phrase(text(Line), Tokens),
        phrase(( ( by -> [] ; [] ), people(Found) ), Tokens, Rest),
        \+ ( Found = [One], \+ is_full_name(One), Rest \== [] )
    ->  Names = Found
    ;   Names = [Line]
    ).

%!  box_names(+Byline:oneof([marked,unmarked]), +Box:box,
%!            -Names:list(string)) is semidet.
%
%   Unless its markup says that Box is a byline, its words have to.

box_names(Byline, Box, Names) :-
    box_size(Box, Size),
    Size < 200,
    phrase(content(Box), Tokens),
    phrase(byline(Byline, Names), Tokens, _),
    !.

%!  is_full_name(+Name:string) is semidet.

is_full_name(Name) :-
    once(sub_string(Name, _, _, _, " ")).

byline(_, Names) -->
    opening, by, edges, people(Names), ending.
byline(_, [Name]) -->                   % by <a>jo42</a>
    opening, by, [edge], edges, [other(Name), edge],
    { is_lower_case(Name) }.
byline(marked, Names) -->
    edges, ( [label(_)] -> edges ; [] ), people(Names).
byline(marked, [Name]) -->
    edges, [other(Name)], edges, end,
    { is_lower_case(Name) }.

% "By" opens a line, or follows "Posted", a date or a mark: not "Photo".
opening --> edges.
opening --> skipped, [Token], { leads_to_by(Token) }, edges.

leads_to_by(verb(_)).
leads_to_by(comma).
leads_to_by(other(Word)) :-
    sub_atom(Word, _, 1, 0, Last),
    \+ is_lower_case(Last).

by --> [by(_)].
by --> [label(_)], edges, [colon].

% In "By Monday morning it was over", a sentence goes on.
ending --> [other(Word)], !, { \+ is_lower_case(Word) }.
ending --> [filler(Word)], { is_capitalised(Word) }, !, ending.
ending --> [].

people([Name|Names]) -->
    person(Name),
    (   edges, joint, edges, people(Names),
        { Names = [Next|_], is_full_name(Next) }
    ->  []
    ;   { Names = [] }
    ).

joint --> [comma], edges, [and(_)].
joint --> [comma] | [and(_)].

person(Name) -->
    [name(First)],
    ( edges, surname(Words), { Words \== [] } -> [] ; { Words = [] } ),
    { length(Words, Count),
      Count =< 4,
      atomic_list_concat([First|Words], ' ', Atom),
      atom_string(Atom, Name)
    }.

surname([Word|Words]) --> [name(Word)], !, surname(Words).
surname([Word|Words]) -->
    ( [particle(Word)] | [by(Word)], { Word == "von" } ),
    surname(Words),
    { Words \== [] },
    !.
surname([]) --> [].

edges --> [edge], !, edges.
edges --> [].

skipped --> [] | [_], skipped.

end([], []).


                 /*******************************
                 *            TOKENS            *
                 *******************************/

content(Box) -->
    { box_children(Box, Children) },
    children(Children).

children([]) --> [].
children([Child|Children]) -->
    (   { string(Child) }
    ->  text(Child)
    ;   [edge], content(Child), [edge]
    ),
    children(Children).

text(Text) -->
    { plain_line(Text, Line),
      split_string(Line, " \u00A0", " \u00A0", Words)
    },
    words(Words).

words([]) --> [].
words([Word|Words]) --> word(Word), words(Words).

word("") --> !.
word(Word) -->
    { member(Mark-Token, [","-comma, ";"-comma, ":"-colon, "："-colon]),
      string_concat(Bare, Mark, Word)
    },
    !,
    word(Bare), [Token].
word(Word) --> { token(Word, Token) }, [Token].

token("&", and("&")) :- !.
token(Word, Token) :-
    \+ is_initial(Word),
    text_cues(byline, Word, [Cue|_]),
    \+ ( Cue == particle, is_capitalised(Word) ),
    !,
    Token =.. [Cue, Word].
token(Word, name(Word)) :-
    is_capitalised(Word),
    !.
token(Word, other(Word)).

is_initial(Word) :-
    sub_string(Word, 1, 1, 0, ".").

% Scripts that have no capitals pass too.
is_capitalised(Word) :-
    string_code(1, Word, Code),
    (   Code > 0x5CF
    ->  code_type(Code, prolog_atom_start)
    ;   code_type(Code, prolog_var_start)
    ).

% Prolog's own classes of character are the same in every locale.
is_lower_case(Word) :-
    string_code(1, Word, Code),
    code_type(Code, prolog_atom_start).
