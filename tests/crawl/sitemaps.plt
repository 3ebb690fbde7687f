:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(support(crawls)).
:- use_module(support(servers)).

urlset(Locations, Text) :-
    listing_of(urlset, url, Locations, Text).

index(Locations, Text) :-
    listing_of(sitemapindex, sitemap, Locations, Text).

listing_of(Root, Child, Locations, Text) :-
    with_output_to(string(Text),
      ( format("<~w xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>",
               [Root]),
        forall(member(Location, Locations),
               format("<~w><loc>~w</loc></~w>", [Child, Location, Child])),
        format("</~w>", Root)
      )).

listed(Source, Pairs) :-
    findall(URL-Modified, sitemap_url(Source, URL, Modified, [warnings(_)]),
            Pairs).

gzipped(Text, Reply) :-
    gzip_bytes(Text, Once),
    gzip_bytes(Once, Twice),
    member(Reply, [ reply(200, ['Content-Type'-'application/gzip'], Once),
                    reply(200, ['Content-Encoding'-gzip], Once),
                    reply(200, ['Content-Encoding'-gzip], Twice)
                  ]).

:- begin_tests(sitemaps).

test(fields, Pairs == [ 'http://a.test/?a=1&b=2'-1709596800,
                        'http://a.test/b'-null ]) :-
    listed(string("<urlset xmlns:i='urn:i'><url><i:image><i:loc>http://a.test/i
                   </i:loc></i:image><loc>\n http://a.test/?a=1&b=2 </loc>
                   <lastmod>2024-03-05</lastmod></url>
                   <url><loc><![CDATA[http://a.test/b]]></loc></url>
                   <url><loc>file:///etc/hostname</loc></url><url/></urlset>"),
           Pairs).

test(plain_text, Pairs == ['http://a.test/1'-null, 'http://a.test/2'-null]) :-
    listed(string("http://a.test/1\r\n\r\nhttp://a.test/2"), Pairs).

test(a_month, Pairs == ['http://a.test/'-1107216000]) :-
    listed(string("<urlset><url><loc>http://a.test/</loc>
                   <lastmod>2005-02</lastmod></url></urlset>"), Pairs).

test(a_feed, [ forall(member(Text,
       [ "<rss><channel><link>http://a.test/</link><item><title>A</title></item>
          <item><link>http://a.test/1</link>
          <pubDate>5 Mar 2024 00:00 GMT</pubDate></item></channel></rss>",
         "<feed xmlns='http://www.w3.org/2005/Atom'><entry>
          <link href='http://a.test/1'/><updated>2024-03-05T00:00:00Z</updated>
          </entry></feed>"
       ])),
       Pairs == ['http://a.test/1'-1709596800]
     ]) :-
    listed(string(Text), Pairs).

test(a_feed_that_robots_txt_names, Targets == [/, '/f', '/post']) :-
    asked(['/robots.txt'-text("Sitemap: /f"),
           '/f'-xml("<rss><channel><item><link>/post</link></item></channel>
                     </rss>")], [sitemaps(true)], Targets).

test(something_else, error(not_a_sitemap(root(html)))) :-
    listed(string("<html><p>Log in</p></html>"), _).

test(indexes_are_followed_once, Count-Targets == 2-['/a', '/b', '/i']) :-
    index([a, i, b, a], Index),
    urlset([x], Set),
    with_server(['/i'-xml(Index), _-xml(Set)], Base,
                ( server_url(Base, '/i', URL),
                  listed(URL, Pairs),
                  fetched(Base, Targets)
                )),
    length(Pairs, Count).

test(gzipped, [ forall(( urlset(['/x'], Set), gzipped(Set, Reply) )),
                Pairs-Targets == [X-null]-['/', '/s.xml.gz', '/s.xml.gz', '/x']
              ]) :-
    with_server(['/s.xml.gz'-Reply, '/robots.txt'-text("Sitemap: /s.xml.gz")],
                Base,
                ( maplist(server_url(Base), ['/s.xml.gz', '/x'], [URL, X]),
                  listed(URL, Pairs),
                  pages(Base, [sitemaps(true)], _),
                  fetched(Base, Targets)
                )).

test(crawl_puts_them_to_the_policy,
     Pages-Skips == ['/', '/x', '/y']-[robots, scope]) :-
    index(['/moved'], Index),
    urlset(['/x', '/no', 'http://127.0.0.2:1/', /], Set),
    with_server(['/robots.txt'-text("User-agent: *\nDisallow: /no"),
                 '/sitemap.xml'-xml(Index), '/moved'-redirect(set),
                 '/set'-xml(Set), '/x'-call(anchors([y]))], Base,
                pages(Base, [sitemaps(true)], All, Told)),
    page_targets(All, Pages),
    pairs_values(Told, Skips).

:- end_tests(sitemaps).
