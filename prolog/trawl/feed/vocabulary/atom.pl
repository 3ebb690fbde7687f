:- module(trawl_feed_atom, []).
:- use_module('../constructs', [typed_html/3, typed_line/3]).
:- use_module('../elements', [attribute/3, keyword/3, op(_, _, @)]).
:- use_module('../enclosures', [enclosure/3]).
:- use_module('../people', [person/3]).
:- use_module('../values',
              [ date/3, href/3, html/3, language/3, permalink/3, term/3,
                token/3, url/3
              ]).

/** <module> What the elements of Atom 1.0 and 0.3 mean

See rss.pl for how to read the table. Inside an RSS feed these rows still
hold, but rank below those of RSS.
*/

namespace(atom, 'http://www.w3.org/2005/Atom').
namespace(atom, 'http://purl.org/atom/ns#').

%    Element           Key          Rank  Read as
feed(link,             url,         1,    link(self)).
feed(title,            title,       1,    typed_line).
feed(link,             link,        1,    page).
feed(subtitle,         description, 1,    typed_line).
feed(tagline,          description, 1,    typed_line).          % 0.3
feed(@lang,            language,    1,    language).
feed(author,           authors,     1,    person).
feed(category,         categories,  1,    category).
feed(logo,             image,       1,    url).
feed(icon,             image,       2,    url).
feed(updated,          updated,     1,    date).
feed(modified,         updated,     1,    date).                % 0.3

item(id,               id,          1,    token).
item(title,            title,       1,    typed_line).
item(link,             link,        1,    page).
item(link,             link,        2,    link(alternate)).
item(content@src,      link,        3,    url).
item(id,               link,        8,    permalink).
item(published,        published,   1,    date).
item(issued,           published,   1,    date).                % 0.3
item(created,          published,   2,    date).                % 0.3
item(updated,          updated,     1,    date).
item(modified,         updated,     1,    date).                % 0.3
item(author,           authors,     1,    person).
item(source/author,    authors,     2,    person).
item(category,         categories,  1,    category).
item(summary,          summary,     1,    typed_html).
item(content,          content,     1,    typed_html).
item(link,             enclosures,  1,    attachment).
item(link,             comments,    1,    discussion).

% Not Atom, but written in it all the same.
item(guid,             id,          3,    token).
item(pubDate,          published,   3,    date).
item(description,      summary,     3,    html).

link(Relation, Link, Base, URL) :-
    relation(Link, Relation),
    href(Link, Base, URL).

% The alternate that a browser shows.
page(Link, Base, URL) :-
    relation(Link, alternate),
    (   keyword(Link, type, Type)
    ->  sub_atom_icasechk(Type, _, html)
    ;   true
    ),
    href(Link, Base, URL).

% Replies of no type are a feed, says RFC 4685.
discussion(Link, Base, URL) :-
    relation(Link, replies),
    keyword(Link, type, Type),
    sub_atom_icasechk(Type, _, html),
    href(Link, Base, URL).

attachment(Link, Base, Enclosures) :-
    relation(Link, enclosure),
    enclosure(Link, Base, Enclosures).

relation(Link, Relation) :-
    (   keyword(Link, rel, Written)
    ->  (   Written = Relation
        ->  true
        ;   atom_concat('http://www.iana.org/assignments/relation/', Relation,
                        Written)
        )
    ;   Relation = alternate
    ).

category(Category, Base, Names) :-
    (   ( attribute(Category, term, Text) ; attribute(Category, label, Text) ),
        term(element(term, [], [Text]), Base, Names)
    ->  true
    ;   term(Category, Base, Names)
    ).
