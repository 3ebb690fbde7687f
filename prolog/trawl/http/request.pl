:- module(trawl_http_request,
          [ http_request/2,             % +Options, -Request
            stream_request/2,           % +Options, -Request
            request_login/3,            % +URL, +Request0, -Request
            request_abroad/2,           % +Request0, -Request
            request_as_get/2,           % +Request0, -Request
            request_time_spent/3        % +Seconds, +Request0, -Request
          ]).
:- use_module(library(apply), [exclude/3, include/3]).
:- use_module(library(error), [must_be/2, domain_error/2]).
:- use_module(library(lists), [append/3]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../limits', [limit/3]).
:- use_module(fields,
              [request_fields/3, login_field/2, field_lines/2, may_travel/1]).
:- use_module(post, [post_body/3]).
:- use_module(proxy, [proxies/2]).

/** <module> Options, read once

A request is all that an exchange needs but its URL, checked and in the form
that C takes. One request serves any number of exchanges.
*/

%!  http_request(+Options:list, -Request:dict) is det.
%
%   Request asks for a whole document. Options are those of url_open/3, and:
%
%     - body_types(+Prefixes)
%       Leave a body unread if its media type begins with none of these.
%     - reply_headers(+Names)
%       Report only these headers, with `location` and `retry_after`.
%     - truncate(+Bool)
%       Cut a body at max_size, rather than fail.

http_request(Options, Request) :-
    flag_option(truncate, Options, false, Truncate),
    ( Truncate == true -> Take = start ; Take = whole ),
    limit(max_time, Options, MaxTime),
    limit(max_size, Options, MaxSize),
    request(Take, MaxTime, MaxSize, Options, Request).

%!  stream_request(+Options:list, -Request:dict) is det.
%
%   Request asks for a body that pool_stream/3 will read, of any size.

stream_request(Options, Request) :-
    request(stream, inf, inf, Options, Request).

request(Take, MaxTime, MaxSize, Options, Request) :-
    method(Options, Method),
    body(Method, Options, BodyFields, Body),
    request_fields(Options, BodyFields, Fields),
    field_lines(Fields, Lines),
    handling(Take, MaxTime, MaxSize, Options, Handling),
    proxies(Options, Proxies),
    ca_file(Options, CAFile),
    flag_option(private_addresses, Options, true, Private),
    Request = request{ method: Method, fields: Fields, lines: Lines,
                       body: Body, handling: Handling, proxies: Proxies,
                       ca_file: CAFile, private_addresses: Private
                     }.

method(Options, Method) :-
    option(method(Given), Options),
    !,
    must_be(atom, Given),
    upcase_atom(Given, Method),
    (   known_method(Method)
    ->  true
    ;   domain_error(method, Given)
    ).
method(Options, 'POST') :-
    option(post(_), Options),
    !.
method(_, 'GET').

known_method('GET').
known_method('HEAD').
known_method('DELETE').
known_method('OPTIONS').
known_method(Method) :- sends_body(Method).

sends_body('POST').
sends_body('PUT').
sends_body('PATCH').

body(_, Options, Fields, Body) :-
    option(post(Data), Options),
    !,
    post_body(Data, Fields, Body).
body(Method, _, [], "") :-
    sends_body(Method),
    !.
body(_, _, [], none).

handling(Take, MaxTime, MaxSize, Options,
         handling(Take, Redirect, Silence, Time, MaxSize, Types, Names)) :-
    flag_option(redirect, Options, true, Redirect),
    option(timeout(Timeout), Options, 30),
    seconds(Timeout, Silence),
    seconds(MaxTime, Time),
    option(body_types(Prefixes), Options, []),
    words(Prefixes, Types),
    (   option(reply_headers(Wanted), Options)
    ->  words([location, retry_after|Wanted], Names)
    ;   Names = ''
    ).

seconds(Unlimited, Seconds) :-
    ( Unlimited == inf ; Unlimited == infinite ),
    !,
    Seconds is inf.
seconds(Given, Seconds) :-
    must_be(between(0.0, inf), Given),
    Seconds = Given.

words(List, Words) :-
    atomic_list_concat(List, ' ', Words).

ca_file(Options, File) :-
    option(cacert_file(Given), Options),
    !,
    absolute_file_name(Given, File, [access(read)]).
ca_file(_, File) :-
    getenv('SSL_CERT_FILE', File),
    !.
ca_file(_, '').

flag_option(Name, Options, Default, Value) :-
    Option =.. [Name, Given],
    (   option(Option, Options)
    ->  must_be(boolean, Given),
        Value = Given
    ;   Value = Default
    ).

%!  request_login(+URL:atom, +Request0:dict, -Request:dict) is det.
%
%   Request also has the user and password in URL, unless it has an
%   authorization already.

request_login(URL, Request0, Request) :-
    (   login_field(URL, Field),
        get_dict(fields, Request0, Fields0),
        \+ memberchk(field(authorization, _, _), Fields0)
    ->  append(Fields0, [Field], Fields),
        with_fields(Fields, Request0, Request)
    ;   Request = Request0
    ).

%!  request_abroad(+Request0:dict, -Request:dict) is det.
%
%   Request is fit for another origin: it has no credentials or custom
%   headers.

request_abroad(Request0, Request) :-
    include(may_travel, Request0.fields, Fields),
    with_fields(Fields, Request0, Request).

%!  request_as_get(+Request0:dict, -Request:dict) is det.

request_as_get(Request0, Request) :-
    exclude(describes_body, Request0.fields, Fields),
    with_fields(Fields, Request0.put(_{method: 'GET', body: none}), Request).

describes_body(field(Key, _, _)) :-
    sub_atom(Key, 0, _, _, 'content-').

with_fields(Fields, Request0, Request) :-
    field_lines(Fields, Lines),
    Request = Request0.put(_{fields: Fields, lines: Lines}).

%!  request_time_spent(+Seconds:float, +Request0:dict, -Request:dict) is det.
%
%   Request has that much less of its max_time.

request_time_spent(Seconds, Request0, Request) :-
    handling(Take, Redirect, Silence, Time0, Size, Types, Names)
        = Request0.handling,
    ( Time0 =:= inf -> Time = Time0 ; Time is Time0 - Seconds ),
    Handling = handling(Take, Redirect, Silence, Time, Size, Types, Names),
    Request = Request0.put(handling, Handling).
