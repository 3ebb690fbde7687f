:- module(trawl_feed_dublin_core, []).
:- use_module('../people', [person/3]).
:- use_module('../values',
              [date/3, html/3, label/3, language/3, prose/3, token/3]).

/** <module> What the elements and terms of Dublin Core mean
*/

namespace(dc, 'http://purl.org/dc/elements/1.1/').
namespace(dc, 'http://purl.org/dc/elements/1.0/').
namespace(dc, 'http://purl.org/dc/terms/').

%    Element           Key          Rank  Read as
feed(dc:title,         title,       5,    prose).
feed(dc:description,   description, 5,    prose).
feed(dc:language,      language,    5,    language).
feed(dc:creator,       authors,     5,    person).
feed(dc:author,        authors,     6,    person).      % a common slip
feed(dc:subject,       categories,  5,    label).
feed(dc:modified,      updated,     5,    date).
feed(dc:date,          updated,     6,    date).
feed(dc:issued,        updated,     7,    date).
feed(dc:created,       updated,     8,    date).

item(dc:identifier,    id,          5,    token).
item(dc:title,         title,       5,    prose).
item(dc:issued,        published,   5,    date).
item(dc:date,          published,   6,    date).
item(dc:created,       published,   7,    date).
item(dc:modified,      updated,     5,    date).
item(dc:creator,       authors,     5,    person).
item(dc:author,        authors,     6,    person).      % a common slip
item(dc:subject,       categories,  5,    label).
item(dc:description,   summary,     5,    html).
