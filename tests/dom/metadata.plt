:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/dom)).
:- use_module(library(trawl/dom/metadata)).
:- use_module(library(trawl/html)).
:- use_module(library(trawl/messages)).

metadata(HTML, Key, Value) :-
    metadata(HTML, Key, Value, []).

metadata(HTML, Key, Value, Warnings) :-
    html_read(string(HTML), DOM, []),
    content_metadata(DOM, Metadata, Warnings),
    get_dict(Key, Metadata, Value).

scripts(Texts, HTML) :-
    findall(["<script type='Application/LD+JSON; charset=utf-8'>", Text,
             "</script>"],
            member(Text, Texts), Parts),
    flatten(Parts, Flat),
    atomics_to_string(Flat, HTML).

json_ld('{"a": 1}',                                 [json{a: 1}]).
json_ld('//<![CDATA[\n{"a": 1}\n//]]>',             [json{a: 1}]).
json_ld('/* <![CDATA[ */ {"a": 1} /* ]]> */',       [json{a: 1}]).
json_ld('<![CDATA[{"a": "]]>"}]]>',                 [json{a: "]]>"}]).
json_ld('<!--\n{"a": 1};\n-->',                     [json{a: 1}]).
json_ld('<!--//<![CDATA[\n{"a": 1}\n//]]>-->',      [json{a: 1}]).
json_ld('// by a plugin\n{"a": 1} // that\'s all',  [json{a: 1}]).
json_ld('{"a": "x\n\ty",};',                        [json{a: "x\n\ty"}]).
json_ld('{"a": 1, "a": "\\uD83C\\uDF75"}',          [json{a: "🍵"}]).
json_ld('[{"a": 1}, 7, [{"a": 2}]], {"a": 3}',
        [json{a: 1}, json{a: 2}, json{a: 3}]).
json_ld('{"@context": "c", "@graph": [{"a": 1}, {"@context": "d", "a": 2}]}',
        [json{'@context': "c", a: 1}, json{'@context': "d", a: 2}]).
json_ld('{"a": 1, "@graph": {"a": 2}}',             [json{a: 1}, json{a: 2}]).
json_ld('{/* " **/ "a": "it\\\'s \\"//\\\\"}',       [json{a: "it's \"//\\"}]).
json_ld(' ',                                        []).

microdata("<div itemscope itemtype='https://schema.org/Book' itemid=urn:b>
           <h1 itemprop='name headline'> Tea <b>time</b></h1>
           <a itemprop=url href=/b>x</a><time itemprop=at datetime=2024>y</time>
           <p><i itemprop=tag>a</i><meta itemprop=tag content=b>
           <span itemprop=offers itemscope><b itemprop=price content=2>£2",
          [json{'@context': "https://schema.org", '@type': "Book",
                '@id': "urn:b", name: "Tea time", headline: "Tea time",
                url: "/b", at: "2024", tag: ["a", "b"],
                offers: json{price: "2"}}]).
microdata("<div itemscope><i itemprop=a>1</i><div itemscope><i itemprop=b>2",
          [json{a: "1"}, json{b: "2"}]).
microdata("<div itemprop=orphan itemscope itemtype=Thing>",
          [json{'@type': "Thing"}]).
microdata("<p itemscope itemref='n b n none'><p id=n><i itemprop=name>A</i>
           <p id=b itemprop=band itemscope itemref='n b'>",
          [json{name: "A", band: json{name: "A"}}]).
microdata("<p itemscope><a itemprop=url>Menu</a><data itemprop=n>two</data>
           <video itemprop=clip>No video</video><time itemprop=at>2024</time>
           <a itemprop=name content=Tea>x</a>",
          [json{url: "", n: "", clip: "", at: "2024", name: "Tea"}]).
microdata("<template><p itemscope></template>", []).

:- begin_tests(dom_metadata).

test(nothing, Metadata == metadata{json_ld: [], microdata: [], open_graph: [],
                                   meta: [], canonical: ''}) :-
    dom_metadata([element(p, [], [])], Metadata).
test(json_ld, [forall(json_ld(Text, Expected)), Nodes == Expected]) :-
    scripts([Text], HTML),
    metadata(HTML, json_ld, Nodes).
test(bad_block, Nodes-Said == [json{a: 1}, json{a: 3}]-Expected) :-
    scripts(['{"a": 1}', '{"a":\n two}', '{"a": 3}'], HTML),
    metadata(HTML, json_ld, Nodes, [Warning]),
    message_text(trawl(Warning), Said),
    Expected = "left out JSON-LD block 2: its JSON is ill-formed in line 2".
test(deep_block, Fault == limit_error(max_nesting, 2048)) :-
    format(atom(Text), "~*c", [3000, 0'[]),
    scripts([Text], HTML),
    metadata(HTML, json_ld, [], [bad_json_ld(1, Fault)]).
test(microdata, [forall(microdata(HTML, Expected)), Items == Expected]) :-
    metadata(HTML, microdata, Items).
test(references_that_multiply, Warnings == [too_many_itemrefs(100_000)]) :-
    findall(Part,
            ( between(0, 40, N), Next is N + 1, member(Side, [a, b]),
              format(string(Part), "<p id=~w~d itemprop=x itemscope \c
                                    itemref='a~d b~d'>", [Side, N, Next, Next])
            ),
            Parts),
    atomics_to_string(["<p itemscope itemref=a0>"|Parts], HTML),
    metadata(HTML, microdata, [_|_], Warnings).
test(meta, Graph-Meta == ['og:title'-"T", 'og:description'-"D",
                          'article:tag'-"a", 'article:tag'-"b"]-
                         [description-"D", 'twitter:card'-"c", refresh-"9",
                          datepublished-"2024"]) :-
    HTML = "<meta charset=utf-8><meta name=og:title property=og:title content=T>
            <meta name=Description property=og:description content=' D '>
            <meta property=article:tag content=a><meta name=empty>
            <meta property=twitter:card content=c>
            <meta http-equiv=Refresh content=9>
            <p><meta name=article:tag content=b>
            <meta itemprop=datePublished content=2024>",
    metadata(HTML, open_graph, Graph),
    metadata(HTML, meta, Meta).
test(canonical, [ forall(member(Base-Expected,
                                [ ""-'/a',
                                  "<base href=http://a.test>"-'http://a.test/a'
                                ])),
                  URL == Expected
                ]) :-
    string_concat(Base, "<link rel='x Canonical' href=' /a'>", HTML),
    metadata(HTML, canonical, URL).

:- end_tests(dom_metadata).
