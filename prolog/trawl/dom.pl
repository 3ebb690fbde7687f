:- module(trawl_dom,
          [ dom_select/3,               % +DOM, +Selector, -Element
            dom_text/2,                 % +DOM, -String
            dom_metadata/2,             % +DOM, -Metadata
            dom_print/2,                % +DOM, +Options
            dom_dot/2                   % +DOM, +Options
          ]).
:- use_module(library(error), [must_be/2, type_error/2]).
:- use_module(library(lists), [member/2]).
:- use_module(dom/graph, [write_graph/3]).
:- use_module(dom/match, [matching_element/3]).
:- use_module(dom/metadata, [content_metadata/3]).
:- use_module(dom/outline, [write_outline/3]).
:- use_module(dom/selector, [selector_test/2]).
:- use_module(dom/text, [element_text/2, content_text/2]).
:- use_module(options, [option_value/3]).

/** <module> Select from a tree, read it and draw it

A DOM is what html_read/3 or xml_read/3 gives: a list of text and
element(Name, Attributes, Children) terms. One of those alone will do too.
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
    selector_test(Selector, Test),
    dom_content(DOM, Content),
    matching_element(Content, Test, Element).

%!  dom_text(+DOM:dom, -String:string) is det.
%
%   String is the text of DOM as one would read it: trimmed, with white
%   space collapsed except in `pre`, blocks on lines of their own and table
%   cells between tabs. Scripts, styles and templates are left out, unless
%   DOM is that very element. In XML, the children of an element that has
%   no text of its own are on separate lines.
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
    dom_content(DOM, Content),
    content_metadata(Content, Found, Warnings),
    forall(member(Warning, Warnings), print_message(warning, trawl(Warning))),
    Metadata = Found.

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
    must_be(nonvar, DOM),
    (   is_list(DOM)
    ->  Content = DOM
    ;   ( DOM = element(_, _, _) ; atom(DOM) ; string(DOM) )
    ->  Content = [DOM]
    ;   type_error(dom, DOM)
    ).
