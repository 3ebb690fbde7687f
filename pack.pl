name(trawl).
version('2.0.0').
title('The web as Prolog terms: HTTP, XML, HTML, feeds and crawling').
keywords([http, xml, html, css, rss, atom, feed, crawler, scraping]).
pack_version(2).
requires(prolog >= '9.0.4').
