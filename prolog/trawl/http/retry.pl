:- module(trawl_http_retry,
          [ passing_outcome/1,          % +Outcome
            passing_fault/1,            % +Formal
            back_off/2                  % +Tries, -Seconds
          ]).

/** <module> Which faults may pass, and how long to give them
*/

%!  passing_outcome(+Outcome:term) is semidet.
%
%   The same request may well do better soon. Outcome is from pool_next/4.

passing_outcome(reply(Status, _, _, _, _)) :-
    passing_status(Status).
passing_outcome(failed(Formal, _, _)) :-
    passing_fault(Formal).

passing_status(408).
passing_status(429).
passing_status(500).
passing_status(502).
passing_status(503).
passing_status(504).

%!  passing_fault(+Formal:term) is semidet.
%
%   Silence is not one: that server has had all the time that it was given.

passing_fault(transfer_error(no_connection, _)).
passing_fault(transfer_error(connection_lost, _)).
passing_fault(transfer_error(cut_short, _)).

%!  back_off(+Tries:positive_integer, -Seconds:float) is det.
%
%   Seconds is how long to wait after that many tries.

back_off(Tries, Seconds) :-
    Seconds is 0.25 * 2 ** min(Tries - 1, 6).
