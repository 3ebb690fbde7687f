:- module(trawl_feed_people, [person/3]).
:- use_module('../prose/byline', [byline/3]).
:- use_module(elements, [child/3]).
:- use_module(values, [line/3, token/3, url/3]).

/** <module> Authors
*/

%!  person(+Element:element, +Base:base, -Authors:list) is semidet.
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
