/*  What publishers and servers get wrong, and what a reader should make of it.
*/
:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/feed)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(samples).

rss_title(Written, Title) :-
    rss_item(["<title>", Written, "</title>"], Item),
    get_dict(title, Item, Title).

dated(Date, Time, Warnings) :-
    rss(["<item><pubDate>", Date, "</pubDate></item>"], XML),
    read_text(XML, Feed, [warnings(Warnings)]),
    column(published, Feed, [Time]).

served(Reply, Feed) :-
    with_server(['/feed'-Reply], Base,
                ( server_url(Base, '/feed', URL), feed_read(URL, Feed, []) )).

either_order(A, B, [A, B]).
either_order(A, B, [B, A]).

:- begin_tests(dates).

test(as_people_write_them,
     [ forall(member(Date, [ "Tue, Mar 5 2024 09:15:00 PM",
                             "5 Mar 24 16:15 EST",
                             "Tue, 05 Mar 2024 23:15:00 GMT+2",
                             "2024-03-05 21:15:00",
                             "Di, 05 Mär 2024 22:15:00 +0100"
                           ])),
       Time-Warnings == 1709673300-[]
     ]) :-
    dated(Date, Time, Warnings).

test(no_such_date,
     [ forall(member(Date, ["31 Feb 2024", "03/04/2024", "soon"])),
       Time-Warnings == null-[Expected]
     ]) :-
    dated(Date, Time, Warnings),
    format(string(Expected), 'cannot read the date "~s"', [Date]).

test(many_are_summed_up, Last == "cannot read 50 more of the dates") :-
    findall(["<item><pubDate>day ", N, "</pubDate></item>"],
            between(1, 150, N), Items),
    rss(Items, XML),
    read_text(XML, _, [warnings(Warnings)]),
    nth1(101, Warnings, Last).

test(next_in_rank_is_tried, Time == 86400) :-
    rss_item("<pubDate>soon</pubDate><dc:date>1970-01-02</dc:date>", Item),
    item_time(Item, Time).

:- end_tests(dates).

:- begin_tests(links).

