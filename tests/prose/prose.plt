:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(random)).
:- use_module(library(trawl/prose)).
:- use_module(library(trawl/prose/allowed)).
:- use_module(library(trawl/html)).

base('http://a.test/blog/post').

% What is kept, and made absolute.
safe("<p>One<p>Two <B>bold", "<p>One</p><p>Two <b>bold</b></p>").
safe("  1 < 2 & 3&nbsp;&gt; \"x\"\n", "1 &lt; 2 &amp; 3\u00A0&gt; \"x\"").
safe("<a href='../x?a=1&copy=2' title='\"<'>x</a>",
     "<a href=\"http://a.test/x?a=1&amp;copy=2\" title=\"&quot;&lt;\">x</a>").
safe("<a href='#note'>1</a>", "<a href=\"http://a.test/blog/post#note\">1</a>").
safe("<a href='MAILTO:desk@a.test'>x</a>",
     "<a href=\"mailto:desk@a.test\">x</a>").
safe("<img src=//b.test/i alt=é>", "<img src=\"http://b.test/i\" alt=\"é\">").
safe("<img srcset='a,1.png 1x,data:x 2x, /b.png, c 640w'>",
     "<img srcset=\"http://a.test/blog/a,1.png 1x, http://a.test/b.png, \c
      http://a.test/blog/c 640w\">").
safe("<table><td>x", "<table><tbody><tr><td>x</td></tr></tbody></table>").
safe("<pre>\n\n\tx</pre>", "<pre>\n\n\tx</pre>").
safe("<font color=red>x</font><o:p>y</o:p>", "xy").
safe("<noscript><img src=i></noscript>", "<img src=\"http://a.test/blog/i\">").
safe("<main>a</main><main>b</main>", "a  b").
safe(" <![CDATA[One <b>two</b>]]>\n", "One <b>two</b>").
safe("<img src='data:image/gif;base64,R0' data-src='/a.jpg'>",
     "<img src=\"http://a.test/a.jpg\">").
safe("<img src=/blank.gif data-lazy-src=/a.jpg data-srcset='/b.jpg 2x'>\n\c
      <noscript><img src=/a.jpg></noscript>",
     "<img src=\"http://a.test/a.jpg\" srcset=\"http://a.test/b.jpg 2x\">").
safe("<img src=/a.jpg data-lazy=true data-src=javascript:x.y>",
     "<img src=\"http://a.test/a.jpg\">").
safe("<img src=data:, data-image-id=7 data-gt-lazy-src=/a.jpg>\c
      <noscript><img src=/a.jpg></noscript>",
     "<img src=\"http://a.test/a.jpg\">").
safe("<img src=/a.jpg data-url=/page/>", "<img src=\"http://a.test/a.jpg\">").
safe("<iframe src=about:blank data-cmp-src=/v title=V></iframe>",
     "<a href=\"http://a.test/v\">V</a>").
safe("<IFRAME src='/v' title='V'/>a<script src='/s' />b<svg/>c",
     "<a href=\"http://a.test/v\">V</a> abc").
safe("<iframe src='/embed/7'>y</iframe>",
     "<a href=\"http://a.test/embed/7\">http://a.test/embed/7</a>").
safe("<iframe src=about:blank data-src=/v title='<A>'></iframe>",
     "<a href=\"http://a.test/v\">&lt;A&gt;</a>").
safe("<object data=/v title=V><embed src=/v>Old</object>",
     "<a href=\"http://a.test/v\">V</a> Old").
safe("<math display=block href=x><msup><mi>x</mi><mn>2</mn></msup></math>",
     "<math display=\"block\"><msup><mi>x</mi><mn>2</mn></msup></math>").
safe("<math><mtext><b>a</b><math><mi>b</mi></math></mtext>\c
      <annotation>c</annotation></math>",
     "<math><mtext>ab</mtext></math>").
% A bracket that opens nothing.
safe("Open it with <![CDATA[ and go on", "Open it with &lt;![CDATA[ and go on").
safe("Start with <!DOCTYPE and go on", "Start with &lt;!DOCTYPE and go on").
safe("<p>Put <!DOCTYPE html> or <?php first</p>",
     "<p>Put &lt;!DOCTYPE html&gt; or &lt;?php first</p>").
safe("Open with <!-- and go on", "Open with &lt;!-- and go on").
safe("<p>if a<b then</p>x<y = z", "<p>if a&lt;b then</p>x&lt;y = z").
safe("A <script> tag, vector<T><br>",
     "A &lt;script&gt; tag, vector&lt;T&gt;<br>").
safe("Cut <a href='http://a.te", "Cut").
% What is not kept.
safe("a<script>alert(1)</script><style>p{}</style><!-- c -->b", "ab").
safe("<p onclick=x() style='top:0' id=a class=b>x", "<p>x</p>").
safe("<a href=' jav&#x09;aScript:x()'>x</a>", "<a>x</a>").
safe("<a href='data:text/html,x'>x</a>", "<a>x</a>").
safe("<img src='file:///etc/passwd'><img src=''><img src=mailto:x>",
     "<img><img><img>").
safe("<video autoplay poster='javascript:x'></video>", "<video></video>").
safe("<base href='http://b.test/'><a href=/>x</a>",
     "<a href=\"http://a.test/\">x</a>").
safe("<iframe src=javascript:x>y</iframe><form action=x><input></form>", "").
safe("<svg><a href=x><text>y</text></a></svg>", "").
safe("<xmp><script></xmp>", "&lt;script&gt;").
safe("a\e[2J\u009B\u007F&#27;\x0\b\r\nc", "a[2Jb\nc").
safe("\u0093It\u0092s\u0094", "“It’s”").
safe("no markup\e\u0090", "no markup").
% What a parser would not nest, once the element between is gone.
safe("<p>a<button><p>b</button>c", "<p>a b c</p>").
safe("<li><marquee><li>a", "<li> a </li>").
safe("<h1><font><h2>a", "<h1> a </h1>").

title("Why <dialog> beats vector<T>",      "Why <dialog> beats vector<T>").
title("The <details> and <br> elements",   "The <details> and <br> elements").
title("Option<A> or Option<B>",            "Option<A> or Option<B>").
title("Mind the <script></script>",        "Mind the <script></script>").
title("Q&A: 1 < 2 > 0, ?a=1&copy=2",       "Q&A: 1 < 2 > 0, ?a=1&copy=2").
title("AT&T; and &nosuch;",                "AT&T; and &nosuch;").
title("It&#8217;s R&amp;D &#x2014; &euro;", "It’s R&D — €").
title("&lt;b&gt;x&lt;/b&gt;",              "<b>x</b>").
title("A <B>big</b> day for vector<T>",    "A big day for vector<T>").
title("<![CDATA[ Q&A <b>now</b>]]>",       "Q&A now").
title("What <![CDATA[ means",              "What <![CDATA[ means").
title("<div>Wrapped</div>",                "Wrapped").
title("<font color=red>New</font>!",       "New!").
title("One<br>two<br />three",             "One two three").
title("<img src='x.png'> Pictured",        "Pictured").
title(" one\n    two\t\e&#27;",            "one two").

repeated(Count, Part, Text) :-
    length(Parts, Count),
    maplist(=(Part), Parts),
    atomics_to_string(Parts, Text).

soup(HTML) :-
    random_between(1, 25, Count),
    length(Parts, Count),
    maplist(soup_part, Parts),
    atomics_to_string(Parts, HTML).

soup_part(Part) :-
    findall(Name, ( allowed_element(Name) ; hidden_element(Name) ), Listed),
    random_member(Names,
                  [ Listed, [a, p, li, dd, h1, table, td, pre, ruby, rt, img],
                    [math, math, mtext, mi, mrow, msup, mglyph, semantics],
                    [ button, marquee, object, form, font, xmp, noscript, input,
                      meta, base, foreignObject, embed
                    ]
                  ]),
    random_member(Name, Names),
    random_member(Attribute, [href, src, srcset, poster, cite, title, onload,
                              style, id, 'xlink:href', 'data-src', data]),
    random_member(Value, ["x", "javascript:.", "\tJAVA\nscript:x", "data:,x",
                          "//b.test/ 2x, vbscript:x", "&quot;><script>", "\e"]),
    random_member(Text, ["x", "\n", "<", "&lt;b>", "<!--", "-->", "\u009B"]),
    random_member(Format-Arguments,
                  [ "<~w>"-[Name], "</~w>"-[Name], "~s"-[Text],
                    "<~w ~w=\"~s\">"-[Name, Attribute, Value]
                  ]),
    format(string(Part), Format, Arguments).

allowed(element(math, Attributes, Children)) :-
    !,
    allowed_math(element(math, Attributes, Children)).
allowed(element(Name, Attributes, Children)) :-
    !,
    once(allowed_element(Name)),
    forall(member(Attribute=Value, Attributes),
           ( allowed_attribute(Name, Attribute, Kind),
             allowed_value(Kind, Value)
           )),
    maplist(allowed, Children).
allowed(Text) :-
    allowed_value(text, Text).

allowed_math(element(Name, Attributes, Children)) :-
    !,
    once(math_element(Name)),
    forall(member(Attribute=_, Attributes), math_attribute(Attribute)),
    maplist(allowed_math, Children).
allowed_math(Text) :-
    allowed_value(text, Text).

allowed_value(text, Text) :-
    !,
    \+ ( sub_atom(Text, _, 1, _, Char), memberchk(Char, ['\e', '\u009B']) ).
allowed_value(srcset, Value) :-
    !,
    atomic_list_concat(Candidates, ', ', Value),
    maplist(allowed_value(source), Candidates).
allowed_value(Kind, URL) :-
    atomic_list_concat([Scheme, _|_], :, URL),
    once(allowed_scheme(Kind, Scheme)).

:- begin_tests(safe_html).

test(cases, [forall(safe(HTML, Expected)), Safe == Expected]) :-
    base(Base),
    safe_html(HTML, Base, Safe).
test(no_base, Safe == "<a>x</a><a href=\"http://b.test/\">y</a>") :-
    safe_html("<a href=x>x</a><a href=http://b.test>y</a>", '', Safe).
test(a_file_is_no_base, Safe == "<img>") :-
    safe_html("<img src=secret.png>", 'file:///home/feed.xml', Safe).
test(parsed_again_it_is_allowed_and_the_same) :-
    set_random(seed(1)),
    base(Base),
    forall(( between(1, 1500, _), soup(HTML) ),
           ( safe_html(HTML, Base, Safe),
             html_read(string(Safe), DOM, [fragment(div)]),
             assertion(maplist(allowed, DOM)),
             assertion(safe_html(Safe, '', Safe))
           )).
test(deep_nesting_keeps_the_text, Text == "x") :-
    repeated(100_000, "<div>", Deep),
    string_concat(Deep, "x", HTML),
    safe_html(HTML, '', Safe),
    html_text(Safe, Text).
test(markup_cannot_multiply) :-
    repeated(20_000, "x", Long),
    repeated(5_000, "<p>y", Paragraphs),
    atomics_to_string(["<p><b title=", Long, ">", Paragraphs], HTML),
    safe_html(HTML, '', Safe),
    string_length(HTML, Given),
    string_length(Safe, Written),
    Written < 40*Given,
    aggregate_all(count, sub_string(Safe, _, _, _, "y"), 5_000).

test(windows_punctuation_by_number, Line == "It’s – “so”") :-
    title_line("It\u0092s \u0096 \u0093so\u0094", Line).

:- end_tests(safe_html).

:- begin_tests(plain_prose).

test(title, [forall(title(Text, Expected)), Line == Expected]) :-
    title_line(Text, Line).
test(plain_line, Line == "a b\u00A0c <é> d…") :-
    plain_line('\n a \e\u009B\r\nb\u00A0c\t<é>\u2028d… ', Line).
test(html_text, Line == "A big day & night two") :-
    html_text("<h1>A <b>b</b>ig</h1>day &amp;<br>night<script>x</script>\c
               <li>two", Line).
test(text_html, HTML == "1 &lt; 2 &amp;amp;<br><br>next") :-
    text_html("\n 1 < 2 &amp;\e \r\n\r\n next\n", HTML).
test(nodes_html,
     HTML == "<p title=\"&quot;\" lang=\"en\">1 &lt; 2<br><i></i></p>") :-
    X = 'http://www.w3.org/1999/xhtml',
    nodes_html([ element(X:p, [title='"', xml:lang=en, xmlns:x=y],
                         [ "1 < 2", pi(x), element(X:br, [], []),
                           element(i, [], [])
                         ])
               ], HTML).

:- end_tests(plain_prose).
