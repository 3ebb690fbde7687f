:- module(trawl_limits, [limit/3]).
:- use_module(options, [option_value/3]).

%!  limit(+Name:atom, +Options:list, -Value:limit) is det.

limit(Name, Options, Value) :-
    option_value(Name, Options, Value).
