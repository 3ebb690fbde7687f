:- module(trawl_cli_status,
          [ print_statuses/2            % +Statuses, +Options
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(option), [option/3]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../bytes', [printable_line/2]).
:- use_module('../display/csv', [csv_line/1]).
:- use_module('../display/json', [json_line/1]).
:- use_module('../display/prolog', [term_line/1]).
:- use_module('../reader/messages', [clock_time/2]).

/** <module> The report of trawl status
*/

column(url,          text).
column(title,        text).
column(health,       text).
column(last_success, time).
column(last_failure, time).
column(error,        text).
column(failures,     count).
column(retry_at,     time).
column(moved_to,     text).
column(newest_title, text).
column(newest_time,  time).
column(unseen,       count).

%!  print_statuses(+Statuses:list(dict), +Options:list) is det.

print_statuses(Statuses, Options) :-
    option(format(Format), Options, text),
    (   Format == csv
    ->  findall(Key, column(Key, _), Keys),
        csv_line(Keys)
    ;   true
    ),
    maplist(print_status(Format), Statuses).

print_status(text, Status) :-
    print_line("~w", [Status.url]),
    forall(fact(Label, Status, Template, Arguments),
           ( format("  ~w~t~16|", [Label]),
             print_line(Template, Arguments)
           )),
    nl.
print_status(json, Status) :-
    cells(Status, Cells),
    dict_pairs(Object, status, Cells),
    json_line(Object).
print_status(prolog, Status) :-
    term_line(Status).
print_status(csv, Status) :-
    cells(Status, Cells),
    pairs_values(Cells, Values),
    csv_line(Values).

cells(Status, Cells) :-
    findall(Key-Cell,
            ( column(Key, Type),
              get_dict(Key, Status, Value),
              ( Type == time -> Cell = time(Value) ; Cell = Value )
            ),
            Cells).

print_line(Template, Arguments) :-
    format(string(Text), Template, Arguments),
    printable_line(Text, Line),
    format("~s~n", [Line]).

%   fact(-Label, +Status, -Template, -Arguments) is nondet.

fact(title, Status, "~s", [Title]) :-
    Title = Status.title,
    Title \== "".
fact(health, Status, Template, Arguments) :-
    health(Status.health, Status, Template, Arguments).
fact('last success', Status, "~s", [Time]) :-
    known_time(Status.last_success, Time).
fact('last error', Status, "~s, ~s", [Time, Error]) :-
    known_time(Status.last_failure, Time),
    Error = Status.error.
fact('newest item', Status, Template, Arguments) :-
    Title = Status.newest_title,
    (   known_time(Status.newest_time, Time)
    ->  Template-Arguments = "~s, ~s"-[Time, Title]
    ;   Title \== "",
        Template-Arguments = "~s"-[Title]
    ).
fact('moved to', Status, "~w", [URL]) :-
    URL = Status.moved_to,
    URL \== ''.
fact(unseen, Status, "~d", [Count]) :-
    Count = Status.unseen,
    Count > 0.

health(unread, _, "not yet read by trawl new", []).
health(ok, _, "ok", []).
health(failing, Status, "failing, ~d in a row", [Count]) :-
    Count = Status.failures.
health(waiting, Status, "waiting until ~s, as its server asks (Retry-After)",
       [Time]) :-
    clock_time(Status.retry_at, Time).
health(gone, _, "gone, and not asked again without --force", []).

known_time(Time, Text) :-
    Time \== null,
    clock_time(Time, Text).
