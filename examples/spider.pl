/*  Prints each page of a site, indented by its depth, with the links on it.

        swipl -p library=prolog examples/spider.pl https://example.org/
*/
:- use_module(library(trawl)).
:- initialization(main, main).

main(Seeds) :-
    forall(crawl(Seeds, Page, []), show(Page)).

show(Page) :-
    Indent is 4 * Page.depth,
    format("~*c~w~n", [Indent, 0'\s, Page.url]),
    forall(member(link(URL, a, _, _), Page.links),
           format("~*c  -> ~w~n", [Indent, 0'\s, URL])).
