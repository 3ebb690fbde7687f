/*  Prints each broken link of a site, and every page that has it.

        swipl -p library=prolog examples/broken_links.pl https://example.org/
*/
:- use_module(library(trawl)).
:- initialization(main, main).
:- dynamic answered/2, moved/2, linked/2.
:- table broken/2.                      % redirects may go in a circle

check(_Page, _Link).                    % images and other sites too

fact(Page, answered(Page.final_url, Page.status)).
fact(Page, moved(Page.url, Page.final_url)).
fact(Page, Fact) :-
    member(link(Link, _, _, _), Page.links),
    atomic_list_concat([URL|_Fragment], #, Link),
    (   between(300, 399, Page.status)
    ->  Fact = moved(Page.final_url, URL)
    ;   Fact = linked(URL, Page.final_url)
    ).

broken(URL, Status) :- answered(URL, Status), \+ between(200, 399, Status).
broken(URL, Status) :- moved(URL, Target), broken(Target, Status).

main(Seeds) :-
    forall(( crawl(Seeds, Page, [rules(user)]), fact(Page, F) ), assertz(F)),
    forall(setof(On, ( broken(URL, Status), linked(URL, On) ), Pages),
           ( format("~w ~w~n", [Status, URL]),
             forall(member(On, Pages), format("    on ~w~n", [On])) )).
