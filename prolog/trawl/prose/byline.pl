:- module(trawl_prose_byline, [byline/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../prose', [title_atom/2]).

/** <module> An author's name and address, written on one line
*/

%!  byline(+Line:string, -Name:atom, -Email:atom) is det.
%
%   RSS asks for `desk@example.org (News Desk)`. People also write
%   `News Desk <desk@example.org>`, or either half alone, which leaves the
%   other ''.

byline(Line, Name, Email) :-
    (   address_in(Line, Before, Email, After)
    ->  beside_address(Before, After, Written)
    ;   Written = Line,
        Email = ''
    ),
    title_atom(Written, Name).

address_in(Line, Before, Email, After) :-
    sub_atom_icasechk(Line, _, @),
    split_string(Line, " ()<>[],;", "", Words),
    member(Word, Words),
    sub_atom_icasechk(Word, _, @),
    split_string(Word, "@", "", [User, Host]),
    User \== "",
    sub_string(Host, _, _, _, "."),
    sub_string(Line, Start, _, Rest, Word),
    !,
    sub_string(Line, 0, Start, _, Before),
    sub_string(Line, _, Rest, 0, After),
    (   atom_concat('mailto:', Email, Word)
    ->  true
    ;   atom_string(Email, Word)
    ).

beside_address(Before, After, Name) :-
    split_string(Before, "", " (<[\",-", [Leading]),
    (   Leading \== ""
    ->  Name = Leading
    ;   string_concat(" (", Opened, After),
        string_concat(Name, ")", Opened)
    ->  true
    ;   split_string(After, "", " ()>]\",-", [Name])
    ).
