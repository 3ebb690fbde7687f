:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/dom)).
:- use_module(library(trawl/messages)).
:- use_module(library(trawl/xml)).

xml(Text, Options, DOM) :-
    xml_read(string(Text), DOM, Options).

%   Elements are told apart by their attribute n.

selected(DOM, Selector, Numbers) :-
    findall(Number,
            ( dom_select(DOM, Selector, element(_, Attributes, _)),
              memberchk(n=Digits, Attributes),
              atom_number(Digits, Number)
            ),
            Numbers).

page(DOM) :-
    xml("<html n='1' lang='en-GB'>
           <div n='2' id='top' class='a  b\tc'>
             <h1 n='3'>Title</h1> text
             <p n='4' class='a'><a n='5' href='/x.PDF'>x</a></p>
             <p n='6' class='ab w-1/2'/>
             <div n='7' id='1st'><p n='8' class='a' title='é ]'> </p></div>
             <p n='9' title=''><input n='10' type='Radio' checked=''/></p>
           </div>
           <svg n='11' viewBox='0'><clipPath n='12'/></svg>
         </html>", [], DOM).

selects("p",                         [4, 6, 8, 9]).
selects("div p",                     [4, 6, 8, 9]).
selects("#top>p",                    [4, 6, 9]).
selects("h1 + p",                    [4]).
selects("h1~*",                      [4, 6, 7, 9]).
selects(" p , h1,.a ",               [2, 3, 4, 6, 8, 9]).
selects("html > div p > a",          [5]).
selects("div /* c */ > /**/ h1",     [3]).
selects(".c.b",                      [2]).
selects(".A",                        []).
selects(".w-1\\/2",                  [6]).
selects("#\\31 st",                  [7]).
selects("[title]",                   [8, 9]).
selects("[title='']",                [9]).
selects("[ title = \"\\e9  ]\" ]",   [8]).
selects("[class~=b]",                [2]).
selects("[class~='b c']",            []).
selects("[lang|=en]",                [1]).
selects("[lang|=e]",                 []).
selects("[href^='/'][href*=x]",      [5]).
selects("[href$='.pdf']",            []).
selects("[href$='.pdf' i]",          [5]).
selects("[n^=''],[n$=''],[n*='']",   []).
selects("DIV > H1[N]",               [3]).
selects("[type=radio]",              [10]).
selects("[type=radio s]",            []).
selects("[viewBox] clipPath",        [12]).
selects("p:not(.a, [title])",        [6]).
selects("p:not(div div *)",          [4, 6, 9]).
selects(":is(h1, div) + :where(p)",  [4, 9]).
selects("div:has(a)",                [2]).
selects("div:has(> a)",              []).
selects(":has(+ div > p, ~ svg)",    [2, 6]).
selects("div:has(div p)",            [2]).
selects("div > :first-child",        [3, 8]).
selects("div > :LAST-CHILD",         [8, 9]).
selects("p:only-child",              [8]).
selects("p:first-of-type",           [4, 8]).
selects("p:last-of-type",            [8, 9]).
selects("#top > :only-of-type",      [3, 7]).
selects("#top > :nth-child(odd)",    [3, 6, 9]).
selects("#top > :nth-child(-n + 2)", [3, 4]).
selects("#top > :nth-child(3n-1)",   [4, 9]).
selects("#top > :nth-child(+N+4)",   [7, 9]).
selects("p:nth-last-child( 3 )",     [6]).
selects("p:nth-of-type(even)",       [6]).
selects("p:nth-last-of-type(3)",     [4]).
selects(":nth-child(2 of p, h1)",    [4]).
selects(":nth-last-child(1 of .a)",  [2, 4, 8]).
selects(":root, p:empty",            [1, 6]).
selects(":scope > *",                [2, 11]).
selects(":any-link, :checked",       [5, 10]).

feed(Dialect, DOM) :-
    xml("<rss n='1' xmlns:dc='urn:dc' xmlns:m='urn:m'>
           <pubDate n='2' type='A'/><item n='3' xml:lang='en' m:url='u'/>
           <dc:creator n='4'/><m:creator n='5'/>
           <feed n='6' xmlns='urn:atom'><entry n='7'/></feed>
         </rss>", [dialect(Dialect)], DOM).

selects_in_xml("pubDate",             [2]).
selects_in_xml("pubdate, ITEM",       []).
selects_in_xml("[type=a], [TYPE]",    []).
selects_in_xml("dc|creator",          [4]).
selects_in_xml("dc\\:creator",        [4]).
selects_in_xml("*|creator",           [4, 5]).
selects_in_xml("m|*",                 [5]).
selects_in_xml("|creator, |item",     [3]).
selects_in_xml("feed > entry",        [7]).
selects_in_xml("[xml|lang|=en]",      [3]).
selects_in_xml("[m|url=u][*|url]",    [3]).
selects_in_xml("[url]",               []).

bad("",                 0,  expected(selector)).
bad("> p",              0,  expected(selector)).
bad("p >",              3,  expected(selector)).
bad("p,,a",             2,  expected(selector)).
bad("p + + a",          4,  expected(selector)).
bad("p)",               1,  expected(end)).
bad("[a]p",             3,  expected(end)).
bad("#1st",             1,  expected(name)).
bad("a[href",           6,  expected(code(0']))).
bad("a[href=/x]",       7,  expected(value)).
bad("a[href='x]",       10, expected(code(0''))).
bad(":not(a",           6,  expected(code(0')))).
bad("p:nth-child(x)",   12, expected(series)).
bad("p:nth-child(2n+)", 15, expected(number)).
bad("a:hover",          2,  pseudo_class).
bad("p::before",        2,  pseudo_class).
bad("p:not",            2,  pseudo_class).

deep(0, []) :- !.
deep(Depth, [element(div, [], Children)]) :-
    Less is Depth - 1,
    deep(Less, Children).

wide(Width, [element(div, [], Children)]) :-
    length(Children, Width),
    maplist(=(element(div, [], [])), Children).

inferences(Shape, Size, Selector, Count) :-
    call(Shape, Size, DOM),
    statistics(inferences, Before),
    forall(dom_select(DOM, Selector, _), true),
    statistics(inferences, After),
    Count is After - Before.

costly(Shape, Selector) :-
    member(Shape, [deep, wide]),
    member(Selector, [ "p div div div", "p ~ div ~ div", ":has(div p)",
                       ":has(~ p)", ":has(> p) > div", "DIV",
                       ":nth-last-of-type(2)", ":nth-child(2 of :not(p *))"
                     ]).

:- begin_tests(dom_select).

test(html, [forall(selects(Selector, Expected)), Numbers == Expected]) :-
    page(DOM),
    selected(DOM, Selector, Numbers).
test(xml, [ forall(( member(Dialect, [xml, xmlns]),
                     selects_in_xml(Selector, Expected)
                   )),
            Numbers == Expected
          ]) :-
    feed(Dialect, DOM),
    selected(DOM, Selector, Numbers).
test(within_an_element, Numbers == [7, 8]) :-
    page(DOM),
    once(dom_select(DOM, "div div", Element)),
    selected(Element, ":scope, DIV > P", Numbers).
test(equal_elements_are_each_an_answer, Count == 3) :-
    wide(3, DOM),
    aggregate_all(count, dom_select(DOM, "div div, div > div", _), Count).
test(values_of_other_types, all(Name == [a, b, c])) :-
    dom_select([ element(a, [class=[x, '1']], []), pi(x),
                 element(b, [class="1"], ["text"]), element(c, [class=1], [])
               ],
               '[class~="1"]', element(Name, _, _)).
test(bad, [ forall(bad(Selector, Offset, Fault)),
            throws(error(syntax_error(selector(Fault)),
                         string(Selector, Offset)))
          ]) :-
    dom_select([], Selector, _).
test(message, Text == "bad CSS selector: expected a closing ): \c
                       p:not(a ** here ** ]") :-
    catch(forall(dom_select([], "p:not(a]", _), true), Error, true),
    message_text(Error, Text).
test(not_a_tree,
     [ forall(( member(Term, [ f(x), 'http://a.test/', "<p>", `<p>`,
                               page{url: a}, [page{url: a}]
                             ]),
                member(Goal, [ dom_select(Term, "p", _), dom_text(Term, "p", _),
                               dom_attribute(Term, "p", id, _),
                               dom_metadata(Term, _)
                             ])
              )),
       error(type_error(dom, Term))
     ]) :-
    call(Goal).
test(candidates_lose_no_match,
     [forall(selects(Selector, Expected)), Numbers == Expected]) :-
    page(DOM),
    format(string(OnAll), "~s, none:first-child", [Selector]),
    selected(DOM, OnAll, Numbers).
test(wide_values, all(Name == [a, b])) :-
    dom_select([element(a, [class='日 x'], []), element(b, [class='日本'], [])],
               ".x, .日本", element(Name, _, _)).
test(many_alternatives, Numbers == [3]) :-
    page(DOM),
    findall(Part, ( between(1, 99, N), format(atom(Part), "h~d", [N]) ), Parts),
    atomic_list_concat(Parts, ',', Selector),
    selected(DOM, Selector, Numbers).
test(attribute, all(Value == ['/x.PDF'])) :-
    page(DOM),
    dom_attribute(DOM, "p *", href, Value).
test(every_attribute, all(Pair == [n-'11', viewBox-'0'])) :-
    page(DOM),
    dom_attribute(DOM, "svg", Name, Value),
    Pair = Name-Value.
test(attribute_name, error(type_error(atom, "href"))) :-
    dom_attribute([], "a", "href", _).
test(linear, [forall(costly(Shape, Selector)), true(Large < 11*Small)]) :-
    inferences(Shape, 300, Selector, Small),
    inferences(Shape, 3000, Selector, Large).

test(a_prefix_is_looked_up_once, Count == 20_000) :-
    findall(element(u:i, [], []), between(1, 20_000, _), Leaves),
    numlist(1, 2000, Levels),
    foldl([_, Inner, [element(e, [], Inner)]]>>true, Levels, Leaves, Deep),
    call_with_inference_limit(
        aggregate_all(count,
                      dom_select(element(r, [xmlns:d=u], Deep), "d|i", _),
                      Count),
        5_000_000, _).

:- end_tests(dom_select).
