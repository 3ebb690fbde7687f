/*  Print each new item that mentions a word. Run from cron, it sends mail only
    when there is one.

        swipl -p library=prolog examples/alert.pl WORD feeds.txt
*/
:- use_module(library(lists)).
:- use_module(library(main)).
:- use_module(library(trawl)).
:- initialization(main, main).

main([Word, List]) :-
    feed_list(List, URLs),
    feed_poll(URLs, Results, [state('alert.db')]),
    forall(member(_-Result, Results), alert(Result, Word)).

alert(failed(Error), _) :-
    print_message(warning, Error).
alert(ok(Feed), Word) :-
    feed_filter([Feed], [Found], [match(Word)]),
    forall(member(Item, Found.items),
           format("~s: ~s~n    ~w~n", [Feed.title, Item.title, Item.link])),
    flush_output,
    feed_mark_seen(Feed, Feed.items, [state('alert.db')]).
