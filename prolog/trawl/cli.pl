:- module(trawl_cli,
          [ trawl_main/0
          ]).
:- use_module(cli/archives, [with_archives/4]).
:- use_module(cli/arguments, [command_line/2]).
:- use_module(cli/commands, [command_module/2]).
:- use_module(cli/help, [print_help/1]).
:- use_module(cli/messages, []).
:- use_module(cli/report, [complain/1, exit_status/1]).
:- use_module(version, [trawl_version/1]).

/** <module> The trawl command

Results go to standard output and all else to standard error.
*/

%!  trawl_main is det.
%
%   Do what the command line asks, and halt with its exit status.

trawl_main :-
    current_prolog_flag(argv, Argv),
    prepare_streams,
    on_signal(int, _, interrupt),
    on_signal(xfsz, _, ignore),         % so that it is an error of the write
    catch(( command_line(Argv, Request),
            perform(Request),
            flush_output(user_output),
            exit_status(Status)
          ),
          Ball,
          stopped(Ball, Status)),
    halt(Status).

prepare_streams :-
    prompt(_, ''),
    set_stream(user_input, encoding(octet)),
    set_stream(user_output, encoding(utf8)),
    set_stream(user_error, encoding(utf8)),
    set_stream(user_output, buffer(full)),
    set_stream(user_output, buffer_size(65536)).

interrupt(_Signal) :-
    throw(interrupted).

perform(help(Topic)) :-
    print_help(Topic).
perform(version) :-
    trawl_version(Version),
    format("trawl ~w~n", [Version]).
perform(run(Command, Operands, Options)) :-
    once(command_module(Command, Module)),
    with_archives(Command, Options, Shared,
                  Module:run(Command, Operands, Shared)).

%   stopped(+Ball, -Status) is det.

stopped(interrupted, 130) :-
    !.
stopped(error(io_error(write, _), context(_, 'Broken pipe')), 0) :-
    !.
stopped(error(io_error(write, user_output), context(_, Cause)), 1) :-
    !,
    complain(trawl(about('standard output', Cause))).
stopped(usage(Message), 2) :-
    !,
    complain(Message).
stopped(Error, 1) :-
    complain(Error).
