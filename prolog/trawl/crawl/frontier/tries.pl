:- module(trawl_crawl_frontier_tries,
          [ trie_put/3,                 % +Trie, +Key, +Value
            trie_pair/3                 % +Trie, ?Key, ?Value
          ]).

/** <module> Tries as tables of terms

These step round two faults of SWI-Prolog 9.0 and 9.2.
*/

%!  trie_put(+Trie:trie, +Key:term, +Value:term) is det.
%
%   As trie_update/3, which frees the wrong term when it replaces one
%   compound value with another.

trie_put(Trie, Key, Value) :-
    ignore(trie_delete(Trie, Key, _)),
    trie_insert(Trie, Key, Value).

%!  trie_pair(+Trie:trie, ?Key:term, ?Value:term) is nondet.
%
%   As trie_gen/3, which crashes on a trie that has been emptied.

trie_pair(Trie, Key, Value) :-
    \+ trie_property(Trie, value_count(0)),
    trie_gen(Trie, Key, Value).
