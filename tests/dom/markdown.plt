:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(trawl)).
:- use_module(support(programs)).

markdown(HTML, Markdown) :-
    html_read(string(HTML), DOM, [fragment(div)]),
    dom_markdown(DOM, Markdown).

example("<h2>Tea <i>now</i></h2>one<p>two<br>three<br><br>four<hr>",
        "## Tea *now*\n\none\n\ntwo\\\nthree\n\nfour\n\n***").
example("a<b> b </b>c <b>d</b><b>e</b> <s>f</s>, <b><i>g</i> h</b>",
        "a **b** c **de** ~~f~~, ***g* h**").
example("Hi! Go!<a href=/a>b</a> Now!", "Hi! Go\\![b](/a) Now!").
example("<a href=/a><b>a.</b><code>]:</code></a>", "[**a.**\\]:](/a)").
example("a<b>(b)</b>c", "a(b)c").
example("<a href='/a b'>x</a> <a href=?a&b><img src=i.png alt='[i]'></a>",
        "[x](</a b>) [![\\[i\\]](i.png)](?a&b)").
example("<a href=/u><h3>a</h3><p>b</a>", "### [a](/u)\n\n[b](/u)").
example("<a href=' Java\nScript:go()'>a</a> <a name=b>b</a>", "a b").
example("<code>a`b</code> <code><a href=/c>c</a></code>",
        "`` a`b `` [`c`](/c)").
example("<pre><code class=language-c>\n  a\n\n```\e\n</code></pre>",
        "````c\n  a\n\n```\n````").
example("<ul><li>a<ol><li>b<li>c</ol><li>d</ul><ul><li>e</ul>",
        "- a\n  1. b\n  2. c\n- d\n\n+ e").
example("<ol start=9><li><p>a<p>b<li>c</ol>", "9. a\n\n   b\n\n10. c").
example("<blockquote>a<blockquote>b</blockquote><pre>c</pre></blockquote>",
        "> a\n>\n> > b\n>\n> ```\n> c\n> ```").
example("<table><caption>T</caption><tr><th colspan=2>a|b<tr><td rowspan=2>c\c
         <td><p>d<p>e<tr><td><code>|</code></table>",
        "T\n\n| a\\|b |  |\n| --- | --- |\n| c | d e |\n|  | `\\|` |").
example("<table><tr><td>a<td>b</table>", "|  |  |\n| --- | --- |\n| a | b |").
example("<table><tr><td>a<td><h1>b</h1>c</table>", "a\n\n# b\n\nc").
example("<figure><img src=a.png><figcaption>b</figcaption></figure>",
        "![](a.png)\n\nb").
example("<script>a</script><template>b</template><p> <p><b></b>", "").
example("snake_case, 3.5 > 2 & C#, @me", "snake_case, 3.5 > 2 & C#, @me").
example("1. a<p># b<p>*c* &lt;d> [e]",
        "1\\. a\n\n\\# b\n\n\\*c\\* \\<d> \\[e\\]").


%   Random pages, whose text is mostly Markdown's own marks.

text(Text) :-
    random_between(1, 4, Count),
    length(Parts, Count),
    maplist(random_part, Parts),
    atomic_list_concat(Parts, Text).

random_part(Part) :-
    random_member(Part,
                  [ a, b, word, é, 語, ' ', ' ', ' ', ' ', '\n', '\u00A0', '“',
                    '€', *, **, '_', '__', '`', '```', ~, ~~, \, '[', ']', '(',
                    ')', '](u)', ']:', !, <, >, '<b>', '<!--', &, '&amp;',
                    '&#35;', #, '# ', -, '- ', ---, +, =, ===, '|', '|-|', :,
                    '1. ', '2)', '.', ',', '"', '    ', '[ ] ', '[^1]',
                    'www.a.test', 'http://a.test', 'me@a.test', @
                  ]).

several(Most, Generator, Items) :-
    random_between(1, Most, Count),
    length(Items, Count),
    maplist(Generator, Items).

inline(Depth, Names, Node) :-
    (   Depth > 0,
        maybe(0.55)
    ->  random_member(Name, Names),
        Inner is Depth - 1,
        inline_element(Name, Inner, Names, Node)
    ;   text(Node)
    ).

inline_element(br, _, _, element(br, [], [])) :- !.
inline_element(img, _, _, element(img, [src=URL, alt=Alt], [])) :-
    !,
    url(URL),
    text(Alt).
