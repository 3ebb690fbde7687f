:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(sgml)).
:- use_module(library(xpath)).
:- use_module(library(trawl/dom)).
:- use_module(support(programs)).

tree([ pi('sheet a'),
       element(ul, [id=menu],
               [ '\n  ',
                 element(li, [], ['Tea for\n   two']),
                 element('urn:x':li, [xml:lang=en], [])
               ])
     ]).

outline(DOM, Options, Lines) :-
    with_output_to(string(Text), dom_print(DOM, Options)),
    lines(Text, Lines).

%   What Graphviz makes of a tree.

rendered(DOM, Options, SVG) :-
    with_output_to(string(Graph), dom_dot(DOM, Options)),
    run_program(path(dot), ['-Tsvg'], run(0, Text, ""), [input(Graph)]),
    setup_call_cleanup(open_string(Text, In),
                       load_xml(In, SVG, [ignore_doctype(true)]),
                       close(In)).

labels(SVG, Labels) :-
    findall(Label, xpath(SVG, //text(normalize_space), Label), Labels).

:- begin_tests(dom_print).

test(outline, Lines == [ "? \"sheet a\"",
                         "ul id=\"menu\"",
                         "  li",
                         "    \"Tea for two\"",
                         "  {urn:x}li {xml}lang=\"en\""
                       ]) :-
    tree(DOM),
    outline(DOM, [], Lines).
test(shortened, Lines == ["a href=\"/lo…\"", "  \"four\""]) :-
    outline(element(a, [href='/long'], [four]), [max_text(4)], Lines).
test(escapes, Lines == ["a b=\"\\\"\\\\\\n\\x1B\\\"", "  \"1\u00A0€\""]) :-
    outline(element(a, [b='"\\\n\e'], ['1\u00A0€']), [], Lines).
test(control_characters) :-
    outline(element('a\e', ['b\e'='\e\n'], ['\e[2J\x9B\']), [], Lines),
    assertion(length(Lines, 2)),
    forall(( member(Line, Lines), string_codes(Line, Codes),
             member(Code, Codes)
           ),
           assertion(between(32, 126, Code))).
test(output, Text == "p\n") :-
    with_output_to(string(Text),
                   ( current_output(Out),
                     with_output_to(string(""),
                                    dom_print(element(p, [], []),
                                              [output(Out)]))
                   )).
test(bad_option, error(type_error(positive_integer, 0))) :-
    dom_print([], [max_text(0)]).

:- end_tests(dom_print).

:- begin_tests(dom_dot).

test(labels, Sorted == [ 'Tea for…', 'id="menu"', li, 'sheet a', ul,
                         '{urn:x}li', '{xml}lang="en"'
                       ]) :-
    tree(DOM),
    rendered(DOM, [max_text(8)], SVG),
    labels(SVG, Labels),
    msort(Labels, Sorted).
test(edges, set(Edge == ['n2:e->n3:w', 'n3:e->n4:w', 'n2:e->n5:w'])) :-
    tree(DOM),
    rendered(DOM, [], SVG),
    xpath(SVG, //g(@class=edge)/title(text), Edge).
test(text_stays_text,
     [ forall(member(Text, [ '"]; x -> y; z [label="', 'ends in \\', '\\N\\l',
                             '&lt;<b>{a|b}&#0;', 'é漢'
                           ])),
       Labels == [Text]
     ]) :-
    rendered(Text, [], SVG),
    labels(SVG, Labels).
test(very_long_text, Length == 2000) :-
    format(atom(Text), "~*c", [50000, 0'x]),
    rendered(Text, [max_text(inf)], SVG),
    labels(SVG, [Label]),
    atom_length(Label, Length).

:- end_tests(dom_dot).
