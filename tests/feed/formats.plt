:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/feed)).
:- use_module(samples).

sample_feed(Name, Feed) :-
    sample(Name, File),
    feed_read(File, Feed, [base_url('https://example.org/feed')]).

sample_head(Name, Head) :-
    sample_feed(Name, Feed),
    del_dict(items, Feed, _, Rest),
    del_dict(extensions, Rest, _, Head).

first_item(Name, Item) :-
    sample_feed(Name, Feed),
    get_dict(items, Feed, [Item|_]).

rss_key(Parts, Key, Value) :-
    rss_item(Parts, Item),
    get_dict(Key, Item, Value).

atom_key(Parts, Key, Value) :-
    atom_entry(Parts, Item),
    get_dict(Key, Item, Value).

titles(Text, Format-Titles) :-
    read_text(Text, Feed),
    get_dict(format, Feed, Format),
    column(title, Feed, Titles).

extension_names(Item, Names) :-
    findall(Name, member(element(Name, _, _), Item.extensions), Names).

:- begin_tests(rss).

test(feed, Head == feed{format: rss, url: 'https://example.org/feed',
                        title: "Harbour News",
                        link: 'https://example.org/news/',
                        description: "Boats, tides and weather on the quay",
                        language: 'en-gb', authors: [], categories: [],
                        image: '', updated: 1709798400, warnings: [],
                        name: '', folders: []}) :-
    sample_head('news.rss', Head).

test(item, Item == item{id: 'harbour-news-103',
                        title: "Herring return to the bay",
                        link: 'https://example.org/news/herring',
                        published: 1709798400, updated: null,
                        authors: [author{name: 'Fisheries Desk', email: '',
                                         url: ''}],
                        categories: ['Fishing'],
                        summary: "The first shoals in nine years came in \c
                                  overnight.",
                        content: "<p>The first shoals in <em>nine years</em> \c
                                  came in\novernight. See the <a href=\"\c
                                  https://example.org/news/landings\">table \c
                                  of landings</a>.</p>",
                        enclosures: [], image: '', comments: '', tags: [],
                        extensions: []}) :-
    first_item('news.rss', Item).

