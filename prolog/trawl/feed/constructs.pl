:- module(trawl_feed_constructs,
          [ typed_line/3,               % +Element, +Base, -Line
            typed_html/3                % +Element, +Base, -HTML
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(base64), [base64/2]).
:- use_module('../source', [source_text/3]).
:- use_module(base, [rebased/3, safe_content/3]).
:- use_module(elements, [keyword/3, split_name/3, text/2]).
:- use_module('../prose',
              [html_text/2, nodes_html/2, plain_line/2, text_html/2]).
:- use_module(values, [markup/2]).

/** <module> Atom's text constructs

An Atom title, summary or content says by its `type` whether it is plain
text or markup. Atom 0.3 gives a media type there, and may add a `mode`.
*/

%!  typed_line(+Element:element, +Base:base, -Line:string) is semidet.

typed_line(Element, Base, Line) :-
    construct(Element, Base, Construct, _),
    construct_line(Construct, Line),
    Line \== "".

construct_line(text(Text), Line) :- plain_line(Text, Line).
construct_line(html(HTML), Line) :- html_text(HTML, Line).

%!  typed_html(+Element:element, +Base:base, -HTML:string) is semidet.

typed_html(Element, Base0, HTML) :-
    construct(Element, Base0, Construct, Base),
    construct_html(Construct, Base, HTML),
    HTML \== "".

construct_html(text(Text),   _,    HTML) :- text_html(Text, HTML).
construct_html(html(Markup), Base, HTML) :- safe_content(Markup, Base, HTML).

%   construct(+Element, +Base0, -Construct, -Base) is semidet.
%
%   Construct is text(Text) or html(HTML). Fails for other media. A type that
%   is no media type, such as `string`, is taken for text.

construct(Element, Base0, Construct, Base) :-
    Element = element(_, _, Nodes),
    ( keyword(Element, type, Type) -> true ; Type = text ),
    (   \+ memberchk(element(_, _, _), Nodes)
    ->  body(Element, Text),
        typed(Type, Text, Construct),
        Base = Base0
    ;   Type == html
    ->  markup(Element, HTML),
        Construct-Base = html(HTML)-Base0
    ;   unwrapped(Nodes, Base0, Inner, Base),
        nodes_html(Inner, HTML),
        Construct = html(HTML)
    ).

typed(Type, Text, Construct) :-
    (   sub_atom_icasechk(Type, _, html)
    ->  Construct = html(Text)
    ;   ( sub_atom(Type, 0, _, _, text) ; \+ sub_atom(Type, _, _, _, /) )
    ->  Construct = text(Text)
    ).

body(Element, Text) :-
    (   keyword(Element, mode, base64)
    ->  text(Element, Written),
        split_string(Written, " \t\r\n", "", Lines),
        atomics_to_string(Lines, Encoded),
        catch(base64(Bytes, Encoded), error(_, _), fail),
        source_text(bytes(Bytes), Text, [warnings(_)])
    ;   markup(Element, Text)
    ).

% The div around XHTML belongs to Atom, and not to the content.
unwrapped(Nodes, Base0, Inner, Base) :-
    (   exclude(blank, Nodes, [element(Name, Attributes, Children)]),
        split_name(Name, _, div)
    ->  Inner = Children,
        rebased(Attributes, Base0, Base)
    ;   Inner-Base = Nodes-Base0
    ).

blank(Node) :-
    string(Node),
    plain_line(Node, "").
