/*  Prints the fewest clicks that lead from one page to another.

        swipl -p library=prolog examples/shortest_path.pl FROM-URL TO-URL
*/
:- use_module(library(trawl)).
:- initialization(main, main).
:- table path(_, _, _, min).            % of the paths to a page, the shortest

path(_, Start, Start, 0-[Start]).
path(Site, Start, To, Clicks-[To|Way]) :-
    path(Site, Start, From, Path), Path = Before-Way,
    site_link(Site, From, To, link(_, a, _, _)),
    Clicks is Before + 1.

main([From, To]) :-
    site_load(From, Site, []),
    maplist(site_url(Site), [From, To], [Start, End]),
    path(Site, Start, Page, Path), Page == End, Path = _-Way,
    reverse(Way, Pages), maplist(writeln, Pages).
