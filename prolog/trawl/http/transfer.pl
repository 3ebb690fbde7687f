:- module(trawl_http_transfer,
          [ must_be_http_url/2,         % +Text, -URL
            transfer_new/3,             % +URL, +Request, -Transfer
            transfer_at/4,              % +URL, +Request, +Credentials, ...
            transfer_start/3,           % +Pool, +Key, +Transfer
            transfer_step/3             % +Outcome, +Transfer, -Step
          ]).
:- use_module(library(debug), [debug/3, debugging/1]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [reverse/2]).
:- use_module('../secrets', [url_without_secret/2, url_without_userinfo/2]).
:- use_module('../url', [url_resolve/3]).
:- use_module('../url/parts', [url_part/3, http_url/3]).
:- use_module(credentials, [url_credentials/2, fields_for_origin/4]).
:- use_module(pool, [pool_start/5, public_host/1]).
:- use_module(request, [request_as_get/2]).
:- use_module(retry, [outcome_seconds/2, retry_wait/4]).
:- use_module(status, [redirect_location/3]).
:- set_prolog_flag(optimise, true).

/** <module> From a URL to a response, one exchange at a time

A transfer says which exchange comes next, and transfer_step/3 what follows
from its outcome: a redirect, a retry or the end. Single fetches, parallel
ones and crawls all decide here. A transfer is a dict:

  | `name`        | The source that its errors name |
  | `request`     | See request.pl |
  | `credentials` | See credentials.pl |
  | `url`         | Of the next exchange |
  | `origin`      | Of that URL |
  | `from`        | `caller`, or the Peer that named the URL: see pool_next/4 |
  | `hops`        | The number of redirects so far |
  | `redirects`   | Status-Target for those that it followed, latest first |
  | `retries`     | How often it has been tried again |
  | `seconds`     | What it has used of max_time |

To watch: `?- debug(trawl(http)).`
*/

%!  transfer_new(+URL:text, +Request:dict, -Transfer:dict) is det.
%
%   Transfer is for a URL as the caller gave it.

transfer_new(Given, Request, Transfer) :-
    must_be(text, Given),
    url_without_secret(Given, Name),
    (   too_long(Given, Request, Formal)
    ->  ( sub_atom(Name, 0, 80, _, Start) -> true ; Start = Name ),
        throw(error(Formal, source(Start)))
    ;   must_be_http_url(Given, Full)
    ),
    get_dict(via, Request, Via),
    provenance(Via, Full, URL, Owner, From),
    url_credentials([Owner], Credentials),
    transfer_at(URL, Request, Credentials, New),
    put_dict(_{name: Name, from: From}, New, Transfer).

%!  must_be_http_url(+Text:text, -URL:atom) is det.
%
%   @error domain_error(http_url, Name) if Text is not http(s).

must_be_http_url(Text, URL) :-
    must_be(text, Text),
    (   http_url(Text, '', URL)
    ->  true
    ;   url_without_secret(Text, Name),
        throw(error(domain_error(http_url, Name), source(Name)))
    ).

%   provenance(+Via, +Given, -URL, -Owner, -From)
%
%   The credentials are for the URL Owner. A URL that came from Via is fetched
%   as if Via had redirected to it. Where Via's host is can be told only from
%   its name, as for one behind a proxy.

provenance(Via, URL, URL, Owner, From) :-
    http_url(Via, '', Owner),
    !,
    url_part(host, Owner, Host),
    ( public_host(Host) -> From = proxied(Host) ; From = private ).
provenance(_, Given, URL, Given, caller) :-
    url_without_userinfo(Given, URL).

too_long(URL, Request, limit_error(max_url_length, Most)) :-
    get_dict(max_url_length, Request, Most),
    string_length(URL, Length),
    Length > Most.

%!  transfer_at(+URL:atom, +Request:dict, +Credentials:assoc,
%!              -Transfer:dict) is det.
%
%   Transfer is for an http(s) URL as url_resolve/3 writes it.

transfer_at(URL, Request, Credentials, Transfer) :-
    url_part(origin, URL, Origin),
    Transfer = transfer{ name: URL, request: Request, credentials: Credentials,
                         url: URL, origin: Origin, from: caller, hops: 0,
                         redirects: [], retries: 0, seconds: 0
                       }.

