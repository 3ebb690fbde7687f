:- module(trawl_http_document,
          [ url_read/3,                 % +URL, -Response, +Options
            url_stream/4,               % +URL, -Response, -Stream, +Options
            open_response/2,            % +Response0, -Response
            accept_response/3           % +URL, +Response, +Options
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(option), [option/2]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../parcel', [parcel_take/2]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module(client, [client_options/2]).
:- use_module(pool,
              [ pool_open/3, pool_close/1, pool_next/4, pool_cancel/1,
                pool_stream/3, discard_outcome/1
              ]).
:- use_module(request, [http_request/2, stream_request/2]).
:- use_module(status, [status_error/3]).
:- use_module(transfer, [transfer_new/3, transfer_start/3, transfer_step/3]).

/** <module> One document, whole or as a stream
*/

%!  url_read(+URL:text, -Response:dict, +Options:list) is det.
%
%   Response is response{url, status, headers, body}, as from url_fetch/4.
%   Options and errors are those of url_open/3, with max_size and max_time.

url_read(URL, Response, Given) :-
    transfer(http_request, URL, Transfer, Given, Options),
    setup_call_cleanup(pool_open(1, Pool, Options),
                       last_response(Pool, Transfer, Closed),
                       pool_close(Pool)),
    open_response(Closed, Whole),
    accept_response(URL, Whole, Given),
    Response = Whole.

%!  open_response(+Response0:dict, -Response:dict) is det.
%
%   Response has the bytes of the parcel that is the body of Response0.

open_response(Response0, Response) :-
    get_dict(body, Response0, Parcel),
    parcel_take(Parcel, Body),
    put_dict(body, Response0, Body, Response).

%!  url_stream(+URL:text, -Response:dict, -Stream:stream, +Options:list) is det.
%
%   Stream reads the body of Response, whatever its status.

url_stream(URL, Response, Stream, Given) :-
    transfer(stream_request, URL, Transfer, Given, Options),
    get_dict(name, Transfer, Name),
    setup_call_cleanup(pool_open(1, Pool, Options),
                       ( last_response(Pool, Transfer, Response),
                         pool_stream(Pool, Name, Stream)
                       ),
                       pool_close(Pool)).

transfer(ReadOptions, URL, Transfer, Given, Options) :-
    must_be(text, URL),
    client_options(Given, Options),
    url_without_secret(URL, Name),
    naming_source(Name, call(ReadOptions, Options, Request)),
    transfer_new(URL, Request, Transfer).

last_response(Pool, Transfer, Response) :-
    transfer_start(Pool, alone, Transfer),
    pool_next(Pool, inf, _, Outcome),
    transfer_step(Outcome, Transfer, Step),
    (   Step = ok(Response, _)
    ->  true
    ;   discard_outcome(Outcome),
        pool_cancel(Pool),
        next_transfer(Step, Next),
        last_response(Pool, Next, Response)
    ).

next_transfer(failed(Error), _) :-
    throw(Error).
next_transfer(redirect(Next), Next).
next_transfer(retry(Wait, Next), Next) :-
    arg(1, Wait, Seconds),
    sleep(Seconds).

%!  accept_response(+URL:text, +Response:dict, +Options:list) is semidet.
%
%   Bind the output options of url_open/3. A status that is no success is
%   an error, unless status_code/1 takes it.

accept_response(URL, Response, Options) :-
    get_dict(status, Response, Status),
    (   \+ option(status_code(Status), Options),
        status_error(URL, Status, Error)
    ->  throw(Error)
    ;   maplist(answer(Response), Options)
    ).

answer(Response, Option) :-
    (   output(Option, Response, Asked, Value)
    ->  Asked = Value
    ;   true
    ).

output(status_code(Asked), Response, Asked, Status) :-
    Status = Response.status,
    Asked = Status.
output(final_url(Asked), Response, Asked, URL) :-
    URL = Response.url.
output(headers(Asked), Response, Asked, Terms) :-
    maplist(header_term, Response.headers, Terms).
output(header(Name, Asked), Response, Asked, Value) :-
    downcase_atom(Name, Lower),
    atomic_list_concat(Words, -, Lower),
    atomic_list_concat(Words, '_', Key),
    (   memberchk(Key-Text, Response.headers)
    ->  header_value(Key, Text, Value)
    ;   Value = ''
    ).
output(size(Asked), Response, Asked, Size) :-
    memberchk(content_length-Text, Response.headers),
    \+ memberchk(content_encoding-_, Response.headers),
    header_value(content_length, Text, Size).

header_term(Name-Text, Term) :-
    header_value(Name, Text, Value),
    Term =.. [Name, Value].

header_value(content_length, Text, Length) :-
    atom_number(Text, Length),
    !.
header_value(_, Text, Text).
