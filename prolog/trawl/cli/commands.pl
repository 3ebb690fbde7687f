:- module(trawl_cli_commands,
          [ command_module/2,           % ?Command, ?Module
            command/4,                  % ?Command, ?Operands, ?Summary, ?Flags
            command_flag/2              % ?Command, -Flag
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(flags, [listed_flag/2]).
:- use_module(read, []).
:- use_module(stored, []).
:- use_module(subscriptions, []).
:- use_module(documents, []).
:- use_module(article, []).
:- use_module(crawl, []).
:- use_module(check, []).
:- use_module(scrape, []).

/** <module> The commands

Parsing, help, the man page and completion all read these tables. A module
of commands defines:

  - command(Name, Operands, Summary, Flags)
    Operands is a list of one(Word), some(Word) and any(Word). Flags is a
    list of what listed_flag/2 takes.
  - run(+Name, +Operands, +Options)
    Throws usage(Message) for wrong usage. report.pl keeps the exit status.
*/

commands(trawl_cli_read).
commands(trawl_cli_stored).
commands(trawl_cli_subscriptions).
commands(trawl_cli_documents).
commands(trawl_cli_article).
commands(trawl_cli_crawl).
commands(trawl_cli_check).
commands(trawl_cli_scrape).

%!  command_module(?Command:atom, ?Module:atom) is nondet.

command_module(Command, Module) :-
    commands(Module),
    Module:command(Command, _, _, _).

%!  command(?Command:atom, ?Operands:list, ?Summary:string,
%!          ?Flags:list) is nondet.

command(Command, Operands, Summary, Flags) :-
    commands(Module),
    Module:command(Command, Operands, Summary, Flags).

%!  command_flag(?Command:atom, -Flag:dict) is nondet.

command_flag(Command, Flag) :-
    command(Command, _, _, Flags),
    member(Listed, Flags),
    listed_flag(Listed, Flag).
