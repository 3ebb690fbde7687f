:- module(test_nginx,
          [ with_nginx/3,               % +Root, -Base, :Goal
            with_nginx/4,               % +Root, -Base, :Goal, +Options
            nginx_log/2                 % +Base, -Entries
          ]).
:- use_module(library(apply)).
:- use_module(library(filesex)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(library(socket)).
:- use_module(paths).
:- use_module(programs).
:- use_module(servers, [free_port/1]).

/*  nginx, serving the folder Root at Base, 'http://127.0.0.1:PORT'. Options:

      tls(-Certificate)   https and HTTP/2; the file suits cacert_file/1
      subject(Name)       whom that certificate is for ('IP:127.0.0.1')
      config(Text)        more directives for the server block
      log(false)          keep no log
*/

:- meta_predicate
    with_nginx(+, -, 0),
    with_nginx(+, -, 0, +).

:- dynamic home/2.                      % Base, Folder

with_nginx(Root, Base, Goal) :-
    with_nginx(Root, Base, Goal, []).

with_nginx(Root, Base, Goal, Options) :-
    with_folder(Home,
                setup_call_cleanup(start(Home, Root, Base, Process, Options),
                                   Goal,
                                   stop(Base, Process))).

%   Entries has entry(Connection, Protocol, Status, Target) for each request.

nginx_log(Base, Entries) :-
    home(Base, Home),
    directory_file_path(Home, 'access.log', File),
    read_file_to_string(File, Text, []),
    lines(Text, Lines),
    maplist(log_entry, Lines, Entries).

log_entry(Line, entry(Connection, Protocol, Status, Target)) :-
    atomic_list_concat([Serial, Protocol, Code, Target], '\t', Line),
    atom_number(Serial, Connection),
    atom_number(Code, Status).

start(Home, Root, Base, Process, Options) :-
    free_port(Port),
    security(Home, Scheme, Listen, Options),
    format(atom(Base), '~w://127.0.0.1:~d', [Scheme, Port]),
    directory_file_path(Home, 'nginx.conf', File),
    with_output_to(string(Config), write_config(Root, Port, Listen, Options)),
    write_file(File, Config),
    nginx_program(Nginx),
    process_create(Nginx, ['-p', Home, '-c', File, '-e', stderr],
                   [stdin(null), process(Process)]),
    await_port(Port),
    assertz(home(Base, Home)).

stop(Base, Process) :-
    retractall(home(Base, _)),
    process_kill(Process, kill),
    process_wait(Process, _).

nginx_program(Nginx) :-
    member(Place, [path(nginx), '/usr/sbin/nginx']),
    absolute_file_name(Place, Nginx, [access(execute), file_errors(fail)]),
    !.

await_port(Port) :-
    between(1, 2000, _),
    catch(tcp_connect('127.0.0.1':Port, Stream, [bypass_proxy(true)]),
          error(socket_error(_, _), _),
          ( sleep(0.01), fail )),
    !,
    close(Stream).

security(Home, https, Listen, Options) :-
    option(tls(Certificate), Options),
    !,
    option(subject(Subject), Options, 'IP:127.0.0.1'),
    directory_file_path(Home, 'cert.pem', Certificate),
    atom_concat('subjectAltName=', Subject, Names),
    run_program(path(openssl),
                [ req, '-x509', '-newkey', ec, '-nodes', '-days', '1',
                  '-pkeyopt', 'ec_paramgen_curve:prime256v1',
                  '-subj', '/CN=trawl test', '-addext', Names,
                  '-keyout', 'key.pem', '-out', 'cert.pem'
                ],
                run(0, _, _), [cwd(Home)]),
    Listen = "ssl http2; ssl_certificate cert.pem; ssl_certificate_key key.pem".
security(_, http, "", _).

% One process, which keeps the user who starts it and leaves no child behind.
write_config(Root, Port, Listen, Options) :-
    absolute_file_name(Root, Folder),
    option(config(Directives), Options, ""),
    ( option(log(false), Options) -> Log = off ; Log = 'access.log tabs' ),
    format('daemon off; master_process off; pid nginx.pid;
error_log stderr crit;
events { worker_connections 1000; }
http {
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    log_format tabs "$connection\t$server_protocol\t$status\t$request_uri";
    access_log ~w;
    keepalive_requests 1000000;
    default_type application/octet-stream;
    types {
        text/html html htm; text/plain txt; text/css css; text/xml xml opml;
        application/rss+xml rss; application/atom+xml atom;
        application/json json; application/javascript js; application/gzip gz;
        image/png png; image/jpeg jpg; image/svg+xml svg; audio/mpeg mp3;
    }
    server {
        listen 127.0.0.1:~d ~w;
        root "~w";
        ~w
    }
}
', [Log, Port, Listen, Folder, Directives]).
