:- module(trawl_crawl_pace,
          [ new_pace/1,                 % -Pace
            slow_threshold/2,           % +Pace, -Seconds
            outcome_health/3,           % +Outcome, +SlowThreshold, -Health
            next_pace/3,                % +Health, +Pace0, -Pace
            slower_pace/3               % +Seconds, +Pace0, -Pace
          ]).
:- use_module('../http/retry',
              [transient/1, outcome_cause/2, outcome_seconds/2, retry_after/3]).
:- set_prolog_flag(optimise, true).

/** <module> Slowing down for a host that slows or errs

Each answer shows the health of its host: ok(Seconds), or
overloaded(Symptom, RetryAfter), where RetryAfter is the seconds that it asks
for, or 0. An overloaded host gets one request at a time, with a pause that
doubles while that lasts and halves with each good answer.

A pace has that `pause`, and the `usual` seconds that the host takes, to judge
by so many `answers`.
*/

%!  new_pace(-Pace:dict) is det.

new_pace(pace{pause: 0, usual: 0, answers: 0}).

%!  slow_threshold(+Pace:dict, -Seconds:number) is det.
%
%   An answer that takes longer is slow, for this host.

slow_threshold(Pace, Seconds) :-
    pace{usual: Usual, answers: Answers} :< Pace,
    (   Answers < 10
    ->  Seconds = inf
    ;   Seconds is max(0.5, 4 * Usual)
    ).

%!  outcome_health(+Outcome:term, +SlowThreshold:number, -Health:term) is det.
%
%   Outcome is as pool_next/4 gives it.

outcome_health(Outcome, SlowThreshold, Health) :-
    (   symptom(Outcome, SlowThreshold, Symptom)
    ->  (   Outcome = reply(Status, Headers, _, _, _),
            retry_after(Status, Headers, Seconds)
        ->  Health = overloaded(Symptom, Seconds)
        ;   Health = overloaded(Symptom, 0)
        )
    ;   outcome_seconds(Outcome, Seconds),
        Health = ok(Seconds)
    ).

symptom(reply(429, _, _, _, _), _, rate_limit).
symptom(Outcome, _, error) :-
    outcome_cause(Outcome, Cause),
    transient(Cause).
symptom(reply(_, _, _, _, Seconds), SlowThreshold, slow(Seconds)) :-
    Seconds > SlowThreshold.

%!  next_pace(+Health:term, +Pace0:dict, -Pace:dict) is det.

next_pace(ok(Seconds), Pace0, Pace) :-
    get_dict(pause, Pace0, Pause0),
    ( Pause0 >= 0.1 -> Pause is Pause0 / 2 ; Pause = 0 ),
    timed(Seconds, Pause, Pace0, Pace).
next_pace(overloaded(Symptom, _), Pace0, Pace) :-
    longest_pause(Symptom, Longest),
    Pause is max(Pace0.pause, min(Longest, max(0.1, 2 * Pace0.pause))),
    (   Symptom = slow(Seconds)
    ->  timed(Seconds, Pause, Pace0, Pace)
    ;   Pace = Pace0.put(pause, Pause)
    ).

%!  slower_pace(+Seconds:number, +Pace0:dict, -Pace:dict) is det.
%
%   Pace pauses for at least Seconds, up to the longest pause for a rate limit.

slower_pace(Seconds, Pace0, Pace) :-
    longest_pause(rate_limit, Longest),
    Pause is max(Pace0.pause, min(Longest, Seconds)),
    Pace = Pace0.put(pause, Pause).

longest_pause(rate_limit,    8).
longest_pause(error,         1).
longest_pause(slow(Seconds), Seconds).

% The mean leans to recent answers, so a lasting change becomes the usual.
timed(Seconds, Pause, Pace0, Pace) :-
    pace{usual: Usual0, answers: Answers0} :< Pace0,
    Answers is min(32, Answers0 + 1),
    Usual is Usual0 + (Seconds - Usual0) / Answers,
    Pace = pace{pause: Pause, usual: Usual, answers: Answers}.