test(nested_bases, Links == ['http://a.test/blog/2024/post']) :-
    feed_read(string("<feed xmlns='http://www.w3.org/2005/Atom'
                            xml:base='http://a.test/blog/'>
                      <entry xml:base='2024/'><link href='post'/></entry>
                      </feed>"), Feed, []),
    column(link, Feed, Links).

test(against_the_final_url, Found == Asked-[Expected]) :-
    atom_feed("<entry><link href='post'/></entry>", XML),
    with_server(['/old'-redirect('/blog/feed'), '/blog/feed'-xml(XML)], Base,
                ( server_url(Base, '/old', Asked),
                  feed_read(Asked, Feed, [])
                )),
    server_url(Base, '/blog/post', Expected),
    get_dict(url, Feed, URL),
    column(link, Feed, Links),
    Found = URL-Links.

test(scheme_left_off,
     [ forall(member(Written-Expected,
                     [ "www.b.test/x"-'http://www.b.test/x',
                       "www.html"-'http://a.test/feeds/www.html'
                     ])),
       Link == Expected
     ]) :-
    rss_item(["<link>", Written, "</link>"], Item),
    get_dict(link, Item, Link).

test(absurd_base, Links == ['', 'http://b.test/']) :-
    format(string(XML), "<feed xml:base='/~`at~5000|/'>\c
                         <entry><link href='x'/></entry>\c
                         <entry><link href='http://b.test'/></entry></feed>",
           []),
    read_text(XML, Feed),
    column(link, Feed, Links).

test(no_password, Shown == false) :-
    rss("<link>/</link><item><link>post</link><description>&lt;img src=a>\c
         </description></item>", XML),
    with_server(['/'-xml(XML)], Base,
                ( atom_concat('http://', Host, Base),
                  atom_concat('http://me:secret@', Host, URL),
                  feed_read(URL, Feed, []),
                  feed_read_all([URL], [_-ok(Again)], [])
                )),
    term_string(Feed-Again, Text),
    ( contains(Text, "secret") -> Shown = true ; Shown = false ).

:- end_tests(links).

:- begin_tests(titles).

test(rss,
     [ forall(member(Written-Expected,
                     [ "Why &lt;dialog&gt; beats vector&lt;T&gt;"-
                       "Why <dialog> beats vector<T>",
                       "It&amp;#8217;s"-"It’s",
                       "one\n    two"-"one two",
                       "A <b>big</b> day"-"A big day"
                     ])),
       Title == Expected
     ]) :-
    rss_title(Written, Title).

test(atom_markup, Title == "A big day") :-
    atom_entry("<title type='html'>A &lt;b&gt;big&lt;/b&gt; day</title>", Item),
    get_dict(title, Item, Title).

test(none, Title-Text == ""-"Just words") :-
    rss_item("<description>Just words</description>", Item),
    get_dict(title, Item, Title),
    item_text(Item, Text).

:- end_tests(titles).

:- begin_tests(repair).

test(stray_byte, Titles == ["one", "two"]) :-
    rss("<item><title>o\bne</title></item><item><title>two</title></item>",
        XML),
    read_text(XML, Feed, [warnings([_])]),
    column(title, Feed, Titles).

test(bare_ampersands, Titles-Link == ["Q&A: 1 < 2\u00A0x", "R&D"]-
                                     'http://a.test/p?a=1&b=2') :-
    rss("<item><title>Q&A: 1 < 2&nbsp;x</title><link>/p?a=1&b=2</link></item>\c
         <item><title>R&amp;D</title></item>", XML),
    read_text(XML, Feed),
    column(title, Feed, Titles),
    column(link, Feed, [Link, _]).

test(before_the_declaration,
     [ forall(member(Junk, [ "\n",
                             "Warning: no headers in feed.php on line 3\n",
                             "<br />\n<b>Warning</b>:  no headers<br />\n"
                           ])),
       Titles == ["café"]
     ]) :-
    string_concat(Junk, "<?xml version='1.0' encoding='iso-8859-1'?><rss>\c
                         <channel><item><title>caf\xE9\</title></item>\c
                         </channel></rss>", Bytes),
    feed_read(bytes(Bytes), Feed, []),
    column(title, Feed, Titles).

test(cut_short,
     [ forall(( member(End, ["<item>", "<item><title>3</title><link>ht"]),
                member(Options, [[], [fields([title])]])
              )),
       Titles == ["1", "2"]
     ]) :-
    read_text(["<rss><channel><item><title>1</title></item>\c
                <item><title>2</title></item>", End],
              Feed, [warnings([Warning])|Options]),
    column(title, Feed, Titles),
    contains(Warning, "cut short").

test(only_if_wanted, error(syntax_error(_))) :-
    read_text("<rss><channel><title>Q&A</title></channel></rss>", _,
              [recover(false)]).

test(charset_in_the_header, Titles == ["Привет"]) :-
    rss("<item><title>\xCF\\xF0\\xE8\\xE2\\xE5\\xF2\</title></item>", Bytes),
    served(reply(200, ['Content-Type'-'text/xml; charset=windows-1251'], Bytes),
           Feed),
    column(title, Feed, Titles).

test(large_files,
     [ forall(member(Parts-Warned,
                     [ ["<rss><channel><item><title>A</title></item>", padding,
                        "</channel></rss>"]-0,
                       ["<rss><channel><item><title>A</title></item>", padding,
                        "<item>"]-1,
                       ["{\"title\": \"<rss/>\",", padding,
                        "\"items\": [{\"title\": \"A\"}]}"]-0
                     ])),
       Titles-Count == ["A"]-Warned
     ]) :-
    Parts = [Start, padding, End],
    format(string(Text), "~s~*c~s", [Start, 2_000_000, 0'\s, End]),
    with_folder(Folder,
                ( atom_concat(Folder, '/feed', File),
                  write_file(File, Text),
                  feed_read(File, Feed, [warnings(Warnings)])
                )),
    column(title, Feed, Titles),
    length(Warnings, Count).

:- end_tests(repair).

:- begin_tests(ranks).

test(core_element_wins,
     [ forall(( member(Core-Other-(Key=Expected),
                       [ "<description>core</description>"-
                         "<itunes:summary>other</itunes:summary>"-
                         (summary="core"),
                         "<title>core</title>"-
                         "<media:title>other</media:title>"-(title="core"),
                         "<link>/core</link>"-"<atom:link href='/other'/>"-
                         (link='http://a.test/core'),
                         "<title/>"-"<media:title>other</media:title>"-
                         (title="other")
                       ]),
                either_order(Core, Other, Parts)
              )),
       Value == Expected
     ]) :-
    rss_item(Parts, Item),
    get_dict(Key, Item, Value).

test(prefixes_go_by_namespace, Title-Summary == ""-"yes") :-
    rss_item("<dc:title xmlns:dc='urn:other'>no</dc:title>\c
              <p:summary xmlns:p='http://www.itunes.com/dtds/podcast-1.0.dtd'>\c
              yes</p:summary>", Item),
    item{title: Title, summary: Summary} :< Item.

test(several_enclosures,
     Enclosures == [ enclosure{url: 'http://a.test/z.mp3', type: 'audio/mpeg',
                               length: 10, duration: null},
                     enclosure{url: 'http://a.test/a.pdf', type: '',
                               length: 1024, duration: null}
                   ]) :-
    rss_item("<enclosure url='/z.mp3' type='audio/mpeg' length='10'/>\c
              <enclosure url='/a.pdf' length='1,024'/>", Item),
    get_dict(enclosures, Item, Enclosures).

:- end_tests(ranks).

:- begin_tests(not_a_feed).

test(login_page, Text == Expected) :-
    with_server(['/'-html("<!DOCTYPE html><title>Sign in</title><link \c
                           rel=alternate type=application/rss+xml href=/rss>\c
                           <form><input name=user></form>")],
                Base,
                ( server_url(Base, /, URL),
                  refusal(feed_read(URL, _, []), Text)
                )),
    format(string(Expected),
           '~w: not a feed, but an HTML page titled "Sign in"; \c
            it names the feed ~wrss', [URL, URL]).

test(says_what_came,
     [ forall(member(Bytes-What,
                     [ ""-"an empty document",
                       " \n"-"an empty document",
                       "<p>Hello"-"an HTML page",
                       "{\"error\": 1}"-"JSON of another kind",
                       "[{\"id\": 1}]"-"JSON of another kind",
                       "<?xml version='1.0'?><urlset/>"-
                       "XML whose root is <urlset>",
                       "<opml><body/></opml>"-"an OPML list of feeds",
                       "<opml><head/><body/></opml>"-"an OPML list of feeds",
                       "\x89\PNG\r\n\x1A\\n"-"binary data",
                       "Too many\nrequests"-
                       "text that begins \"Too many requests\""
                     ])),
       Text == Expected
     ]) :-
    refusal(feed_read(bytes(Bytes), _, []), Text),
    string_concat("<bytes>: not a feed, but ", What, Expected).

test(feed_with_no_items, Channel == channel("Quiet", [])) :-
    rss("<title>Quiet</title>", XML),
    served(html(XML), Feed),
    feed_channel(Feed, Channel).

test(a_recording_is_refused_by_its_first_bytes,
     error(not_a_feed(binary('audio/mpeg'), []))) :-
    format(string(Body), "ID3\x3\\x0\\x0\\x1\~`\x1\t~3000000|", []),
    Head = "HTTP/1.1 200 OK\r\nContent-Type: audio/mpeg\r\n\r\n",
    with_server([_-raw([Head, Body])], URL,
                feed_read(URL, _, [max_size(1_000_000)])).

:- end_tests(not_a_feed).
