:- module(trawl_article_authors,
          [ authors/2                   % +Page, -Authors
          ]).
:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../prose/byline', [byline/3]).
:- use_module(box).
:- use_module('../url/parts', [http_url/3]).
:- use_module(declared, [declared/3]).
:- use_module(names, [line_names/2, box_names/3, is_full_name/1]).
:- use_module(nearby, [nearby/4]).
:- use_module(title, [names_site/2]).

/** <module> Who wrote an article
*/

%   source(?Where): the first that gives a full name wins. Failing that, it
%   is the first that gives any name, and last of all the site's own.

source(json_ld(author/name)).
source(microdata(author/name)).
source(meta(citation_author)).
source(meta('article:author')).
source(shown(head, byline)).
source(shown(head, profile)).
source(meta(author)).
source(meta('dc.creator')).
source(meta('dcterms.creator')).
source(shown(head, line)).
source(shown(foot, byline)).
source(shown(foot, profile)).
source(shown(foot, line)).

%!  authors(+Page:dict, -Authors:list(dict)) is det.

authors(Page, Authors) :-
    findall(Where, source(Where), Sources),
    best_names(Sources, Page, nobody-[], Found),
    list_to_set(Found, Names),
    findall(Link, ( Names \== [], link(Page, Link) ), Links),
    maplist(author(Links, Page.base), Names, Authors).

best_names([], _, _-Names, Names).
best_names([Where|Sources], Page, Best0, Names) :-
    (   names(Where, Page, Given)
    ->  standing(Given, Page, Best),
        (   Best = full_name-Full
        ->  Names = Full
        ;   outranks(Best, Best0)
        ->  best_names(Sources, Page, Best, Names)
        ;   best_names(Sources, Page, Best0, Names)
        )
    ;   best_names(Sources, Page, Best0, Names)
    ).

standing(Given, Page, Standing-Names) :-
    include(is_person(Page), Given, People),
    (   People == []
    ->  Standing-Names = site-Given
    ;   member(Name, People),
        is_full_name(Name)
    ->  Standing-Names = full_name-People
    ;   Standing-Names = name-People
    ).

is_person(Page, Name) :-
    \+ names_site(Page, Name).

outranks(_, nobody-_).
outranks(name-_, site-_).

names(shown(Place, What), Page, Names) :-
    !,
    nearby(Place, What, Page, Box),
    ( What == line -> Byline = unmarked ; Byline = marked ),
    box_names(Byline, Box, Names).
names(Where, Page, Names) :-
    findall(Name,
            ( limit(500, declared(Where, Page, Line)),
              line_names(Line, Several),
              member(Name, Several)
            ),
            Names),
    Names \== [].

link(Page, Text-Reference) :-
    nearby(head, link, Page, Link),
    box_text(Link, Text),
    Text \== "",
    box_attribute(Link, href, Reference).

author(Links, Base, Line, author{name: Name, email: Email, url: URL}) :-
    byline(Line, Name, Email),
    (   memberchk(Line-Reference, Links),
        http_url(Reference, Base, Found)
    ->  URL = Found
    ;   URL = ''
    ).
