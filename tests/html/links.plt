:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/html)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).

links(Html, Links) :-
    html_links(string(Html), Links, [base_url('http://s.test/a/b.html')]).

urls(Html, URLs) :-
    links(Html, Links),
    findall(URL, member(link(URL, _, _, _), Links), URLs).

resolves("<base href=\"/shop/\"><a href=\"item\">", 'http://s.test/shop/item').
resolves("<a href=x><base><base href=/1/><base href=/2/>", 'http://s.test/1/x').
resolves("<template><base href=/1/></template><a href=x>", 'http://s.test/a/x').
resolves("<base href='javascript:1'><a href=x>", 'http://s.test/a/x').
resolves("<base href='http://['><a href=x>", 'http://s.test/a/x').
resolves("<a href=\"/p?a=1&amp;b=2&copy=3\">",
         'http://s.test/p?a=1&b=2&copy=3').
resolves("<A HREF=' ../é\n#top ' href=y>", 'http://s.test/%C3%A9#top').
resolves("<a href>", 'http://s.test/a/b.html').
resolves("<a href=mailto:desk@s.test>", 'mailto:desk@s.test').

source("<area href=1><link href=2 imagesrcset='3 2x'><script src=4></script>",
       [area-1, link-2, link-3, script-4]).
source("<img srcset='1 1x,2, 3 (a,b) 2x' src=4><image src=5><img src=''>",
       [img-1, img-2, img-3, img-4, img-5]).
source("<video src=1 poster=2><source src=3 srcset=4><track src=5>",
       [video-1, video-2, source-3, source-4, track-5]).
source("<audio src=1><embed src=2><object data=3><iframe src=4>",
       [audio-1, embed-2, object-3, iframe-4]).
source("<frameset><frame src=1></frameset>", [frame-1]).
source("<svg><a xlink:href=1 /><a href=2 /><script src=3 />", [a-1, a-2]).
source("<meta http-equiv=Refresh content=\"0; URL = '1'x\">\c
        <meta http-equiv=refresh content='.5,2'>\c
        <meta http-equiv=refresh content=30>\c
        <meta http-equiv=refresh content='soon; url=3'>\c
        <meta name=refresh content='0; url=4'>",
       [meta-1, meta-2]).

%   Of the anchors in each of these, only the one to /x is in the tree.

