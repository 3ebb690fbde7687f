:- module(test_sites,
          [ with_loaded/5,              % :Routes, +Options, -Base, -Site, :Goal
            without_base/3              % +Base, +Term, -Local
          ]).
:- use_module(library(terms)).
:- use_module(library(trawl)).
:- use_module(support(servers)).

:- meta_predicate with_loaded(:, +, -, -, 0).

with_loaded(Routes, Options, Base, Site, Goal) :-
    with_server(Routes, Base,
                setup_call_cleanup(site_load(Base, Site, Options), once(Goal),
                                   site_close(Site))).

without_base(Base, Term, Local) :-
    mapsubterms(target(Base), Term, Local).

target(Base, URL, Target) :-
    atom(URL),
    atom_concat(Base, Target, URL).
