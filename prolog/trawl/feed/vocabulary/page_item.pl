:- module(trawl_feed_page_item, []).
:- use_module('../enclosures', [enclosure/3]).
:- use_module('../people', [person/3]).
:- use_module('../values', [date/3, html/3, line/3, term/3, token/3, url/3]).

/** <module> What the keys in an answer of page_item/2 mean

See rss.pl for how to read the table, and ../scraped.pl for how keys become
elements.
*/

%    Element     Key         Rank  Read as
feed(title,      title,      1,    line).
feed(link,       link,       1,    url).

item(id,         id,         1,    token).
item(title,      title,      1,    line).
item(link,       link,       1,    url).
item(published,  published,  1,    moment).
item(updated,    updated,    1,    moment).
item(authors,    authors,    1,    person).
item(categories, categories, 1,    term).
item(summary,    summary,    1,    html).
item(content,    content,    1,    html).
item(enclosures, enclosures, 1,    enclosure).
item(image,      image,      1,    url).
item(comments,   comments,   1,    url).

:- public moment/3.

moment(Element, Base, Seconds) :-
    (   Element = element(_, [seconds=Given], _)
    ->  Seconds = Given
    ;   date(Element, Base, Seconds)
    ).
