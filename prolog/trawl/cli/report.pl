:- module(trawl_cli_report,
          [ complain/1,                 % +Message
            complain_in_text/1,         % +Message
            say/1,                      % +Message
            show_progress/1,            % +Message
            clear_progress/0
          ]).
:- use_module('../messages', [message_text/2]).
:- use_module(pipe, [output_is_pipe/0, output_is_paged/0]).

/** <module> What the command writes to standard error

A complaint is one line. On a terminal, a line of progress may stand below
the output; whoever writes next clears it first.
*/

:- dynamic progress_shown/0.

%!  complain(+Message:term) is det.
%
%   Print an error or a trawl(Term) message as `trawl: text`.

complain(Message) :-
    message_text(Message, Text),
    clear_progress,
    format(user_error, "trawl: ~s~n", [Text]).

%!  complain_in_text(+Message:term) is det.
%
%   As complain/1, while the output is text for people. If a pager shows that,
%   the complaint joins it; else it would spoil the screen and then be lost.

complain_in_text(Message) :-
    (   output_is_paged
    ->  message_text(Message, Text),
        format(user_output, "trawl: ~s~n", [Text])
    ;   complain(Message)
    ).

%!  say(+Message:term) is det.
%
%   Print what a command has done, as a line of its output.

say(Message) :-
    message_text(Message, Text),
    format("~s~n", [Text]),
    flush_output.

%!  show_progress(+Message:term) is det.
%
%   Replace the line of progress, if standard error is a terminal. Output
%   that is a pipe may lead to a pager, which has that terminal to itself.

show_progress(Message) :-
    (   stream_property(user_error, tty(true)),
        \+ getenv('TERM', dumb),
        \+ output_is_pipe
    ->  message_text(Message, Text),
        ( progress_shown -> true ; assertz(progress_shown) ),
        % With wrapping off, a narrow terminal still shows one line.
        format(user_error, "\r\e[?7l~s\e[K\e[?7h", [Text])
    ;   true
    ).

%!  clear_progress is det.

clear_progress :-
    forall(retract(progress_shown), format(user_error, "\r\e[K", [])).

% What the library has to say takes the same form as the command's own words.
:- multifile user:message_hook/3.

user:message_hook(trawl(Message), Kind, _) :-
    memberchk(Kind, [error, warning, informational]),
    complain(trawl(Message)).
