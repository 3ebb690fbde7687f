:- module(trawl_http_retry,
          [ retry_wait/4,               % +Outcome, +Tries, +Request, -Wait
            transient/1,                % +Cause
            outcome_cause/2,            % +Outcome, -Cause
            outcome_seconds/2,          % +Outcome, -Seconds
            retry_after/3,              % +Status, +Headers, -Seconds
            back_off/2                  % +Tries, -Seconds
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module(date, [http_date/2]).

/** <module> Which failures are transient, and when to try again

An Outcome is what pool_next/4 gives for one exchange. Its Cause is
status(Status), or the Formal of its error.
*/

%   most_retries(+Cause, -Most) is nondet.
%
%   The transient causes. One with 0 retries is unlikely to be gone at once, or
%   the server has had all the time that it was given.

most_retries(status(408),                        inf).
most_retries(status(429),                        inf).
most_retries(status(500),                        inf).
most_retries(status(502),                        inf).
most_retries(status(503),                        inf).
most_retries(status(504),                        inf).
most_retries(status(Status), 0) :- between(500, 599, Status).
most_retries(transfer_error(no_connection, _),   inf).
most_retries(transfer_error(connection_lost, _), inf).
most_retries(transfer_error(cut_short, _),       inf).
most_retries(transfer_error(unknown_host, _),    1).
most_retries(transfer_error(tls, _),             0).
most_retries(transfer_error(certificate, _),     0).
most_retries(transfer_error(protocol, _),        0).
most_retries(transfer_error(proxy, _),           0).
most_retries(timeout_error(read, _),             0).
most_retries(limit_error(max_time, _),           0).
most_retries(resource_error(max_files),          inf).

%!  transient(+Cause:term) is semidet.
%
%   The same request may succeed later.

transient(Cause) :-
    once(most_retries(Cause, _)).

%!  outcome_cause(+Outcome:term, -Cause:term) is semidet.
%
%   Fails for a success or a redirect.

outcome_cause(reply(Status, _, _, _, _), status(Status)) :- Status >= 400.
outcome_cause(failed(Formal, _, _),      Formal).

%!  outcome_seconds(+Outcome:term, -Seconds:number) is det.

outcome_seconds(reply(_, _, _, _, Seconds), Seconds).
outcome_seconds(failed(_, _, Seconds),      Seconds).

%!  retry_wait(+Outcome:term, +Tries:positive_integer, +Request:dict,
%!             -Wait:term) is semidet.
%
%   Request, which has been sent Tries times, is to be sent again after Wait:
%   retry_after(Seconds) if the server named it, or else back_off(Seconds).

retry_wait(Outcome, Tries, Request, Wait) :-
    outcome_cause(Outcome, Cause),
    once(most_retries(Cause, Most)),
    request{method: Method, retries: Retries, max_retry_wait: MaxWait}
        :< Request,
    memberchk(Method, ['GET', 'HEAD']),
    Tries =< min(Retries, Most),
    (   Outcome = reply(Status, Headers, _, _, _),
        retry_after(Status, Headers, Seconds)
    ->  Seconds =< MaxWait,
        Wait = retry_after(Seconds)
    ;   back_off(Tries, Seconds),
        Wait = back_off(Seconds)
    ).

%!  back_off(+Tries:positive_integer, -Seconds:float) is det.
%
%   Seconds is how long to wait after that many failures in a row.

back_off(Tries, Seconds) :-
    Seconds is 0.25 * 2 ** min(Tries - 1, 6).

%!  retry_after(+Status:integer, +Headers:list(pair),
%!              -Seconds:nonneg) is semidet.
%
%   The reply is an error that asks for no request within Seconds. That is a
%   week at most, or one wild header would shut a feed or a crawl for good.

retry_after(Status, Headers, Seconds) :-
    Status >= 400,
    memberchk(retry_after-Value, Headers),
    asked_seconds(Value, Headers, Asked),
    Seconds is max(0, min(Asked, 7 * 24 * 3600)).

% A date is measured from the server's own, since its clock may be wrong.
asked_seconds(Value, Headers, Seconds) :-
    atom_codes(Value, Codes),
    (   phrase(digits([_|_]), Codes)
    ->  number_codes(Seconds, Codes)
    ;   http_date(Value, Time),
        (   memberchk(date-Date, Headers),
            http_date(Date, Now)
        ->  true
        ;   get_time(Now)
        ),
        Seconds is ceiling(Time - Now)
    ).
