/*  Serves the sample site and its feeds on loopback.

        swipl examples/serve.pl              until Ctrl-C, to try things on
        swipl examples/serve.pl -- COMMAND   to run COMMAND on the feeds' URLs
*/
:- use_module(library(http/http_dispatch)).
:- use_module(library(http/http_files)).
:- use_module(library(http/thread_httpd)).
:- use_module(library(process)).
:- initialization(main, main).

:- prolog_load_context(directory, Here),
   assertz(user:file_search_path(samples, Here)).

:- http_handler(/, http_reply_from_files(samples(site), []), [prefix]).
:- http_handler('/feeds/', http_reply_from_files(samples(feeds), []), [prefix]).

main(Command) :-
    http_server(http_dispatch, [port('127.0.0.1':Port), silent(true)]),
    format(atom(Site), 'http://127.0.0.1:~d/', [Port]),
    use(Command, Site).

use([], Site) :-
    format("~w~n", [Site]),
    flush_output,
    thread_get_message(_).
use([Program|Arguments0], Site) :-
    findall(URL, feed_url(Site, URL), URLs),
    append(Arguments0, URLs, Arguments),
    process_create(Program, Arguments,
                   [environment([no_proxy='127.0.0.1']), process(Process)]),
    process_wait(Process, Ending),
    ( Ending = exit(Status) -> halt(Status) ; halt(1) ).

feed_url(Site, URL) :-
    absolute_file_name(samples(feeds), Folder, [file_type(directory)]),
    directory_files(Folder, Names),
    sort(Names, Sorted),
    member(Name, Sorted),
    \+ sub_atom(Name, 0, _, _, '.'),
    atomic_list_concat([Site, 'feeds/', Name], URL).
