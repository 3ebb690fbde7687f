:- module(trawl_prose_title,
          [ title_html/2,               % +Title, -HTML
            references_html/2           % +Text, -HTML
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(allowed, [allowed_element/1]).

/** <module> Markup in a title, or talk about markup?

RSS never said whether a title is HTML. `A <b>big</b> day` plainly is, and
`Why <dialog> beats vector<T>` plainly is not, so each `<` and `&` is judged
by itself.
*/

%!  title_html(+Title:string, -HTML:string) is det.
%
%   HTML is Title with every `<` and `&` escaped that stands for itself.

title_html(Title, HTML) :-
    string_concat("<![CDATA[", Rest, Title),    % escaped along with the text
    string_concat(Inside, "]]>", Rest),
    !,
    escaped(Inside, HTML).
title_html(Title, HTML) :-
    escaped(Title, HTML).

%!  references_html(+Text:text, -HTML:string) is det.
%
%   HTML is Text with all escaped but its character references.

references_html(Text, HTML) :-
    ampersands_escaped(Text, Marked),
    atomic_list_concat(Parts, <, Marked),
    atomic_list_concat(Parts, '&lt;', Joined),
    atom_string(Joined, HTML).

escaped(Title, HTML) :-
    ampersands_escaped(Title, Text),
    split_string(Text, "<", "", [Lead|Rests]),
    maplist(angle, Rests, Angles),
    paired(Angles, Paired),
    maplist(angle_html(Paired), Angles, Pieces),
    atomics_to_string([Lead|Pieces], HTML).

ampersands_escaped(Text, HTML) :-
    split_string(Text, "&", "", [Start|Parts]),
    maplist(ampersand, Parts, Marked),
    atomics_to_string([Start|Marked], HTML).

%   Only a reference that ends in `;` is one: `?a=1&copy=2` is text.

ampersand(Rest, HTML) :-
    string_codes(Rest, Codes),
    (   phrase(reference, Codes, _)
    ->  string_concat("&", Rest, HTML)
    ;   string_concat("&amp;", Rest, HTML)
    ).

reference --> ( "#" -> [] ; [] ), word(_), ";".

angle(Rest, Tag-Rest) :-
    string_codes(Rest, Codes),
    (   phrase(tag(Found), Codes, _),
        once(sub_string(Rest, _, _, _, ">"))
    ->  Tag = Found
    ;   Tag = none
    ).

tag(end(Name)) --> "/", name(Name), ">".
tag(start(Name, bare)) --> name(Name), ">".
tag(start(Name, full)) --> name(Name), ( " " | "/" ).

name(Name) -->
    word(Codes),
    { atom_codes(Written, Codes),
      downcase_atom(Written, Name),
      once(( allowed_element(Name) ; Name == font ))
    }.

word([Code|Codes]) -->
    [Code],
    { Code < 128, code_type(Code, alnum) },
    ( word(Codes) -> [] ; { Codes = [] } ).

paired(Angles, Names) :-
    findall(Name, member(end(Name)-_, Angles), Ends),
    sort(Ends, Closed),
    findall(Name,
            ( member(Name, Closed), memberchk(start(Name, _)-_, Angles) ),
            Names).

angle_html(Paired, Tag-Rest, HTML) :-
    (   markup(Tag, Rest, Paired)
    ->  string_concat("<", Rest, HTML)
    ;   string_concat("&lt;", Rest, HTML)
    ).

markup(start(Name, _), _, Paired) :- memberchk(Name, Paired).
markup(end(Name), _, Paired) :- memberchk(Name, Paired).
markup(start(img, full), Rest, _) :- sub_atom_icasechk(Rest, _, 'src=').
markup(start(br, full), _, _).
markup(start(br, bare), Rest, _) :-     % but not in "The <br> element"
    string_code(4, Rest, Next),
    \+ memberchk(Next, ` ,.:?`).
