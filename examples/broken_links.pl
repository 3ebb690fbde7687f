/*  Prints each broken link of a site, and every page that has it.

        swipl -p library=prolog examples/broken_links.pl https://example.org/
*/
:- use_module(library(trawl)).
:- initialization(main, main).

check(_Page, _Link).                    % images and other sites too

scrape(Page, broken(URL, Page.status)) :-
    \+ between(200, 399, Page.status),
    member(URL, [Page.url, Page.final_url]).
scrape(Page, linked(URL, Page.final_url)) :-
    member(link(Link, _, _, _), Page.links),
    atomic_list_concat([URL|_Fragment], #, Link).

:- dynamic broken/2, linked/2.

main(Seeds) :-
    forall(crawl_scrape(Seeds, Fact, [rules(user)]), assertz(Fact)),
    forall(( distinct(URL, broken(URL, Status)),
             setof(Page, linked(URL, Page), Pages)
           ),
           ( format("~w ~w~n", [Status, URL]),
             forall(member(On, Pages), format("    on ~w~n", [On]))
           )).
