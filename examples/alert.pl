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
    forall(( member(Item, Feed.items), mentions(Item, Word) ),
           format("~s: ~s~n    ~w~n", [Feed.title, Item.title, Item.link])),
    flush_output,
    feed_mark_seen(Feed, Feed.items, [state('alert.db')]).

mentions(Item, Word) :-
    item_text(Item, Text),
    sub_atom_icasechk(Text, _, Word).
