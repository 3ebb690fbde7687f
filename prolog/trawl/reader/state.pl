:- module(trawl_reader_state,
          [ with_state/3,               % -Store, :Goal, +Options
            with_existing_state/3       % -Store, :Goal, +Options
          ]).
:- use_module('../options', [option_value/3]).
:- use_module('../store', [with_store/5]).
:- use_module(migration, [migrate/3]).
:- use_module(schema, [state_format/1]).

/** <module> Opening the state file
*/

:- meta_predicate
    with_state(-, 0, +),
    with_existing_state(-, 0, +).

%!  with_state(-Store:term, :Goal:callable, +Options:list) is nondet.
%
%   Call Goal with the file of state(File) open, which is made or migrated if
%   need be. It is too large to search for damage, which is an error when met.

with_state(Store, Goal, Options) :-
    option_value(reader:state, Options, File),
    state_format(Format),
    with_store(File, Format, Store, Goal, [trust(true), migrate(migrate)]).

%!  with_existing_state(-Store:term, :Goal:callable, +Options:list) is nondet.
%
%   The same, but it fails if there is no such file.

with_existing_state(Store, Goal, Options) :-
    option_value(reader:state, Options, File),
    exists_file(File),
    with_state(Store, Goal, Options).
