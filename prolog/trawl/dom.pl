:- module(trawl_dom,
          [ dom_select/3,               % +DOM, +Selector, -Element
            dom_text/2,                 % +DOM, -String
            dom_text/3,                 % +DOM, +Selector, -String
            dom_attribute/4,            % +DOM, +Selector, ?Name, -Value
            dom_table/2,                % +Table, -Rows
            dom_metadata/2,             % +DOM, -Metadata
            dom_markdown/2,             % +DOM, -String
            dom_print/2,                % +DOM, +Options
            dom_dot/2                   % +DOM, +Options
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(dom/graph, [write_graph/3]).
:- use_module(dom/markdown, [content_markdown/2]).
:- use_module(dom/match, [matching_element/3]).
:- use_module(dom/metadata, [content_metadata/3]).
:- use_module(dom/outline, [write_outline/3]).
:- use_module(dom/plan, [selector_plan/2]).
:- use_module(dom/table, [is_table/1, table_rows/2]).
:- use_module(dom/text, [element_text/2, content_text/2]).
:- use_module(dom/vocabulary, [value_atom/2]).
:- use_module(options, [option_value/3]).

/** <module> Select from a tree, read it and draw it

A DOM is what html_read/3 or xml_read/3 gives: a list of text and
element(Name, Attributes, Children) terms. One element will do too, and one
text where it is only to be read or drawn. Anything else is a type error.
*/

:- takes_options(dom_print/2, [drawing, outline]).
:- takes_options(dom_dot/2, [drawing, graph]).

%!  dom_select(+DOM:dom, +Selector:text, -Element:element) is nondet.
%
%   Element is in DOM, or is DOM, and matches the CSS Selector. Answers come
%   in document order, each element once, in time that is linear in the size
%   of DOM.
%
%   Selectors are types, classes, ids and attributes, the four combinators,
%   lists, `:not`, `:is`, `:where`, `:has`, the `:nth-*`, `:first-*`,
%   `:last-*` and `:only-*` families, `:root`, `:scope`, `:empty`,
%   `:any-link` and `:checked`. Names ignore case in HTML but not in XML,
%   where `dc|creator` is a name with a prefix.
%
%   ```
%   ?- html_read(string("<ul><li>tea<li class=out>jam"), DOM, []),
%      dom_select(DOM, "ul > li:not(.out)", Element).
%   Element = element(li, [], [tea]).
%   ```
%
%   @error syntax_error(selector(Fault)), in the context
%   string(Selector, Offset).

dom_select(DOM, Selector, Element) :-
    selector_plan(Selector, Plan),
    tree_content(DOM, Content),
    matching_element(Content, Plan, Element).

%!  dom_text(+DOM:dom, -String:string) is det.
%
%   String is the text of DOM as one would read it: trimmed, with white
%   space collapsed except in `pre`, blocks on lines of their own and table
%   cells, empty ones too, between tabs. Scripts, styles and templates are
%   left out, unless DOM is that very element. In XML, the children of an
%   element that has no text of its own are on separate lines.
%
%   ```
%   ?- html_read(string("<h1>Tea</h1> for <b>two</b>"), DOM, []),
%      dom_text(DOM, Text).
%   Text = "Tea\nfor two".
%   ```

dom_text(DOM, String) :-
    dom_content(DOM, Content),
    (   DOM = element(_, _, _)
    ->  element_text(DOM, String)
    ;   content_text(Content, String)
    ).

%!  dom_text(+DOM:dom, +Selector:text, -String:string) is nondet.
%
%   String is the text of each element that Selector matches.

dom_text(DOM, Selector, String) :-
    dom_select(DOM, Selector, Element),
    element_text(Element, String).

%!  dom_attribute(+DOM:dom, +Selector:text, ?Name:name, -Value:atom) is nondet.
%
%   An element that Selector matches has the attribute Name with this Value.
%
%   ```
%   ?- html_read(string("<a href=/tea>Tea</a>"), DOM, []),
%      dom_attribute(DOM, "a", href, Link).
%   Link = '/tea'.
%   ```

dom_attribute(DOM, Selector, Name, Value) :-
    ( ( var(Name) ; Name = _:_ ) -> true ; must_be(atom, Name) ),
    dom_select(DOM, Selector, element(_, Attributes, _)),
    member(Name=Written, Attributes),
    value_atom(Written, Atom),
    Value = Atom.

%!  dom_table(+Table:element, -Rows:list(list(string))) is det.
%
%   Rows are the texts of the cells of a `table` element, headers included
%   and `tfoot` last. All have one length: a cell's text is in each row and
%   column that it spans, and "" where there is no cell.
%
%   ```
%   ?- html_read(string("<table><td rowspan=2>a<td>b<tr>"), [Table],
%                [fragment(div)]),
%      dom_table(Table, Rows).
%   Rows = [["a", "b"], ["a", ""]].
%   ```
%
%   @error table_too_wide(Columns) if the grid would have a million more
%   places than ten for each cell.

dom_table(Table, Rows) :-
    must_be(nonvar, Table),
    (   is_table(Table)
    ->  table_rows(Table, Grid),
        Rows = Grid
    ;   not_a(table_element, Table, 'dom_select(DOM, "table", T) finds one')
    ).

%!  dom_metadata(+DOM:dom, -Metadata:dict) is det.
%
%   Metadata is what a page says about itself, in document order:
%
%     | `json_ld`    | A dict for each object, those in a `@graph` too |
%     | `microdata`  | A dict for each item, in the shape of JSON-LD |
%     | `open_graph` | Name-String for `og:title`, `article:tag` and such |
%     | `meta`       | Name-String for every other `<meta>` |
%     | `canonical`  | The URL of `<link rel=canonical>`, or '' |
%
%   Names are in lower case. JSON-LD that cannot be read is left out, with a
%   warning.

dom_metadata(DOM, Metadata) :-
    tree_content(DOM, Content),
    content_metadata(Content, Found, Warnings),
    forall(member(Warning, Warnings), print_message(warning, trawl(Warning))),
    Metadata = Found.

%!  dom_markdown(+DOM:dom, -String:string) is det.
%
%   String is DOM as GitHub-flavoured Markdown. Text stays text: whatever
%   would be read as markup is escaped.
%
%   ```
%   ?- html_read(string("<h1>Tea</h1> for <b>2*</b>"), DOM, []),
%      dom_markdown(DOM, Markdown).
%   Markdown = "# Tea\n\nfor **2\\***".
%   ```

dom_markdown(DOM, String) :-
    dom_content(DOM, Content),
    content_markdown(Content, String).

%!  dom_print(+DOM:dom, +Options:list) is det.
%
%   Print DOM as an outline: a line for each element with its attributes,
%   and for each text that is not blank, indented by depth. Options:
%
%     - max_text(+Length)
%       Shorten each text and attribute value to Length; `inf` by default.
%     - output(+Stream)
%       Write here rather than to the current output.

dom_print(DOM, Options) :-
    dom_content(DOM, Content),
    drawing_options(Options, outline, MaxText, Out),
    write_outline(Out, Content, MaxText).

%!  dom_dot(+DOM:dom, +Options:list) is det.
%
%   Print DOM as a graph for Graphviz's `dot`. The options are those of
%   dom_print/2, but `max_text` is 40 by default.

dom_dot(DOM, Options) :-
    dom_content(DOM, Content),
    drawing_options(Options, graph, MaxText, Out),
    write_graph(Out, Content, MaxText).

drawing_options(Options, Group, MaxText, Out) :-
    option_value(Group:max_text, Options, MaxText),
    (   option_value(output, Options, Given)
    ->  Out = Given
    ;   current_output(Out)
    ).

dom_content(DOM, Content) :-
    ( is_text(DOM) -> Content = [DOM] ; tree_content(DOM, Content) ).

tree_content(DOM, Content) :-
    must_be(nonvar, DOM),
    (   DOM = element(_, _, _)
    ->  Content = [DOM]
    ;   is_list(DOM),
        maplist(is_node, DOM)
    ->  Content = DOM
    ;   not_a(dom, DOM, 'html_read/3 and page_dom/2 give one')
    ).

is_node(Node) :-
    must_be(nonvar, Node),
    ( is_text(Node) -> true ; markup(Node) ).

markup(element(_, _, _)).
markup(pi(_)).
markup(entity(_)).                      % these three are library(sgml)'s
markup(ndata(_)).
markup(sdata(_)).

is_text(Term) :-
    ( atom(Term) -> true ; string(Term) ).

not_a(Type, Term, Hint) :-
    throw(error(type_error(Type, Term), context(_, Hint))).
