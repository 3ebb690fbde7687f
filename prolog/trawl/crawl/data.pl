:- module(trawl_crawl_data,
          [ storable_data/2,            % +Given, -Data
            data_key/3,                 % +URLKey, +Data, -Key
            visits_counter/2            % +URL, -Counter
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(sha), [hash_atom/2, sha_hash/3]).
:- use_module(library(terms), [mapargs/3]).
:- use_module('../store/terms', [term_text/2, text_term/2]).
:- use_module(jobs, [exact_key/2]).

/** <module> The data that visit/3 sends along with a URL

It is held to what a file can store in every crawl, so that rules which work
without a state work with one.
*/

%!  storable_data(+Given:term, -Data:term) is det.
%
%   Data is Given, with the tag `data` for each dict that has none.
%
%   @error unstorable_data(Why), where Why is `cyclic`, `unbound` or `blob`.

storable_data(Given, Data) :-
    ( acyclic_term(Given) -> true ; unstorable(cyclic) ),
    tagged(Given, Data),
    ( ground(Data) -> true ; unstorable(unbound) ),
    term_text(Data, Text),
    (   catch(text_term(Text, Read), error(syntax_error(_), _), fail),
        Read == Data
    ->  true
    ;   unstorable(blob)
    ).

unstorable(Why) :-
    throw(error(unstorable_data(Why), _)).

tagged(Given, Data) :-
    (   \+ compound(Given)
    ->  Data = Given
    ;   mapargs(tagged, Given, Data),
        ignore(is_dict(Data, data))
    ).

%!  data_key(+URLKey:atom, +Data:term, -Key:atom) is det.
%
%   Key stands for a URL with Data in the seen set, in every process.

data_key(URLKey, null, Key) :-
    !,
    Key = URLKey.
data_key(URLKey, Data, Key) :-
    in_key_order(Data, Ordered),
    term_text(Ordered, Text),
    sha_hash(Text, Hash, [algorithm(sha1), encoding(utf8)]),
    hash_atom(Hash, Digest),
    atomic_list_concat([data, Digest, URLKey], ' ', Key).

% The order in which a dict is written differs from one process to the next.
in_key_order(Term, Ordered) :-
    (   is_dict(Term)
    ->  dict_pairs(Term, Tag, Pairs0),
        maplist(in_key_order, Pairs0, Pairs),
        Ordered = '$dict'(Tag, Pairs)
    ;   compound(Term)
    ->  mapargs(in_key_order, Term, Ordered)
    ;   Ordered = Term
    ).

%!  visits_counter(+URL:atom, -Counter:atom) is det.
%
%   The frontier's Counter tells whether URL was queued with any data, which a
%   key cannot. It is kept only for a crawl that looks for pages that are gone.

visits_counter(URL, Counter) :-
    exact_key(URL, Key),
    atom_concat('data ', Key, Counter).
