/*  Crawls that are killed, paused and cut off, on a site of 20 loopback hosts.
    No page may be lost, and no host may be treated worse for it.
*/
:- use_module(library(plunit)).
:- use_module(library(aggregate)).
:- use_module(library(process)).
:- use_module(library(random)).
:- use_module(library(readutil)).
:- use_module(support(paths)).
:- use_module(support(programs)).
:- use_module(support(redis)).
:- use_module(support(servers)).

                 /*******************************
                 *           THE SITE           *
                 *******************************/

:- dynamic
    host/2,                             % Number, Base
    served/3,                           % Number, Start, End
    spoken/3.                           % Worker, Number, Start

hosts(20).
pages(40).                              % on each host

with_site(Goal) :-
    retractall(host(_, _)),
    retractall(served(_, _, _)),
    retractall(spoken(_, _, _)),
    hosts(Count),
    with_hosts(Count, Goal).

with_hosts(0, Goal) :-
    !,
    call(Goal).
with_hosts(Number, Goal) :-
    format(atom(Address), '127.0.2.~d', [Number]),
    Rest is Number - 1,
    with_server([_-call(serve(Number))], Base,
                ( assertz(host(Number, Base)), with_hosts(Rest, Goal) ),
                [address(Address)]).

% One link leads to each page, from another host: a lost link is a lost page.
serve(Number, Request, Reply) :-
    get_time(Start),
    sleep(0.04),
    (   atom_concat(/, Digits, Request.path),
        atom_number(Digits, Page)
    ->  with_output_to(string(Links), forall(child(Number, Page, URL),
                                             format('<a href="~w">', [URL]))),
        Reply = html(Links)
    ;   Reply = status(404)
    ),
    get_time(End),
    memberchk(user_agent-Worker, Request.headers),
    assertz(spoken(Worker, Number, Start)),
    assertz(served(Number, Start, End)).

child(Number, Page, URL) :-
    hosts(Hosts),
    pages(Pages),
    between(0, 2, Branch),
    Child is 3 * Page - 1 + Branch,
    Child =< Pages,
    Next is Number mod Hosts + 1,
    page_url(Next, Child, URL).

page_url(Number, Page, URL) :-
    host(Number, Base),
    format(string(URL), '~w/~d', [Base, Page]).

all_pages(URLs) :-
    pages(Pages),
    findall(URL, ( between(1, Pages, Page), page_url(_, Page, URL) ), Found),
    sort(Found, URLs).

most_connections(Most) :-
    aggregate_all(max(Count),
                  ( served(Host, Time, _),
                    aggregate_all(count,
                                  ( served(Host, Start, End),
                                    Start =< Time, Time < End
                                  ),
                                  Count)
                  ),
                  Most).

shortest_gap(Seconds) :-
    aggregate_all(min(Later - Start),
                  ( served(Host, Start, _),
                    served(Host, Later, _),
                    Later > Start
                  ),
                  Seconds).


                 /*******************************
                 *          THE WORKERS         *
                 *******************************/

%   A worker adds its lines to a file of its own in Folder.

start(Flags, Folder, Name, Process) :-
    findall(Seed, page_url(_, 1, Seed), Seeds),
    append([[crawl, '--user-agent', Name], Flags, Seeds], Arguments),
    project_file('build/trawl', Trawl),
    directory_file_path(Folder, Name, File),
    setup_call_cleanup(
        open(File, append, Out),
        process_create(Trawl, Arguments,
                       [stdout(stream(Out)), stderr(null), process(Process)]),
        close(Out)).

kill(Process) :-
    process_kill(Process, kill),
    process_wait(Process, _).

ends_well(Process) :-
    process_wait(Process, Status),
    assertion(Status == exit(0)).

await_requests(More) :-
    aggregate_all(count, served(_, _, _), Before),
    between(1, 6000, _),
    aggregate_all(count, served(_, _, _), Now),
    (   Now >= Before + More
    ->  !
    ;   sleep(0.005),
        fail
    ).

await_a_random_moment :-
    random_between(20, 110, Requests),
    await_requests(Requests).

%   Every page is in the files of Names, and Repeats of them more than once.

all_delivered(Folder, Names, Repeats) :-
    findall(URL, ( member(Name, Names), delivered(Folder, Name, URL) ), URLs),
    sort(URLs, Different),
    all_pages(All),
    ord_symdiff(All, Different, Missing),
    assertion(Missing == []),
    length(URLs, Lines),
    length(All, Pages),
    Repeats is Lines - Pages.

