:- module(trawl_limits,
          [ limit/3,                    % +Name, +Options, -Value
            limit/4                     % ?Name, ?Default, ?Unit, ?Subject
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(library(option), [option/2]).

/** <module> The limits on what is read

Each limit is raised by the option of its name, and lifted by the value
`inf`. Input past one is refused with limit_error(Name, Value).
*/

%!  limit(?Name:atom, ?Default:number, ?Unit:atom, ?Subject:string) is nondet.

limit(max_size,       268_435_456, bytes,      "its size").
limit(max_time,       120,         seconds,    "the time it takes to arrive").
limit(max_redirect,   10,          redirects,  "its chain of redirects").
limit(max_url_length, 65_536,      bytes,      "the length of its URL").
limit(max_nesting,    2_048,       levels,     "its nesting").
limit(max_attributes, 4_096,       attributes, "one of its elements").
limit(max_expansion,  16_777_216,  bytes,      "the expansion of its entities").
limit(max_names,      250_000,     names,      "its vocabulary").
limit(max_link_growth, 67_108_864, bytes,      "the growth of its links").
limit(max_copies,     1_000_000,   elements,   "its copying of misnested tags").

%!  limit(+Name:atom, +Options:list, -Value:limit) is det.
%
%   Value is the limit in force: a number, or `inf`.

limit(Name, Options, Value) :-
    limit(Name, Default, Unit, _),
    Option =.. [Name, Given],
    (   option(Option, Options)
    ->  checked(Unit, Given, Value)
    ;   Value = Default
    ).

checked(_, Unlimited, Value) :-
    ( Unlimited == inf ; Unlimited == infinite ),
    !,
    Value = inf.
checked(seconds, Given, Value) :-
    !,
    must_be(between(0.0, inf), Given),
    Value = Given.
checked(_, Given, Value) :-
    must_be(nonneg, Given),
    Value = Given.
