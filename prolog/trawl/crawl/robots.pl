:- module(trawl_crawl_robots,
          [ robots_parse/3,             % +Text, +Agent, -Robots
            robots_permit/2             % +Rules, +URL
          ]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [append/2, append/3, max_list/2, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../bytes', [text_utf8/2]).
:- use_module('../page/directives', [agent_token/2]).
:- use_module('../url/parts', [url_part/3]).

/** <module> What a site asks of robots

robots.txt as RFC 9309 has it, with `Crawl-delay` and `Sitemap`.
*/

%!  robots_parse(+Text:text, +Agent:text, -Robots:dict) is det.
%
%   Robots has the `rules`, `delay` and `sitemaps` that Text gives Agent. The
%   rules are allow(Pattern) and disallow(Pattern), the one that wins first.

robots_parse(Text, Agent,
             robots{rules: Rules, delay: Delay, sitemaps: Sitemaps}) :-
    split_string(Text, "\r\n", "\uFEFF", Lines),
    convlist(line_record, Lines, Records),
    findall(URL, member(sitemap(URL), Records), Sitemaps),
    phrase(groups(Groups), Records),
    agent_token(Agent, Token),
    addressed(Groups, Token, Directives),
    findall(Seconds, member(delay(Seconds), Directives), Delays),
    max_list([0|Delays], Delay),
    convlist(ranked_rule, Directives, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Rules).

%!  robots_permit(+Rules:list, +URL:atom) is semidet.

robots_permit([], _) :-
    !.
robots_permit(Rules, URL) :-
    url_part(target, URL, Written),
    normal_form(Written, Target),
    (   Target \== "/robots.txt",
        member(Rule, Rules),
        arg(1, Rule, Pattern),
        matches(Pattern, Target)
    ->  Rule = allow(_)
    ;   true
    ).


                 /*******************************
                 *        LINES AND GROUPS      *
                 *******************************/

line_record(Line, Record) :-
    split_string(Line, "#", " \t", [Content|_]),
    split_string(Content, ": \t", "", [Written|_]),
    string_concat(Written, Rest, Content),
    split_string(Rest, "", " \t", [Tail]),
    (   string_concat(":", Padded, Tail)
    ->  split_string(Padded, "", " \t", [Value])
    ;   Value = Tail
    ),
    downcase_atom(Written, Key),
    record(Key, Value, Record).

record('user-agent',  Agent, agent(Token))   :- agent_token(Agent, Token).
record(allow,         Path,  allow(Path)).
record(disallow,      Path,  disallow(Path)).
record(sitemap,       URL,   sitemap(URL)).
record('crawl-delay', Text,  delay(Seconds)) :- seconds(Text, Seconds).

seconds(Text, Seconds) :-
    split_string(Text, ".", "", Parts),
    (   Parts = [Whole]
    ->  Fraction = ""
    ;   Parts = [Whole, Fraction]
    ),
    split_string(Text, "", "0123456789.", [""]),
    atomics_to_string([0, Whole, '.', Fraction, 0], Decimal),
    string_length(Whole, Digits),
    Digits < 10,
    number_string(Seconds, Decimal).

%   A group is some agents and the directives after them.

groups([Tokens-Directives|Groups]) -->
    [agent(Token)],
    !,
    agents(More),
    { Tokens = [Token|More] },
    directives(Directives),
    groups(Groups).
groups(Groups) --> [_], !, groups(Groups).
groups([]) --> [].

agents([Token|Tokens]) --> [agent(Token)], !, agents(Tokens).
agents(Tokens) --> [sitemap(_)], !, agents(Tokens).
agents([]) --> [].

directives([Directive|Directives]) -->
    [Directive],
    { Directive \= agent(_) },
    !,
    directives(Directives).
directives([]) --> [].

%   The groups that name an agent count together, and replace those for `*`.

addressed(Groups, Token, Directives) :-
    member(Name, [Token, *]),
    findall(Some, ( member(Tokens-Some, Groups), memberchk(Name, Tokens) ),
            Found),
    Found \== [],
    !,
    append(Found, Directives).
addressed(_, _, []).


                 /*******************************
                 *           PATTERNS           *
                 *******************************/

%   The longest rule wins; of two as long, `allow` sorts first.

ranked_rule(Directive, (Rank-Verdict)-Rule) :-
    Directive =.. [Verdict, Path],
    memberchk(Verdict, [allow, disallow]),
    Path \== "",
    pattern(Path, Pattern, Length),
    Rank is -Length,
    Rule =.. [Verdict, Pattern].

%   A pattern is the texts between its stars, in a list that ends in `end`
%   if they have to reach the end of the target.

pattern(Path, Pattern, Length) :-
    (   string_concat(Open, "$", Path)
    ->  Ending = [end]
    ;   Open = Path,
        Ending = []
    ),
    split_string(Open, "*", "", Written),
    maplist(normal_form, Written, Texts),
    append(Texts, Ending, Pattern),
    atomic_list_concat(Texts, *, Normal),
    atom_length(Normal, Plain),
    length(Ending, Anchor),
    Length is Plain + Anchor.

matches([Start|Pattern], Target) :-
    string_concat(Start, Rest, Target),
    (   Pattern == [end]
    ->  Rest == ""
    ;   follows_star(Pattern, Rest)
    ).

% The first place for each text leaves most for the rest: no need to go back.
follows_star([], _).
follows_star([Text|Pattern], Target) :-
    (   Pattern == [end]
    ->  sub_string(Target, _, _, 0, Text)
    ;   sub_string(Target, _, _, After, Text)
    ->  sub_string(Target, _, After, 0, Rest),
        follows_star(Pattern, Rest)
    ).

%   normal_form(+Text, -Normal) is det.
%
%   Rules and targets are compared with what need not be escaped as itself,
%   and all else escaped but for the reserved characters.

normal_form(Text, Normal) :-
    plain_characters(Plain),
    (   split_string(Text, "", Plain, [""])
    ->  atom_string(Text, Normal)
    ;   text_utf8(Text, UTF8),
        string_codes(UTF8, Bytes),
        phrase(normal(Bytes), Codes),
        string_codes(Normal, Codes)
    ).

plain_characters("/etaoinsrhldcumfpgwybvkxjqz0123456789.-_?=&~\c
                  ABCDEFGHIJKLMNOPQRSTUVWXYZ").

normal([]) --> [].
normal([0'%, High, Low|Bytes]) -->
    { code_type(High, xdigit(H)), code_type(Low, xdigit(L)) },
    !,
    { Byte is H << 4 + L },
    spelled(Byte, `-._~`),
    normal(Bytes).
normal([Byte|Bytes]) -->
    spelled(Byte, `-._~:/?@!&()+,;=`),
    normal(Bytes).

spelled(Byte, Marks) -->
    (   { Byte < 128, code_type(Byte, alnum) ; memberchk(Byte, Marks) }
    ->  [Byte]
    ;   { H is Byte >> 4, L is Byte /\ 15 },
        `%`, hex_digit(H), hex_digit(L)
    ).

hex_digit(Value) -->
    { Place is Value + 1, string_code(Place, "0123456789ABCDEF", Code) },
    [Code].
