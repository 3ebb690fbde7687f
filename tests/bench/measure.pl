:- module(bench_measure,
          [ measure/2                   % +How, -Measure
          ]).
:- use_module(library(filesex)).
:- use_module(library(lists)).
:- use_module(library(process)).
:- use_module(library(readutil)).
:- use_module(support(paths)).

/*  One run of a contender: run(Seconds, Work, PeakMegabytes).
*/

measure(How, Run) :-
    with_folder(Folder, measure(How, Folder, Run)).

measure(prepared(Line, How), Folder, Run) :-
    run(Line, Folder, _, _),
    measure(How, Folder, Run).
measure(job(Job, Sources), Folder, Run) :-
    format(atom(Line), 'swipl -f none -p library=$LIBRARY $JOBS -- ~w ~w',
           [Job, Sources]),
    measure(timed(Line), Folder, Run).
measure(timed(Line), Folder, run(Seconds, Work, Peak)) :-
    run(Line, Folder, _, Peak),
    numbers(Folder, output, [Seconds, Work]).
measure(command(Line, Count), Folder, run(Seconds, Work, Peak)) :-
    run(Line, Folder, Seconds, Peak),
    format(atom(Counting), '(~w) <output >count', [Count]),
    process_create(path(sh), ['-c', Counting], [cwd(Folder)]),
    numbers(Folder, count, [Work]).

run(Line, Folder, Seconds, Peak) :-
    format(atom(Script), 'exec >output 2>errors; ~w', [Line]),
    get_time(Start),
    process_create('/usr/bin/time', ['-qf%M', '-opeak', sh, '-c', Script],
                   [ cwd(Folder), environment(['HOME'=Folder]), stdin(null),
                     process(Process)
                   ]),
    process_wait(Process, Status),
    get_time(End),
    (   Status == exit(0)
    ->  true
    ;   text(Folder, errors, Errors),
        throw(error(process_error(Line, Status), context(_, Errors)))
    ),
    Seconds is End - Start,
    numbers(Folder, peak, [Kilobytes]),
    Peak is Kilobytes * 1024 / 1_000_000.

numbers(Folder, Name, Numbers) :-
    text(Folder, Name, Text),
    split_string(Text, " ", " \n", Words),
    maplist(number_string, Numbers, Words).

text(Folder, Name, Text) :-
    directory_file_path(Folder, Name, File),
    read_file_to_string(File, Text, []).
