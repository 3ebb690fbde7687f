:- module(test_outages,
          [ with_flaky_server/5,   % :Routes, +Phases, +Address, -Base, :Goal
            with_faulty_system/2   % -Environment, :Goal
          ]).
:- use_module(library(lists)).
:- use_module(paths).
:- use_module(programs).
:- use_module(servers).

/*  A server that goes through Phases, and then serves its Routes for good.
    A phase is Mode-Until. Mode is `up`, `down` (nothing listens) or
    answers(Reply). Until is seconds, requests(Count), or `told`: until
    the thread whose alias is Address is sent `next`.
*/

:- meta_predicate
    with_flaky_server(:, +, +, -, 0),
    with_faulty_system(-, 0).

with_flaky_server(Routes, Phases, Address, Base, Goal) :-
    thread_self(Caller),
    append([up-0|Phases], [up-told], All),
    setup_call_cleanup(
        thread_create(phases(All, Routes, Address, _, Caller), Thread,
                      [alias(Address)]),
        ( thread_get_message(listening(Address, Base)), once(Goal) ),
        ( thread_send_message(Thread, stop), thread_join(Thread) )).

phases([], _, _, _, _).
phases([down-Until|Phases], Routes, Address, Port, Caller) :-
    !,
    tell_once(Caller, Address, Port),
    await(Until, _),
    phases(Phases, Routes, Address, Port, none).
phases([Mode-Until|Phases0], Routes, Address, Port, Caller) :-
    mode_routes(Mode, Routes, First),   % a request may come at once
    with_server(First, Base,
                serve([Mode-Until|Phases0], Routes, Base, Caller,
                      Address-Port, Phases, Next),
                [address(Address), port(Port)]),
    phases(Phases, Routes, Address, Port, Next).

% The first phase only has the kernel choose the port.
serve([up-0|Phases0], Routes, Base, Caller, Place, Phases, Next) :-
    !,
    serve(Phases0, Routes, Base, Caller, Place, Phases, Next).
serve([Mode-Until|Phases0], Module:Routes, Base, Caller, Address-Port, Phases,
      Next) :-
    Mode \== down,
    !,
    mode_routes(Mode, Module:Routes, Now),
    server_routes(Base, Now),
    tell_once(Caller, Address, Port),
    await(Until, Base),
    serve(Phases0, Module:Routes, Base, none, Address-Port, Phases, Next).
serve(Phases, _, _, Caller, _, Phases, Caller).

mode_routes(Mode, Module:Routes, Module:Now) :-
    ( Mode = answers(Reply) -> Now = [_-Reply] ; Now = Routes ).

tell_once(none, _, _) :-
    !.
tell_once(Caller, Address, Port) :-
    format(atom(Base), 'http://~w:~d', [Address, Port]),
    thread_send_message(Caller, listening(Address, Base)).

await(told, _) :-
    !,
    repeat,
    is_told(0.01),
    !.
await(requests(Count), Base) :-
    !,
    server_targets(Base, Before),
    repeat,
    server_targets(Base, Now),
    (   append(Before, New, Now), length(New, Length), Length >= Count
    ;   is_told(0.005)
    ),
    !.
await(Seconds, _) :-
    ignore(is_told(Seconds)).

% `stop` ends this phase and all that follow.
is_told(Seconds) :-
    thread_self(Me),
    thread_get_message(Me, Message, [timeout(Seconds)]),
    ( Message == stop -> thread_send_message(Me, stop) ; true ).

%   A program that has Environment runs with the faults of faulty_system.c.

with_faulty_system(['LD_PRELOAD'=Preload], Goal) :-
    project_file('tests/support/faulty_system.c', Source),
    with_folder(Folder,
                ( atom_concat(Folder, '/faulty.so', Library),
                  run_program(path(cc), [ '-D_GNU_SOURCE', '-shared', '-fPIC',
                                          '-o', Library, Source
                                        ], run(0, _, _), []),
                  ( getenv('LD_PRELOAD', First) -> true ; First = '' ),
                  atomic_list_concat([First, Library], ' ', Preload),
                  Goal
                )).
