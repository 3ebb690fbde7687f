:- module(trawl_http_hosts,
          [ hosts_empty/2,      % +Room, -Hosts
            host_enter/5,       % +Host, +Place-Job, -Admitted, +Hosts0, -Hosts
            host_leave/4        % +Host, -Heir, +Hosts0, -Hosts
          ]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [reverse/2]).

/** <module> The places at each host, and the line for them

A host is host(Free, Front, Back): its line is Front, then Back reversed.
*/

%!  hosts_empty(+Room:positive_integer, -Hosts:term) is det.
%
%   Each host has Room places.

hosts_empty(Room, hosts(Room, Assoc)) :-
    empty_assoc(Assoc).

%!  host_enter(+Host:atom, +Entry:pair, -Admitted:boolean, +Hosts0:term,
%!             -Hosts:term) is det.
%
%   Entry is Place-Job. Job takes a place at Host, or else joins its line,
%   `first` or `last`.

host_enter(Host, Entry, Admitted, hosts(Room, Assoc0), hosts(Room, Assoc)) :-
    (   get_assoc(Host, Assoc0, State0)
    ->  true
    ;   State0 = host(Room, [], [])
    ),
    enter(State0, Entry, Admitted, State),
    put_assoc(Host, Assoc0, State, Assoc).

enter(host(0, Front, Back), Place-Job, false, State) :-
    !,
    line_up(Place, Job, Front, Back, State).
enter(host(Free0, [], []), _, true, host(Free, [], [])) :-
    Free is Free0 - 1.

line_up(first, Job, Front, Back, host(0, [Job|Front], Back)).
line_up(last,  Job, Front, Back, host(0, Front, [Job|Back])).

%!  host_leave(+Host:atom, -Heir:term, +Hosts0:term, -Hosts:term) is det.
%
%   Give up a place at Host. Heir is the job that takes it, or `none`.

host_leave(Host, Heir, hosts(Room, Assoc0), hosts(Room, Assoc)) :-
    get_assoc(Host, Assoc0, host(Free, Front, Back)),
    leave(Front, Back, Free, Heir, State),
    put_assoc(Host, Assoc0, State, Assoc).

leave([Heir|Front], Back, Free, Heir, host(Free, Front, Back)).
leave([], Back, Free0, Heir, State) :-
    (   reverse(Back, [Heir|Front])
    ->  State = host(Free0, Front, [])
    ;   Heir = none,
        Free is Free0 + 1,
        State = host(Free, [], [])
    ).
