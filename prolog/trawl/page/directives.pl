:- module(trawl_page_directives,
          [ page_directives/4,          % +Meta, +Headers, +Token, -Directives
            agent_token/2               % +Agent, -Token
          ]).
:- use_module(library(lists), [member/2]).

/** <module> What a single page asks of robots
*/

%!  page_directives(+Meta:string, +Headers:list(pair), +Token:atom,
%!                  -Directives:list(atom)) is det.
%
%   Directives is the set, such as [nofollow, noindex], that a robots <meta>
%   and any X-Robots-Tag header give to the agent Token.

page_directives("", Headers, _, []) :-
    \+ memberchk(x_robots_tag-_, Headers),
    !.
page_directives(Meta, Headers, Token, Directives) :-
    findall(Directive,
            (   (   split_string(Meta, " ,", "", Words),
                    member(Word, Words)
                ;   member(x_robots_tag-Value, Headers),
                    split_string(Value, ",", " \t", Parts),
                    header_word(Parts, Token, Token, Word)
                ),
                Word \== "",
                downcase_atom(Word, Said),
                means(Said, Directive)
            ),
            All),
    sort(All, Directives).

means(none, Directive) :- !, member(Directive, [nofollow, noindex]).
means(Directive, Directive).

%   In `otherbot: noindex, nofollow`, both words are for that agent.

header_word([Part|Parts], Addressee0, Token, Word) :-
    (   split_string(Part, ":", " \t", [Name, Said|_]),
        agent_token(Name, Addressee),
        \+ takes_value(Addressee)
    ->  true
    ;   Addressee = Addressee0,
        Said = Part
    ),
    (   Addressee == Token,
        split_string(Said, " ", "", Words),
        member(Word, Words)
    ;   header_word(Parts, Addressee, Token, Word)
    ).

takes_value(unavailable_after).
takes_value(Name) :- sub_atom(Name, 0, _, _, 'max-').

%!  agent_token(+Agent:text, -Token:atom) is det.
%
%   Token is the name at the start of Agent, in lower case: `trawl` for
%   "Trawl/1.0".

agent_token(Agent, Token) :-
    split_string(Agent, " \t/;(,", " \t", [Name|_]),
    downcase_atom(Name, Token).
