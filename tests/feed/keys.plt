:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl/feed)).
:- use_module(library(trawl/feed/extensions)).
:- use_module(samples).

%   fills(Where, XML, Key, Value)

fills(item, "<media:thumbnail url='/t.png' width='9'/>", image,
      'http://a.test/t.png').
fills(item, "<media:group><media:thumbnail url='/t.png'/></media:group>", image,
      'http://a.test/t.png').
fills(item, "<itunes:image href='/i.png'/>", image, 'http://a.test/i.png').
fills(item, "<image>A harbour at dusk</image>", image, '').
fills(item, "<comments>http://b.test/7</comments>", comments,
      'http://b.test/7').
fills(item, "<comments>12</comments>", comments, '').
fills(item, "<comments>#c</comments><link>/p</link>", comments,
      'http://a.test/p#c').
fills(entry, "<link rel='replies' type='application/atom+xml' href='/f'/>\c
              <link rel='replies' type='text/html' href='/c'/>", comments,
      'http://a.test/c').
fills(item, "<body>&lt;i>a&lt;/i></body>", content, "<i>a</i>").
fills(item, "<fullitem>a</fullitem>", content, "a").
fills(item, "<y:full-text xmlns:y='http://news.yandex.ru'>a</y:full-text>",
      content, "a").
fills(item, "<itunes:category text='Arts'/>", categories, ['Arts']).
fills(channel, "<dc:author>Desk</dc:author>", authors,
      [author{name: 'Desk', email: '', url: ''}]).
fills(channel, "<dcterms:issued xmlns:dcterms='http://purl.org/dc/terms/'>\c
                1970-01-02</dcterms:issued>", updated, 86400).
fills(channel, "<language>de_AT</language>", language, 'de-AT').
fills(entry, "<title type='string'>Tea</title>", title, "Tea").
fills(entry, "<id>http://b.test/1</id>", link, 'http://b.test/1').
fills(entry, "<id>tag:b.test,2024:1</id>", link, '').
fills(entry, "<id>http://b.test/1</id><link href='/2'/>", link,
      'http://a.test/2').
fills(json, '"title": "Blog &#8211; <Tea> & co"', title, "Blog – <Tea> & co").
fills(json, '"image": "/i.png"', image, 'http://a.test/i.png').

fills(item, "<enclosure url='magnet:?xt=urn:btih:abc'/>", extensions,
      [element(enclosure, [url='magnet:?xt=urn:btih:abc'], [])]).
fills(item, "<title>A</title><title>B</title><pubDate>soon</pubDate>",
      extensions,
      [element(title, [], ["B"]), element(pubDate, [], ["soon"])]).
fills(entry, "<content type='image/png'>iVBO</content>", extensions,
      [ element('http://www.w3.org/2005/Atom':content, [type='image/png'],
                ["iVBO"])
      ]).
fills(channel, "<title>T</title><ttl>60</ttl><item/>\c
                <atom:link rel='hub' href='/hub'/>", extensions,
      [ element(ttl, [], ["60"]),
        element('http://www.w3.org/2005/Atom':link, [rel=hub, href='/hub'], [])
      ]).

record(item, XML, Item) :-
    rss_item(XML, Item).
record(entry, XML, Item) :-
    atom_entry(XML, Item).
record(channel, Parts, Feed) :-
    rss(Parts, XML),
    read_text(XML, Feed).
record(json, Members, Item) :-
    read_text(['{"title": "", "items": [{', Members, '}]}'], Feed),
    get_dict(items, Feed, [Item]).

:- begin_tests(keys).

test(fills, [forall(fills(Where, Text, Key, Expected)), Value == Expected]) :-
    record(Where, Text, Record),
    get_dict(Key, Record, Value).

test(json_is_utf8_whatever_its_header_says, Title == "Café") :-
    feed_read(response{url: 'http://a.test/', status: 200,
                       headers: [content_type-'text/plain; charset=ISO-8859-1'],
                       body: "{\"title\": \"Caf\xC3\\xA9\\", \"items\": []}"},
              Feed, []),
    get_dict(title, Feed, Title).

test(words_after_a_stray_bracket,
     Summary == "Start with &lt;!DOCTYPE and go on") :-
    rss_item("<description>Start with &lt;!DOCTYPE and go on</description>",
             Item),
    get_dict(summary, Item, Summary).

test(language_of_the_root, Language == 'de-AT') :-
    read_text("<feed xml:lang='de_AT'/>", Feed),
    get_dict(language, Feed, Language).

test(extension_however_spelled, all(Line == ["daily", "60"])) :-
    rss("<TTL> 60 </TTL><x:ttl>1</x:ttl><s:updateperiod \c
         xmlns:s='https://purl.org/rss/1.0/modules/syndication'>daily\c
         </s:updateperiod>", XML),
    read_text(XML, Feed, [fields([title])]),
    member(Name, [sy:updatePeriod, rss:ttl]),
    extension_text(Feed, Name, Line).

:- end_tests(keys).

:- begin_tests(nested_items).

test(inside_another,
     [ forall(member(Options, [[], [fields([link])]])),
       Links == ['http://a.test/1', '', 'http://a.test/3']
     ]) :-
    rss("<item><item/><item><title>2</title></item><link>/1</link></item>\c
         <item><link>/3</link><item>text</item></item>", XML),
    read_text(XML, Feed, Options),
    column(link, Feed, Links).

test(never_closed, Titles == Expected) :-
    findall(Title, ( between(1, 3000, N), number_string(N, Title) ), Expected),
    findall(["<item><title>", Title, "</title>"], member(Title, Expected),
            Items),
    rss(Items, XML),
    read_text(XML, Feed, [warnings([_])]),
    column(title, Feed, Titles).

:- end_tests(nested_items).
