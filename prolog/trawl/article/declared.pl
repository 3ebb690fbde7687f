:- module(trawl_article_declared,
          [ declarations/2,             % +DOM, -Declared
            declared/3,                 % +Where, +Page, -Line
            declared_body/2             % +Page, -HTML
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../dom/metadata', [content_metadata/3]).
:- use_module('../prose', [text_html/2, title_line/2]).

/** <module> What a page says about its article, out of the reader's sight
*/

%!  declarations(+DOM:list, -Declared:dict) is det.

declarations(DOM, Declared) :-
    content_metadata(DOM, Metadata, _),
    metadata{json_ld: Nodes, microdata: Items, open_graph: OpenGraph,
             meta: Others, canonical: Canonical} :< Metadata,
    append(OpenGraph, Others, Meta),
    works(Nodes, Linked),
    works(Items, Marked),
    Declared = declared{dom: DOM, meta: Meta, canonical: Canonical,
                        nodes: Nodes, json_ld: Linked, microdata: Marked}.

%   The first article that schema.org data describes, then the first page.

works(Nodes, Works) :-
    findall(Work,
            ( member(Kind, [article, page]), once(work(Kind, Nodes, Work)) ),
            Works).

work(Kind, Nodes, Work) :-
    member(Node, Nodes),
    (   Work = Node
    ;   value(mainEntity, Node, Work)
    ),
    value('@type', Work, Type),
    string(Type),
    type_ending(Kind, Ending),
    string_concat(_, Ending, Type).

type_ending(article, "Article").
type_ending(article, "Posting").
type_ending(article, "Report").
type_ending(article, "Review").
type_ending(article, "Recipe").
type_ending(page,    "Page").
type_ending(page,    "Blog").
type_ending(page,    "CreativeWork").
type_ending(page,    "VideoObject").

value(Key, Node, Value) :-
    is_dict(Node),
    get_dict(Key, Node, Values),
    ( is_list(Values) -> member(Value, Values) ; Value = Values ).

%!  declared(+Where:term, +Page:dict, -Line:string) is nondet.
%
%   Line is not empty, and is what the page has at Where:
%
%     - meta(Name)
%     - json_ld(Path), microdata(Path)
%       A property of the article. `author/name` is the `name` of its
%       `author`, or the `author` itself if that is text.
%     - any_json_ld(Key)
%       A property of whatever comes first with one.
%     - title
%       The `<title>`.
%     - html(Attribute)
%     - canonical
%     - article
%       Anything by which it says that it is an article.

declared(Where, Page, Line) :-
    written(Where, Page.declared, Text),
    title_line(Text, Line),
    Line \== "".

%!  declared_body(+Page:dict, -HTML:string) is semidet.
%
%   HTML is the article as JSON-LD has it, and is not yet safe.

declared_body(Page, HTML) :-
    once(written(json_ld(articleBody), Page.declared, Text)),
    (   sub_string(Text, _, _, _, "</")
    ->  HTML = Text
    ;   text_html(Text, HTML)
    ).

written(meta(Name), Declared, Text) :-
    member(Name-Text, Declared.meta).
written(json_ld(Path), Declared, Text) :-
    property(Path, Declared.json_ld, Declared.nodes, Text).
written(any_json_ld(Key), Declared, Text) :-
    property(Key, Declared.nodes, [], Text).
written(microdata(Path), Declared, Text) :-
    property(Path, Declared.microdata, [], Text).
written(title, Declared, Text) :-
    member(element(html, _, Parts), Declared.dom),
    member(element(_, _, Children), Parts),
    memberchk(element(title, _, [Text]), Children).
written(html(Attribute), Declared, Text) :-
    member(element(html, Attributes, _), Declared.dom),
    memberchk(Attribute=Text, Attributes).
written(article, Declared, Text) :-
    member(Where, [ json_ld(headline), microdata(headline),
                    meta('article:published_time')
                  ]),
    written(Where, Declared, Text).
written(canonical, Declared, Declared.canonical).

property(Path, Works, Nodes, Text) :-
    member(Work, Works),
    path(Path, Work, Nodes, _),
    !,
    path(Path, Work, Nodes, Text).

path(Key/Inner, Work, Nodes, Text) :-
    !,
    value(Key, Work, Value),
    (   string(Value)
    ->  Text = Value
    ;   once(( described(Value, Nodes, Node), path(Inner, Node, [], Text) ))
    ).
path(Key, Work, _, Text) :-
    value(Key, Work, Text),
    string(Text).

% A node may be only a reference to another.
described(Node, _, Node).
described(Reference, Nodes, Node) :-
    value('@id', Reference, Id),
    member(Node, Nodes),
    value('@id', Node, Id).
