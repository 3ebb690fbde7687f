:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(sgml_write)).
:- use_module(library(xpath)).
:- use_module(library(trawl/html)).
:- use_module(support(programs)).
:- use_module(support(servers)).

%   Trees are written briefly: p(one) is element(p, [], [one]), and
%   a([href=x], y) is element(a, [href=x], [y]).

brief(element(Name, Attributes, Children), Term) :-
    !,
    maplist(brief, Children, Parts),
    (   Attributes == []
    ->  compound_name_arguments(Term, Name, Parts)
    ;   compound_name_arguments(Term, Name, [Attributes|Parts])
    ).
brief(Text, Text).

tree(Html, Options, Tree) :-
    html_read(string(Html), DOM, Options),
    maplist(brief, DOM, Tree).

document("", html(head(), body())).
document("<!doctype html><title>a<b></title>c",
         html(head(title('a<b>')), body(c))).
document("<head></head> <link>", html(head(link()), ' ', body())).
document("<noscript><link><p>a", html(head(noscript(link())), body(p(a)))).
document("<html a=1><body b=2><html a=3 c=4><body d=5>",
         html([a='1', c='4'], head(), body([b='2', d='5']))).
document("a</body></html>b", html(head(), body(ab))).
document("<p><frameset><frame>a</frameset><noframes><p>",
         html(head(), frameset(frame()), noframes('<p>'))).
document("a<frameset>", html(head(), body(a))).
document("<p><table>", html(head(), body(p(table())))).
document("<!DOCTYPE html><p><table>", html(head(), body(p(), table()))).
document("<!DOCTYPE HTML PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN'>\c
          <p><table>",
         html(head(), body(p(table())))).
document("<!DOCTYPE HTML PUBLIC '-//W3C//DTD HTML 4.01 Transitional//EN' ''>\c
          <p><table>",
         html(head(), body(p(), table()))).

content("<p>one<p>two", [p(one), p(two)]).
content("<ul><li>a<li>b</ul><dt>c<dd>d", [ul(li(a), li(b)), dt(c), dd(d)]).
content("</p></br>", [p(), br()]).
content("<X-Y A=1 a=2 b c='\"'/>", ['x-y'([a='1', b='', c='"'])]).
content("a<!-- b -->c<!-->d<?e>f</>g < h", ['acdfg < h']).
content("a\r\nb\rc\0\d", ['a\nb\ncd']).
content("<pre>\n\na</pre><textarea>\r\n&lt;</textarea>",
        [pre('\na'), textarea(<)]).
content("&apos;&notit;&notin;&#x80;&#0;&#1114112;&nGt;&bogus;&#;",
        ['\'¬it;∉€\uFFFD\uFFFD\u226B\u20D2&bogus;&#;']).
content("<a href='?a&amp;b&copy=2&copy'>", [a([href='?a&b&copy=2©'])]).
content("<script><!--<script></script>--></script>a",
        [script('<!--<script></script>-->'), a]).
content("a<b c='d", [a]).
content("<b>1<i>2</b>3", [b('1', i('2')), i('3')]).
content("<b>1<p>2</b>3", [b('1'), p(b('2'), '3')]).
content("<p><b><b><b><b><p>a", [p(b(b(b(b())))), p(b(b(b(a))))]).
content("<table>a<td>b</td>c", [ac, table(tbody(tr(td(b))))]).
content("<table><input type=hidden><input>",
        [input(), table(input([type=hidden]))]).
content("<template><td>a</template>b", [template(td(a)), b]).
content("<svg viewbox=1 xlink:href=x><foreignobject><p>a",
        [svg([viewBox='1', 'xlink:href'=x], foreignObject(p(a)))]).
content("<svg><style><g/></style><![CDATA[<a>]]><p>",
        [svg(style(g()), '<a>'), p()]).
content("<math><mi><b>a</b></mi><b>", [math(mi(b(a))), b()]).
content("<select><div><option><img>a<option>b</select>c",
        [select(div(option(img(), a), option(b))), c]).
