:- module(trawl_http_transfer,
          [ transfer_policy/2,          % +Options, -Policy
            transfer_new/4,             % +URL, +Request, +Policy, -Transfer
            transfer_start/3,           % +Pool, +Key, +Transfer
            transfer_step/3,            % +Outcome, +Transfer, -Step
            transfer_alone/3            % +Pool, +Transfer, -Response
          ]).
:- use_module(library(debug), [debug/3, debugging/1]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [reverse/2]).
:- use_module(library(option), [option/3]).
:- use_module('../limits', [limit/3]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(pool,
              [pool_start/5, pool_next/4, pool_cancel/2, public_host/1]).
:- use_module(request,
              [ request_login/3, request_abroad/2, request_as_get/2,
                request_time_spent/3
              ]).
:- use_module(retry, [passing_outcome/1, back_off/2]).
:- use_module(status, [redirect_target/4, retry_after/2]).

/** <module> From a URL to a response, one exchange at a time

A transfer says which exchange comes next, and transfer_step/3 what follows
from its outcome. So single and parallel fetches decide alike.

    transfer{name, home, request, policy,       % as it was asked for
             url, origin, from,                 % the next exchange
             redirects, tries}                  % so far

To watch: `?- debug(trawl(http)).`
*/

%!  transfer_policy(+Options:list, -Policy:dict) is det.

transfer_policy(Options, Policy) :-
    option(redirect(Redirect), Options, true),
    option(retries(Retries), Options, 2),
    must_be(nonneg, Retries),
    option(max_retry_wait(MaxWait), Options, 10),
    must_be(between(0.0, inf), MaxWait),
    limit(max_redirect, Options, MaxRedirect),
    limit(max_url_length, Options, MaxLength),
    limit(max_time, Options, MaxTime),
    option(via(Via), Options, none),
    Policy = policy{ redirect: Redirect, max_redirect: MaxRedirect,
                     retries: Retries, max_retry_wait: MaxWait,
                     max_url_length: MaxLength, max_time: MaxTime, via: Via
                   }.

%!  transfer_new(+URL:text, +Request:dict, +Policy:dict, -Transfer:dict) is det.
%
%   @error domain_error(http_url, Name) if URL is not http(s).

transfer_new(Given, Request0, Policy, Transfer) :-
    must_be(text, Given),
    url_without_secret(Given, Name),
    (   too_long(Given, Policy, Formal)
    ->  ( sub_atom(Name, 0, 80, _, Start) -> true ; Start = Name ),
        throw(error(Formal, source(Start)))
    ;   url_resolve(Given, '', Full),
        url_part(origin, Full, Origin)
    ->  url_without_secret(Full, URL)
    ;   throw(error(domain_error(http_url, Name), source(Name)))
    ),
    provenance(Policy.via, Full, Origin, Login, Home, From),
    request_login(Login, Request0, Request),
    Transfer = transfer{ name: Name, home: Home, request: Request,
                         policy: Policy, url: URL, origin: Origin,
                         from: From, redirects: [], tries: 1
                       }.

%   provenance(+Via, +URL, +Origin, -Login, -Home, -From)
%
%   A URL that came from Via is fetched as if Via had redirected to it. Where
%   Via's host is can be told only from its name, as for one behind a proxy.

provenance(Via, _, _, Login, Home, From) :-
    Via \== none,
    url_resolve(Via, '', Login),
    url_part(origin, Login, Home),
    !,
    url_part(host, Login, Host),
    ( public_host(Host) -> From = proxied(Host) ; From = private ).
provenance(_, URL, Origin, URL, Origin, caller).

too_long(URL, Policy, limit_error(max_url_length, Most)) :-
    get_dict(max_url_length, Policy, Most),
    string_length(URL, Length),
    Length > Most.

%!  transfer_start(+Pool:blob, +Key:term, +Transfer:dict) is det.
%
%   Start its next exchange.

transfer_start(Pool, Key, Transfer) :-
    transfer{url: URL, origin: Origin, home: Home, from: From, request: Own}
        :< Transfer,
    (   trusted(Home, Origin)
    ->  Request = Own
    ;   request_abroad(Own, Request)
    ),
    pool_start(Pool, Key, URL, From, Request).

% Credentials stay with their origin, which may move itself to https.
trusted(Origin, Origin).
trusted(Home, Origin) :-
    atom_concat('http://', Host, Home),
    atom_concat('https://', Host, Origin),
    url_part(port, Home, 80).

%!  transfer_step(+Outcome:term, +Transfer:dict, -Step:term) is det.
%
%   Step is what follows from the Outcome of Transfer's exchange:
%
%     - ok(Response, Redirects)
%       Redirects has Status-URL for each that was followed.
%     - failed(Error)
%     - redirect(Next)
%     - retry(Seconds, Whose, Next)
%       Whose is `asked` if the server named the wait, or else `chosen`.

transfer_step(Outcome, Transfer, Step) :-
    debug_outcome(Outcome, Transfer),
    (   redirect(Outcome, Transfer, Redirect)
    ->  Step = Redirect
    ;   retry(Outcome, Transfer, Retry)
    ->  Step = Retry
    ;   ending(Outcome, Transfer, Step)
    ).

debug_outcome(Outcome, Transfer) :-
    debugging(trawl(http)),
    !,
    arg(1, Outcome, Gist),
    url_without_secret(Transfer.url, Name),
    debug(trawl(http), '~w: ~p', [Name, Gist]).
debug_outcome(_, _).

ending(reply(Status, Headers, Body, _, _), Transfer, ok(Response, Redirects)) :-
    transfer{url: Last, redirects: Reversed} :< Transfer,
    url_without_secret(Last, URL),
    reverse(Reversed, Redirects),
    Response = response{url: URL, status: Status, headers: Headers, body: Body}.
ending(failed(Formal0, _, _), Transfer, Step) :-
    (   Formal0 = limit_error(max_time, _Remainder)
    ->  Formal = limit_error(max_time, Transfer.policy.max_time)
    ;   Formal = Formal0
    ),
    failure(Formal, Transfer, Step).

failure(Formal, Transfer, failed(error(Formal, source(Name)))) :-
    get_dict(name, Transfer, Name).

redirect(reply(Status, Headers, _, Peer, Seconds), Transfer, Step) :-
    transfer{url: URL, policy: Policy} :< Transfer,
    redirect_target(Status, Headers, URL, Target),
    Policy.redirect == true,
    (   refusal(Target, Transfer, Formal)
    ->  failure(Formal, Transfer, Step)
    ;   url_part(origin, Target, Origin),
        url_without_secret(Target, Shown),
        redirected_request(Status, Transfer.request, Request0),
        request_time_spent(Seconds, Request0, Request),
        Step = redirect(Transfer.put(_{
                   url: Target, origin: Origin, from: Peer, request: Request,
                   redirects: [Status-Shown|Transfer.redirects]
               }))
    ).

refusal(Target, Transfer, Formal) :-
    too_long(Target, Transfer.policy, Formal).
refusal(Target, _, permission_error(redirect, http, Shown)) :-
    \+ url_part(origin, Target, _),
    url_without_secret(Target, Shown).
refusal(_, Transfer, limit_error(max_redirect, Most)) :-
    Most = Transfer.policy.max_redirect,
    length(Transfer.redirects, Count),
    Count >= Most.

redirected_request(Status, Request0, Request) :-
    (   becomes_get(Status, Request0.method)
    ->  request_as_get(Request0, Request)
    ;   Request = Request0
    ).

becomes_get(301, 'POST').
becomes_get(302, 'POST').
becomes_get(303, Method) :- Method \== 'HEAD'.

retry(Outcome, Transfer, retry(Wait, Whose, Next)) :-
    passing_outcome(Outcome),
    transfer{request: Request0, policy: Policy, tries: Tries0} :< Transfer,
    memberchk(Request0.method, ['GET', 'HEAD']),
    Tries0 =< Policy.retries,
    (   Outcome = reply(_, Headers, _, _, _),
        retry_after(Headers, Wait)
    ->  Wait =< Policy.max_retry_wait,
        Whose = asked
    ;   back_off(Tries0, Wait),
        Whose = chosen
    ),
    outcome_seconds(Outcome, Seconds),
    request_time_spent(Seconds, Request0, Request),
    Tries is Tries0 + 1,
    Next = Transfer.put(_{request: Request, tries: Tries}).

outcome_seconds(reply(_, _, _, _, Seconds), Seconds).
outcome_seconds(failed(_, _, Seconds), Seconds).

%!  transfer_alone(+Pool:blob, +Transfer:dict, -Response:dict) is det.
%
%   See Transfer through in a pool that has no other, or throw its error.

transfer_alone(Pool, Transfer, Response) :-
    transfer_start(Pool, alone, Transfer),
    pool_next(Pool, inf, _, Outcome),
    transfer_step(Outcome, Transfer, Step),
    follow(Step, Pool, Response).

follow(ok(Response, _), _, Response).
follow(failed(Error), _, _) :-
    throw(Error).
follow(redirect(Next), Pool, Response) :-
    pool_cancel(Pool, _),
    transfer_alone(Pool, Next, Response).
follow(retry(Seconds, _, Next), Pool, Response) :-
    pool_cancel(Pool, _),
    sleep(Seconds),
    transfer_alone(Pool, Next, Response).
