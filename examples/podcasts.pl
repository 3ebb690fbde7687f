/*  Download every episode of some podcasts, into a folder for each.

        swipl -p library=prolog examples/podcasts.pl URL...

    The next run saves only what is new, and takes up a download that failed.
*/
:- use_module(library(main)).
:- use_module(library(trawl)).
:- initialization(main, main).

main(URLs) :-
    feed_update(URLs, [state('podcasts.db')]),
    forall(feed_download(URLs, Result, [state('podcasts.db'), limit(inf)]),
           report(Result)).

report(ok(File))      :- writeln(File).
report(failed(Error)) :- print_message(warning, Error).
