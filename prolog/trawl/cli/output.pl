:- module(trawl_cli_output,
          [ output_style/2,             % +Options0, -Options
            with_output/2,              % +Options, :Goal
            with_pager/1                % :Goal
          ]).
:- use_module(library(lists), [append/3]).
:- use_module('../bytes', [text_utf8/2]).
:- use_module('../foreign', []).
:- use_module('../messages', [naming_source/2]).
:- use_module('../options', [option_value/3]).

/** <module> Output that goes to a file, or through a pager
*/

:- meta_predicate
    with_output(+, 0),
    with_pager(0).

%!  output_style(+Options0:list, -Options:list) is det.
%
%   What is bound for --output is plain, even if the command has a terminal.

output_style(Options0, Options) :-
    (   option_value(command:output, Options0, _)
    ->  append(Options0, [color(false), hyperlinks(false), width(80)], Options)
    ;   Options = Options0
    ).

%!  with_output(+Options:list, :Goal:callable) is semidet.
%
%   Call Goal once. With output(File), what it writes replaces File, which
%   stays as it is if Goal fails or throws.

with_output(Options, Goal) :-
    (   option_value(command:output, Options, File)
    ->  with_output_to(string(Text), Goal),
        text_utf8(Text, Bytes),
        naming_source(File, write_file_(File, Bytes, false))
    ;   once(Goal),
        flush_output
    ).

%!  with_pager(:Goal:callable) is semidet.
%
%   Call Goal once. On a terminal, what it writes goes to $PAGER.

with_pager(Goal) :-
    (   stream_property(current_output, tty(true)),
        pager(Command)
    ->  with_output_to(string(Text), Goal),
        less_options,
        % Ctrl-C is the pager's, which must end before trawl does.
        setup_call_cleanup(on_signal(int, Usual, ignore_signal),
                           page(Command, Text),
                           on_signal(int, _, Usual))
    ;   once(Goal),
        flush_output
    ).

ignore_signal(_).

pager(Command) :-
    (   getenv('PAGER', Command)
    ->  Command \== ''
    ;   \+ getenv('TERM', dumb),
        Command = 'exec "$(command -v less || echo cat)"'
    ).

% As git has it: show colour, and let a short text stay on the screen.
less_options :-
    ( getenv('LESS', Own) -> atom_concat('-R ', Own, All) ; All = '-FRX' ),
    setenv('LESS', All).

page(Command, Text) :-
    setup_call_cleanup(
        tmp_file_stream(utf8, File, Out),
        ( call_cleanup(write(Out, Text), close(Out)),
          setenv('TRAWL_TEXT', File),
          atom_concat('exec <"$TRAWL_TEXT"; ', Command, Line),
          shell(Line, Status)
        ),
        delete_file(File)),
    % The shell's own statuses, for a program that it cannot run.
    (   memberchk(Status, [126, 127])
    ->  throw(trawl(pager_failed(Command)))
    ;   true
    ).
