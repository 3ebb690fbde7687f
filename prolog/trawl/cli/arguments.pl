:- module(trawl_cli_arguments,
          [ command_line/2              % +Argv, -Request
          ]).
:- use_module(library(lists), [append/3, member/2, reverse/2]).
:- use_module(library(main), [argv_options/4]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(commands, [command/4, command_flag/5]).

/** <module> From the command line to a request
*/

%!  command_line(+Argv:list(atom), -Request:term) is det.
%
%   Request is help(Command), help(trawl), `version` or
%   run(Command, Operands, Options). Of a flag given twice, the last counts.
%
%   @throws usage(Message)

command_line([help], help(trawl)) :-
    !.
command_line([help, Word], help(Word)) :-
    !,
    must_be_command(Word).
command_line(Argv, Request) :-
    command_word(Argv, Command, Topic, Arguments),
    (   asks(['--help', '-h', '-?'], Arguments)
    ->  Request = help(Topic)
    ;   asks(['--version', '-V'], Arguments)
    ->  Request = version
    ;   parse(Command, Arguments, Operands, Options),
        Request = run(Command, Operands, Options)
    ).

command_word([Word|Arguments], Word, Word, Arguments) :-
    \+ sub_atom(Word, 0, _, _, -),
    !,
    must_be_command(Word).
command_word(Arguments, read, trawl, Arguments).

must_be_command(Word) :-
    (   command(Word, _, _, _)
    ->  true
    ;   throw(usage(trawl(no_such_command(Word))))
    ).

asks(Flags, Arguments) :-
    (   append(Before, [--|_], Arguments)
    ->  true
    ;   Before = Arguments
    ),
    member(Flag, Flags),
    memberchk(Flag, Before),
    !.

parse(Command, Arguments, Operands, Options) :-
    catch(in_temporary_module(Module,
                              declare_flags(Command, Module),
                              parse_flags(Module, Arguments, Operands, Given)),
          error(opt_error(Fault), _),
          throw(usage(trawl(bad_flag(Command, Fault))))),
    reverse(Given, Options),
    once(command(Command, Wanted, _, _)),
    (   operands_fit(Wanted, Operands)
    ->  true
    ;   throw(usage(trawl(wrong_operands(Command))))
    ).

declare_flags(Command, Module) :-
    forall(command_flag(Command, Flag, Type, _, _),
           assertz(Module:opt_type(Flag, Flag, Type))).

parse_flags(Module, Arguments, Operands, Options) :-
    argv_options(Module:Arguments, Operands, Options, []).

operands_fit([], []).
operands_fit([any(_)], _).
operands_fit([some(_)], [_|_]).
operands_fit([one(_)|Wanted], [_|Operands]) :-
    operands_fit(Wanted, Operands).
