:- module(trawl_cli_documents, []).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module('../display/pages', [link_object/2]).
:- use_module('../display/rows', [write_rows/3, write_row/3]).
:- use_module('../dom',
              [ dom_select/3, dom_text/2, dom_markdown/2, dom_print/2, dom_dot/2
              ]).
:- use_module('../html', [html_read/3, html_links/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../options', [option_value/3]).
:- use_module('../source', [source_content/3, source_text/3]).
:- use_module('../source/language', [content_language/2]).
:- use_module('../url', [text_links/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module('../xml', [xml_read/3]).
:- use_module(operands, [operand_source/2]).
:- use_module(report, [complain/1]).

/** <module> trawl links and trawl tree
*/

:- public command/4, run/3.

command(links, [one('SOURCE')], "Print the links of a page, one a line",
        [format([text, json, prolog, csv]), base_url, as, fetching]).
command(tree, [one('SOURCE')], "Print the tree of an XML or HTML document",
        [ format([text, prolog, dot, json, plain, markdown]), select, as,
          xml:recover, graph:max_text, fetching
        ]).

run(Command, [Operand], Options) :-
    operand_source(Operand, Source),
    source_content(Source, Content, Options),
    (   option(as(Language), Options)
    ->  true
    ;   content_language(Content, Language)
    ),
    option_value(format, Options, Format),
    naming_source(Content.name,
                  show(Command, Language, Content, Format, Options)).

show(links, Language, Content, Format, Options) :-
    links(Language, Content, Links, Options),
    write_rows(Format, [ columns([url, tag, rel, text]), text(link_line),
                         json(link_object)
                       ], Links),
    forall(caveat(Language, Content, Links, Caveat),
           ( get_dict(name, Content, Name),
             complain(trawl(links_caveat(Name, Caveat)))
           )).
show(tree, Language, Content, Format, Options) :-
    tree(Language, Content, DOM, Options),
    (   option(select(Selector), Options)
    ->  print_trees(Format, dom_select(DOM, Selector), Options)
    ;   print_trees(Format, top_level(DOM), Options)
    ).


                 /*******************************
                 *             LINKS            *
                 *******************************/

links(text, Content, Links, Options) :-
    !,
    source_text(Content, Text, Options),
    text_links(Text, URLs),
    maplist(bare_link, URLs, Links).
links(_, Content, Links, Options) :-
    html_links(Content, Links, Options).

bare_link(URL, link(URL, text, [], "")).

link_line(link(URL, _, _, _)) --> [line(URL), '\n'].

caveat(xml, _, _, not_a_page).
caveat(_, Content, Links, left_relative) :-
    get_dict(url, Content, ''),
    once(( member(link(URL, _, _, _), Links),
           \+ url_part(scheme, URL, _)
         )).


                 /*******************************
                 *             TREES            *
                 *******************************/

tree(xml, Content, DOM, Options) :-
    xml_read(Content, DOM, Options).
tree(xhtml, Content, DOM, Options) :-
    xml_read(Content, DOM, Options).
tree(html, Content, DOM, Options) :-
    html_read(Content, DOM, Options).
tree(text, Content, [element(pre, [], [Text])], Options) :-
    source_text(Content, Text, Options).

top_level(DOM, Tree) :-
    member(Tree, DOM).

:- meta_predicate print_trees(+, 1, +).

print_trees(dot, Generator, Options) :-
    !,
    findall(Tree, call(Generator, Tree), Trees),
    dom_dot(Trees, Options).
print_trees(markdown, Generator, _) :-
    !,
    findall(element(div, [], [Tree]), call(Generator, Tree), Trees),
    dom_markdown(Trees, Markdown),
    ( Markdown == "" -> true ; format("~s~n", [Markdown]) ).
print_trees(Format, Generator, Options) :-
    forall(call(Generator, Tree), print_tree(Format, Tree, Options)).

print_tree(text, Tree, Options) :-
    !,
    dom_print([Tree], Options).
print_tree(plain, pi(_), _) :-
    !.
print_tree(plain, Tree, _) :-
    !,
    dom_text(Tree, Text),
    split_string(Text, "\n", "", Lines),
    forall(member(Line, Lines),
           ( split_string(Line, "\t", "", Cells), write_row(text, [], Cells) )).
print_tree(Format, Tree, _) :-
    write_row(Format, [], Tree).


:- multifile prolog:message//1.

prolog:message(trawl(links_caveat(Name, left_relative))) -->
    [ '~w: relative links are as they were written; \c
       --base-url resolves them'-[Name] ].
prolog:message(trawl(links_caveat(Name, not_a_page))) -->
    [ '~w: this is XML, and only links in HTML markup were looked for; \c
       trawl read --format csv lists those of a feed'-[Name] ].
