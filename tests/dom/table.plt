:- use_module(library(plunit)).
:- use_module(library(trawl/dom)).
:- use_module(library(trawl/html)).
:- use_module(library(trawl/xml)).

rows(Inside, Rows) :-
    string_concat("<table>", Inside, HTML),
    html_read(string(HTML), [Table], [fragment(div)]),
    dom_table(Table, Rows).

repeated(Count, Text, Whole) :-
    findall(Text, between(1, Count, _), Texts),
    atomics_to_string(Texts, Whole).

reads("<caption>c</caption><tr><th> a <b>b</b><td><tr><td>c",
      [["a b", ""], ["c", ""]]).
reads("<tr><td rowspan=2 colspan=2>a<td>b<tr><td>c<tr><td>d",
      [["a", "a", "b"], ["a", "a", "c"], ["d", "", ""]]).
reads("<tr><td>a<td>b<td rowspan=3>c<tr><tr><td>d",
      [["a", "b", "c"], ["", "", "c"], ["d", "", "c"]]).
reads("<thead><td rowspan=65535>a<td>b<tbody><td>c",
      [["a", "b"], ["c", ""]]).
reads("<tr><td rowspan=0>a<tr><td>b<tr><td>c<tbody><td>d",
      [["a", ""], ["a", "b"], ["a", "c"], ["d", ""]]).
reads("<tfoot><td>f<thead><td>h<tbody><td>b",
      [["h"], ["b"], ["f"]]).
reads("<td colspan=0>a<td colspan=-2 rowspan=x>b<td colspan=' +2px'>c",
      [["a", "b", "c", "c"]]).
reads("<tr><td>a<td rowspan=2>b<tr><td colspan=3>c<td>d",
      [["a", "b", "", ""], ["c", "b", "c", "d"]]).
reads("<td><table><td>a<td>b<tr><td>c</table><td>d<br>e",
      [["a\tb\nc", "d\ne"]]).
reads("", []).

:- begin_tests(dom_table).

test(html, [forall(reads(Inside, Expected)), Rows == Expected]) :-
    rows(Inside, Rows).
test(xhtml, Rows == [["a", "b"], ["a", "c"]]) :-
    xml_read(string("<table xmlns='http://www.w3.org/1999/xhtml'>
                       <tr><td rowspan='2'>a</td> <td>b</td></tr>
                       <tr><td>c</td></tr></table>"),
             [Table], [dialect(xmlns)]),
    dom_table(Table, Rows).
test(widest_cell, Width == 1000) :-
    rows("<td colspan=99999999999999999999999>a", [Row]),
    length(Row, Width).
test(too_wide, error(table_too_wide(101))) :-
    repeated(1000, "<td colspan=1000>", Cells),
    repeated(9999, "<tr>", Rows),
    string_concat(Cells, Rows, Inside),
    rows(Inside, _).
test(not_a_table, [ forall(member(Term, [element(p, [], []), 'a.html', []])),
                    error(type_error(table_element, Term))
                  ]) :-
    dom_table(Term, _).

:- end_tests(dom_table).
