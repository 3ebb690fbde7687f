:- module(trawl_cli_archives,
          [ with_archives/4             % +Command, +Options0, -Options, :Goal
          ]).
:- use_module(library(apply), [partition/4]).
:- use_module('../http', [client_open/2, client_close/1]).
:- use_module(commands, [command/4]).

/** <module> One archive for all that a command fetches
*/

:- meta_predicate with_archives(+, +, -, 0).

%!  with_archives(+Command:atom, +Options0:list, -Options:list,
%!                :Goal:callable) is semidet.
%
%   Call Goal once. Options has a client in place of --warc and --replay,
%   unless Command is a crawl, whose state says whether to append.

with_archives(Command, Options0, Options, Goal) :-
    partition(names_archive, Options0, Archives, Rest),
    once(command(Command, _, _, Flags)),
    (   ( Archives == [] ; memberchk(crawl:state, Flags) )
    ->  Options = Options0,
        once(Goal)
    ;   client_open(Client, Archives),
        Options = [client(Client)|Rest],
        call_cleanup(once(Goal), client_close(Client))
    ).

names_archive(warc(_)).
names_archive(replay(_)).
