:- module(trawl_cli_commands,
          [ command_module/2,           % ?Command, ?Module
            command/4,                  % ?Command, ?Operands, ?Summary, ?Flags
            command_flag/5              % ?Command, ?Flag, ?Type, ?Value, ?Help
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(read, []).
:- use_module(subscriptions, []).
:- use_module(documents, []).
:- use_module(crawl, []).

/** <module> The commands, and the flags that they share

Parsing, help, the man page and completion all read these tables. A module
of commands defines:

  - command(Name, Operands, Summary, Flags)
    Operands is a list of one(Word), some(Word) and any(Word). A flag is
    its name, or format(Formats) with the default first.
  - flag(Name, Type, Value, Help)
    Type is as in argv_options/3, and Value the word for it in help.
  - run(+Name, +Operands, +Options, -Status)
    Throws usage(Message) for wrong usage.
*/

commands(trawl_cli_read).
commands(trawl_cli_subscriptions).
commands(trawl_cli_documents).
commands(trawl_cli_crawl).

shared_flag(timeout, between(0.001, inf), 'SECONDS',
            "Give up on a server that is silent this long (30)").
shared_flag(concurrency, natural, 'N',
            "Transfers at once (64)").
shared_flag(host_concurrency, natural, 'N',
            "Transfers at once to one host (4)").
shared_flag(max_size, natural, 'BYTES',
            "Refuse a document that is larger (256 MB)").
shared_flag(max_time, between(0.001, inf), 'SECONDS',
            "Refuse a document that takes longer to arrive (120)").
shared_flag(user_agent, atom, 'TEXT',
            "Give servers this name").
shared_flag(cacert_file, file(read), 'FILE',
            "Trust these certificate authorities, not the system's").
shared_flag(rules, file, 'FILE',
            "Apply the Prolog rules in this file").

%!  command_module(?Command:atom, ?Module:atom) is nondet.

command_module(Command, Module) :-
    commands(Module),
    Module:command(Command, _, _, _).

%!  command(?Command:atom, ?Operands:list, ?Summary:string,
%!          ?Flags:list) is nondet.

command(Command, Operands, Summary, Flags) :-
    commands(Module),
    Module:command(Command, Operands, Summary, Flags).

%!  command_flag(?Command:atom, ?Flag:atom, ?Type:term, ?Value:atom,
%!               ?Help:string) is nondet.

command_flag(Command, Flag, Type, Value, Help) :-
    commands(Module),
    Module:command(Command, _, _, Flags),
    member(Listed, Flags),
    listed_flag(Listed, Module, Flag, Type, Value, Help).

listed_flag(format([Default|Others]), _, format, oneof([Default|Others]),
            'FORMAT', Help) :-
    !,
    atomic_list_concat(Others, ', ', Rest),
    format(string(Help), "~w (the default), ~w", [Default, Rest]).
listed_flag(Flag, Module, Flag, Type, Value, Help) :-
    (   Module:flag(Flag, Type, Value, Help)
    ;   shared_flag(Flag, Type, Value, Help)
    ).
