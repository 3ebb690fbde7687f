:- module(trawl_feed_values,
          [ line/3,                     % +Element, +Base, -Line
            prose/3,                    % +Element, +Base, -Line
            unescaped/3,                % +Element, +Base, -Line
            language/3,                 % +Element, +Base, -Tag
            token/3,                    % +Element, +Base, -Atom
            term/3,                     % +Element, +Base, -Labels
            label/3,                    % +Element, +Base, -Labels
            keywords/3,                 % +Element, +Base, -Labels
            date/3,                     % +Element, +Base, -Seconds
            html/3,                     % +Element, +Base, -HTML
            plain/3,                    % +Element, +Base, -HTML
            url/3,                      % +Element, +Base, -URL
            link/3,                     % +Element, +Base, -URL
            permalink/3,                % +Element, +Base, -URL
            href/3,                     % +Element, +Base, -URL
            markup/2,                   % +Element, -HTML
            web_address/3,              % +Reference, +Base, -URL
            web_url/1                   % +URL
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../foreign', []).
:- use_module('../url', [url_resolve/3]).
:- use_module('../date', [feed_date/2]).
:- use_module(base, [feed_base/2, resolved/3, safe_content/3]).
:- use_module(bulk, [bulk_node/1]).
:- use_module(elements, [attribute/3, keyword/3, text/2]).
:- use_module('../prose',
              [ html_text/2, nodes_html/2, plain_atom/2, plain_line/2,
                text_html/2, title_atom/2, title_line/2, unescaped_line/2
              ]).

/** <module> The ways to read an element

These are the last column of the tables in vocabulary/. Each takes an element
and the base of its links (see base.pl), and fails where the element has
nothing to say, so that the next in rank is tried. A reader for a key that
holds a list gives a list.

The usual cases of token, prose, url, link and date never get here: they are in
c/pl/feed_values.c, which must give the same values.
*/

%!  line(+Element:element, +Base:base, -Line:string) is semidet.
%
%   Plain text, on one line.

line(Element, _, Line) :-
    text(Element, Text),
    plain_line(Text, Line),
    Line \== "".

%!  prose(+Element:element, +Base:base, -Line:string) is semidet.
%
%   As line/3, where the format does not say whether text is markup.

prose(element(_, _, Nodes), _, Line) :-
    (   Nodes = [Text],
        atomic(Text)
    ->  title_line(Text, Line)
    ;   nodes_html(Nodes, HTML),
        html_text(HTML, Line)
    ),
    Line \== "".

%!  unescaped(+Element:element, +Base:base, -Line:string) is semidet.
%
%   As line/3, for plain text in which publishers leave HTML's references.

unescaped(Element, _, Line) :-
    text(Element, Text),
    unescaped_line(Text, Line),
    Line \== "".

%!  language(+Element:element, +Base:base, -Tag:atom) is semidet.
%
%   A language tag, which some write as a locale: `de_AT`.

language(Element, Base, Tag) :-
    line(Element, Base, Line),
    split_string(Line, "_", "", Subtags),
    atomic_list_concat(Subtags, -, Tag).

%!  token(+Element:element, +Base:base, -Atom:atom) is semidet.

token(Element, _, Atom) :-
    text(Element, Text),
    plain_atom(Text, Atom),
    Atom \== ''.

%!  term(+Element:element, +Base:base, -Labels:list) is semidet.
%!  label(+Element:element, +Base:base, -Labels:list) is semidet.
%
%   One category, read as by line/3 and as by prose/3.

term(Element, Base, [Label]) :-
    token(Element, Base, Label).

label(Element, Base, [Label]) :-
    (   Element = element(_, _, [Text]),
        atomic(Text)
    ->  title_atom(Text, Label),
        Label \== ''
    ;   prose(Element, Base, Line),
        atom_string(Label, Line)
    ).

%!  keywords(+Element:element, +Base:base, -Labels:list) is semidet.
%
%   Labels with commas between them.

keywords(Element, Base, Labels) :-
    prose(Element, Base, Line),
    labels_(Line, Labels),
    Labels \== [].

%!  date(+Element:element, +Base:base, -Seconds:number) is semidet.

date(Element, _, Seconds) :-
    text(Element, Text),
    feed_date(Text, Seconds).

%!  html(+Element:element, +Base:base, -HTML:string) is semidet.
%
%   Markup, made safe.

html(Element, Base, HTML) :-
    markup(Element, Markup),
    safe_content(Markup, Base, HTML),
    HTML \== "".

%!  markup(+Element:element, -HTML:text) is det.
%
%   HTML is what Element holds: escaped markup, markup that should have been
%   escaped, or some of each.

markup(element(_, _, Nodes), HTML) :-
    (   Nodes = [Text],
        ( atomic(Text) ; bulk_node(Text) )
    ->  HTML = Text
    ;   maplist(node_markup, Nodes, Parts),
        atomics_to_string(Parts, HTML)
    ).

node_markup(Node, HTML) :-
    ( atomic(Node) -> HTML = Node ; nodes_html([Node], HTML) ).

%!  plain(+Element:element, +Base:base, -HTML:string) is semidet.
%
%   Plain text, as HTML.

plain(Element, _, HTML) :-
    text(Element, Text),
    text_html(Text, HTML),
    HTML \== "".

%!  url(+Element:element, +Base:base, -URL:atom) is semidet.
%
%   An absolute http(s) URL.

url(Element, Base, URL) :-
    text(Element, Reference),
    web_address(Reference, Base, URL).

%!  link(+Element:element, +Base:base, -URL:atom) is semidet.
%
%   As url/3, for text that publishers escape twice, or escape and then put
%   in a CDATA section.

link(Element, Base, URL) :-
    text(Element, Reference),
    (   whole_web_url_(Reference, Whole)
    ->  URL = Whole
    ;   web_address(Reference, Base, Written),
        atomic_list_concat(Parts, '&amp;', Written),
        atomic_list_concat(Parts, &, URL)
    ).

%!  permalink(+Element:element, +Base:base, -URL:atom) is semidet.
%
%   An id that is a whole URL, and does not deny being the item's address.

permalink(Id, _, URL) :-
    \+ keyword(Id, ispermalink, false),
    feed_base('', None),
    link(Id, None, URL).

%!  href(+Element:element, +Base:base, -URL:atom) is semidet.
%
%   The attribute `href`, where "" is the base itself, or else the text.

href(Element, Base, URL) :-
    (   attribute(Element, href, Reference)
    ->  (   Reference == ''
        ->  resolved('', Base, URL),
            web_url(URL)
        ;   web_address(Reference, Base, URL)
        )
    ;   url(Element, Base, URL)
    ).

%!  web_address(+Reference:text, +Base:base, -URL:atom) is semidet.
%
%   URL is the http(s) URL that Reference stands for, unless that is blank.

web_address(Reference, _, URL) :-
    whole_web_url_(Reference, Whole),
    !,
    URL = Whole.
web_address(Reference, Base, URL) :-
    (   url_resolve(Reference, '', Absolute)
    ->  URL = Absolute
    ;   plain_line(Reference, Line),
        Line \== "",
        (   bare_host(Line)
        ->  string_concat("http://", Line, Whole),
            url_resolve(Whole, '', URL)
        ;   resolved(Reference, Base, URL)
        )
    ),
    web_url(URL).

% www.example.org/news is a host whose scheme was left off, and not a folder.
bare_host(Reference) :-
    string_concat("www.", Rest, Reference),
    split_string(Rest, "/?#", "", [Domain|_]),
    once(sub_string(Domain, _, _, _, ".")).

%!  web_url(+URL:atom) is semidet.

web_url(URL) :-
    (   sub_atom(URL, 0, _, _, 'https://')
    ->  true
    ;   sub_atom(URL, 0, _, _, 'http://')
    ).
