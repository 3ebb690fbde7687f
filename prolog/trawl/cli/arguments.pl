:- module(trawl_cli_arguments,
          [ command_line/2              % +Argv, -Request
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module(library(main), [argv_options/4]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module('../dom', [dom_select/3]).
:- use_module('../source', [source_text/3, source_name/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module(commands, [command/4, command_flag/2]).
:- use_module(since, [past_time/2]).

/** <module> From the command line to a request
*/

%!  command_line(+Argv:list(atom), -Request:term) is det.
%
%   Request is help(Command), help(trawl), `version` or
%   run(Command, Operands, Options), with Options in the order given.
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
    findall(Flag, command_flag(Command, Flag), Flags),
    catch(flag_options(Flags, Arguments, Operands, Options),
          error(opt_error(Fault), _),
          throw(usage(trawl(bad_flag(Command, Fault))))),
    once(command(Command, Wanted, _, _)),
    (   operands_fit(Wanted, Operands)
    ->  true
    ;   throw(usage(trawl(wrong_operands(Command))))
    ).

flag_options(Flags, Arguments, Operands, Options) :-
    in_temporary_module(Module,
                        declare_flags(Flags, Module),
                        parse_flags(Module, Arguments, Operands, Given)),
    list_to_set(Given, Distinct),
    forall(member(Flag, Flags), must_not_conflict(Flag, Distinct)),
    maplist(library_option, Distinct, Options).

declare_flags(Flags, Module) :-
    forall(member(Flag, Flags),
           assertz(Module:opt_type(Flag.name, Flag.option, Flag.type))).

parse_flags(Module, Arguments, Operands, Options) :-
    argv_options(Module:Arguments, Operands, Options, []).

must_not_conflict(Flag, Options) :-
    functor(Option, Flag.option, 1),
    (   Flag.repeatable == false,
        findall(Option, member(Option, Options), [_, _|_])
    ->  throw(error(opt_error(repeated(Flag.name)), _))
    ;   true
    ).

% Wrong usage is reported here, before anything is fetched.
library_option(request_header(Line), request_header(Name=Value)) :-
    !,
    (   once(sub_atom(Line, Before, 1, After, :)),
        sub_atom(Line, 0, Before, _, Name),
        split_string(Name, " \t", "", [Word]),
        Word \== "",
        split_string(Line, "\r\n", "", [_])
    ->  sub_atom(Line, _, After, 0, Padded),
        split_string(Padded, "", " \t", [Text]),
        atom_string(Value, Text)
    ;   throw(error(opt_error(not_a_header), _))
    ).
library_option(encoding(Label), encoding(Label)) :-
    !,
    catch(source_text(bytes(""), _, [encoding(Label)]),
          error(domain_error(encoding, _), _),
          throw(error(opt_error(value_type(encoding, label, Label)), _))).
library_option(select(Selector), select(Selector)) :-
    !,
    Error = error(syntax_error(_), _),
    catch(\+ dom_select([], Selector, _), Error, throw(usage(Error))).
library_option(base_url(URL), _) :-
    \+ url_resolve('', URL, _),
    source_name(URL, Name),
    throw(usage(trawl(bad_base_url(Name)))).
library_option(Flag, Option) :-
    Flag =.. [Name, Text],
    memberchk(Name, [since, before]),
    !,
    (   past_time(Text, Time)
    ->  Option =.. [Name, Time]
    ;   throw(usage(trawl(bad_time(Name, Text))))
    ).
library_option(Flag, _) :-
    Flag =.. [Name, -],
    memberchk(Name, [warc, replay, previous, state, output]),
    throw(usage(trawl(needs_file(Name)))).
library_option(unread(Unread), read(Read)) :-
    !,
    ( Unread == true -> Read = false ; Read = true ).
library_option(Option, Option).

operands_fit([], []).
operands_fit([any(_)], _).
operands_fit([some(_)], [_|_]).
operands_fit([one(_)|Wanted], [_|Operands]) :-
    operands_fit(Wanted, Operands).