only_x("<!--><a href=\"/x\"></a><!-- <a href=/1> -->\c
        <script>'<a href=/2>'</script><textarea><a href=/3></textarea>").
only_x("<title><a href=/1></title><style><a href=/2></style><a href=/x>").
only_x("<iframe><a href=/1></iframe><a href=/x><plaintext><a href=/2>").
only_x("<script><!--<script></script><a href=/1>--></script><a href=/x>").
only_x("<noscript><a href=/x></a></noscript>").
only_x("<template><a href=/x></a></template>").
only_x("<select><option><a href=/x>").
only_x("<svg><style><a href=/x></a></style></svg><style><a href=/1>").
only_x("<svg><title/><![CDATA[><a href=/1>]]></svg><a href=/x>").
only_x("<svg><foreignObject><style><a href=/1></style><a href=/x>").
only_x("<div><svg></div><a href=/x></a><title><a href=/1>").
only_x("<svg><p><a href=/x></a><title><a href=/1>").
only_x("words<frameset><a href=/x>").
only_x("<a href=/x></a><a href=/1").

text("<a href=x>  one\n <b>t</b>wo&nbsp;&amp; </a>three", ["one two\xA0\&"]).
text("<a href=x><h2>one</h2>two<br>three</a>", ["one two three"]).
text("<a href=x>one<script>1</script><svg><style>2</style></svg></a>", ["one"]).
text("<a href=x>one<a href=y>two<a name=z>three", ["one", "two"]).
text("<table><td><a href=x>one<td>two", ["one"]).
text("<a href=x><table><td>one<td>two</table></a>", ["one two"]).
text("<svg><a href=x><text>one</svg>two", ["one"]).
text("<a href=x><img src=y alt=one></a>", ["", ""]).

%   query(Label, Written, Sent)

query('windows-1251', "/&#1103;?q=\xFF\&#1102;#&#1103;",
      '/%D1%8F?q=%FF%FE#%D1%8F').
query('iso-8859-1',   "/?\xE9\ &euro;\n%C3%A9",  '/?%E9%20%80%C3%A9').
query('iso-8859-1',   "/?\xE9\&#22283;\xE9\",    '/?%E9%26%2322283%3B%E9').
query('iso-8859-1',   "/#?\xE9\",                '/#?%C3%A9').
query(shift_jis,      "/?\x95\\x5C\=1",          '/?%95\\=1').
query('iso-2022-jp',  "/?&#65313;&#12354;=1",    '/?%1B$B%23A$%22%1B(B=1').
query('utf-8',        "/?&eacute;",              '/?%C3%A9').

:- begin_tests(html_links).

test(query_is_in_the_encoding_of_the_page,
     [forall(query(Label, Written, Sent)), Target == Sent]) :-
    format(string(Page), "<meta charset=~w><a href='http://s.test~w'>",
           [Label, Written]),
    html_links(bytes(Page), [link(URL, _, _, _)], []),
    atom_concat('http://s.test', Target, URL).

test(only_web_queries_are_encoded,
     URLs == ['http://s.test/?%E9#a', 'mailto:desk@s.test?subject=é']) :-
    html_links(bytes("<base href=http://s.test/?\xE9\><a href=#a>\c
                      <a href=mailto:desk@s.test?subject=\xE9\>"),
               Links, [encoding(latin1)]),
    findall(URL, member(link(URL, _, _, _), Links), URLs).

test(query_in_utf16_is_utf8, URL == 'http://s/?%C3%A9') :-
    findall(Byte, ( member(Code, `<a href=http://s?é>`),
                    member(Byte, [Code, 0])
                  ), Bytes),
    string_codes(Page, [0xFF, 0xFE|Bytes]),
    html_links(bytes(Page), [link(URL, _, _, _)], []).

test(resolves, [forall(resolves(Html, URL)), URLs == [URL]]) :-
    urls(Html, URLs).

test(sources, [forall(source(Html, Expected)), Found == Expected]) :-
    html_links(string(Html), Links, []),
    findall(Tag-N, ( member(link(URL, Tag, _, _), Links),
                     atom_number(URL, N)
                   ), Found),
    same_length(Links, Found).

test(what_only_looks_like_markup,
     [forall(only_x(Html)), URLs-InTree == ['http://s.test/x']-['/x']]) :-
    urls(Html, URLs),
    html_read(string(Html), DOM, []),
    setof(Href, DOM^sub_term(href=Href, DOM), InTree).

test(frameset_has_no_anchors, URLs == ['http://s.test/f']) :-
    urls("<a href=/1><frameset><frame src=/f><a href=/2></frameset>\c
          <noframes><a href=/3>", URLs).

test(text, [forall(text(Html, Expected)), Texts == Expected]) :-
    links(Html, Links),
    findall(Text, member(link(_, _, _, Text), Links), Texts).

test(rel, Rel == [nofollow, next]) :-
    links("<a rel=' NoFollow\tnext ' href=x>", [link(_, a, Rel, _)]).

test(with_no_base_a_relative_link_stays, URLs == ['../x', 'http://t.test/']) :-
    html_links(string("<a href=' ../x '><a href=HTTP://T.test>"), Links,
               [warnings([])]),
    findall(URL, member(link(URL, _, _, _), Links), URLs).

test(invalid_links_are_reported, Links == []) :-
    html_links(string("<a href=http://[><a href=http://a:b>"), Links,
               [warnings([Warning])]),
    contains(Warning, "2 links"),
    contains(Warning, "http://[").

test(warning_holds_no_password) :-
    html_links(string("<a href=http://desk:secret@[>"), [],
               [warnings([Warning])]),
    \+ contains(Warning, "secret").

test(file_is_its_own_base, URL == Expected) :-
    with_folder(Folder,
                ( atom_concat(Folder, '/page.html', File),
                  write_file(File, "<a href=x>"),
                  html_links(File, [link(URL, _, _, _)], [])
                )),
    atomic_list_concat(['file://', Folder, '/x'], Expected).

test(final_url_is_the_base, Path == '/new/x') :-
    with_server(['/'-redirect('/new/'), '/new/'-html("<a href=x>")], Site,
                html_links(Site, [link(URL, _, _, _)], [])),
    atom_concat(Site, Path, URL).

:- end_tests(html_links).
