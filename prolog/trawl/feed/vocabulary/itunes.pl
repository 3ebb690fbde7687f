:- module(trawl_feed_itunes, []).
:- use_module('../elements', [op(_, _, @)]).
:- use_module('../enclosures', [duration/3]).
:- use_module('../people', [person/3]).
:- use_module('../values', [html/3, keywords/3, label/3, prose/3, url/3]).

/** <module> What the elements of Apple's podcast namespace mean
*/

namespace(itunes, 'http://www.itunes.com/dtds/podcast-1.0.dtd').

%    Element                        Key          Rank  Read as
feed(itunes:title,                  title,       7,    prose).
feed(itunes:summary,                description, 7,    prose).
feed(itunes:subtitle,               description, 8,    prose).
feed(itunes:author,                 authors,     7,    person).
feed(itunes:owner,                  authors,     8,    person).
feed(itunes:category@text,          categories,  7,    label).
feed(itunes:category/category@text, categories,  7,    label).
feed(itunes:keywords,               categories,  8,    keywords).
feed(itunes:image@href,             image,       7,    url).
feed(itunes:image,                  image,       8,    url).

item(itunes:title,                  title,       7,    prose).
item(itunes:author,                 authors,     7,    person).
item(itunes:category@text,          categories,  7,    label).
item(itunes:category/category@text, categories,  7,    label).
item(itunes:category,               categories,  7,    label).
item(itunes:keywords,               categories,  8,    keywords).
item(itunes:summary,                summary,     7,    html).
item(itunes:subtitle,               summary,     8,    html).
item(itunes:duration,               enclosures,  7,    duration).
item(itunes:image@href,             image,       7,    url).
item(itunes:image,                  image,       8,    url).
