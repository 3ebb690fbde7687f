/*  2,000 pages on 20 hosts, which go down, answer 503 and go silent, while the
    crawl is killed and started again. Every page has to arrive.
*/
:- use_module(library(plunit)).
:- use_module(library(process)).
:- use_module(library(random)).
:- use_module(library(readutil)).
:- use_module(support(crawls)).
:- use_module(support(outages)).
:- use_module(support(paths)).
:- use_module(support(redis)).

:- dynamic host/2.                      % Number, Base

with_hosts(0, Goal) :-
    !,
    call(Goal).
with_hosts(Number, Goal) :-
    format(atom(Address), '127.0.4.~d', [Number]),
    findall(Phase, ( between(1, 2, _), phase(Phase) ), Phases),
    Rest is Number - 1,
    with_flaky_server([_-call(serve(Number))], Phases, Address, Base,
                      ( assertz(host(Number, Base)), with_hosts(Rest, Goal) )).

% A spell of health, and then one of trouble.
phase(up-requests(Count)) :-
    random_between(3, 40, Count).
phase(Mode-Seconds) :-
    random_member(Mode, [down, answers(status(503)), answers(stall)]),
    random(Chance),
    Seconds is 0.2 + 1.2 * Chance.

% One link leads to each page, from another host: a lost page loses others.
serve(Number, Request, Reply) :-
    (   atom_concat(/, Digits, Request.path),
        atom_number(Digits, Page)
    ->  Next is Number mod 20 + 1,
        findall(URL,
                ( between(-1, 1, Branch),
                  Child is 3 * Page + Branch,
                  page_url(Next, Child, URL)
                ),
                Links),
        anchors(Links, Request, Reply)
    ;   Reply = status(404)
    ).

page_url(Number, Page, URL) :-
    between(1, 100, Page),
    host(Number, Base),
    format(string(URL), '~w/~d', [Base, Page]).

start(Flags, File, Process) :-
    findall(Seed, page_url(_, 1, Seed), Seeds),
    append([[crawl, '--timeout', '1'], Flags, Seeds], Arguments),
    project_file('build/trawl', Trawl),
    setup_call_cleanup(
        open(File, append, Out),
        process_create(Trawl, Arguments,
                       [stdout(stream(Out)), stderr(null), process(Process)]),
        close(Out)).

output(File, Rows) :-
    read_file_to_string(File, Text, []),
    split_string(Text, "\n", "", Lines),
    findall(Status-URL,
            ( member(Line, Lines),
              split_string(Line, "\t", "", [Status, URL])
            ),
            Rows).

killed_run(Flags, File) :-
    start(Flags, File, Process),
    random(Chance),
    Seconds is 0.3 + Chance,
    sleep(Seconds),
    process_kill(Process, kill),
    process_wait(Process, _).

survives(Flags, Kills, Status, Missing, Failed) :-
    retractall(host(_, _)),
    with_hosts(20,
      with_folder(Folder,
        ( atom_concat(Folder, '/out', File),
          forall(between(1, Kills, _), killed_run(Flags, File)),
          start(Flags, File, Process),
          process_wait(Process, Status),
          output(File, Rows)
        ))),
    sort(Rows, Arrived),
    setof("200"-URL, Number^Page^page_url(Number, Page, URL), All),
    assertion(length(All, 2000)),
    ord_subtract(All, Arrived, Missing),
    exclude(["200"-_]>>true, Arrived, Failed).

:- begin_tests(chaos).

test(in_memory, [setup(set_random(seed(1))), Got == [exit(0), [], []]]) :-
    Got = [Status, Missing, Failed],
    survives([], 0, Status, Missing, Failed).

test(in_sqlite, [setup(set_random(seed(2))), Got == [exit(0), [], []]]) :-
    Got = [Status, Missing, Failed],
    with_folder(Folder, ( atom_concat(Folder, '/crawl.db', File),
                          survives(['--state', File], 3, Status, Missing,
                                   Failed)
                        )).

test(in_redis, [setup(set_random(seed(3))), Got == [exit(0), [], []]]) :-
    Got = [Status, Missing, Failed],
    with_redis(URL, survives(['--state', URL, '--lease-time', '2'], 3, Status,
                             Missing, Failed)).

:- end_tests(chaos).