test(nothing_is_invented,
     Item == item{id: '', title: "", link: '', published: null, updated: null,
                  authors: [], categories: [], summary: "", content: "",
                  enclosures: [], image: '', comments: '', tags: [],
                  extensions: []}) :-
    rss_item("<title/><link> </link><guid/><pubDate/><author/><category/>\c
              <description>\n</description><enclosure url=''/>", Item).

test(guid_as_link,
     [ forall(member(Guid-Expected,
                     [ "<guid>http://a.test/1</guid>"-'http://a.test/1',
                       "<guid isPermaLink='false'>http://a.test/1</guid>"-'',
                       "<guid>1234</guid>"-'',
                       "<guid>http://a.test/1</guid><link>/2</link>"-
                       'http://a.test/2'
                     ])),
       Link == Expected
     ]) :-
    rss_key(Guid, link, Link).

test(only_web_links,
     [ forall(member(URL, ["javascript:alert(1)", "file:///etc/passwd",
                           "data:text/html,x", "ftp://a.test/"])),
       Link-Enclosures == ''-[]
     ]) :-
    rss_item(["<link>", URL, "</link><enclosure url='", URL, "'/>"], Item),
    item{link: Link, enclosures: Enclosures} :< Item.

test(link_escaped_twice, Link == 'http://a.test/?a=1&b=2') :-
    rss_key("<link><![CDATA[ http://a.test/?a=1&amp;b=2\n]]></link>", link,
            Link).

test(bylines,
     [ forall(member(Line-Expected,
                     [ "desk@a.test (News Desk)"-('News Desk'-'desk@a.test'),
                       "News Desk &lt;desk@a.test>"-('News Desk'-'desk@a.test'),
                       "News Desk (desk@a.test)"-('News Desk'-'desk@a.test'),
                       "mailto:desk@a.test"-(''-'desk@a.test'),
                       "d@a.test (Desk (Night))"-('Desk (Night)'-'d@a.test'),
                       "Desk (@desk)"-('Desk (@desk)'-''),
                       "R&amp;amp;D"-('R&D'-''),
                       "<name>Desk</name>"-('Desk'-'')
                     ])),
       Name-Email == Expected
     ]) :-
    rss_key(["<author>", Line, "</author>"], authors, [Author]),
    author{name: Name, email: Email} :< Author.

test(categories_without_repeats, Categories == [b, a, c, d]) :-
    rss_key("<itunes:keywords>a, d,</itunes:keywords><category>b</category>\c
             <dc:subject>c</dc:subject><category>a</category>\c
             <category>b</category>", categories, Categories).

test(markup_left_unescaped, Summary == "One <b>big</b><br>day") :-
    rss_key("<description>One <b>big</b><br/>day</description>", summary,
            Summary).

test(markup_half_escaped, Summary == "<p>One</p><hr>") :-
    rss_key("<description><![CDATA[<p>One</p>]]><hr/></description>", summary,
            Summary).

test(names_from_atom, Time-Content == 86400-"<i>a</i>") :-
    rss_item("<updated>1970-01-02</updated><content>&lt;i>a</content>", Item),
    item{updated: Time, content: Content} :< Item.

test(content_is_safe, Content == "<p>Hi</p>") :-
    rss_key("<content:encoded><![CDATA[<p onclick='x()'>Hi</p>\c
             <script>x()</script>]]></content:encoded>", content, Content).

test(names_in_any_case, Title-Time == "One"-1709673300) :-
    read_text("<RSS><Channel><Item><TITLE>One</TITLE>\c
               <pubdate>2024-03-05T21:15:00Z</pubdate></Item></Channel></RSS>",
              Feed),
    column(title, Feed, [Title]),
    column(published, Feed, [Time]).

test(items_wherever_they_are,
     [ forall(member(XML,
                     [ "<rss><channel><item><title>1</title></item></channel>\c
                        <channel><item><title>2</title></item></channel></rss>",
                       "<rss><channel/><item><title>1</title></item>\c
                        <item><title>2</title></item></rss>",
                       "<rss><channel><items><item><title>1</title></item>\c
                        <item><title>2</title></item></items></channel></rss>",
                       "<rss xmlns='urn:odd'><channel><item><title>1</title>\c
                        </item><x:item xmlns:x='urn:x'/><item><title>2</title>\c
                        </item></channel></rss>",
                       "<html><body><rss><channel><item><title>1</title>\c
                        </item><item><title>2</title></item></channel></rss>\c
                        </body></html>"
                     ])),
       Found == rss-["1", "2"]
     ]) :-
    titles(XML, Found).

test(first_channel_names_the_feed, Channel == channel("A", [])) :-
    read_text("<rss><channel><image><title>Logo</title></image>\c
               <title>A</title></channel>\c
               <channel><title>B</title></channel></rss>", Feed),
    feed_channel(Feed, Channel).

:- end_tests(rss).

:- begin_tests(rdf).

test(item, Found == 'https://example.org/journal/limpets'-1709510400-
                    ['Molluscs']) :-
    first_item('journal.rdf', Item),
    item{id: Id, published: Time, categories: Categories} :< Item,
    Found = Id-Time-Categories.

test(rss_0_90, Found == rdf-"Old"-'http://a.test/logo.gif'-["One"]) :-
    read_text("<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'
                        xmlns='http://my.netscape.com/rdf/simple/0.9/'>
               <channel><title>Old</title></channel>
               <image><title>Logo</title><url>/logo.gif</url></image>
               <item><title>One</title></item></rdf:RDF>", Feed),
    feed{format: Format, title: Title, image: Image} :< Feed,
    column(title, Feed, Titles),
    Found = Format-Title-Image-Titles.

:- end_tests(rdf).

:- begin_tests(atom).

test(feed, Head == feed{format: atom, url: 'https://example.org/feed',
                        title: "Notes on Logic",
                        link: 'https://example.org/blog/',
                        description: "Small programs, read slowly",
                        language: en,
                        authors: [author{name: 'The Logic Team', email: '',
                                         url: ''}],
                        categories: [], image: '', updated: 1709978400,
                        warnings: [], name: '', folders: []}) :-
    sample_head('blog.atom', Head).

test(item, Item == item{id: 'tag:example.org,2024:blog/grammars',
                        title: "Grammars that run backwards",
                        link: 'https://example.org/blog/grammars',
                        published: 1709974800, updated: 1709978400,
                        authors: [author{name: 'The Logic Team', email: '',
                                         url: ''}],
                        categories: [prolog],
                        summary: "One set of rules both parses and prints.",
                        content: "<p>Call <code>phrase/2</code> with\nthe \c
                                  text unbound, and the <a href=\"https://\c
                                  example.org/blog/parsers\">parser</a> \c
                                  prints.</p>",
                        enclosures: [], image: '', comments: '', tags: [],
                        extensions: []}) :-
    first_item('blog.atom', Item).

test(content,
     [ forall(member(Element-Expected,
                     [ "<content>a &lt;b> c</content>"-"a &lt;b&gt; c",
                       "<content type='html'>a &lt;b>c</content>"-"a <b>c</b>",
                       "<content type='xhtml'><div>&lt;b></div></content>"-
                       "&lt;b&gt;",
                       "<content type='xhtml'><x:div><x:i>a</x:i></x:div>\c
                        </content>"-"<i>a</i>",
                       "<content type='text/html' mode='escaped'>&lt;i>a\c
                        </content>"-"<i>a</i>",
                       "<content type='text/html' mode='base64'>PGk+\nw6k=\c
                        </content>"-"<i>é</i>",
                       "<content mode='base64'>not base64!</content>"-"",
                       "<content type='image/png'>iVBORw0K</content>"-"",
                       "<content type='html' xml:base='/x/'>&lt;a href=y>a\c
                        </content>"-"<a href=\"http://a.test/x/y\">a</a>"
                     ])),
       Content == Expected
     ]) :-
    atom_key(Element, content, Content).

test(text_title_is_taken_as_written, Title == "<b> &amp; x") :-
    atom_key("<title>&lt;b> &amp;amp; x</title>", title, Title).

test(links, Found == 'http://a.test/page'-['http://a.test/a.ogg']-[replies]) :-
    atom_entry("<link rel='replies' href='/comments'/>\c
                <link rel='enclosure' href='/a.ogg'/>\c
                <link rel='alternate' href='/page'/>", Item),
    item{link: Link, enclosures: Enclosures, extensions: Others} :< Item,
    maplist(get_dict(url), Enclosures, URLs),
    findall(Rel, member(element(_, [rel=Rel|_], _), Others), Rels),
    Found = Link-URLs-Rels.

test(page_before_other_alternates, Link == 'http://a.test/page') :-
    atom_key("<link type='application/pdf' href='/pdf'/>\c
              <link type='text/html' href='/page'/>", link, Link).

test(authors, Authors == [ author{name: 'A', email: 'a@a.test', url: ''},
                           author{name: 'B', email: '', url: 'http://a.test/b'}
                         ]) :-
    atom_key("<author><name>A</name><email>a@a.test</email></author>\c
              <source><author><name>C</name></author></source>\c
              <author><uri>/b</uri><name>B</name></author>", authors, Authors).

test(source_lends_only_authors, Title-Name == ""-'C') :-
    atom_entry("<source><title>S</title><author><name>C</name></author>\c
                </source>", Item),
    item{title: Title, authors: [Author]} :< Item,
    get_dict(name, Author, Name).

test(version_0_3, Found == "Old"-[86400]-[172800]) :-
    read_text("<feed version='0.3' xmlns='http://purl.org/atom/ns#'>
               <tagline>Old</tagline><entry>
               <created>1970-01-04T00:00:00Z</created>
               <issued>1970-01-02T00:00:00Z</issued>
               <modified>1970-01-03T00:00:00Z</modified></entry></feed>", Feed),
    get_dict(description, Feed, Description),
    column(published, Feed, Published),
    column(updated, Feed, Updated),
    Found = Description-Published-Updated.

test(other_shapes,
     [ forall(member(XML,
                     [ "<feed><entry><title>1</title></entry></feed>",
                       "<entry xmlns='http://www.w3.org/2005/Atom'>\c
                        <title>1</title></entry>",
                       "<a:feed xmlns:a='http://www.w3.org/2005/Atom'>\c
                        <a:entry><a:title>1</a:title></a:entry></a:feed>"
                     ])),
       Found == atom-["1"]
     ]) :-
    titles(XML, Found).

test(saved_feed_resolves_against_self, Links == ['http://a.test/blog/post']) :-
    atom_feed("<link rel='self' href='http://a.test/blog/atom'/>\c
               <entry><link href='post'/></entry>", XML),
    feed_read(string(XML), Feed, []),
    column(link, Feed, Links).

test(no_base_no_link, Links == ['']) :-
    atom_feed("<entry><link href='post'/></entry>", XML),
    feed_read(string(XML), Feed, []),
    column(link, Feed, Links).

:- end_tests(atom).

:- begin_tests(namespaces).

test(podcast, Found == 'https://example.org/podcast/cover.png'-
                       ['Science', 'Nature']-
                       [enclosure{url: 'https://example.org/podcast/2.mp3',
                                  type: 'audio/mpeg', length: 30412800,
                                  duration: 1900}]) :-
    sample_head('podcast.rss', Head),
    first_item('podcast.rss', Item),
    feed{image: Image, categories: Categories} :< Head,
    get_dict(enclosures, Item, Enclosures),
    Found = Image-Categories-Enclosures.

test(durations,
     [ forall(member(Text-Expected,
                     [ "1:02:05"-3725, "62:05"-3725, "3725"-3725,
                       " 3725.5 "-3725, "0x10"-null, "an hour"-null,
                       "1:1:1:1"-null, "-5"-null
                     ])),
       Duration == Expected
     ]) :-
    rss_key(["<itunes:duration>", Text, "</itunes:duration>\c
              <enclosure url='/a.png' type='image/png'/>\c
              <enclosure url='/a.mp3'/>"], enclosures, [_, Enclosure]),
    get_dict(duration, Enclosure, Duration).

test(one_file_named_twice,
     Enclosures == [ enclosure{url: 'http://a.test/z', type: 'audio/ogg',
                               length: 5, duration: 60},
                     enclosure{url: 'http://a.test/b', type: '', length: 7,
                               duration: null}
                   ]) :-
    rss_key("<media:content url='/b' fileSize='7'/>\c
             <media:content url='/z' type='audio/x' duration='60'/>\c
             <enclosure url='/z' type='audio/ogg' length='5'/>",
            enclosures, Enclosures).

test(media_group,
     Found == "Clip"-"a &lt; b"-['http://search.yahoo.com/mrss/':group]) :-
    atom_entry("<media:group><media:title>Clip</media:title>\c
                <media:content url='/v.mp4'/>\c
                <media:description>a &lt; b</media:description></media:group>",
               Item),
    item{title: Title, summary: Summary, enclosures: [_]} :< Item,
    extension_names(Item, Names),
    Found = Title-Summary-Names.

test(namespace_as_people_write_it,
     [ forall(member(Declaration,
                     [ "xmlns:dc='http://purl.org/dc/elements/1.1'",
                       "xmlns:dc='https://PURL.org/DC/elements/1.1/'",
                       "xmlns:dc='http://purl.org/dc/terms/'",
                       ""
                     ])),
       Found == rss-["One"]
     ]) :-
    titles(["<rss ", Declaration, "><channel><item><dc:title>One</dc:title>\c
             </item></channel></rss>"], Found).

test(what_fills_no_key_is_an_extension,
     Names == [ 'urn:x':title, source,
                'http://www.itunes.com/dtds/podcast-1.0.dtd':summary
              ]) :-
    rss_item("<x:title>X</x:title><title>T</title><dc:creator>D</dc:creator>\c
              <source>S</source><itunes:summary>I</itunes:summary>\c
              <description>S</description>", Item),
    extension_names(Item, Names).

:- end_tests(namespaces).

json_items(Items, Feed) :-
    read_text(["{\"version\": \"https://jsonfeed.org/version/1\", \"items\": [",
               Items, "]}"], Feed).

:- begin_tests(json_feed).

test(item, Item == item{id: chowder, title: "Chowder for a cold watch",
                        link: 'https://example.org/galley/chowder',
                        published: 1709748000, updated: null,
                        authors: [author{name: 'The Galley Crew', email: '',
                                         url: ''}],
                        categories: [soup, fish], summary: "",
                        content: "<p>Start with <strong>smoked haddock\c
                                  </strong> and two potatoes.</p>",
                        enclosures: [], image: '', comments: '', tags: [],
                        extensions: []}) :-
    first_item('kitchen.json', Item).

test(member,
     [ forall(member(Members-(Key=Expected),
                     [ '"id": 12'-(id='12'),
                       '"title": null'-(title=""),
                       '"title": "a", "title": "b"'-(title="a"),
                       '"title": "<b> &amp;"'-(title="<b> &"),
                       '"title": "\\ud83d\\uDE00!"'-(title="\U0001F600!"),
                       '"title": "\\ud83d \\ude00"'-(title="\uFFFD \uFFFD"),
                       '"title": "\\\\ud83d\\""'-(title="\\ud83d\""),
                       '"title": "a\\u001b\\u0000b"'-(title="ab"),
                       '"tags": ["a", 1, null, "R&amp;D"]'-
                       (categories=[a, '1', 'R&amp;D']),
                       '"content_text": "a < b"'-(content="a &lt; b"),
                       '"external_url": "/x"'-(link='http://a.test/x'),
                       '"author": {"name": "A"}'-
                       (authors=[author{name: 'A', email: '', url: ''}]),
                       '"_geo": {"at": [1, true]}'-
                       (extensions=[element('_geo', [],
                                            [ element(at, [], ["1"]),
                                              element(at, [], ["true"])
                                            ])]),
                       '"attachments": [{"url": "/a", "mime_type": "a/b", \c
                        "size_in_bytes": 5, "duration_in_seconds": 6.0}]'-
                       (enclosures=[enclosure{url: 'http://a.test/a',
                                              type: 'a/b', length: 5,
                                              duration: 6}])
                     ])),
       Value == Expected
     ]) :-
    json_items(["{", Members, "}"], Feed),
    column(Key, Feed, [Value]).

test(only_objects_are_items, Ids == [a]) :-
    json_items('null, 1, "x", {"id": "a"}', Feed),
    column(id, Feed, Ids).

test(ill_formed, Text == "<string>: its JSON is ill-formed in line 2") :-
    refusal(json_items('\n{"id" "a"}', _), Text).

test(cut_short,
     [ forall(member(End, ['', ', {"id": "b", "_a": [{}], "title": "}]\\"'])),
       Ids == ['}']
     ]) :-
    read_text(['{"title": "\u00e9", "items": [{"id": "}"}', End], Feed,
              [warnings([Warning])]),
    column(id, Feed, Ids),
    once(sub_string(Warning, _, _, _, "cut short")).

test(cut_short_before_any_item,
     Text == "<string>: its JSON is cut short") :-
    refusal(read_text('{"title": "A", "items": [{"id": "', _), Text).

test(nesting, error(limit_error(max_nesting, 3))) :-
    read_text('{"title": "A", "items": [{"_a": [[1]]}]}', _, [max_nesting(3)]).

:- end_tests(json_feed).
