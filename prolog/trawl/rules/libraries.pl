:- module(trawl_rules_libraries, []).
:- reexport(library(http/json)).

/** <module> What rules see that SWI-Prolog does not load on demand
*/
