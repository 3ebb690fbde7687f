:- module(trawl_prose,
          [ safe_html/3,                % +HTML, +Base, -Safe
            safe_html/5,                % +HTML, +Base, +Page, +Site, -Safe
            same_page_reference/1,      % +Reference
            html_text/2,                % +HTML, -Line
            text_html/2,                % +Plain, -HTML
            text_attribute/2,           % +Plain, -Escaped
            plain_line/2,               % +Text, -Line
            plain_atom/2,               % +Text, -Atom
            plain_keyword/2,            % +Text, -Keyword
            title_atom/2,               % +Text, -Atom
            title_line/2,               % +Text, -Line
            unescaped_line/2,           % +Text, -Line
            nodes_html/2                % +Nodes, -HTML
          ]).
:- use_module(foreign, []).
:- use_module(prose/allowed,
              [ allowed_element/1, allowed_attribute/3, allowed_scheme/2,
                embed_source/2, hidden_element/1, lazy_attribute/3,
                lazy_hint/1, math_attribute/1, math_element/1
              ]).
:- use_module(prose/title, [references_html/2, title_html/2]).

/** <module> Prose from outside

Prose comes as plain text, as HTML or as XML elements. It leaves as
one line of plain text, or as HTML that is safe to put in a page. Neither
holds a control character, but for the line feeds and tabs of HTML.
*/

%!  safe_html(+HTML:text, +Base:atom, -Safe:string) is det.
%
%   Safe is HTML, parsed as a browser would, with only what
%   prose/allowed.pl lists. Its URLs are absolute: one that cannot be
%   resolved against Base, which may be '', is left out.

safe_html(HTML, Base, Safe) :-
    safe_html(HTML, Base, Base, '', Safe).

%!  safe_html(+HTML:text, +Base:atom, +Page:atom, +Site:atom,
%!            -Safe:string) is det.
%
%   As safe_html/3, but a same_page_reference/1 is resolved against Page, and
%   one that starts with a slash against Site, unless that is ''.

safe_html(HTML, Base, Page, Site, Safe) :-
    allow_list(List),
    safe_html_(List, HTML, Base, Page, Site, Safe).

%!  same_page_reference(+Reference:text) is semidet.
%
%   Reference has no host or path, so it would take the whole path of a base:
%   it is empty, a query or a fragment.

same_page_reference(Reference) :-
    same_page_reference_(Reference).

%!  html_text(+HTML:text, -Line:string) is det.
%
%   Line is the words that a reader of HTML would see.

html_text(HTML, Line) :-
    allow_list(List),
    html_text_(List, HTML, Line).

%!  plain_line(+Text:text, -Line:string) is det.
%
%   Line is Text, trimmed, with one space for each run of white space.

plain_line(Text, Line) :-
    plain_line_(Text, Line).

%!  plain_atom(+Text:text, -Atom:atom) is det.
%!  plain_keyword(+Text:text, -Keyword:atom) is det.
%
%   As plain_line/2. A Keyword has its ASCII letters in lower case.

plain_atom(Text, Atom) :-
    plain_atom_(Text, Atom).

plain_keyword(Text, Keyword) :-
    plain_keyword_(Text, Keyword).

%!  title_atom(+Text:text, -Atom:atom) is det.
%
%   As title_line/2.

title_atom(Text, Atom) :-
    (   atom_without_markup_(Text, Plain)
    ->  Atom = Plain
    ;   title_line(Text, Line),
        atom_string(Atom, Line)
    ).

%!  title_line(+Text:text, -Line:string) is det.
%
%   As plain_line/2, for a title that may or may not be HTML.

title_line(Text, Line) :-
    (   line_without_markup_(Text, Plain)
    ->  Line = Plain
    ;   plain_line_(Text, Title),
        title_html(Title, HTML),
        html_text(HTML, Line)
    ).

%!  unescaped_line(+Text:text, -Line:string) is det.
%
%   As plain_line/2, with references such as `&#8211;` read. Tags are text.

unescaped_line(Text, Line) :-
    (   line_without_markup_(Text, Plain)
    ->  Line = Plain
    ;   references_html(Text, HTML),
        html_text(HTML, Line)
    ).

%!  text_html(+Plain:text, -HTML:string) is det.
%
%   HTML is safe, and shows the lines of Plain.

text_html(Plain, HTML) :-
    escape_trimmed_(Plain, Escaped),
    split_string(Escaped, "\n", " \t", [First|Lines]),
    more_lines(Lines, Pieces, []),
    atomics_to_string([First|Pieces], HTML).

more_lines([]) --> [].
more_lines([Line|Lines]) --> ["<br>", Line], more_lines(Lines).

%!  text_attribute(+Plain:text, -Escaped:string) is det.
%
%   Escaped stands for Plain between double quotes, in HTML or XML.

text_attribute(Plain, Escaped) :-
    escape_value_(Plain, Escaped).

%!  nodes_html(+Nodes:list, -HTML:string) is det.
%
%   HTML is the markup of XML nodes in dialect(xmlns), less their
%   namespaces. It is not yet safe.

nodes_html(Nodes, HTML) :-
    nodes_html_(Nodes, HTML).

%   C's copy of the allow-list is made at first use, as no saved state can
%   carry it.

:- dynamic compiled/1.
:- volatile compiled/1.

allow_list(List) :-
    compiled(List),
    !.
allow_list(List) :-
    new_list_(List),
    forall(allowed_element(Element), allow_element_(List, Element)),
    forall(allowed_attribute(Element, Name, Kind),
           allow_attribute_(List, Element, Name, Kind)),
    forall(lazy_attribute(Element, Name, Target),
           allow_lazy_(List, Element, Name, Target)),
    forall(lazy_hint(Part), allow_lazy_hint_(List, Part)),
    forall(embed_source(Element, Name), link_embed_(List, Element, Name)),
    forall(math_element(Element), allow_math_element_(List, Element)),
    forall(math_attribute(Name), allow_math_attribute_(List, Name)),
    forall(allowed_scheme(Kind, Scheme), allow_scheme_(List, Kind, Scheme)),
    forall(hidden_element(Element), hide_element_(List, Element)),
    assertz(compiled(List)).
