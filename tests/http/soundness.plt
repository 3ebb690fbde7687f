:- use_module(library(plunit)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(library(thread)).
:- use_module(library(trawl/http)).
:- use_module(library(trawl/http/document)).
:- use_module(support(nginx)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(servers)).
:- use_module(support(transfers)).

with_site(Base, Goal) :-
    with_folder(Root,
                ( atom_concat(Root, '/index.html', File),
                  repeated(3000, x, Text),
                  write_file(File, Text),
                  with_nginx(Root, Base, Goal, [log(false), config("gzip on;")])
                )).

%   Each way to end a transfer, on URLs that are new atoms.

round(Base, Number) :-
    format(atom(URL), '~w/?~d', [Base, Number]),
    format(atom(Missing), '~w/~d', [Base, Number]),
    url_read(URL, Response, []),
    string_length(Response.body, 3000),
    url_open(URL, In, []),
    call_cleanup(get_char(In, x), close(In)),
    once(url_fetch([URL, Missing, Base], _, ok(_), [])),
    thrown(( url_fetch([URL, Base], _, _, []), throw(stop) ), stop),
    thrown(url_open(Missing, _, []), error(existence_error(url, _), _)),
    thrown(url_read(URL, _, [max_size(9)]), error(limit_error(_, _), _)).

rounds(Base, First, Last, use(Descriptors, Atoms)) :-
    forall(between(First, Last, Number), round(Base, Number)),
    url_read(Base, _, []),
    garbage_collect,
    garbage_collect_atoms,
    directory_files('/proc/self/fd', Files),
    length(Files, Descriptors),
    statistics(atoms, Atoms).

child(Goal, Base, Process, Out) :-
    format(atom(Text), 'use_module(library(trawl/http)), URL = ~q, ~w',
           [Base, Goal]),
    project_file(prolog, Library),
    atom_concat('library=', Library, Path),
    % A program that a Prolog thread starts inherits a blocked SIGINT.
    process_create(path(env),
                   [ '--default-signal=INT', swipl, '-f', none, '-p', Path,
                     '-g', Text, '-t', halt
                   ],
                   [ stdin(null), stdout(pipe(Out)), stderr(pipe(Out)),
                     process(Process)
                   ]).

ending(Process, Out, Status-Output) :-
    call_cleanup(read_string(Out, _, Output), close(Out)),
    process_wait(Process, Status).

:- begin_tests(soundness).

test(nothing_leaks, true(( Files1 =< Files0, Atoms1 - Atoms0 < 100 ))) :-
    set_prolog_gc_thread(false),
    with_site(Base, ( rounds(Base, 1, 20, use(Files0, Atoms0)),
                      rounds(Base, 21, 300, use(Files1, Atoms1))
                    )).

test(threads) :-
    with_site(Base, concurrent_forall(between(1, 200, N), round(Base, N),
                                      [threads(12)])).

test(a_stream_in_another_thread) :-
    with_site(Base, ( url_open(Base, In, []),
                      thread_create(( get_char(In, x), close(In) ), Thread),
                      thread_join(Thread)
                    )).

test(a_stack_overflow_is_an_exception) :-
    repeated(4_000_000, x, Text),
    with_server([_-reply(200, [], Text)], Base,
                ( thread_create(url_read(Base, _, []), Thread,
                                [stack_limit(1_000_000)]),
                  thread_join(Thread, exception(error(resource_error(_), _)))
                )).

test(halt_with_transfers_open, Ending == exit(0)-"") :-
    Stalled = raw(["HTTP/1.1 200 OK\r\n\r\na", stall]),
    with_server([_-Stalled], Base,
                ( child('url_open(URL, _, []), \c
                         thread_create(url_fetch([URL], _, _, []), _), \c
                         thread_create((url_open(URL, In, []), \c
                                        read_string(In, _, _)), _), \c
                         url_fetch([URL, bad], _, _, []), sleep(0.2), halt',
                        Base, Process, Out),
                  ending(Process, Out, Ending)
                )).

test(ctrl_c, [ forall(member(Start, ["", "HTTP/1.1 200 OK\r\n\r\na"])),
               Ending == exit(0)-"stopped"
             ]) :-
    with_server([_-raw([Start, stall])], Base,
                ( child('on_signal(int, _, throw), \c
                         catch((url_open(URL, In, []), \c
                                read_string(In, _, _)), \c
                               error(signal(int, _), _), write(stopped))',
                        Base, Process, Out),
                  eventually(server_targets(Base, [_])),
                  sleep(0.1),
                  process_kill(Process, int),
                  ending(Process, Out, Ending)
                )).

:- end_tests(soundness).
