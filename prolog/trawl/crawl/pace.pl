:- module(trawl_crawl_pace,
          [ new_pace/1,                 % -Pace
            patience/2,                 % +Pace, -Seconds
            outcome_sign/3,             % +Outcome, +Patience, -Sign
            next_pace/3,                % +Sign, +Pace0, -Pace
            pace_pause/2,               % +Pace, -Seconds
            worth_retrying/3,           % +Sign, +Tries, +Crawl
            heeded_wait/2               % +Asked, -Seconds
          ]).
:- use_module('../http/retry', [passing_outcome/1]).
:- use_module('../http/status', [retry_after/2]).
:- set_prolog_flag(optimise, true).

/** <module> Slowing down for a host that slows or errs

Each answer is a sign of how its host is doing: fine(Seconds), or
strained(Symptom, Wait), where Wait is what `Retry-After` asks for, or 0. A
strained host gets one request at a time, with a pause that doubles while the
strain lasts and halves with each fine answer.

A pace is pace(Pause, Usual, Answers): the host usually answers in Usual
seconds, to judge by that many Answers.
*/

%!  new_pace(-Pace:pace) is det.

new_pace(pace(0, 0, 0)).

%!  pace_pause(+Pace:pace, -Seconds:number) is det.

pace_pause(pace(Pause, _, _), Pause).

%!  patience(+Pace:pace, -Seconds:number) is det.
%
%   An answer that takes longer is slow, for this host.

patience(pace(_, Usual, Answers), Seconds) :-
    (   Answers < 10
    ->  Seconds = inf
    ;   Seconds is max(0.5, 4 * Usual)
    ).

%!  outcome_sign(+Outcome:term, +Patience:number, -Sign:term) is det.
%
%   Outcome is as pool_next/4 gives it.

outcome_sign(Outcome, Patience, Sign) :-
    (   symptom(Outcome, Patience, Symptom)
    ->  asked_wait(Outcome, Wait),
        Sign = strained(Symptom, Wait)
    ;   duration(Outcome, Seconds),
        Sign = fine(Seconds)
    ).

symptom(reply(429, _, _, _, _), _, overrun).
symptom(Outcome, _, passing_fault) :-
    passing_outcome(Outcome).
symptom(reply(Status, _, _, _, _), _, fault) :-
    Status >= 500.
symptom(reply(_, _, _, _, Seconds), Patience, slow(Seconds)) :-
    Seconds > Patience.

asked_wait(Outcome, Wait) :-
    (   Outcome = reply(Status, Headers, _, _, _),
        Status >= 400,
        retry_after(Headers, Seconds)
    ->  heeded_wait(Seconds, Wait)
    ;   Wait = 0
    ).

duration(reply(_, _, _, _, Seconds), Seconds).
duration(failed(_, _, Seconds), Seconds).

%!  worth_retrying(+Sign:term, +Tries:nonneg, +Crawl:dict) is semidet.

worth_retrying(strained(Symptom, Wait), Tries, Crawl) :-
    memberchk(Symptom, [overrun, passing_fault]),
    Tries < Crawl.retries,
    Wait =< Crawl.max_wait.

%!  heeded_wait(+Asked:number, -Seconds:number) is det.
%
%   At most a day, or one wild header would shut a stored crawl for good.

heeded_wait(Asked, Seconds) :-
    Seconds is min(Asked, 24 * 3600).

%!  next_pace(+Sign:term, +Pace0:pace, -Pace:pace) is det.

next_pace(fine(Seconds), pace(Pause0, Usual, Answers), Pace) :-
    (   Pause0 >= 0.1
    ->  Pause is Pause0 / 2
    ;   Pause = 0
    ),
    timed(Seconds, pace(Pause, Usual, Answers), Pace).
next_pace(strained(Symptom, _), pace(Pause0, Usual, Answers), Pace) :-
    longest_pause(Symptom, Longest),
    Pause is max(Pause0, min(Longest, max(0.1, 2 * Pause0))),
    (   Symptom = slow(Seconds)
    ->  timed(Seconds, pace(Pause, Usual, Answers), Pace)
    ;   Pace = pace(Pause, Usual, Answers)
    ).

longest_pause(overrun,       8).
longest_pause(passing_fault, 1).
longest_pause(fault,         1).
longest_pause(slow(Seconds), Seconds).

% The mean leans to recent answers, so a lasting change becomes the usual.
timed(Seconds, pace(Pause, Usual0, Answers0), pace(Pause, Usual, Answers)) :-
    Answers is min(32, Answers0 + 1),
    Usual is Usual0 + (Seconds - Usual0) / Answers.