content("<select><selectedcontent></selectedcontent><option>a\c
         <option selected><b>b</b>c",
        [select(selectedcontent(b(b), c), option(a),
                option([selected=''], b(b), c))]).

fragment(tr,       "<td>a<td>b",    [td(a), td(b)]).
fragment(div,      "<td>a<td>b",    [ab]).
fragment('TABLE',  "<tr>",          [tbody(tr())]).
fragment(title,    "</title>&lt;",  ['</title><']).
fragment(svg,      "<clippath/>a",  [clipPath(), a]).
fragment(template, "<col>a",        [col()]).
fragment(div,      "",              []).

title(Source, Options, Title) :-
    html_read(Source, DOM, Options),
    xpath_chk(DOM, //title, element(_, _, [Title])).

%   The byte E9 is é in windows-1252, and й in windows-1251.

declaration("<meta charset=latin1>", é).
declaration("<META HTTP-EQUIV=Content-Type \c
             CONTENT='text/html; CHARSET = \"windows-1251\"'>", й).
declaration("<meta charset=bogus><meta charset=latin1>", é).
declaration("<meta charset=latin1><meta charset=windows-1251>", é).
declaration("<meta content='charset=windows-1251'><meta charset=latin1>", é).
declaration("<!-- <meta charset=windows-1251> --><meta charset=latin1>", é).
declaration("<script>'<meta charset=windows-1251>'</script>\c
             <meta charset=latin1>", é).
declaration("<?xml version='1.0' encoding='windows-1251'?>", й).
declaration("<?xml version='1.0' encoding='windows-1251'?>\c
             <meta charset=latin1>", é).
declaration(Late, й) :-
    format(string(Late), "<!--~*c--><meta charset=windows-1251>",
           [100_000, 0'x]).

:- begin_tests(html_read).

test(document, [forall(document(Html, Expected)), Tree == [Expected]]) :-
    tree(Html, [], Tree).

test(content, [forall(content(Html, Expected)), Tree == Expected]) :-
    tree(Html, [fragment(body)], Tree).

test(fragment, [forall(fragment(Context, Html, Expected)), Tree == Expected]) :-
    tree(Html, [fragment(Context)], Tree).

test(context_must_be_a_name, error(domain_error(element_name, ''))) :-
    tree("a", [fragment('')], _).

test(strings, Tree == [p([id="a"], "b")]) :-
    tree("<p id=a>b", [fragment(div), cdata(string), attribute_value(string)],
         Tree).

test(other_tree_fails, fail) :-
    html_read(string("a"), [b], [fragment(div)]).

test(written_and_read_again, Again == DOM) :-
    html_read(string("<p class='a&amp;b'>1 &lt; 2<br>é"), DOM, []),
    with_output_to(string(Html),
                   html_write(current_output, DOM, [layout(false)])),
    html_read(string(Html), Again, []).

:- end_tests(html_read).

:- begin_tests(html_encoding).

test(declared, [forall(declaration(Head, Expected)), Title == Expected]) :-
    string_concat(Head, "<title>\xE9\", Bytes),
    title(bytes(Bytes), [], Title).

test(label_is_read_as_browsers_read_it, Title == '\u570B') :-
    title(bytes("<meta charset=\"gb2312\"><title>\x87\\xF8\"), [], Title).

test(utf_16_cannot_be_declared_in_ascii, Title == é) :-
    title(bytes("<meta charset=utf-16><title>\xC3\\xA9\"), [], Title).

test(text_is_not_decoded, Title == é) :-
    title(string("<meta charset=windows-1251><title>é"), [], Title).

test(header_wins, Title == й) :-
    title(response{url: 'http://a.test/', status: 200,
                   headers: [content_type-'text/html; charset=windows-1251'],
                   body: "<meta charset=latin1><title>\xE9\"},
          [], Title).

test(undecodable_bytes_are_reported, Title == '\uFFFD') :-
    title(bytes("<title>\xE9\"), [warnings([Warning])], Title),
    contains(Warning, "UTF-8").

test(from_a_server, Title == 'Home') :-
    with_server(['/'-html("<title>Home")], URL, title(URL, [], Title)).

:- end_tests(html_encoding).
