/*  Download the new episodes of some podcasts into the current folder.

        swipl -p library=prolog examples/podcasts.pl URL...

    An episode is marked seen only when its files are whole, so the next run
    takes up a download that failed.
*/
:- use_module(library(lists)).
:- use_module(library(main)).
:- use_module(library(trawl)).
:- initialization(main, main).

main(URLs) :-
    feed_poll(URLs, Results, [state('podcasts.db')]),
    forall(member(_-failed(Error), Results), print_message(warning, Error)),
    forall(( member(_-ok(Feed), Results), member(Item, Feed.items) ),
           catch(fetch_episode(Feed, Item), error(Formal, Context),
                 print_message(warning, error(Formal, Context)))).

fetch_episode(Feed, Item) :-
    forall(member(Enclosure, Item.enclosures), download(Enclosure.url)),
    feed_mark_seen(Feed, [Item], [state('podcasts.db')]).

download(URL) :-
    local_name(URL, File),
    url_download(URL, File, []),
    format("~w~n", [File]).

% Many shows call every episode audio.mp3, so the name has a hash of the URL.
local_name(URL, File) :-
    variant_sha1(URL, Hash),
    sub_atom(Hash, 0, 8, _, Prefix),
    split_string(URL, "?#", "", [Path|_]),
    file_base_name(Path, Name),
    atomic_list_concat([Prefix, Name], -, File).
