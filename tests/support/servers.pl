:- module(test_servers,
          [ with_server/3,              % :Routes, -Base, :Goal
            with_server/4,              % :Routes, -Base, :Goal, +Options
            server_url/3,               % +Base, +Target, -URL
            server_requests/2,          % +Base, -Requests
            server_targets/2,           % +Base, -Targets
            server_routes/2,            % +Base, :Routes
            free_port/1,                % -Port
            gzip_bytes/2                % +Bytes, -Packed
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(http/http_header), [http_read_request/2]).
:- use_module(library(lists)).
:- use_module(library(memfile)).
:- use_module(library(option)).
:- use_module(library(socket)).
:- use_module(library(zlib)).

/*  A scripted server on loopback.

        with_server(['/'-html("<a href=x>"), '/x'-status(410)], Base, Goal)

    Base is 'http://127.0.0.1:PORT'. Routes is a list of Target-Reply, where
    the first Target that unifies with the request's target, or else with its
    path, wins. Anything else is a 404. Routes may hold the variable Base.

    Reply is one of

      html(Text), text(Text), xml(Text)   200, in UTF-8
      typed(ContentType, Text)            the same, with any type
      status(Status)                      no body
      reply(Status, Headers, Bytes)       Headers is a list of 'Name'-Value
      headers(Headers, Reply)             Reply, with more headers
      redirect(Location)                  302
      redirect(Status, Location)
      after(Seconds, Reply)
      in_turn(Replies)                    one a request; the last repeats
      call(Goal)                          call(Goal, Request, Reply)
      stall                               nothing, until the server stops
      raw(Steps)                          just these; raw([]) hangs up

    A step is a string of bytes, sleep(Seconds), stall, or call(Goal), which
    is given the socket's stream to write to.

    A Request is request{time, method, target, path, headers, body, turn}.
    Its headers are Name-Value as library(http/http_header) parses them
    (if_none_match-'"a"', cookie-[id='1']), and turn counts the requests for
    its target from 1. Each connection carries one request.

    Options are address(Address), such as '127.0.0.2', and port(Port), which
    is the kernel's choice if unbound, and otherwise one that it chose before.
*/

:- meta_predicate
    with_server(:, -, 0),
    with_server(:, -, 0, +),
    server_routes(+, :).

:- dynamic
    routes/2,                           % Base, Module:Routes
    serving/2,                          % Base, Thread
    requested/3.                        % Base, Target, Request

with_server(Routes, Base, Goal) :-
    with_server(Routes, Base, Goal, []).

with_server(Routes, Base, Goal, Options) :-
    setup_call_cleanup(start(Routes, Base, Server, Options),
                       once(Goal),
                       stop(Server)).

start(Routes, Base, server(Base, Address:Port, Listener, Stopping), Options) :-
    option(address(Address), Options, '127.0.0.1'),
    message_queue_create(Stopping),
    tcp_socket(Socket),
    ignore(option(port(Port), Options)),
    ( option(port(_), Options) -> tcp_setopt(Socket, reuseaddr) ; true ),
    tcp_bind(Socket, Address:Port),
    tcp_listen(Socket, 256),
    tcp_open_socket(Socket, Listening),
    set_stream(Listening, close_on_exec(true)), % or a child would keep the port
    format(atom(Base), 'http://~w:~d', [Address, Port]),
    server_routes(Base, Routes),
    thread_create(listen(Listening, Base, Stopping), Listener).

% A thread for each connection, so that no stall holds up another request.
listen(Socket, Base, Stopping) :-
    tcp_accept(Socket, Client, _),
    (   routes(Base, _)
    ->  thread_create(connection(Client, Base, Stopping), Thread,
                      [detached(true)]),
        assertz(serving(Base, Thread)),
        listen(Socket, Base, Stopping)
    ;   tcp_close_socket(Client),
        close(Socket)
    ).

stop(server(Base, Address, Listener, Stopping)) :-
    retractall(routes(Base, _)),
    message_queue_destroy(Stopping),
    catch(knock(Address), error(socket_error(_, _), _), true),
    thread_join(Listener),
    once(( between(1, 5000, Round),
           ( \+ still_serving(Base) ; sleep(0.001), Round = 5000 )
         )),
    retractall(serving(Base, _)),
    retractall(requested(Base, _, _)).

% Until the thread itself is gone, as some tests count threads.
still_serving(Base) :-
    serving(Base, Thread),
    is_thread(Thread).

knock(Address) :-
    tcp_connect(Address, Stream, [bypass_proxy(true)]),
    close(Stream).

server_url(Base, Target, URL) :-
    atom_concat(Base, Target, URL).

%   What has been asked for so far, oldest first.

server_requests(Base, Requests) :-
    findall(Request, requested(Base, _, Request), Requests).

server_targets(Base, Targets) :-
    findall(Target, requested(Base, Target, _), Targets).

%   Serve these Routes from now on.

server_routes(Base, Routes) :-
    asserta(routes(Base, Routes)).

%   A port of 127.0.0.1 on which nothing listens. It stays bound, or the kernel
%   could give it to another test. A server with SO_REUSEADDR can still use it.

free_port(Port) :-
    tcp_socket(Socket),
    tcp_bind(Socket, '127.0.0.1':Port),
    tcp_setopt(Socket, reuseaddr),
    tcp_open_socket(Socket, Held),
    set_stream(Held, close_on_exec(true)).

gzip_bytes(Bytes, Packed) :-
    new_memory_file(File),
    open_memory_file(File, write, Raw, [encoding(octet)]),
    setup_call_cleanup(zopen(Raw, Out, [format(gzip)]),
                       format(Out, "~s", [Bytes]),
                       close(Out)),
    memory_file_to_string(File, Packed, octet),
    free_memory_file(File).

connection(Client, Base, Stopping) :-
    tcp_open_socket(Client, Pair),
    stream_pair(Pair, In, Out),
    ignore(catch(serve(In, Out, Base, Stopping), error(Formal, Context),
                 gone(error(Formal, Context)))),
    close(Pair, [force(true)]).

serve(In, Out, Base, Stopping) :-
    http_read_request(In, Fields),
    Fields \== end_of_file,
    once(routes(Base, Module:Routes)),
    log_request(Base, Fields, Request),
    route(Routes, Request, Reply),
    steps(Reply, [], Module, Request, Steps),
    maplist(perform(Module, Stopping, Out), Steps).

gone(error(existence_error(message_queue, _), _)) :- !.
gone(error(socket_error(_, _), _)) :- !.
gone(error(io_error(_, _), _)) :- !.
gone(Error) :- print_message(error, Error).

log_request(Base, Fields, Request) :-
    get_time(Time),
    option(method(Method), Fields),
    option(request_uri(Target), Fields),
    option(path(Path), Fields, ''),
    once(append(_, [http_version(_)|HeaderFields], Fields)),
    maplist(field_pair, HeaderFields, Headers),
    request_body(Fields, Body),
    Request = request{time: Time, method: Method, target: Target, path: Path,
                      headers: Headers, body: Body, turn: Turn},
    with_mutex(test_servers,
               ( aggregate_all(count, requested(Base, Target, _), Before),
                 Turn is Before + 1,
                 assertz(requested(Base, Target, Request))
               )).

field_pair(Field, Name-Value) :-
    Field =.. [Name, Value].

request_body(Fields, Body) :-
    option(input(In), Fields),
    option(content_length(Length), Fields, 0),
    read_string(In, Length, Body).

route(Routes, Request, Reply) :-
    (   member(Target-Reply, Routes),
        ( Target = Request.target ; Target = Request.path )
    ->  true
    ;   Reply = status(404)
    ).

steps(raw(Steps), _, _, _, Steps) :-
    !.
steps(reply(Status, Own, Bytes), Added, _, Request, [Head, Body]) :-
    !,
    string_length(Bytes, Length),
    append([Own, Added, ['Content-Length'-Length, 'Connection'-close]],
           Headers),
    with_output_to(string(Head), write_head(Status, Headers)),
    ( Request.method == head -> Body = "" ; Body = Bytes ).
steps(headers(More, Reply), Added0, Module, Request, Steps) :-
    !,
    append(Added0, More, Added),
    steps(Reply, Added, Module, Request, Steps).
steps(after(Seconds, Reply), Added, Module, Request, [sleep(Seconds)|Steps]) :-
    !,
    steps(Reply, Added, Module, Request, Steps).
steps(Reply, Added, Module, Request, Steps) :-
    once(means(Reply, Module, Request, Plainer)),
    steps(Plainer, Added, Module, Request, Steps).

means(html(Text), _, _, typed('text/html; charset=utf-8', Text)).
means(text(Text), _, _, typed('text/plain; charset=utf-8', Text)).
means(xml(Text), _, _, typed('application/xml', Text)).
means(typed(Type, Text), _, _, reply(200, ['Content-Type'-Type], Bytes)) :-
    string_bytes(Text, Codes, utf8),
    string_codes(Bytes, Codes).
means(status(Status), _, _, reply(Status, [], "")).
means(redirect(Location), _, _, redirect(302, Location)).
means(redirect(Status, To), _, _, reply(Status, ['Location'-To], "")).
means(stall, _, _, raw([stall])).
means(in_turn(Replies), _, Request, Reply) :-
    ( nth1(Request.turn, Replies, Reply) ; last(Replies, Reply) ).
means(call(Goal), Module, Request, Reply) :-
    call(Module:Goal, Request, Reply).

write_head(Status, Headers) :-
    format("HTTP/1.1 ~d Scripted\r\n", [Status]),
    forall(member(Name-Value, Headers), format("~w: ~w\r\n", [Name, Value])),
    format("\r\n").

perform(_, Stopping, _, sleep(Seconds)) :-
    !,
    \+ thread_get_message(Stopping, _, [timeout(Seconds)]).
perform(_, Stopping, _, stall) :-
    !,
    thread_get_message(Stopping, _).
perform(Module, _, Out, call(Goal)) :-
    !,
    call(Module:Goal, Out),
    flush_output(Out).
perform(_, _, Out, Bytes) :-
    format(Out, "~s", [Bytes]),
    flush_output(Out).
