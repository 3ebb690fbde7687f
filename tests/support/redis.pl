:- module(test_redis,
          [ with_redis/2,               % -URL, :Goal
            with_redis/3,               % -URL, :Goal, +Arguments
            redis_stop/1,               % +URL
            redis_start/1               % +URL
          ]).
:- use_module(library(process)).
:- use_module(library(socket)).
:- use_module(paths).
:- use_module(servers, [free_port/1]).

/*  Redis on a free loopback port, with Arguments for redis-server.
    redis_stop/1 kills it, and redis_start/1 starts it again on its files.
*/

:- meta_predicate
    with_redis(-, 0),
    with_redis(-, 0, +).

:- dynamic
    recipe/3,                           % URL, Port, Arguments
    running/2.                          % URL, Process

with_redis(URL, Goal) :-
    with_redis(URL, Goal, []).

with_redis(URL, Goal, Arguments) :-
    free_port(Port),
    format(atom(URL), 'redis://127.0.0.1:~d/0', [Port]),
    with_folder(Folder,
                setup_call_cleanup(
                    assertz(recipe(URL, Port, ['--dir', Folder|Arguments])),
                    ( redis_start(URL), Goal ),
                    ( redis_stop(URL), retractall(recipe(URL, _, _)) ))).

redis_start(URL) :-
    recipe(URL, Port, Arguments),
    process_create(path('redis-server'),
                   ['--port', Port, '--bind', '127.0.0.1', '--save', ''
                   | Arguments
                   ],
                   [ stdin(null), stdout(null), process(Process),
                     environment(['LD_PRELOAD'=''])
                   ]),
    assertz(running(URL, Process)),
    between(1, 2000, _),
    catch(tcp_connect('127.0.0.1':Port, Stream, [bypass_proxy(true)]),
          error(socket_error(_, _), _),
          ( sleep(0.01), fail )),
    !,
    close(Stream).

redis_stop(URL) :-
    forall(retract(running(URL, Process)),
           ( process_kill(Process, kill), process_wait(Process, _) )).
