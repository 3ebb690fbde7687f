:- module(trawl_feed_discover,
          [ page_feeds/3,               % +DOM, +URL, -Feeds
            posts_first/2,              % +URLs, -Sorted
            discovery_input/4,          % +Source, -Input, -Feeds, +Options
            page_title/2                % +DOM, -Title
          ]).
:- use_module(library(apply), [partition/4]).
:- use_module(library(lists), [append/3, last/2, list_to_set/2, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../http/document', [url_read/3]).
:- use_module('../page/header_links', [header_link/3]).
:- use_module('../source', [source_content/3]).
:- use_module('../source/place', [source_place/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(elements, [attribute/3, descendant/2, keyword/3]).
:- use_module(values, [line/3, web_url/1]).

/** <module> The feeds that a page names
*/

%!  page_feeds(+DOM:list, +URL:atom, -Feeds:list) is det.
%
%   Feeds are those that the page at URL announces, in its order but with
%   those of comments last. If it announces none, they are those of its links
%   that look like feeds.

page_feeds(DOM, URL, Feeds) :-
    page_base(DOM, URL, Base),
    findall(Link-Feed, link_to(announces, DOM, Base, Link, Feed), Announced),
    (   Announced == []
    ->  findall(Link-Feed, link_to(suggests, DOM, Base, Link, Feed), Found)
    ;   Found = Announced
    ),
    partition(titled_comments, Found, Comments, Posts),
    append(Posts, Comments, Pairs),
    pairs_values(Pairs, URLs),
    posts_first(URLs, Feeds).

% A site may have the word in its own name, but then in every title.
titled_comments(Link-_) :-
    keyword(Link, title, Title),
    speaks_of_comments(Title).

%!  posts_first(+URLs:list(atom), -Sorted:list(atom)) is det.
%
%   Sorted has each of URLs once, and last those that look like comments.

posts_first(URLs, Sorted) :-
    list_to_set(URLs, Distinct),
    partition(comments_url, Distinct, Comments, Posts),
    append(Posts, Comments, Sorted).

comments_url(URL) :-
    url_part(target, URL, Target),
    speaks_of_comments(Target).

speaks_of_comments(Text) :-
    member(Word, [comment, coment, kommentar, reacties, komentar]),
    sub_atom_icasechk(Text, _, Word),
    \+ sub_atom_icasechk(Text, _, commentary),
    !.

%!  discovery_input(+Source:source, -Input:dict, -Feeds:list,
%!                  +Options:list) is det.
%
%   Input is Source, read. Feeds are those that its Link headers announce.

discovery_input(Source, Input, Feeds, Options) :-
    (   source_place(Source, url(URL))
    ->  url_read(URL, Input, Options)
    ;   is_dict(Source, response)
    ->  Input = Source
    ;   source_content(Source, Input, Options)
    ),
    findall(element(link, [href=Target|Attributes], []),
            ( get_dict(headers, Input, Headers),
              header_link(Headers, Target, Attributes)
            ),
            Elements),
    findall(Feed, link_to(announces, Elements, Input.url, _, Feed), Feeds).

page_base(DOM, URL, Base) :-
    (   Element = element(base, _, _),
        descendant(DOM, Element),
        attribute(Element, href, Reference)
    ->  ( url_resolve(Reference, URL, Base) -> true ; Base = URL )
    ;   Base = URL
    ).

link_to(Test, DOM, Base, Element, URL) :-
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
