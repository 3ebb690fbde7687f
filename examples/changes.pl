/*  Prints what has changed on a site since this was last run, as from cron.

        swipl -p library=prolog examples/changes.pl URL site.warc.gz
*/
:- use_module(library(trawl)).
:- initialization(main, main).

main([Seed, Archive]) :-
    get_time(Now),
    format(atom(Today), '~w.~6f.warc.gz', [Archive, Now]),
    ( exists_file(Archive) -> Since = [previous(Archive)] ; Since = [] ),
    forall(crawl(Seed, Page, [warc(Today)|Since]), show(Page.change, Page.url)),
    rename_file(Today, Archive).

show(same, _)     :- !.
show(null, URL)   :- !, show(new, URL).         % the first time
show(Change, URL) :- format("~w ~w~n", [Change, URL]).
