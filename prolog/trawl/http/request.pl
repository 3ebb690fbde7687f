:- module(trawl_http_request,
          [ http_request/2,             % +Options, -Request
            stream_request/2,           % +Options, -Request
            request_as_get/2            % +Request0, -Request
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(error), [domain_error/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../options', [option_value/3, option_values/3]).
:- use_module(archives, [replays/1]).
:- use_module(fields, [request_fields/3, target_fields/2]).
:- use_module(post, [post_body/3]).
:- use_module(proxy, [proxies/2]).

/** <module> Options, read once

A request is all that a transfer needs but its URL, checked and in the form
that C takes. One request serves any number of transfers.
*/

%!  http_request(+Options:list, -Request:dict) is det.
%
%   Request asks for a whole document. Options are those of url_open/3, and
%   these, which are for trawl's own use:
%
%     - body_types(+Prefixes)
%       Leave a body unread if its media type begins with none of these, and
%       has none such as `+json` as its suffix. It is still read for an
%       archive, unless Prefixes is `[none]`.
%     - reply_headers(+Names)
%       Report only these headers, and those that redirects and retries need.
%     - truncate(true)
%       Cut a body at max_size, rather than fail.
%     - text_only(true)
%       Cut a body after its first bytes if they show that it is not text.
%     - target_headers(+Origin, +Headers)
%       Send these, each Name=Value, to Origin alone.

http_request(Options, Request) :-
    ( option(truncate(true), Options) -> Take = start ; Take = whole ),
    option_value(max_time, Options, MaxTime),
    option_value(max_size, Options, MaxSize),
    request(Take, MaxTime, MaxSize, Options, Request).

%!  stream_request(+Options:list, -Request:dict) is det.
%
%   Request asks for a body that pool_stream/3 will read, of any size.

stream_request(Options, Request) :-
    request(stream, inf, inf, Options, Request).

request(Take, MaxTime, MaxSize, Options, Request) :-
    ( replays(Options) -> Final = [retries(0)|Options] ; Final = Options ),
    option_values([ redirect, max_redirect, max_url_length, retries,
                    max_retry_wait, private_addresses, via
                  ], Final, Given),
    ( option(body_types([none]), Options) -> Wants = false ; Wants = true ),
    method(Options, Method),
    body(Method, Options, BodyFields, Body),
    request_fields(Options, BodyFields, Fields),
    target_fields(Options, Target),
    handling(Take, MaxSize, Options, Handling),
    proxies(Options, Proxies),
    ca_file(Options, CAFile),
    put_dict(Given,
             request{ method: Method, fields: Fields, body: Body,
                      handling: Handling, max_time: MaxTime, proxies: Proxies,
                      ca_file: CAFile, wants_body: Wants, target: Target
                    },
             Request).

method(Options, Method) :-
    option_value(method, Options, Given),
    !,
    upcase_atom(Given, Method),
    (   known_method(Method)
    ->  true
    ;   domain_error(method, Given)
    ).
method(Options, 'POST') :-
    option_value(post, Options, _),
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
    option_value(post, Options, Data),
    !,
    post_body(Data, Fields, Body).
body(Method, _, [], "") :-
    sends_body(Method),
    !.
body(_, _, [], none).

% Only C reads this term: see get_handling() in c/pl/http_exchange.c.
handling(Take, MaxSize, Options,
         handling(Take, TextOnly, Redirect, Silence, MaxSize, Types, Names)) :-
    option(text_only(TextOnly), Options, false),
    option_value(redirect, Options, Redirect),
    option_value(timeout, Options, Timeout),
    Silence is Timeout,
    option(body_types(Prefixes), Options, []),
    atomic_list_concat(Prefixes, ' ', Types),
    (   option(reply_headers(Wanted), Options)
    ->  atomic_list_concat([location, retry_after, date|Wanted], ' ', Names)
    ;   Names = ''
    ).

ca_file(Options, File) :-
    option_value(cacert_file, Options, Given),
    !,
    absolute_file_name(Given, File, [access(read)]).
ca_file(_, File) :-
    getenv('SSL_CERT_FILE', File),
    !.
ca_file(_, '').

%!  request_as_get(+Request0:dict, -Request:dict) is det.

request_as_get(Request0, Request) :-
    exclude(describes_body, Request0.fields, Fields),
    Request = Request0.put(_{method: 'GET', body: none, fields: Fields}).

describes_body(field(Key, _, _)) :-
    sub_atom(Key, 0, _, _, 'content-').
