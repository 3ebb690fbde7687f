/*  Prints the fewest clicks that lead from one page to another.
        swipl -p library=prolog examples/shortest_path.pl FROM-URL TO-URL
*/
:- use_module(library(trawl)).
:- initialization(main, main).

% Breadth first. Each of Paths runs backwards, and no page is reached twice.
shortest(_, Paths, End, _, [End|Way]) :- memberchk([End|Way], Paths), !.
shortest(Site, Paths, End, Seen, Path) :-
    findall([To, From|Way],
            ( member([From|Way], Paths),
              site_link(Site, From, To, link(_, a, _, _)),
              add_nb_set(To, Seen, true) ), [Longer|More]),
    shortest(Site, [Longer|More], End, Seen, Path).

main(URLs) :-
    site_load(URLs, Site, []), maplist(site_url(Site), URLs, [From, To]),
    empty_nb_set(Seen), shortest(Site, [[From]], To, Seen, Backwards),
    reverse(Backwards, Path), maplist(writeln, Path).
