/*  Runs each .plt file in a process of its own, a few at a time, and adds
    up the results. A warning, such as a choice point left, fails a file.
*/
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(filesex)).
:- use_module(library(lists)).
:- use_module(library(main)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(library(thread)).
:- use_module(paths).
:- initialization(main, main).

main(Paths) :-
    % A proxy would be used for loopback too.
    forall(member(Name, [http_proxy, https_proxy, all_proxy, no_proxy]),
           ( upcase_atom(Name, Upper), unsetenv(Name), unsetenv(Upper) )),
    % The tests must never find the list, or change the items, of whoever runs
    % them.
    setenv('XDG_CONFIG_HOME', '/nonexistent'),
    findall(File, ( member(Path, Paths), test_file(Path, File) ), Found),
    sort(Found, Files),
    maplist(file_goal, Files, Counts, Goals),
    current_prolog_flag(cpu_count, Cores),
    Jobs is min(2 * Cores, 4),          % many tests only wait
    concurrent(Jobs, Goals, []),
    aggregate_all(sum(P)-sum(F), member(P-F, Counts), Passed-Failed),
    format("~d passed, ~d failed~n", [Passed, Failed]),
    (   Passed > 0, Failed =:= 0
    ->  true
    ;   halt(1)
    ).

test_file(Path, File) :-
    (   exists_directory(Path)
    ->  directory_member(Path, File, [recursive(true), extensions([plt])])
    ;   File = Path
    ).

file_goal(File, Count, run_file(File, Count)).

run_file(File, Passed-Failed) :-
    get_time(Start),
    file_output(File, Output, Status),
    get_time(End),
    counts(Output, Passed, Failed0),
    (   Status == exit(0), Failed0 =:= 0
    ->  Failed = 0, Detail = "",
        ( Passed > 0 -> Verdict = ok ; Verdict = skipped )
    ;   Failed is max(1, Failed0), Verdict = 'FAILED', Detail = Output
    ),
    project_file('tests/', Tests),
    absolute_file_name(File, Absolute),
    relative_file_name(Absolute, Tests, Name),
    format("~w~t~8|~w~t~48|~t~d~52| in ~1f s~n~s",
           [Verdict, Name, Passed, End-Start, Detail]),
    flush_output.

file_output(File, Output, Status) :-
    project_file(prolog, Library),
    project_file('tests/support', Support),
    project_file('tests/support/run_units.pl', Units),
    atom_concat('library=', Library, LibraryPath),
    atom_concat('support=', Support, SupportPath),
    process_create(path(swipl),
                   [ '--on-warning=status', '--on-error=status', '-f', none,
                     '-p', LibraryPath, '-p', SupportPath,
                     '-g', run_units, '-t', halt, Units, '--', File
                   ],
                   [ stdin(null), stdout(pipe(Out)), stderr(pipe(Out)),
                     environment(['LC_ALL'='C.UTF-8']), process(Process)
                   ]),
    call_cleanup(read_string(Out, _, Output), close(Out)),
    process_wait(Process, Status).

counts(Output, Passed, Failed) :-
    split_string(Output, "\n", "", Lines),
    member(Line, Lines),
    string_concat("counts: ", Written, Line),
    !,
    term_string(Passed-Failed, Written).
counts(_, 0, 1).
