:- module(trawl_feed_modules, []).
:- use_module('../enclosures', [enclosure/3]).
:- use_module('../values', [date/3, html/3]).

/** <module> Namespaces that add an element or two to RSS
*/

namespace(content, 'http://purl.org/rss/1.0/modules/content/').
namespace(xhtml,   'http://www.w3.org/1999/xhtml').
namespace(enc,     'http://purl.oclc.org/net/rss_2.0/enc#').
namespace(prism,   'http://prismstandard.org/namespaces/basic/2.0/').
namespace(prism,   'http://prismstandard.org/namespaces/1.2/basic/').
namespace(prism,   'http://purl.org/rss/1.0/modules/prism/').
namespace(yandex,  'http://news.yandex.ru').
namespace(sy,      'http://purl.org/rss/1.0/modules/syndication/').

%    Element                Key          Rank  Read as
item(content:encoded,       content,     2,    html).
item(xhtml:body,            content,     5,    html).
item(yandex:'full-text',    content,     6,    html).
item(enc:enclosure,         enclosures,  5,    enclosure).
item(prism:publicationDate, published,   8,    date).
