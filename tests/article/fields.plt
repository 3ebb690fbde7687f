:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(pages).

field(Key, Head, Top, Value) :-
    atomics_to_string(["<div>", Top, "<div>STORY</div></div>"], Main),
    read_page(Head, Main, Article),
    get_dict(Key, Article, Value).

json_ld(JSON, Head) :-
    atomics_to_string(["<script type=application/ld+json>", JSON, "</script>"],
                      Head).

title("<title>Ferry back - Quay News</title>", "", "Ferry back").
title("<title>Quay | Go</title>", "", "Go").
title("<title>Quay News: ferry is back</title>",
      "<h1><a href=/>Quay News</a></h1><h2>Ferry is back</h2>",
      "Ferry is back").
title("<meta property=og:title content='Ferry &amp;amp; bus'>", "<h1>News</h1>",
      "Ferry & bus").
title("<title>The ferry is back at last</title>",
      "<h1><span>Harbour</span> The ferry is back at last</h1>",
      "The ferry is back at last").
title("", "<h1>Fer&shy;ry</h1>", "Ferry").
title("", "", "").

authors("<meta name=author content='Ann Lee, Bo de Wit and Cy Ng'>", "",
        ['Ann Lee', 'Bo de Wit', 'Cy Ng']).
authors("<meta name=author content=admin>", "<h1>Ferry</h1><p>By Ann Lee",
        ['Ann Lee']).
authors("<meta property=article:author content=https://a.test/ann>", "", []).
authors("", "<h1>Fähre</h1><p>5. März 2024 | Von Özlem Ünal und Jan von Au",
        ['Özlem Ünal', 'Jan von Au']).
authors("", "<p class=byline><b>Ann Lee</b><i>Harbour Editor</i>", ['Ann Lee']).
authors("", "<h1>Ferry</h1><p>Posted by <a href=/u>ann42</a>", [ann42]).
authors("", "<h1>Ferry</h1><p>Photo by Ann Lee", []).
authors("", "<h1>Ferry</h1><p>By Easter Sunday it was done.", []).
authors(Head, "", ['Ann Lee']) :-
    json_ld('{"@graph": [{"@type": "NewsArticle", "author": {"@id": "#a"}},
                         {"@id": "#a", "name": "Ann Lee"}]}', Head).

% 5 March 2024, and 09:30 on that day.
published("<meta property=article:published_time \c
           content=2024-03-05T10:30:00+01:00>", "<p>1 May 2020", 1709631000).
published("", "<h1>Ferry</h1><time datetime=2024-03-05T09:30Z>Today</time>",
          1709631000).
published("", "<h1>Fähre</h1><p>Hafen, 05.03.2024, 3 Minuten", 1709596800).
published("", "<h1>Barco</h1><p>Publicado el 5 de marzo de 2024", 1709596800).
published("", "<h1>船</h1><p>2024年3月5日", 1709596800).
published("", "<h1>Fähre</h1><p><b>Datum:</b>5. März 2024", 1709596800).
published("<meta name=dc.date content=2024>", "<p>Mar 5, 2024", 1709596800).
published("<meta name=date content=0001-01-01T00:00:00Z>", "", null).
published("", "<h1>Ferry</h1><p>Founded in 1999", null).
published(Head, "", 1709596800) :-
    json_ld('{"@type": "BlogPosting", "dateModified": "2025-01-01",
              "datePublished": "2024-03-05"}', Head).

:- begin_tests(article_fields).

test(title, [forall(title(Head, Top, Expected)), Title == Expected]) :-
    field(title, Head, Top, Title).

test(authors, [forall(authors(Head, Top, Expected)), Names == Expected]) :-
    field(authors, Head, Top, Authors),
    maplist(get_dict(name), Authors, Names).

test(author, Authors == [author{name: 'Ann Lee', email: '',
                                url: 'https://quay.test/ann'}]) :-
    field(authors, "", "<h1>Ferry</h1><a rel=author href=/ann>Ann Lee</a>",
          Authors).

test(published, [forall(published(Head, Top, Expected)), Time == Expected]) :-
    field(published, Head, Top, Time).

test(date_in_url, Time == 1709596800) :-
    article_read(string(""), Article,
                 [base_url('https://quay.test/2024/03/05/ferry')]),
    get_dict(published, Article, Time).

test(details) :-
    read_page("<html lang=en_GB><meta property=og:image content=/boat.jpg>\c
               <meta name=description content=' It\n floats '>", "", Article),
    _{ language: 'en-GB', image: 'https://quay.test/boat.jpg',
       description: "It floats", url: 'https://quay.test/town/ferry'
     } :< Article.

test(absent, Article == article{url: '', title: "", authors: [], image: '',
                                published: null, language: '', description: "",
                                content: "", text: ""}) :-
    article_read(string("<meta property=og:image content=javascript:go()>"),
                 Article, []).

test(saved_page, URL == 'https://quay.test/ferry') :-
    article_read(string("<link rel=canonical href=https://quay.test/ferry>"),
                 Article, []),
    get_dict(url, Article, URL).

:- end_tests(article_fields).
