:- module(trawl_feed_json_feed, []).
:- use_module('../enclosures', [enclosure/3]).
:- use_module('../people', [person/3]).
:- use_module('../values',
              [ date/3, html/3, language/3, plain/3, term/3, token/3,
                unescaped/3, url/3
              ]).

/** <module> What the members of JSON Feed 1.0 and 1.1 mean

See rss.pl for how to read the table, and json.pl for how members become
elements.
*/

%    Member            Key          Rank  Read as
feed(feed_url,         url,         1,    url).
feed(title,            title,       1,    unescaped).
feed(home_page_url,    link,        1,    url).
feed(description,      description, 1,    unescaped).
feed(language,         language,    1,    language).
feed(authors,          authors,     1,    person).
feed(author,           authors,     2,    person).              % 1.0
feed(icon,             image,       1,    url).
feed(favicon,          image,       2,    url).

item(id,               id,          1,    token).
item(title,            title,       1,    unescaped).
item(url,              link,        1,    url).
item(external_url,     link,        2,    url).
item(date_published,   published,   1,    date).
item(date_modified,    updated,     1,    date).
item(authors,          authors,     1,    person).
item(author,           authors,     2,    person).              % 1.0
item(tags,             categories,  1,    term).
item(summary,          summary,     1,    plain).
item(content_html,     content,     1,    html).
item(content_text,     content,     2,    plain).
item(attachments,      enclosures,  1,    enclosure).
item(image,            image,       1,    url).
item(banner_image,     image,       2,    url).