%!  transfer_start(+Pool:dict, +Key:term, +Transfer:dict) is det.
%
%   Start its next exchange.

transfer_start(Pool, Key, Transfer) :-
    transfer{ url: URL, origin: Origin, from: From, request: Request0,
              credentials: Credentials, seconds: Spent
            } :< Transfer,
    fields_for_origin(Origin, Credentials, Request0, Fields),
    get_dict(max_time, Request0, MaxTime),
    ( MaxTime == inf -> Left = inf ; Left is MaxTime - Spent ),
    put_dict(_{fields: Fields, max_time: Left}, Request0, Request),
    pool_start(Pool, Key, URL, From, Request).

%!  transfer_step(+Outcome:term, +Transfer:dict, -Step:term) is det.
%
%   Step is what follows from the Outcome of Transfer's exchange:
%
%     - ok(Response, Redirects)
%       Its body is that of Outcome. Redirects has Status-Target for each
%       redirect, in order.
%     - failed(Error)
%     - redirect(Next)
%     - retry(Wait, Next), with a Wait of retry_wait/4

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
    arg(1, Outcome, StatusOrError),
    url_without_userinfo(Transfer.url, URL),
    debug(trawl(http), '~w: ~p', [URL, StatusOrError]).
debug_outcome(_, _).

ending(reply(Status, Headers, Body, _, _), Transfer, ok(Response, Redirects)) :-
    transfer{url: Last, redirects: Reversed} :< Transfer,
    url_without_userinfo(Last, URL),
    reverse(Reversed, Redirects),
    Response = response{url: URL, status: Status, headers: Headers, body: Body}.
ending(failed(Formal0, _, _), Transfer, Step) :-
    (   Formal0 = limit_error(max_time, _WhatWasLeft)
    ->  Formal = limit_error(max_time, Transfer.request.max_time)
    ;   Formal = Formal0
    ),
    failure(Formal, Transfer, Step).

failure(Formal, Transfer, failed(error(Formal, source(Name)))) :-
    get_dict(name, Transfer, Name).

retry(Outcome, Transfer, retry(Wait, Next)) :-
    transfer{request: Request, retries: Retries, seconds: Before} :< Transfer,
    Tries is Retries + 1,
    retry_wait(Outcome, Tries, Request, Wait),
    outcome_seconds(Outcome, Seconds),
    Spent is Before + Seconds,
    put_dict(_{retries: Tries, seconds: Spent}, Transfer, Next).


                 /*******************************
                 *           REDIRECTS          *
                 *******************************/

redirect(reply(Status, Headers, _, Peer, Seconds), Transfer, Step) :-
    redirect_location(Status, Headers, Location),
    Transfer.request.redirect == true,
    ( url_resolve(Location, Transfer.url, Target) -> true ; Target = Location ),
    url_without_userinfo(Target, Shown),
    (   refusal(Shown, Transfer, Formal)
    ->  failure(Formal, Transfer, Step)
    ;   url_part(origin, Target, Origin),
        redirected_request(Status, Transfer.request, Request),
        Hops is Transfer.hops + 1,
        Spent is Transfer.seconds + Seconds,
        Step = redirect(Transfer.put(_{
                   url: Target, origin: Origin, from: Peer, request: Request,
                   hops: Hops, redirects: [Status-Shown|Transfer.redirects],
                   seconds: Spent
               }))
    ).

refusal(Target, Transfer, Formal) :-
    too_long(Target, Transfer.request, Formal).
refusal(Target, _, permission_error(redirect, http, Target)) :-
    \+ url_part(origin, Target, _).
refusal(_, Transfer, limit_error(max_redirect, Most)) :-
    Most = Transfer.request.max_redirect,
    Transfer.hops >= Most.

redirected_request(Status, Request0, Request) :-
    (   becomes_get(Status, Request0.method)
    ->  request_as_get(Request0, Request)
    ;   Request = Request0
    ).

becomes_get(301, 'POST').
becomes_get(302, 'POST').
becomes_get(303, Method) :- Method \== 'HEAD'.
