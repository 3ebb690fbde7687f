:- encoding(utf8).
:- module(test_uses,
          [ with_example_site/2,        % -Base, :Goal
            use/3                       % ?Predicates, +Place, -Result
          ]).
:- use_module(library(apply)).
:- use_module(library(filesex)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(library(trawl)).
:- use_module(support(nginx)).
:- use_module(support(paths)).

/*  A small use of each public predicate, on the example site.
*/

:- meta_predicate with_example_site(-, 0).

with_example_site(Base, Goal) :-
    project_file('examples/site', Root),
    with_nginx(Root, Base, Goal, [log(false), config("gzip on;")]).

%   use(?Predicates, +Place, -Result)
%
%   Place is place(Base, Folder), where Folder is empty and the caller's own.
%   Result is the same every time.

use([url_resolve/3, text_links/2], _, URL-URLs) :-
    url_resolve('../é', 'http://bücher.test/a/b', URL),
    text_links("See http://a.test/x, or https://b.test.", URLs).
use([url_open/3], Place, Bytes) :-
    url(Place, 'about.html', URL),
    url_open(URL, In, []),
    call_cleanup(read_string(In, _, Bytes), close(In)).
use([url_fetch/4], Place, Answers) :-
    maplist(url(Place), ['about.html', 'news.html', none], URLs),
    setof(URL-Body,
          Response^( url_fetch(URLs, URL, ok(Response), []),
                     get_dict(body, Response, Body)
                   ),
          Answers).
use([url_download/3], Place, Text) :-
    url(Place, 'about.html', URL),
    file(Place, 'about.html', File),
    url_download(URL, File, []),
    read_file_to_string(File, Text, []).
use([client_open/2, client_save_cookies/2, client_close/1], Place, Text) :-
    url(Place, 'about.html', URL),
    file(Place, 'cookies.txt', File),
    client_open(Client, []),
    html_read(URL, _, [client(Client)]),
    client_save_cookies(Client, File),
    client_close(Client),
    read_file_to_string(File, Text, []).
use([xml_read/3, xml_element/4, xpath/3, xpath_chk/3], Place,
    [Titles, Title, Items]) :-
    url(Place, 'feeds/news.rss', URL),
    xml_read(URL, DOM, []),
    findall(Text, xpath(DOM, //(title(text)), Text), Titles),
    xpath_chk(DOM, //(title), Title),
    findall(Item, xml_element(URL, item, Item, []), Items).
use([xml_read/3], _, DOM-Warnings) :-
    xml_read(bytes("<?xml version='1.0' encoding='koi8-r'?><a>\xF6\ & <b>"),
             DOM, [recover(true), warnings(Warnings)]).
use([html_read/3, dom_select/3, dom_text/2, dom_print/2, dom_dot/2], Place,
    Texts-Drawn) :-
    url(Place, 'shop/', URL),
    html_read(URL, DOM, []),
    findall(Text, ( dom_select(DOM, "a", A), dom_text(A, Text) ), Texts),
    with_output_to(string(Drawn), ( dom_print(DOM, []), dom_dot(DOM, []) )).
use([dom_text/3, dom_attribute/4, dom_table/2, dom_metadata/2], _,
    [Texts, Span, Rows, Metadata]) :-
    html_read(string("<script type=application/ld+json>{\"é\": 1}</script>
                      <table itemscope><td itemprop=a colspan=2>日<td>b"),
              DOM, []),
    findall(Text, dom_text(DOM, "tr > td", Text), Texts),
    once(dom_attribute(DOM, "td", colspan, Span)),
    once(dom_select(DOM, "table", Table)),
    dom_table(Table, Rows),
    dom_metadata(DOM, Metadata).
use([form_submit/4], Place, URL) :-
    url(Place, 'search.html', Page),
    form_submit(Page, [q="é"], Response, [encoding(latin1)]),
    get_dict(url, Response, URL).
use([article_read/3, page_article/2, dom_markdown/2], Place,
    Read-Fetched-Markdown) :-
    url(Place, 'ferry.html', URL),
    article_read(URL, Read, []),
    once(url_fetch([URL], _, ok(Response), [])),
    page_article(Response, Fetched),
    page_dom(Response, DOM),
    dom_markdown(DOM, Markdown).
use([html_links/3, feed_discover/3], Place, Links-Feeds) :-
    url(Place, '', URL),
    html_links(URL, Links, []),
    feed_discover(URL, Feeds, []).
use([feed_read/3, feed_channel/2, feed_filter/3], Place, Channel) :-
    url(Place, 'feeds/blog.atom', URL),
    feed_read(URL, Feed, []),
    feed_filter([Feed], [Short], [limit(1)]),
    feed_channel(Short, Channel).
use([feed_item/3, item_text/2, item_time/2], Place, Items) :-
    url(Place, 'feeds/kitchen.json', URL),
    setof(Time-Text,
          Item^( feed_item(URL, Item, []),
                 item_time(Item, Time),
                 item_text(Item, Text)
               ),
          Items).
use([feed_read_all/3, feed_result/4, feed_display/2], Place, Shown) :-
    maplist(url(Place), ['feeds/podcast.rss', 'feeds/journal.rdf'], URLs),
    feed_read_all(URLs, Results, []),
    once(feed_result(URLs, _, ok(_), [])),
    with_output_to(string(Shown),
                   forall(member(Format, [text, json, prolog, csv, atom]),
                          feed_display(Results, [format(Format)]))).
use([ feed_subscribe/4, feed_export/2, feed_import/4, feed_unsubscribe/2,
      feed_list/2, feed_list/3, feed_subscriptions/3
    ], Place, Listed) :-
    url(Place, 'feeds/news.rss', URL),
    maplist(file(Place), ['one.txt', 'other.txt'], [One, Other]),
    feed_subscribe(One, URL, added(_), []),
    with_output_to(string(OPML), feed_export(One, [])),
    feed_import(Other, string(OPML), [_], []),
    feed_unsubscribe(One, URL),
    feed_list(One, []),
    feed_subscriptions(Other, [_], []),
    feed_list(Other, Listed, []).
use([ feed_poll/3, feed_poll_result/4, feed_mark_seen/2, feed_mark_seen/3,
      feed_status/3
    ], Place, Items-Later) :-
    url(Place, 'feeds/news.rss', URL),
    file(Place, 'feeds.db', File),
    Options = [state(File), force(true)],
    feed_poll([URL], [_-ok(Feed)], Options),
    get_dict(items, Feed, Items),
    feed_mark_seen(Feed, Items, Options),
    feed_mark_seen([Feed], Options),
    once(feed_poll_result([URL], _, ok(Again), Options)),
    get_dict(items, Again, Later),
    feed_status([URL], [_], Options).
use([ feed_update/2, stored_item/3, item_mark/3, feed_prune/3, feed_download/3
    ], Place, Titles-Count) :-
    url(Place, 'feeds/blog.atom', URL),
    file(Place, 'archive.db', File),
    feed_update([URL], [state(File)]),
    findall(Title, ( stored_item(_, Item, [state(File), search(the)]),
                     get_dict(title, Item, Title)
                   ),
            Titles),
    item_mark(all, read, [state(File)]),
    \+ feed_download([URL], _, [state(File), limit(0)]),
    feed_prune(1.0e10, Count, [state(File)]).
use([crawl/3, page_body/2, page_dom/2], Place, Pages) :-
    url(Place, 'docs/', URL),
    file(Place, 'crawl.db', File),
    setof(Body-DOM,
          Page^( crawl(URL, Page, [scope(prefix), state(File)]),
                 page_body(Page, Body),
                 page_dom(Page, DOM)
               ),
          Pages).
use([page_read/3, page_json/2, url_key/2], Place, JSON-Key) :-
    url(Place, 'feeds/kitchen.json', URL),
    page_read(URL, Page, []),
    page_json(Page, JSON),
    url_key(URL, Key).
use([rules_load/2, crawl_scrape/3, crawl_scrape/4], Place, Titles) :-
    url(Place, 'shop/', URL),
    file(Place, 'rules.pl', File),
    write_file(File, "scrape(Page, Page.title)."),
    rules_load(File, Rules),
    setof(Title, crawl_scrape(URL, Title, [scope(prefix), rules(Rules)]),
          Titles).
use([robots_allowed/3, sitemap_url/4], Place, URLs) :-
    url(Place, 'sitemap.xml', Sitemap),
    setof(URL-Time,
          ( sitemap_url(Sitemap, URL, Time, []),
            robots_allowed("User-agent: *\nDisallow: /shop", trawl, URL)
          ),
          URLs).
use([ site_load/3, site_page/3, site_link/4, site_anchor/3, site_problem/2,
      site_url/3, site_close/1
    ], Place, Links-Problems) :-
    url(Place, 'docs/', URL),
    site_load(URL, Site, [scope(prefix), check_links(true)]),
    setof(From-Link,
          To^( site_page(Site, To, 404), site_link(Site, From, To, Link) ),
          Links),
    site_url(Site, URL, Start),
    \+ site_anchor(Site, Start, _),
    findall(Problem, site_problem(Site, Problem), Problems),
    site_close(Site).
use([warc_record/3], _, Records) :-
    Archive = bytes("WARC/1.1\r\nContent-Length: 1\r\n\r\na\r\n\r\n"),
    findall(Record, warc_record(Archive, Record, []), Records).
use([warc_page/3], Place, Titles-Links) :-
    url(Place, 'about.html', URL),
    file(Place, 'about.warc.gz', File),
    html_links(URL, _, [warc(File)]),
    html_links(URL, Links, [replay(File)]),
    findall(Title, ( warc_page(File, Page, []), get_dict(title, Page, Title) ),
            Titles),
    delete_file(File).

url(place(Base, _), Path, URL) :-
    atomic_list_concat([Base, Path], /, URL).

file(place(_, Folder), Name, File) :-
    directory_file_path(Folder, Name, File).
