:- module(trawl_feed_people, [person/3]).
:- use_module('../prose/byline', [byline/3]).
:- use_module(elements, [split_name/3]).
:- use_module(values, [line/3, token/3, url/3]).

/** <module> Authors
*/

%!  person(+Element:element, +Base:base, -Authors:list) is semidet.
%
%   Authors holds the one author that Element names, in child elements as
%   Atom does or in a line as RSS does.

person(Element, Base, [author{name: Name, email: Email, url: URL}]) :-
    Element = element(_, _, Nodes),
    details(Nodes, Details),
    (   Details \== []
    ->  given(Details, name, Base, Name),
        given(Details, email, Base, Email),
        given(Details, url, Base, URL),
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

details([], []).
details([Node|Nodes], Details0) :-
    (   Node = element(Name, _, _),
        split_name(Name, _, Local),
        detail(Local, Key, Reader)
    ->  Details0 = [given(Key, Reader, Node)|Details]
    ;   Details0 = Details
    ),
    details(Nodes, Details).

given([], _, _, '').
given([Detail|Details], Key, Base, Value) :-
    (   Detail = given(Key, Reader, Child),
        call(Reader, Child, Base, Found)
    ->  Value = Found
    ;   given(Details, Key, Base, Value)
    ).
