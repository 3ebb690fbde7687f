:- module(trawl_feed_constructs,
          [ typed_line/3,               % +Element, +Base, -Line
            typed_html/3                % +Element, +Base, -HTML
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(base64), [base64/2]).
:- use_module('../source', [source_text/3]).
:- use_module(elements, [keyword/3, rebased/3, split_name/3, text/2]).
:- use_module(prose, [html_text/2, plain_line/2]).
:- use_module(values, [html/3, line/3, markup/2, plain/3]).

/** <module> Atom's text constructs

An Atom title, summary or content says by its `type` whether it is plain
text or markup. Atom 0.3 gives a media type there, and may add a `mode`.
*/

%!  typed_line(+Element:element, +Base:atom, -Line:string) is semidet.

typed_line(Element, Base, Line) :-
    construct(Element, Kind, Body),
    (   Kind == text
    ->  line(Body, Base, Line)
    ;   markup(Body, HTML),
        html_text(HTML, Line),
        Line \== ""
    ).

%!  typed_html(+Element:element, +Base:atom, -HTML:string) is semidet.

typed_html(Element, Base0, HTML) :-
    construct(Element, Kind, Body),
    (   Kind == text
    ->  plain(Body, Base0, HTML)
    ;   Kind == xhtml
    ->  unwrapped(Body, Base0, Inner, Base),
        html(Inner, Base, HTML)
    ;   html(Body, Base0, HTML)
    ).

%   construct(+Element, -Kind, -Body) is semidet.
%
%   Kind is `text`, `html` or `xhtml`. Fails for other media.

construct(Element, Kind, Body) :-
    (   keyword(Element, mode, base64)
    ->  decoded(Element, Body)
    ;   Body = Element
    ),
    Body = element(_, _, Nodes),
    (   memberchk(element(_, _, _), Nodes)
    ->  Kind = xhtml
    ;   keyword(Element, type, Type)
    ->  kind(Type, Kind)
    ;   Kind = text
    ).

kind(Type, Kind) :-
    (   sub_atom_icasechk(Type, _, html)
    ->  Kind = html
    ;   ( sub_atom(Type, 0, _, _, text) ; Type == plain )
    ->  Kind = text
    ).

decoded(Element, element(decoded, [], [Text])) :-
    text(Element, Lines),
    split_string(Lines, " \t\r\n", "", Parts),
    atomics_to_string(Parts, Encoded),
    catch(base64(Bytes, Encoded), error(syntax_error(_), _), fail),
    source_text(bytes(Bytes), Text, [warnings(_)]).

% The div around XHTML belongs to Atom, and not to the content.
unwrapped(element(_, _, Nodes), Base0, element(div, [], [""|Inner]), Base) :-
    exclude(blank, Nodes, [element(Name, Attributes, Inner)]),
    split_name(Name, _, div),
    !,
    rebased(Attributes, Base0, Base).
unwrapped(Element, Base, Element, Base).

blank(Node) :-
    string(Node),
    plain_line(Node, "").
