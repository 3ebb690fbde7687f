:- module(trawl, []).
:- reexport(library(xpath)).
:- reexport(trawl/url).
:- reexport(trawl/http).
:- reexport(trawl/xml).
:- reexport(trawl/html).
:- reexport(trawl/dom).
:- reexport(trawl/form).
:- reexport(trawl/article).
:- reexport(trawl/page).
:- reexport(trawl/rules).
:- reexport(trawl/feed).
:- reexport(trawl/reader).
:- reexport(trawl/crawl).
:- reexport(trawl/warc).
:- reexport(trawl/site).
:- reexport(trawl/display).

/** <module> The web as Prolog terms

```
?- feed_item('https://example.org/feeds/news.rss', Item, []).
?- html_read('https://example.org/', DOM, []), dom_select(DOM, "h1", H1).
?- crawl('https://example.org/', Page, []), Page.status =:= 404.
```

| HTTP      | url_open/3, url_fetch/4, url_download/3, url_resolve/3 |
| Clients   | client_open/2, client_close/1, client_save_cookies/2 |
| Documents | xml_read/3, xml_element/4, html_read/3 |
| Links     | html_links/3, text_links/2 |
| Trees     | dom_select/3, dom_text/2, dom_print/2, dom_dot/2, xpath/3 |
| Scraping  | dom_text/3, dom_attribute/4, dom_table/2, dom_metadata/2 |
| Forms     | form_submit/4 |
| Articles  | article_read/3, page_article/2, dom_markdown/2 |
| Feeds     | feed_read/3, feed_item/3, feed_read_all/3, feed_discover/3 |
| Items     | feed_channel/2, item_text/2, item_time/2, feed_display/2 |
| Reading   | feed_list/2, feed_update/2, stored_item/3, item_mark/3 |
| News      | feed_poll/3, feed_mark_seen/3, feed_download/3 |
| Crawling  | crawl/3, crawl_scrape/3, page_body/2, page_dom/2 |
| Robots    | robots_allowed/3, sitemap_url/4 |
| Sites     | site_load/3, site_page/3, site_link/4, site_problem/2 |
| Crawling  | crawl/3, crawl_scrape/3, url_key/2 |
| Pages     | page_read/3, page_body/2, page_dom/2, page_json/2 |
| Sites     | robots_allowed/3, sitemap_url/4 |
| Archives  | warc_record/3, warc_page/3 |
| Policy    | rules_load/2 |

A source is an http(s) URL, a file name or `file://` URL, file(Path),
stream(S), bytes(String) or string(Text). Options come last.

Names, ids, types and URLs are atoms, prose is strings, and times are Unix
seconds. What is absent fails. A fault throws error(Formal, Context), whose
message names the source and the cause. Where many sources are read at once,
each result is ok(Value) or failed(Error).
*/