delivered(Folder, Name, URL) :-
    directory_file_path(Folder, Name, File),
    read_file_to_string(File, Text, []),
    split_string(Text, " \t\n", "", Words),
    member(URL, Words),
    sub_string(URL, 0, _, _, "http://").

%   Three workers crawl, while call(Mishap, Redis, First, Ending) befalls the
%   first or Redis, and says how that worker is to be waited for.

three_workers(Flags, Mishap, Repeats) :-
    Names = [a, b, c],
    ( Mishap == nothing -> Lease = 30 ; Lease = 3 ),    % a lapse repeats pages
    with_site(with_folder(Folder, with_redis(Redis,
        ( maplist(start(['--state', Redis, '--lease-time', Lease|Flags],
                        Folder),
                  Names, [First|Others]),
          await_requests(200),
          await_a_random_moment,
          call(Mishap, Redis, First),
          maplist(ends_well, Others),
          all_delivered(Folder, Names, Repeats)
        ),
        ['--appendonly', yes, '--appendfsync', always]))).

nothing(_, Worker) :-
    ends_well(Worker).

killed(_, Worker) :-
    kill(Worker).

paused(_, Worker) :-
    process_kill(Worker, stop),
    sleep(4),
    get_time(Waking),
    process_kill(Worker, cont),
    ends_well(Worker),
    excuse_first_requests(a, Waking).

% Nothing can call back the few that were on their way out when it froze.
excuse_first_requests(Worker, Waking) :-
    findall(Start-Host, ( spoken(Worker, Host, Start), Start > Waking ), Later),
    msort(Later, InOrder),
    forall(( nth1(Place, InOrder, Start-Host), Place =< 6 ),
           retractall(served(Host, Start, _))).

restarted(Redis, Worker) :-
    redis_stop(Redis),
    sleep(0.5),
    redis_start(Redis),
    ends_well(Worker).


:- begin_tests(survival).

test(killed_at_random_moments, [true(Repeats =< 5 * 64), setup(seed(1))]) :-
    with_site(with_folder(Folder,
        ( directory_file_path(Folder, 'crawl.db', File),
          Flags = ['--state', File, '--concurrency', '16'],
          forall(between(1, 5, _),
                 ( start(Flags, Folder, out, Killed),
                   await_a_random_moment,
                   kill(Killed)
                 )),
          start(Flags, Folder, out, Last),
          ends_well(Last),
          all_delivered(Folder, [out], Repeats)
        ))).

test(hard_stop_and_then_finished, [true(Repeats =< 64), setup(seed(2))]) :-
    with_site(with_folder(Folder,
        ( directory_file_path(Folder, 'crawl.db', File),
          start(['--state', File], Folder, out, Killed),
          await_requests(400),
          kill(Killed),
          start(['--state', File], Folder, out, Last),
          ends_well(Last),
          all_delivered(Folder, [out], Repeats),
          retractall(served(_, _, _)),
          once(page_url(_, 1, Seed)),
          trawl([crawl, '--state', File, Seed], run(0, "", Said))
        ))),
    contains(Said, "finished"),
    \+ served(_, _, _).

test(delay_holds_across_kills, [true(Gap >= 0.1), setup(seed(3))]) :-
    with_site(with_folder(Folder,
        ( directory_file_path(Folder, 'crawl.db', File),
          forall(between(1, 3, _),
                 ( start(['--state', File, '--delay', '0.4'], Folder, out, Run),
                   await_requests(30),
                   kill(Run)
                 ))
        ))),
    shortest_gap(Gap).

test(shared_with_no_repeats, [Repeats-Most == 0-2, setup(seed(4))]) :-
    three_workers(['--host-concurrency', '2'], nothing, Repeats),
    most_connections(Most).

test(connections, [forall(mishap(Mishap)), Most == 2, setup(seed(5))]) :-
    three_workers(['--host-concurrency', '2'], Mishap, _),
    most_connections(Most).

test(delay, [forall(mishap(Mishap)), true(Gap >= 0.06), setup(seed(6))]) :-
    three_workers(['--delay', '0.06'], Mishap, _),
    shortest_gap(Gap).

mishap(killed).
mishap(paused).
mishap(restarted).

seed(Seed) :-
    set_random(seed(Seed)).

:- end_tests(survival).
