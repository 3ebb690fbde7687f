:- module(trawl_feed_media, []).
:- use_module('../elements', [keyword/3, op(_, _, @)]).
:- use_module('../enclosures', [enclosure/3]).
:- use_module('../values',
              [html/3, keywords/3, label/3, plain/3, prose/3, url/3]).

/** <module> What the elements of Media RSS mean
*/

namespace(media, 'http://search.yahoo.com/mrss/').
namespace(media, 'http://video.search.yahoo.com/mrss/').
namespace(media, 'http://www.rssboard.org/media-rss').

%    Element                      Key          Rank  Read as
feed(media:title,                 title,       9,    prose).
feed(media:description,           description, 9,    prose).
feed(media:category,              categories,  9,    label).
feed(media:keywords,              categories,  9,    keywords).
feed(media:thumbnail@url,         image,       9,    url).

item(media:title,                 title,       9,    prose).
item(media:group/title,           title,       10,   prose).
item(media:content/title,         title,       11,   prose).
item(media:player@url,            link,        10,   url).
item(media:category,              categories,  9,    label).
item(media:keywords,              categories,  9,    keywords).
item(media:description,           summary,     9,    description).
item(media:group/description,     summary,     10,   description).
item(media:content/description,   summary,     11,   description).
item(media:content,               enclosures,  9,    enclosure).
item(media:group/content,         enclosures,  9,    enclosure).
item(media:thumbnail@url,         image,       5,    url).
item(media:group/thumbnail@url,   image,       6,    url).
item(media:content/thumbnail@url, image,       9,    url).

description(Description, Base, HTML) :-
    (   keyword(Description, type, html)
    ->  html(Description, Base, HTML)
    ;   plain(Description, Base, HTML)
    ).
