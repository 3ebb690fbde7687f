:- module(trawl_crawl_frontier_tries,
          [ trie_put/3                  % +Trie, +Key, +Value
          ]).

/** <module> Tries as tables of terms
*/

%!  trie_put(+Trie:trie, +Key:term, +Value:term) is det.
%
%   As trie_update/3, which in SWI-Prolog 9.0 and 9.2 frees the wrong term
%   when it replaces one compound value with another.

trie_put(Trie, Key, Value) :-
    ignore(trie_delete(Trie, Key, _)),
    trie_insert(Trie, Key, Value).
