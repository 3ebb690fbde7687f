:- module(trawl_crawl_frontier_redis_link,
          [ link_new/3,                 % +URL, -Link, +Options
            link_copy/2,                % +Link, -Copy
            link_step/3,                % +Link, +Words, -Reply
            link_close/1,               % +Link
            link_error/2                % +Link, +Cause
          ]).
:- autoload(library(redis), [redis_disconnect/2, redis/2, redis/3]).
:- use_module(library(dcg/basics), [digits//1, string_without//2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(readutil), [read_file_to_string/3]).
:- use_module(library(uri), [uri_encoded/3]).
:- use_module('../../foreign', []).
:- use_module('../../options', [option_value/3]).
:- use_module(messages, []).

/** <module> A connection to Redis, on which to run redis.lua

It is made when it is first needed, and again after any fault. The password
is never part of an error.
*/

:- prolog_load_context(directory, Here),
   atom_concat(Here, '/redis.lua', File),
   read_file_to_string(File, Script, []),
   compile_aux_clauses([script(Script)]).

% How long Redis may take over a connection or a step.
silence(10).

%!  link_new(+URL:text, -Link:dict, +Options:list) is det.
%
%   URL is `redis://[[USER]:PASSWORD@]HOST[:PORT][/DB]`. Takes name(Name).

link_new(URL, Link, Options) :-
    option_value(crawl:name, Options, Name),
    format(atom(Key), 'trawl:{~w}', [Name]),
    once(sub_atom(URL, _, _, After, '://')),
    sub_atom(URL, _, After, 0, Rest),
    atomic_list_concat(Parts, @, Rest),
    once(append(Secret, [Place], Parts)),
    atom_concat('redis://', Place, Shown),
    atom_codes(Place, Codes),
    (   phrase(place(Address, Database), Codes)
    ->  login(Secret, Login)
    ;   throw(error(redis_fault(bad_url), source('redis://...')))
    ),
    Link = link{address: Address, database: Database, login: Login, key: Key,
                shown: Shown, session: none}.

place(Host:Port, Database) -->
    (   "[", string_without(`]`, Codes), "]"
    ;   string_without(`:/`, Codes)
    ),
    { Codes \== [], atom_codes(Host, Codes) },
    number_after(`:`, 6379, Port),
    number_after(`/`, 0, Database).

number_after(Mark, _, Number) -->
    Mark, digits([Digit|Digits]),
    { number_codes(Number, [Digit|Digits]), Number =< 65535 }.
number_after(Mark, Default, Default) -->
    ( Mark ; [] ).

login([], []) :-
    !.
login(Parts, Login) :-
    atomic_list_concat(Parts, @, Written),
    (   once(sub_atom(Written, Before, _, After, :))
    ->  sub_atom(Written, 0, Before, _, User),
        sub_atom(Written, _, After, 0, Password)
    ;   User = '', Password = Written
    ),
    uri_encoded(segment, Who, User),
    uri_encoded(segment, Secret, Password),
    ( Who == '' -> Login = [Secret] ; Login = [Who, Secret] ).

%!  link_copy(+Link:dict, -Copy:dict) is det.
%
%   Copy is for another thread, and makes a connection of its own.

link_copy(Link, Link.put(session, none)).

%!  link_step(+Link:dict, +Words:list(atomic), -Reply:term) is det.
%
%   Run the script on Words. Reply is its list of integers, strings and
%   lists; or, if Redis may yet come back, away(Cause) where it cannot be
%   reached and busy(Cause) where it cannot be written to.

link_step(Link, Words, Reply) :-
    catch(setup_call_catcher_cleanup(true,
                                     run_script(Link, Words, Answer),
                                     Ending,
                                     close_unless_exit(Ending, Link)),
          error(Formal, Context),
          fault(Formal, Context, Link, Answer)),
    Reply = Answer.

% After Ctrl-C, too, an answer may be left unread.
close_unless_exit(exit, _) :- !.
close_unless_exit(_, Link) :- link_close(Link).

run_script(Link, Words, Reply) :-
    session(Link, Redis, Digest),
    get_dict(key, Link, Key),
    Command =.. [evalsha, Digest, 1, Key|Words],
    redis(Redis, Command, Reply as string),
    !.

session(Link, Redis, Digest) :-
    get_dict(session, Link, session(Redis, Digest)),
    !.
session(Link, Redis, Digest) :-
    silence(Seconds),
    Link.address = Host:Port,
    atom_number(Service, Port),
    tcp_streams_(Host, Service, Seconds, In, Out),
    set_stream(In, timeout(Seconds)),
    stream_pair(Stream, In, Out),
    Redis = redis_connection(trawl, Stream, 0, []),     % as redis_connect/3 has
    nb_set_dict(session, Link, session(Redis, none)),
    forall(greeting(Link, Command), redis(Redis, Command)),
    must_not_evict(Link, Redis),
    script(Script),
    redis(Redis, script(load, Script), Digest as string),
    nb_set_dict(session, Link, session(Redis, Digest)).

% A key that is evicted would take pages with it, and leave no trace. A user who
% may not ask is trusted.
must_not_evict(Link, Redis) :-
    catch(redis(Redis, info(memory), Info as string),
          error(redis_error(noperm, _), _),
          Info = ""),
    split_string(Info, "\n", "\r", Lines),
    (   member(Line, Lines),
        string_concat("maxmemory_policy:", Policy, Line),
        string_concat("allkeys-", _, Policy)
    ->  link_error(Link, evicts(Policy))
    ;   true
    ).

greeting(Link, Command) :-
    Link.login \== [],
    Command =.. [auth|Link.login].
greeting(Link, select(Link.database)).

fault(Formal, Context, Link, Reply) :-
    (   transient(Formal, Context, Cause)
    ->  Reply = away(Cause)
    ;   Formal = redis_error(Code, Text), is_busy(Code, Text)
    ->  Reply = busy(Text)
    ;   Formal = redis_error(Code, Text)
    ->  link_error(Link, refused(Code, Text))
    ;   throw(error(Formal, Context))
    ).

transient(socket_error(_, Cause), _, Cause).
transient(io_error(_, _), context(_, Cause), Cause).
transient(timeout_error(_, _), _, 'no answer').
transient(syntax_error(unexpected_eof), _, 'the connection was closed').
transient(syntax_error(_), _, 'the answer is not from Redis').

is_busy(Code, _) :-
    memberchk(Code, [loading, busy, noscript, readonly, masterdown, tryagain]).
is_busy(_, Text) :-                     % as Redis 6 says it of a script
    sub_string(Text, _, _, _, "-READONLY").

%!  link_close(+Link:dict) is det.

link_close(Link) :-
    (   get_dict(session, Link, session(Redis, _))
    ->  nb_set_dict(session, Link, none),
        redis_disconnect(Redis, [force(true)])
    ;   true
    ).

%!  link_error(+Link:dict, +Cause:term) is det.
%
%   @error redis_fault(Cause), always.

link_error(Link, Cause) :-
    throw(error(redis_fault(Cause), source(Link.shown))).
