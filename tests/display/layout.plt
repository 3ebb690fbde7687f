:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(trawl/display/layout)).

laid_out("one two three four five six seven<br>eight<br><br>nine<h2>Ten</h2>",
         [ "one two three four five six", "seven", "eight", "", "nine", "",
           "Ten"
         ]).
laid_out("<ol start=9><li>one two three four five six<ul><li>a</ul><li><p>b",
         ["9. one two three four five six", "   • a", "10. b"]).
laid_out("<blockquote><p>a<p>b</blockquote><hr><p>&nbsp;</p><ul></ul>",
         ["> a", "> ", "> b", "", "* * *"]).
laid_out("<pre>\nif (a)\n\t<b>b</b>;  // and a line that is too long\n</pre>",
         ["    if (a)", "        b;  // and a line that is too long"]).
laid_out("<table><tr><th>A<th><th>B<tr><td>1<td>2<td>3</table>",
         ["A | | B", "1 | 2 | 3"]).
laid_out("<table><tr><td><p>a<p>b<td>c</table>", ["a", "", "b", "", "c"]).
laid_out("x<sup>2</sup> <code>a</code> <del>b</del> <q>c</q>",
         ["x^2 `a` ~~b~~ “c”"]).
laid_out("<math><mfrac> <mn>1</mn> <msup><mi>x</mi><mn>2</mn></msup></mfrac>\c
          <mo>+</mo><msqrt><msub><mi>a</mi><mi>i</mi></msub></msqrt></math>",
         ["1/(x^2)+√(a_i)"]).
laid_out("", []).

line_text(Prefix-_-Text, Line) :-
    string_concat(Prefix, Text, Line).

:- begin_tests(layout).

test(blocks, [forall(laid_out(HTML, Expected)), Texts == Expected]) :-
    html_lines(HTML, 30, Lines, _),
    maplist(line_text, Lines, Texts).

test(links, Texts-URLs == ["a[1] (picture: B)[2][3] c[1]"]-[x, p, y]) :-
    html_lines("<a href=x>a</a> <a href=y><img src=p alt=B></a> \c
                <a href=x>c</a><img src=t width=1>", 80, Lines, URLs),
    maplist(line_text, Lines, Texts).

test(depth_leaves_room_for_the_text, true(Length =< 40)) :-
    with_output_to(string(HTML),
                   ( forall(between(1, 400, _), write('<blockquote>')),
                     write(deep)
                   )),
    html_lines(HTML, 40, [Line], _),
    line_text(Line, Text),
    string_length(Text, Length).

:- end_tests(layout).
