:- module(test_transfers,
          [ body/3,                     % +URL, -Bytes, +Options
            served/3,                   % :Reply, -Bytes, +Options
            sent/2,                     % -Request, +Options
            thrown/2,                   % :Goal, -Error
            sent_headers/3,             % +Base, +Name, -Values
            eventually/1,               % :Goal
            repeated/3,                 % +Count, +Character, -String
            with_setting/3              % +Name, +Value, :Goal
          ]).
:- use_module(library(lists)).
:- use_module(library(trawl/http)).
:- use_module(servers).

:- meta_predicate
    served(:, -, +),
    thrown(0, -),
    eventually(0),
    with_setting(+, +, 0).

body(URL, Bytes, Options) :-
    url_open(URL, In, Options),
    call_cleanup(read_string(In, _, Bytes), close(In)).

%   Bytes is what url_open/3 reads from a server that gives Reply.

served(Module:Reply, Bytes, Options) :-
    with_server(Module:[_-Reply], Base, body(Base, Bytes, Options)).

%   Request is what url_open/3 sends.

sent(Request, Options) :-
    with_server([_-text("")], Base,
                ( body(Base, _, Options), server_requests(Base, [Request]) )).

thrown(Goal, Error) :-
    catch(( Goal, Caught = none ), Caught, true),
    !,
    Caught \== none,
    Error = Caught.

%   The value of that header in each request so far, or `none`.

sent_headers(Base, Name, Values) :-
    server_requests(Base, Requests),
    findall(Value,
            ( member(Request, Requests),
              ( memberchk(Name-Value, Request.headers) -> true ; Value = none )
            ),
            Values).

eventually(Goal) :-
    between(1, 2000, _),
    ( call(Goal) -> true ; sleep(0.01), fail ),
    !.

repeated(Count, Character, String) :-
    char_code(Character, Code),
    format(string(String), '~*c', [Count, Code]).

%   Call Goal with that variable in the environment.

with_setting(Name, Value, Goal) :-
    setup_call_cleanup(setenv(Name, Value), once(Goal), unsetenv(Name)).
