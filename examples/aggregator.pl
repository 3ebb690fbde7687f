/*  A feed aggregator: fetches the feeds that feeds.txt lists, all at once,
    and prints each with its titles.

        swipl -p library=prolog examples/aggregator.pl
*/
:- use_module(library(trawl)).
:- initialization(main, main).

main :-
    feed_list('feeds.txt', URLs),
    feed_read_all(URLs, Results, [fields([title])]),
    forall(member(_-Result, Results), show(Result)).

show(ok(Feed)) :-
    feed_channel(Feed, channel(Name, Titles)),
    format("*** ~s ***~n", [Name]),
    forall(member(Title, Titles), format("\t~s~n", [Title])),
    nl.
show(failed(Error)) :-
    print_message(warning, Error).
