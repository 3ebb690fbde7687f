:- module(trawl_crawl_frontier_messages, []).
:- use_module('../../messages', []).

/** <module> What trawl says about a crawl's state in Redis
*/

:- multifile prolog:error_message//1.

prolog:error_message(redis_fault(Cause)) -->
    cause(Cause).

cause(bad_url) -->
    [ 'a Redis server is written redis://[:PASSWORD@]HOST[:PORT][/DB]' ].
cause(unreachable(Why)) -->
    [ 'cannot reach Redis (~w)'-[Why] ].
cause(gone(Seconds, Why)) -->
    [ 'Redis has been gone for ~w seconds (~w); '-[Seconds, Why] ],
    go_on.
cause(forgotten) -->
    [ 'Redis has lost changes that it had accepted, so its append-only file \c
       may be off; ' ],
    go_on.
cause(evicts(Policy)) -->
    [ 'Redis may evict the keys of this crawl, as its maxmemory-policy is ~w; \c
       set that to noeviction'-[Policy] ].
cause(other_version(Version)) -->
    [ 'this crawl is from another version of trawl (format ~w), and was left \c
       as it is'-[Version] ].
cause(refused(noauth, _)) -->
    !,
    [ 'Redis wants a password, as in redis://:PASSWORD@HOST' ].
cause(refused(wrongpass, _)) -->
    !,
    [ 'Redis refused the password' ].
cause(refused(_, Text)) -->
    [ 'Redis refused: ~w'-[Text] ].

go_on -->
    [ 'the same command will go on from what it holds' ].
