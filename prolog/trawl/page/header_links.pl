:- module(trawl_page_header_links,
          [ header_links/3,             % +Headers, +URL, -Links
            header_link/3               % +Headers, -Reference, -Attributes
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(dcg/basics), [blanks//0, string_without//2]).
:- use_module(library(lists), [member/2]).
:- use_module('../secrets', [url_without_userinfo/2]).
:- use_module('../url', [url_resolve/3]).

/** <module> The Link header of RFC 8288

It says what a <link> element would, and is how many APIs name their next page.
*/

%!  header_links(+Headers:list(pair), +URL:atom, -Links:list(link)) is det.
%
%   Links are those in the headers of the reply from URL, as far as each header
%   is well-formed.

header_links(Headers, URL, Links) :-
    findall(link(Target, link, Rel, ""),
            ( header_link(Headers, Reference, Attributes),
              url_resolve(Reference, URL, Full),
              url_without_userinfo(Full, Target),
              relations(Attributes, Rel)
            ),
            Links).

relations(Attributes, Rel) :-
    ( memberchk(rel=Written, Attributes) -> true ; Written = '' ),
    split_string(Written, " \t", "", Parts),
    exclude(==(""), Parts, Words),
    maplist(downcase_atom, Words, Rel).

%!  header_link(+Headers:list(pair), -Reference:atom,
%!              -Attributes:list) is nondet.
%
%   Each link as it is written. Attributes are Name=Value, as an element's are.

header_link(Headers, Reference, Attributes) :-
    member(link-Header, Headers),
    atom_codes(Header, Codes),
    phrase(link_values(Values), Codes, _),
    member(Reference-Attributes, Values).

link_values([Reference-Parameters|Values]) -->
    separators, "<", string_without(`>`, Codes), ">",
    !,
    { atom_codes(Reference, Codes) },
    parameters(Parameters),
    link_values(Values).
link_values([]) --> [].

separators --> blanks, ( "," -> separators ; [] ).

parameters([Name=Value|Parameters]) -->
    blanks, ";",
    !,
    blanks, string_without(`=;, \t`, Codes), blanks,
    { atom_codes(Written, Codes), downcase_atom(Written, Name) },
    ( "=" -> blanks, value(Given) ; { Given = [] } ),
    { atom_codes(Value, Given) },
    parameters(Parameters).
parameters([]) --> [].

value(Codes) --> "\"", !, quoted(Codes).
value(Codes) --> string_without(`;,`, Codes).

quoted([]) --> "\"", !.
quoted([Code|Codes]) --> ( "\\", [Code] ; [Code] ), !, quoted(Codes).
quoted([]) --> [].
