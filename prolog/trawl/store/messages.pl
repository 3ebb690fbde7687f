:- module(trawl_store_messages, []).
:- use_module('../messages', []).

/** <module> What trawl says about state files
*/

:- multifile prolog:error_message//1.

prolog:error_message(store_error(Cause)) -->
    cause(Cause).

cause(busy) -->
    [ 'the state file is in use by another process' ].
cause(damaged) -->
    [ 'the state file is damaged; restore it, or remove it to start afresh' ].
cause(not_a_database) -->
    [ 'it is not a state file, or is damaged, and was left as it is' ].
cause(other_database(Name)) -->
    [ 'this database is not a ~w of trawl, and was left as it is'-[Name] ].
cause(later_version(Found, Known)) -->
    [ 'the state file is from a later version of trawl (format ~d, not ~d), \c
       and was left as it is'-[Found, Known] ].
cause(other(Message)) -->
    [ 'the state file cannot be used: ~w'-[Message] ].
