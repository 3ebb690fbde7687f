:- module(trawl_feed_people, [person/3]).
:- use_module(library(lists), [member/2]).
:- use_module(elements, [child/3]).
:- use_module(prose, [title_line/2]).
:- use_module(values, [line/3, token/3, url/3]).

/** <module> Authors
*/

%!  person(+Element:element, +Base:atom, -Authors:list) is semidet.
%
%   Authors holds the one author that Element names, in child elements as
%   Atom does or in a line as RSS does.

person(Element, Base, [author{name: Name, email: Email, url: URL}]) :-
    (   child(Element, Local, _),
        detail(Local, _, _)
    ->  given(name, Element, Base, Name),
        given(email, Element, Base, Email),
        given(url, Element, Base, URL),
        Name-Email-URL \== ''-''-''
    ;   line(Element, Base, Line),
        byline(Line, Name, Email),
        URL = ''
    ).

detail(name,     name,  token).
detail(email,    email, token).
detail(uri,      url,   url).
detail(url,      url,   url).
detail(homepage, url,   url).

given(Key, Element, Base, Value) :-
    (   child(Element, Local, Child),
        detail(Local, Key, Reader),
        call(Reader, Child, Base, Found)
    ->  Value = Found
    ;   Value = ''
    ).

%   RSS asks for `desk@example.org (News Desk)`. People also write
%   `News Desk <desk@example.org>`, or either half alone.

byline(Line, Name, Email) :-
    (   address_in(Line, Before, Email, After)
    ->  beside_address(Before, After, Written)
    ;   Written = Line,
        Email = ''
    ),
    title_line(Written, Plain),
    atom_string(Name, Plain).

address_in(Line, Before, Email, After) :-
    once(sub_string(Line, _, _, _, "@")),
    split_string(Line, " ()<>[],;", "", Words),
    member(Word, Words),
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
