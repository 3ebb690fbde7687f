:- module(trawl_feed_rss, []).
:- use_module('../elements', [op(_, _, @)]).
:- use_module('../enclosures', [enclosure/3]).
:- use_module('../people', [person/3]).
:- use_module('../values',
              [ date/3, html/3, label/3, language/3, line/3, link/3,
                permalink/3, prose/3, token/3, url/3
              ]).

/** <module> What the elements of RSS 0.90 to 2.0 mean

A row says that an element fills a key. Where several could, the lowest rank
that has something to say wins. The last column names the predicate that
reads the value. `a/b` is a child, and `a@b` an attribute.
*/

namespace(rss, 'http://purl.org/rss/1.0/').
namespace(rss, 'http://purl.org/net/rss1.1#').
namespace(rss, 'http://my.netscape.com/rdf/simple/0.9/').
namespace(rss, 'http://backend.userland.com/rss2').

%    Element           Key          Rank  Read as
feed(title,            title,       1,    prose).
feed(link,             link,        1,    link).
feed(description,      description, 1,    prose).
feed(language,         language,    1,    language).
feed(@lang,            language,    9,    language).
feed(managingEditor,   authors,     1,    person).
feed(author,           authors,     2,    person).
feed(category,         categories,  1,    label).
feed(image/url,        image,       1,    url).
feed(image@resource,   image,       2,    url).
feed(lastBuildDate,    updated,     1,    date).
feed(pubDate,          updated,     2,    date).

item(guid,             id,          1,    token).
item(@about,           id,          2,    token).
item(title,            title,       1,    prose).
item(link,             link,        1,    link).
item(link@href,        link,        2,    url).
item(guid,             link,        8,    permalink).
item(@about,           link,        9,    permalink).
item(pubDate,          published,   1,    date).
item(author,           authors,     1,    person).
item(category,         categories,  1,    label).
item(description,      summary,     1,    html).
item(enclosure,        enclosures,  1,    enclosure).
item(comments,         comments,    1,    discussion).

% Not RSS, but written in it all the same.
item(id,               id,          3,    token).
item(published,        published,   2,    date).
item(date,             published,   9,    date).
item(updated,          updated,     2,    date).
item(modified,         updated,     2,    date).
item(summary,          summary,     2,    html).
item(content,          content,     3,    html).
item(body,             content,     6,    html).
item(fullitem,         content,     6,    html).
item(fulltext,         content,     6,    html).
item('full-text',      content,     6,    html).
item(image/url,        image,       12,   url).
item(image,            image,       13,   picture).

% Some give the number of comments instead.
discussion(Comments, Base, URL) :-
    line(Comments, Base, Line),
    \+ split_string(Line, "", "0123456789", [""]),
    link(Comments, Base, URL).

% Others put a caption or an <img> there.
picture(Image, Base, URL) :-
    line(Image, Base, Line),
    split_string(Line, " <", "", [_]),
    url(Image, Base, URL).
