/*  Prints the name and price of everything in a shop, page after page.

        swipl -p library=prolog examples/shop.pl https://example.org/shop/
*/
:- use_module(library(trawl)).
:- initialization(main, main).

follow(_Page, link(_, a, Rel, _)) :-
    memberchk(next, Rel).

scrape(Page, product(Name, Price)) :-
    page_dom(Page, DOM),
    dom_select(DOM, ".product", Product),
    dom_text(Product, ".name", Name),
    dom_text(Product, ".price", Price).

main(Seeds) :-
    forall(crawl_scrape(Seeds, product(Name, Price), [rules(user)]),
           format("~w~t~30|~t~w~8+~n", [Name, Price])).
