:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/dom)).
:- use_module(library(trawl/html)).
:- use_module(library(trawl/xml)).

reads("  one\n  <b>t</b>wo <i> three </i> ",        "one two three").
reads("a<p>b</p> <div><div>c</div></div>d",         "a\nb\nc\nd").
reads("<ul><li>a<ul><li>b</ul><li>c</ul>",          "a\nb\nc").
reads("<br>a <br> b<br><br>c<br><p>d<br>",          "a\nb\n\nc\nd").
reads("<table><tr><th>a <td> b<tr><td>c<td>d",      "a\tb\nc\td").
reads("<table><tr><td>A<td><td>2<tr><td><td>7<td>8", "A\t\t2\n\t7\t8").
reads("<table><td><td>a<td><tr><td><td><tr><td>b",  "\ta\nb").
reads("<table><td><p>a</p> <td><p></p><td><p>c",    "a\t\tc").
reads("<table><td>&nbsp;<td>a<br><td><br>b",        "\ta\tb").
reads("<table><td><p>a<p>b<td><h1>c</h1>d",         "a\nb\nc\nd").
reads("x<table><td><td><table><td>a<td>b</table><td>c", "x\n\ta\tb\tc").
reads("a <b>é</b>  <i>日 \n本</i><pre> 日\n\n本",     "a é 日 本\n 日\n\n本").
reads("a<pre>if x:\n\n  <b>y</b>  z\n</pre>b",      "a\nif x:\n\n  y  z\nb").
reads("<title>T</title><style>s</style>a",          "T\na").
reads("a<script>s</script><template>t</template>b", "ab").
reads("a<iframe><p>raw</iframe> <noscript>b",       "a b").
reads("1&nbsp;€<x-y><b>2</b><i>3</i></x-y>",        "1\u00A0€23").
reads("a <svg><title>icon</title></svg> b",         "a b").
reads("<math><mrow><mi>x</mi><mo>=</mo></mrow>",    "x=").
reads("<p>&nbsp;</p>a&nbsp;",                       "a").
reads("",                                           "").

:- begin_tests(dom_text).

test(html, [ forall(( reads(HTML, Expected), member(Type, [atom, string]) )),
             Text == Expected
           ]) :-
    html_read(string(HTML), DOM, [cdata(Type)]),
    dom_text(DOM, Text).
test(script_that_is_asked_for, Text == "{\"a\":  1}") :-
    dom_text(element(script, [], ['\n{"a":  1}\n']), Text).
test(xml, [ forall(member(Options, [[], [dialect(xmlns), cdata(string)]])),
            Text == "1\n2\nmixed text"
          ]) :-
    xml_read(string("<r xmlns='urn:r'><id>1</id><n>2</n><?pi x?>\c
                     <t>mix<e>ed</e> text</t></r>"), DOM, Options),
    dom_text(DOM, Text).
test(a_row_alone, all(Text == ["\t7\t8"])) :-
    html_read(string("<tr><td><td>7<td>8"), DOM, [fragment(tbody)]),
    dom_text(DOM, "tr", Text).
test(each_match, all(Text == ["a b", "", "c"])) :-
    html_read(string("<p>a  b<p><div>x</div><p>c"), DOM, []),
    dom_text(DOM, "p", Text).
test(many_names, Text == Expected) :-
    numlist(1, 1000, Numbers),
    findall(element(Name, [], [element(p, [], [N])]),
            ( member(N, Numbers), atom_concat(n, N, Name) ), DOM),
    atomic_list_concat(Numbers, '\n', Lines),
    atom_string(Lines, Expected),
    dom_text(DOM, Text).
test(deep, Text == "x") :-
    numlist(1, 100_000, Levels),
    foldl([_, Inner, element(b, [], [Inner])]>>true, Levels, x, DOM),
    dom_text(DOM, Text).
test(text_alone, Text == "a b") :-
    dom_text(' a\tb ', Text).
test(unbound, error(instantiation_error)) :-
    dom_text(_, _).

:- end_tests(dom_text).
