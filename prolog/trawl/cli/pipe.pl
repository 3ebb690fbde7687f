:- module(trawl_cli_pipe,
          [ watch_pipe/0,
            hand_over/0,
            all_was_read/0
          ]).
:- use_module('../foreign', []).

/** <module> Has the other end of a pipe read what was written?

A pipe accepts what nobody will read, and `head -1` takes all that is there
to show one line of it. So the last byte of a write is kept back until the
rest has been taken: whoever takes that byte too has come back for more.
*/

:- dynamic reads_afterwards/0.

%!  watch_pipe is semidet.
%
%   Standard output is a pipe. Call this before anything is written.

watch_pipe :-
    pipe_state_(user_output, _, _),
    set_stream(user_output, record_position(true)).     % apart from errors

%!  hand_over is det.
%
%   Flush standard output, which is being watched.

hand_over :-
    flush_but_last_(user_output),
    ignore(all_was_read),
    flush_output(user_output).

%!  all_was_read is semidet.
%
%   Wait until the pipe is empty. Fails if its reader leaves first.

all_was_read :-
    drained(0).

drained(Waited) :-
    pipe_state_(user_output, Unread, Reader),
    (   Unread =:= 0
    ->  true
    ;   Reader == present,
        (   waits_for_our_exit(Unread, Waited)
        ->  true
        ;   Pause is min(0.05, 0.00005 + Waited/4),
            sleep(Pause),
            Longer is Waited + Pause,
            drained(Longer)
        )
    ).

% Some programs read nothing until their child has ended.
waits_for_our_exit(_, _) :-
    reads_afterwards.
waits_for_our_exit(Unread, Waited) :-
    Waited > 5,
    byte_count(user_output, Written),
    Unread >= Written - 1,
    assertz(reads_afterwards).
