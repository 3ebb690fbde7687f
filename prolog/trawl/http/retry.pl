:- module(trawl_http_retry,
          [ retry_wait/4,               % +Outcome, +Tries, +Request, -Wait
            transient/1,                % +Outcome
            retry_after/3,              % +Status, +Headers, -Seconds
            back_off/2                  % +Tries, -Seconds
          ]).
:- use_module(library(dcg/basics), [digits//1]).
:- use_module(date, [http_date/2]).

/** <module> Which failures are transient, and when to try again

An Outcome is what pool_next/4 gives for one exchange.
*/

%   transient_status(+Status, -MostRetries) is nondet.
%   transient_error(+Formal, -MostRetries) is semidet.
%
%   The failure may pass. With 0 retries it is unlikely to do so at once, or
%   the server has had all the time that it was given.

transient_status(408, inf).
transient_status(429, inf).
transient_status(500, inf).
transient_status(502, inf).
transient_status(503, inf).
transient_status(504, inf).
transient_status(Status, 0) :- between(500, 599, Status).

transient_error(transfer_error(no_connection, _),   inf).
transient_error(transfer_error(connection_lost, _), inf).
transient_error(transfer_error(cut_short, _),       inf).
transient_error(transfer_error(unknown_host, _),    1).
transient_error(transfer_error(tls, _),             0).
transient_error(transfer_error(proxy, _),           0).
transient_error(timeout_error(read, _),             0).
transient_error(limit_error(max_time, _),           0).
transient_error(resource_error(max_files),          inf).

%!  transient(+Outcome:term) is semidet.
%
%   Outcome is a failure that the same request may not meet later.

transient(Outcome) :-
    once(most_retries(Outcome, _)).

most_retries(reply(Status, _, _, _, _), Most) :-
    Status >= 400,
    transient_status(Status, Most).
most_retries(failed(Formal, _, _), Most) :-
    transient_error(Formal, Most).

%!  retry_wait(+Outcome:term, +Tries:positive_integer, +Request:dict,
%!             -Wait:term) is semidet.
%
%   Request, which has been sent Tries times, is to be sent again after Wait:
%   retry_after(Seconds) if the server named it, or else back_off(Seconds).

retry_wait(Outcome, Tries, Request, Wait) :-
    once(most_retries(Outcome, Most)),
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
