:- module(trawl_cli_status,
          [ print_statuses/2            % +Statuses, +Options
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [nth0/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../display/pieces', [each//2]).
:- use_module('../display/rows', [write_rows/3]).
:- use_module('../display/wrap', [fitted/4]).
:- use_module('../messages', [clock_time/2]).
:- use_module('../options', [option_value/3]).

/** <module> The report of trawl status
*/

%!  print_statuses(+Statuses:list(dict), +Options:list) is det.

print_statuses(All, Options) :-
    option_value(format, Options, Format),
    (   option_value(failing, Options, true)
    ->  include(in_trouble, All, Chosen)
    ;   Chosen = All
    ),
    ( Format == text -> troubled_first(Chosen, Statuses) ; Statuses = Chosen ),
    (   option_value(status:long, Options, true)
    ->  Text = status_text
    ;   Text = status_line
    ),
    write_rows(Format,
               [ columns([ url, title, health, last_success, last_failure,
                           error, failures, retry_at, moved_to, newest_title,
                           newest_time, unseen, name
                         ]),
                 text(Text), json(with_times), csv(with_times)
               ],
               Statuses).

in_trouble(Status) :-
    memberchk(Status.health, [gone, failing, waiting]).

troubled_first(Statuses, Sorted) :-
    map_list_to_pairs(rank, Statuses, Pairs),
    keysort(Pairs, Ranked),
    pairs_values(Ranked, Sorted).

rank(Status, Rank) :-
    once(nth0(Rank, [gone, failing, waiting, unread, ok], Status.health)).

with_times(Status, Shown) :-
    Shown = Status.put(_{ last_success: time(Status.last_success),
                          last_failure: time(Status.last_failure),
                          retry_at: time(Status.retry_at),
                          newest_time: time(Status.newest_time)
                        }).

status_line(Status) -->
    { ( Status.name == '' -> Title = Status.title ; Title = Status.name ),
      ( Status.health == unread -> Health = new ; Health = Status.health ),
      fitted(Title, 24, Name, Used),
      Gap is 26 - Used,
      format(string(Line), "~w~t~8|~t~D unread~20|  ~s~*c~w",
             [Health, Status.unseen, Name, Gap, 0'\s, Status.url])
    },
    [line(Line)],
    (   { in_trouble(Status), get_dict(error, Status, Error) }
    ->  [': ', line(Error)]
    ;   []
    ),
    ['\n'].

status_text(Status) -->
    { findall(Line, fact_line(Status, Line), Lines) },
    each(line, [Status.url|Lines]), ['\n'].

line(Text) --> [line(Text), '\n'].

fact_line(Status, Line) :-
    fact(Label, Status, Template, Arguments),
    format(string(Line), "  ~w~t~16|~@", [Label, format(Template, Arguments)]).

%   fact(-Label, +Status, -Template, -Arguments) is nondet.

fact(name, Status, "~w", [Name]) :-
    Name = Status.name,
    \+ ( Name == '' ; atom_string(Name, Status.title) ).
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
fact(unread, Status, "~d", [Count]) :-
    Count = Status.unseen,
    Count > 0.

health(unread, _, "not yet fetched", []).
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
