/*  Prints every feed that the pages of a site name, as a feeds.txt.

        swipl -p library=prolog examples/find_feeds.pl https://example.org/
*/
:- use_module(library(trawl)).
:- initialization(main, main).

site_feed(Seeds, Feed) :-
    crawl(Seeds, Page, []),
    Page.type == 'text/html',
    page_body(Page, HTML),
    feed_discover(string(HTML), Feeds, [base_url(Page.final_url)]),
    member(Feed, Feeds).

main(Seeds) :-
    forall(distinct(Feed, site_feed(Seeds, Feed)), writeln(Feed)).
