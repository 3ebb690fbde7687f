/*  Prints the pages that a site's sitemap lists, but no other page links to.

        swipl -p library=prolog examples/orphans.pl https://example.org/
*/
:- use_module(library(trawl)).
:- initialization(main, main).

orphan(Site, URL) :-
    site_page(Site, URL, 200),
    \+ ( site_link(Site, From, URL, _), From \== URL ).

main([Home]) :-
    site_load(Home, Site, [sitemaps(true)]),
    site_url(Site, Home, Start),
    forall(( orphan(Site, URL), URL \== Start ), writeln(URL)).
