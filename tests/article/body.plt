:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(support(programs)).
:- use_module(pages).

article(Main, Article) :-
    read_page("<title>The ferry is back | Quay News</title>", Main, Article).

text(Main, Text) :-
    article(Main, Article),
    get_dict(text, Article, Text).

%   The story with Extra between its paragraphs.

amid(Extra, Article) :-
    prose(1, First), prose(2, Second), prose(3, Third),
    format(string(Main), "<h1>The ferry is back</h1><div><p>~s</p>~s\c
                          <p>~s<p>~s</div>", [First, Extra, Second, Third]),
    article(Main, Article).

repeated(Count, Part, Whole) :-
    length(Parts, Count),
    maplist(=(Part), Parts),
    atomics_to_string(Parts, Whole).

layout("<article><h1>The ferry is back</h1>STORY</article>").
layout("<div>STORY</div>").
layout("<table><tr><td><a href=/a>Tides</a><td>STORY</table>").
layout("<form><div class='page sidebar-left'><h1>The ferry is back</h1>\c
        <div class=entry-content>STORY</div></div></form>").
layout("<div class='post tag-social-media category-comments'>STORY</div>").
layout("<div style='display: none'>STORY</div>").
layout("<div>STORY<h3>More from the quay</h3><ul><li><a href=/a>Gulls take \c
        over the bandstand</a><li><a href=/b>Lifeboat day</a></ul></div>").
layout("<div><p>5 March 2024<h1>The ferry is back</h1>STORY</div>").
layout("<div>STORY</div><div id=comments>STORY STORY STORY STORY</div>").
layout("<div class='tone-comment share-top sidebar'><h1>The ferry is back</h1>\c
        STORY</div>").
layout("<app:template><page-title>STORY</page-title></app:template>").
layout("<div><canvas/>STORY</div>").
layout(Main) :-                         % short, with more teasers than text
    repeated(12, "<div><h3><a href=/a>Gulls take over the bandstand</a></h3>\c
                  <p>The band plays on, but the crowd has left.</div>", More),
    member(Shape, [ "<div><h1>The ferry is back</h1>STORY~s</div>",
                    "<div><div><h1>The ferry is back</h1>STORY</div>~s</div>",
                    "<div><h1>The ferry is back</h1>STORY</div><div>~s</div>"
                  ]),
    format(string(Main), Shape, [More]).
layout(Main) :-                         % no headline, and mostly links
    repeated(60, "<a href=/a>Tide tables</a> ", Links),
    format(string(Main), "<div>~s</div><div>STORY</div>", [Links]).
layout(Main) :-
    repeated(60, "<a href=/a>Tide tables</a> ", Links),
    format(string(Main), "<div><div><div><div>~s</div><div>STORY</div>\c
                          </div></div></div>", [Links]).
layout("<div><div><div>STORY</div></div></div><h1>Write to us</h1>").
layout("<div>STORY</div><aside>STORY</aside>").
layout("<div>STORY</div><h1>The ferry is back</h1><div>STORY</div>").

boilerplate("<div class=shareBar>Tell a friend about this</div>").
boilerplate("<div class=ad-slot>Buy rope, the best in town.</div>").
boilerplate("<p>Read more: <a href=/gulls>Gulls return</a>").
boilerplate("<p>LESEN SIE AUCH: Möwen").
boilerplate("<p><a href=//www.quay.test/gulls>Gulls take over the town</a>").
boilerplate("<div><h4><a href=/g>Gulls</a></h4><p>They are back.</div>").
boilerplate("<div><p>Hear from us weekly.<input name=mail></div>").
boilerplate("<h3>Sea views</h3><ul><li><a href=/g>Gulls return</a></ul>").
boilerplate("<div><h3>Leave a reply</h3><p>Be kind, and brief.</div>").
boilerplate("<iframe src=//adverts.test/frame></iframe>").
boilerplate(Data) :- repeated(100, "PGRpdiBj", Data).
boilerplate("<p hidden>Thank you").
boilerplate("<p><span class=sr-only>Skip this</span><script>go()</script>").

kept("<h2 id=related-work>Related work</h2>", "<h2>Related work</h2>").
kept("<ul><li>Tea<li><a href=/jam>Jam</a> too<li>Buns and butter</ul>",
     "<li>Tea</li><li><a href=\"https://quay.test/jam\">Jam</a> too</li>").
kept("<p><a href=https://port.test/report>The port's own report</a>",
     "<a href=\"https://port.test/report\">").
kept("<table><tr><th>Day<th><tr><td>Mon<td>9</table>",
     "<tr><th>Day</th><th></th></tr><tr><td>Mon</td><td>9</td></tr>").
kept("<pre><span class=comment># Share this</span>\n  go</pre>",
     "<pre># Share this\n  go</pre>").
kept("<div class=social-embed><blockquote>Ahoy!</blockquote></div>",
     "<blockquote>Ahoy!</blockquote>").
kept("<img src='data:,' data-src=boat.jpg alt=Boat>",
     "<img src=\"https://quay.test/town/boat.jpg\" alt=\"Boat\">").
kept("<img data-src=/b.jpg><noscript><img src=/b.jpg></noscript>",
     "<p><img src=\"https://quay.test/b.jpg\"></p>").
kept("<img data-x-src=/b.jpg><noscript><img src=/b.jpg></noscript>",
     "<p><img src=\"https://quay.test/b.jpg\"></p>").
kept("<iframe src=//films.test/embed/1></iframe>",
     "<a href=\"https://films.test/embed/1\">").
kept("<div class=code-toolbar><pre>go</pre></div>", "<pre>go</pre>").
kept("<table><tr><td class=date>May<td class=comment>Fine</table>",
     "<td>May</td><td>Fine</td>").
kept("<p>Sign up for a season ticket before you sail.", "<p>Sign up for").
kept("<ul><li><label><input type=checkbox>Flour</label></ul>", "Flour").
kept("<ul class=ingredients><li>2 <a href=/eggs>large brown eggs</a></ul>",
     "large brown eggs").
kept("<div class=subscriber-content>For our members</div>", "For our members").
kept("<aside class=footnote>In fair weather</aside>", "In fair weather").
kept("<div class=text-widget><h2 class=header>Fares</h2></div>", ">Fares<").
kept("<div><img src=/b.jpg><p class=photo-caption>At sea</div>",
     "<figcaption>At sea</figcaption>").
kept("<p onclick=go()><a href='javascript:go()'>Times</a> vary a good deal.",
     "<p><a>Times</a> vary a good deal.</p>").

no_article("").
no_article("<h1>Sign in</h1><p>Welcome back. Give your name and password to \c
            see your subscription, or to change it.<form><label>Name<input>\c
            </label><label>Password<input type=password></label></form>").
no_article(Main) :-
    prose(1, Text),
    member(Shape, [ "<article><h2><a href=/a>Ferry</a></h2><p>~s</article>",
                    "<h2><a href=/a>Ferry</a></h2><p>~s",
                    "<div><a href=/a>The ferry is back again</a><p>~s</div>",
                    "<a href=/a><h2>Ferry</h2><p>~s</p></a>",
                    "<li><a href=/a>~s</a>"
                  ]),
    format(string(Teaser), Shape, [Text]),
    member(Count, [4, 60]),
    repeated(Count, Teaser, Teasers),
    member(Intro, ["", "<p>All the news from the town, the newest first, as \c
                        our volunteers have written it.</p>"]),
    atomics_to_string(["<main><h1>Town</h1>", Intro, "<div>", Teasers,
                       "</div></main>"], Main).

%   Articles made of many parts, each of which has the first sentence.

parts("<div><a href=#two><h2>Engines</h2></a><p>~s</div>").
parts("<h2><a href=/town/ferry#two>Engines</a></h2><p>~s").
parts("<div><p><a href=#two>10:20, Monday 4 March</a><p>~s</div>").
parts("<div><h2><a href=/boats/two>The second boat</a></h2>STORY<p>~s\c
       STORY</div>").

inferences(Part, Count, Inferences) :-
    repeated(Count, Part, Main),
    article("", _),
    statistics(inferences, Before),
    article(Main, _),
    statistics(inferences, After),
    Inferences is After - Before.

:- begin_tests(article_body).

test(layout, [forall(layout(Main)), Text == Story]) :-
    story_text(Story),
    text(Main, Text).

test(boilerplate, [forall(boilerplate(Extra)), Text == Story]) :-
    story_text(Story),
    amid(Extra, Article),
    get_dict(text, Article, Text).

test(kept, forall(kept(Extra, Expected))) :-
    amid(Extra, Article),
    get_dict(content, Article, Content),
    assertion(contains(Content, Expected)).

test(no_article, [forall(no_article(Main)), Text-Content == ""-""]) :-
    read_page("<title>Town | Quay News</title>", Main, Article),
    _{text: Text, content: Content} :< Article.

test(parts_are_no_teasers, [forall(parts(Shape)), true(Count >= 5)]) :-
    prose(1, Sentence),
    format(string(Part), Shape, [Sentence]),
    repeated(5, Part, Parts),
    atomics_to_string(["<div><h1>The ferry is back</h1>", Parts, "</div>"],
                      Main),
    text(Main, Text),
    aggregate_all(count, sub_string(Text, _, _, _, Sentence), Count).

test(divided_by_adverts, Count == 15) :-
    text("<div><h1>The ferry is back</h1><div class=article-body>STORY</div>\c
          <div class=ad>Buy rope</div><div class=article-body>STORY STORY \c
          STORY STORY</div></div>", Text),
    split_string(Text, "\n", "", Lines),
    length(Lines, Count).

test(links_with_remarks) :-
    prose(1, Intro),
    repeated(9, "<li><a href=https://port.test/>What the port says of its new \c
                 crane</a> is good.", Links),
    format(string(Main), "<div><h1>The ferry is back</h1><p>~s<ul>~s</ul>\c
                          </div>", [Intro, Links]),
    text(Main, Text),
    once(sub_string(Text, _, _, _, "new crane is good.")).

test(no_page, [forall(member(HTML, ["", "<frameset>", "\0\"])), Text == ""]) :-
    article_read(string(HTML), Article, []),
    get_dict(text, Article, Text).

test(not_html, [forall(member(Start, ["%PDF-1.7\n", "GIF89a\1\\0\"])),
                Text == ""]) :-
    story(Story),
    string_concat(Start, Story, Bytes),
    article_read(bytes(Bytes), Article, []),
    get_dict(text, Article, Text).

test(not_a_page, error(type_error(page, _))) :-
    page_article('https://quay.test/', _).

test(headline_below, Count == 12) :-
    text("<div class=entry-content>STORY STORY STORY STORY</div>\c
          <h1>The ferry is back</h1>", Text),
    split_string(Text, "\n", "", Lines),
    length(Lines, Count).

test(headline_is_a_late_subheading, Count == 63) :-
    repeated(20, "STORY", Stories),
    atomics_to_string([Stories, "<h2>The ferry is back</h2>STORY"], Main),
    text(Main, Text),
    split_string(Text, "\n", "", Lines),
    length(Lines, Count).

test(many_comments, Text == Story) :-
    story_text(Story),
    repeated(100, "STORY", Comments),
    atomics_to_string(["<div>STORY</div><div id=comments>", Comments, "</div>"],
                      Main),
    text(Main, Text).

test(only_in_metadata, Text == "It floats.\n1 < 2") :-
    text("<div id=app></div><script type=application/ld+json>\c
          {\"@type\": \"Article\", \"articleBody\": \"It floats.\\n1 < 2\"}\c
          </script>", Text).

test(only_captions, Text == First) :-
    prose(1, First),
    format(string(Main), "<article><h1>The ferry is back</h1><figure>\c
                          <img src=a.jpg><figcaption>~s</figure></article>",
           [First]),
    text(Main, Text).

test(short_post, Text == "It floats!") :-
    text("<article><h1>The ferry is back</h1><div class=entry-content>\c
          <p>It floats!</div></article>", Text).

test(text_has_no_captions, Text == Story) :-
    story_text(Story),
    amid("<figure><img src=b.jpg><figcaption>At sea</figure>", Article),
    _{text: Text, content: Content} :< Article,
    assertion(contains(Content, "<figcaption>At sea</figcaption>")).

test(counting_pixel, fail) :-
    amid("<img src=/count.gif width=1 height=1>", Article),
    get_dict(content, Article, Content),
    contains(Content, "<img").

test(lead, First == Lead) :-
    Lead = "Islanders can reach the shops again without wading, at last, and \c
            in some style.",
    format(string(Main), "<header><h1>The ferry is back</h1><p class=lead>~s\c
                          </header><div>STORY</div>", [Lead]),
    text(Main, Text),
    split_string(Text, "\n", "", [First, _, _, _]).

test(body_in_parts, Count == 6) :-
    text("<div><div>STORY</div><div class=advert>Rope</div><div>STORY</div>\c
          </div>", Text),
    split_string(Text, "\n", "", Lines),
    length(Lines, Count).

test(japanese, Text == Expected) :-
    Line = "港の渡し船が月曜日に運航を再開した。最初の客は、小学生と二匹の犬だった。",
    atomics_to_string([Line, "\n", Line], Expected),
    format(string(Main), "<div><p>~s<p>~s<p>関連記事：かもめ</div>", [Line, Line]),
    article(Main, Article),
    get_dict(text, Article, Text).

test(linear, forall(member(Part,
                           [ "STORY", "<div>STORY", "<p>By Ann, 5 May 2020",
                             "<h1>The ferry</h1>STORY", "<div><h2><a href=/a>A",
                             "<b class=author><time>", "<div class=related>a",
                             "<div><a href=/a>a</a>STORY<p>b</p>"
                           ]))) :-
    inferences(Part, 40, Few),
    inferences(Part, 400, Many),
    assertion(Many < 15*Few).

:- end_tests(article_body).
