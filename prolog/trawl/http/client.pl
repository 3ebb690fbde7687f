:- module(trawl_http_client,
          [ client_new/2,               % -Client, +Options
            client_free/1,              % +Client
            with_client/3,              % +Options0, -Options, :Goal
            with_defaults/3,            % +Client, +Options, :Goal
            client_options/2            % +Options0, -Options
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../foreign', [handle_close/1]).
:- use_module('../options', [option_value/3, without_options/3]).
:- use_module(archives, [archives_open/3, archives_close/1, with_archives/3]).
:- use_module(cookies, [jar_open/1, must_be_jar/1, jar_load/2]).
:- use_module(pool, [close_connections/1]).

/** <module> What lasts from one request to the next

A client is the handle of its cookie jar. Its default options are kept here,
so that printing a client shows no password, and its connections in pool.pl.
*/

:- meta_predicate
    with_client(+, -, 0),
    with_cookies(+, -, 0),
    with_defaults(+, +, 0).

:- dynamic client/3.                    % Client, Options, Archives
:- volatile client/3.
:- thread_local local_defaults/2.       % Client, Options

%!  client_new(-Client:blob, +Options:list) is det.

client_new(Client, Options) :-
    jar_open(Jar),
    forall(option_value(cookie_file, Options, File), jar_load(Jar, File)),
    without_options([request:cookie_file], Options, Given),
    archives_open(Given, Defaults, Archives),
    assertz(client(Jar, Defaults, Archives)),
    Client = Jar.

%!  client_free(+Client:blob) is det.
%
%   Transfers that are under way go on to their end.

client_free(Client) :-
    handle_close(Client),
    close_connections(Client),
    forall(retract(client(Client, _, Archives)), archives_close(Archives)).

%!  client_options(+Options0:list, -Options:list) is det.
%
%   Options is Options0, and then the defaults of its client, if it has one.

client_options(Options0, Options) :-
    must_be(list, Options0),
    (   option_value(client, Options0, Client)
    ->  must_be_jar(Client),
        once(( local_defaults(Client, All) ; client(Client, All, _) )),
        option_value(request_header, Options0, Headers),
        exclude(replaced_header(Headers), All, Defaults),
        append(Options0, Defaults, Options)
    ;   Options = Options0
    ).

replaced_header(Headers, request_header(Name=_)) :-
    member(Other=_, Headers),
    downcase_atom(Name, Key),
    downcase_atom(Other, Key).

%!  with_defaults(+Client:blob, +Options:list, :Goal:callable) is semidet.
%
%   Call Goal once. For this thread, Options come before the defaults of
%   Client meanwhile, and its requests go into no archive.

with_defaults(Client, Options, Goal) :-
    once(client(Client, Usual, _)),
    exclude(subsumes_term(warc_writer(_)), Usual, Unrecorded),
    append(Options, Unrecorded, Defaults),
    setup_call_cleanup(asserta(local_defaults(Client, Defaults), Clause),
                       once(Goal),
                       erase(Clause)).

%!  with_client(+Options0:list, -Options:list, :Goal:callable) is nondet.
%
%   Call Goal, whose requests share their cookies and archives if they take
%   Options. Unless Options0 has a client, one lasts as long as Goal.

with_client(Given, Options, Goal) :-
    with_archives(Given, Options0, with_cookies(Options0, Options, Goal)).

with_cookies(Options0, Options, Goal) :-
    option_value(client, Options0, Client),
    !,
    without_options([request:cookie_file], Options0, Rest),
    client_options(Rest, Options),
    % Once, or it would undo what the site sets between two requests.
    forall(option_value(cookie_file, Options0, File), jar_load(Client, File)),
    call(Goal).
with_cookies(Options0, Options, Goal) :-
    setup_call_cleanup(client_new(Client, []),
                       with_cookies([client(Client)|Options0], Options, Goal),
                       client_free(Client)).
