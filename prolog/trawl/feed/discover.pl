:- module(trawl_feed_discover,
          [ page_feeds/3,               % +DOM, +URL, -Feeds
            page_title/2                % +DOM, -Title
          ]).
:- use_module(library(lists), [last/2, list_to_set/2, member/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(elements, [attribute/3, descendant/2, keyword/3]).
:- use_module(values, [line/3, web_url/1]).

/** <module> The feeds that a page names
*/

%!  page_feeds(+DOM:list, +URL:atom, -Feeds:list) is det.
%
%   Feeds are those that the page at URL announces, in its order. If it
%   announces none, they are those of its links that look like feeds.

page_feeds(DOM, URL, Feeds) :-
    page_base(DOM, URL, Base),
    findall(Feed, link_to(announces, DOM, Base, Feed), Announced),
    (   Announced == []
    ->  findall(Feed, link_to(suggests, DOM, Base, Feed), Found)
    ;   Found = Announced
    ),
    list_to_set(Found, Feeds).

page_base(DOM, URL, Base) :-
    (   Element = element(base, _, _),
        descendant(DOM, Element),
        attribute(Element, href, Reference)
    ->  ( url_resolve(Reference, URL, Base) -> true ; Base = URL )
    ;   Base = URL
    ).

link_to(Test, DOM, Base, URL) :-
    descendant(DOM, Element),
    Element = element(Tag, _, _),
    memberchk(Tag, [link, a, area]),
    keyword(Element, href, _),
    attribute(Element, href, Reference),
    url_resolve(Reference, Base, Resolved),
    over_http(Resolved, URL),
    web_url(URL),
    once(call(Test, Element, URL)).

% feed://example.org/rss, or feed:https://example.org/rss
over_http(Written, URL) :-
    (   atom_concat('feed://', Rest, Written)
    ->  atom_concat('http://', Rest, Plain),
        url_resolve(Plain, '', URL)
    ;   atom_concat('feed:', Plain, Written)
    ->  url_resolve(Plain, '', URL)
    ;   URL = Written
    ).

announces(Link, _) :-
    relation(Link, "feed").
announces(Link, URL) :-
    relation(Link, "alternate"),
    keyword(Link, type, Written),
    split_string(Written, ";", " ", [Type|_]),
    (   feed_type(Type)
    ;   general_type(Type),             % or it is an API, or a sitemap
        ( keyword(Link, title, Hint) ; downcase_atom(URL, Hint) ),
        feed_word(Word),
        sub_atom(Hint, _, _, _, Word)
    ).

suggests(Link, _) :-
    keyword(Link, type, Written),
    atom_string(Written, Type),
    feed_type(Type).
suggests(element(a, _, _), URL) :-
    url_part(path, URL, Path),
    string_lower(Path, Lower),
    split_string(Lower, "/", "/", Segments),
    last(Segments, Last),
    feed_file(Last).

relation(Link, Relation) :-
    keyword(Link, rel, Relations),
    split_string(Relations, " \t\r\n", "", Words),
    memberchk(Relation, Words).

feed_type("application/rss+xml").
feed_type("application/atom+xml").
feed_type("application/x.atom+xml").
feed_type("application/feed+json").

general_type("application/rdf+xml").
general_type("application/xml").
general_type("text/xml").
general_type("application/json").

feed_word(feed).
feed_word(rss).
feed_word(atom).

feed_file(Name) :-
    file_name_extension(Stem, Extension, Name),
    (   memberchk(Extension, [rss, atom])
    ;   feed_word(Word),
        atom_string(Word, Stem),
        memberchk(Extension, ['', xml, json, php, rdf])
    ).

%!  page_title(+DOM:list, -Title:string) is det.

page_title(DOM, Title) :-
    (   member(Name, [title, h1]),
        Element = element(Name, _, _),
        descendant(DOM, Element),
        line(Element, '', Line)
    ->  Title = Line
    ;   Title = ""
    ).
