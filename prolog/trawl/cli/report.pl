:- module(trawl_cli_report,
          [ complain/1,                 % +Message
            complain_in_text/1,         % +Message
            report_failure/1,           % +Message
            or_report/1,                % :Goal
            note_failure/0,
            exit_status/1,              % -Status
            say/1,                      % +Message
            show_progress/1,            % +Message
            clear_progress/0
          ]).
:- use_module('../messages', [message_text/2]).
:- use_module(pipe, [output_is_pipe/0, output_is_paged/0]).

/** <module> What the command writes to standard error, and its exit status

A complaint is one line. On a terminal, a line of progress may stand below
the output; whoever writes next clears it first.
*/

:- meta_predicate or_report(0).
:- dynamic progress_shown/0, failed/0.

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

%!  report_failure(+Message:term) is det.
%!  note_failure is det.
%
%   The command goes on, with or without a complaint, but its status is 1.

report_failure(Message) :-
    complain(Message),
    note_failure.

note_failure :-
    ( failed -> true ; assertz(failed) ).

%!  or_report(:Goal:callable) is nondet.
%
%   Call Goal. If it meets an error, report that and fail, so that one source
%   does not stop the others.

or_report(Goal) :-
    catch(Goal, error(Formal, Context),
          ( report_failure(error(Formal, Context)), fail )).

%!  exit_status(-Status:between(0,1)) is det.

exit_status(Status) :-
    ( failed -> Status = 1 ; Status = 0 ).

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
