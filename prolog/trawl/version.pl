:- module(trawl_version,
          [ trawl_version/1             % -Version
          ]).
:- redefine_system_predicate(version(_)).
:- include('../../pack.pl').

/** <module> The version, which is written only in pack.pl
*/

%!  trawl_version(-Version:atom) is det.

trawl_version(Version) :-
    version(Version).
