/*  Prints what has changed on a site since this was last run, as from cron.
        swipl -p library=prolog examples/changes.pl URL site.warc.gz
*/
:- use_module(library(trawl)).
:- initialization(main, main).

main([Seed, Archive]) :-
    get_time(Now),
    format(atom(Today), '~w.~6f.warc.gz', [Archive, Now]),
    ( exists_file(Archive) -> Since = [previous(Archive)] ; Since = [] ),
    findall(Status, ( crawl(Seed, Page, [warc(Today)|Since]),
                      show(Page.change, Page.url), Status = Page.status ), All),
    % A day on which the site is down must not replace the archive.
    ( memberchk(200, All) -> rename_file(Today, Archive) ; delete_file(Today) ).

show(same, _)     :- !.
show(null, URL)   :- !, show(new, URL).         % the first time
show(Change, URL) :- format("~w ~w~n", [Change, URL]).
