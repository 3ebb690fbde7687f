:- module(trawl_cli_pipe,
          [ watch_pipe/0,
            hand_over/0,
            pipe_ending/1,              % -Ending
            output_is_pipe/0,
            output_is_paged/0
          ]).
:- use_module('../foreign', []).

/** <module> Has the other end of a pipe read what was written?

A pipe accepts what nobody will read, and `head -1` takes all that is there
to show one line of it. So the last byte of a write is kept back until the
rest has been taken: whoever takes that byte too has come back for more.
*/

:- dynamic untouched/0.

%!  output_is_pipe is semidet.

output_is_pipe :-
    pipe_state_(user_output, _, _).

%!  output_is_paged is semidet.
%
%   Standard output is a pipe, and a pager has the terminal of standard error.

output_is_paged :-
    terminal_is_taken_,
    output_is_pipe.

%!  watch_pipe is semidet.
%
%   Standard output is a pipe. Call this before anything is written.

watch_pipe :-
    output_is_pipe,
    set_stream(user_output, record_position(true)).     % apart from errors

%!  hand_over is det.
%
%   Flush standard output, which is being watched.

hand_over :-
    flush_but_last_(user_output),
    pipe_ending(_),
    flush_output(user_output).

%!  pipe_ending(-Ending:atom) is det.
%
%   Wait until all has been `read`, or the reader has `left`. Some programs read
%   nothing until their child has ended, so after ten seconds in which not a
%   byte was taken, Ending is `untouched`.

pipe_ending(Ending) :-
    get_time(Start),
    await(Start, Ending).

await(Start, Ending) :-
    pipe_state_(user_output, Unread, Reader),
    get_time(Now),
    Waited is Now - Start,
    (   Unread =:= 0
    ->  Ending = read
    ;   Reader == gone
    ->  Ending = left
    ;   ( untouched ; Waited > 10 ),
        byte_count(user_output, Written),
        Unread >= Written - 1
    ->  ( untouched -> true ; assertz(untouched) ),
        Ending = untouched
    ;   Pause is max(0.00005, min(0.05, Waited/4)),
        sleep(Pause),
        await(Start, Ending)
    ).