inline_element(a, Depth, Names, element(a, [href=URL], [x|Children])) :-
    !,
    url(URL),
    subtract(Names, [a, br], Others),
    several(2, inline(Depth, Others), Children).
inline_element(Name, Depth, Names, element(Name, [], Children)) :-
    several(3, inline(Depth, Names), Children).

url(URL) :-
    random_member(URL, [ '/a', 'http://a.test/?a=1&copy;=2&b', '/a_(b', '/a b',
                         '/<a>', '/a\\*', '/a|b', '#`', '/é"'
                       ]).

inlines(Nodes) :-
    several(4, inline(3, [a, b, b, i, i, s, code, span, br, img]), Nodes).

block(Depth, element(Name, Attributes, Children)) :-
    (   Depth > 0
    ->  random_member(Name, [p, p, h2, pre, hr, blockquote, ul, ol, table, div])
    ;   Name = p
    ),
    ( Name == ol, maybe -> Attributes = [start='7'] ; Attributes = [] ),
    Inner is Depth - 1,
    children(Name, Inner, Children).

children(Name, Depth, Children) :-
    (   memberchk(Name, [p, h2, td])
    ->  inlines(Children)
    ;   Name == hr
    ->  Children = []
    ;   Name == pre
    ->  several(3, text, Children)
    ;   memberchk(Name-Part, [ul-li, ol-li, (table)-tr, tr-td])
    ->  several(3, part(Part, Depth), Children)
    ;   several(2, block(Depth), Children)
    ).

part(Name, Depth, element(Name, [], Children)) :-
    children(Name, Depth, Children).

%   What a reader gets: the words, and where the links and pictures lead.

seen(DOM, seen(Words, Addresses)) :-
    dom_text(DOM, Text),
    split_string(Text, " \n\t\u00A0", " \n\t\u00A0", Words),
    findall(Address,
            ( dom_select(DOM, "a, img", element(_, Attributes, _)),
              member(Name, [href, src]),
              memberchk(Name=URL, Attributes),
              uri_encoded(path, Address, URL)
            ),
            Addresses).

% A kind of element that the page did not have was made from its text.
invented(Page, Rendered, Name) :-
    dom_select(Rendered, "*", element(Name, _, _)),
    \+ memberchk(Name, [p, tbody, thead, th]),
    (   memberchk(Name-Selector, [ strong-b, em-i, del-s, code-'code, pre' ])
    ->  true
    ;   Selector = Name
    ),
    \+ dom_select(Page, Selector, _).

% One run of the renderer takes all the pages, with a heading between them.
rendered(Markdowns, DOMs) :-
    atomic_list_concat(Markdowns, '\n\n###### next\n\n', Input),
    run_program(path('cmark-gfm'),
                [ '--unsafe', '-e', table, '-e', strikethrough, '-e', autolink,
                  '-e', tasklist, '-e', footnotes
                ],
                run(0, Output, ""), [input(Input)]),
    atomic_list_concat(Parts, '<h6>next</h6>', Output),
    maplist(fragment, Parts, DOMs).

fragment(HTML, DOM) :-
    html_read(string(HTML), DOM, [fragment(div)]).

faults(Seed, Count, Faults) :-
    set_random(seed(Seed)),
    length(Pages, Count),
    maplist(several(2, block(2)), Pages),
    maplist(dom_markdown, Pages, Markdowns),
    rendered(Markdowns, DOMs),
    foldl(fault, Pages, Markdowns, DOMs, Faults, []).

fault(Page, Markdown, DOM) -->
    (   { seen(Page, Seen), seen(DOM, Seen), \+ invented(Page, DOM, _) }
    ->  []
    ;   [Markdown-Page]
    ).

:- begin_tests(markdown).

test(example, [forall(example(HTML, Expected)), Markdown == Expected]) :-
    markdown(HTML, Markdown).

test(xml, Markdown == "Tea\n\nfor *two*") :-
    xml_read(string("<r><a1>Tea</a1><a2>for <em>two</em></a2></r>"), DOM, []),
    dom_markdown(DOM, Markdown).

test(not_a_tree, error(type_error(_, _))) :-
    dom_markdown(f(x), _).

test(rendered_to_the_same_text_and_links, Faults == []) :-
    faults(1, 600, Faults).

:- end_tests(markdown).
