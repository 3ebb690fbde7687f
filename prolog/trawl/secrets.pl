:- module(trawl_secrets,
          [ url_without_secret/2,       % +Given, -Safe
            url_without_userinfo/2,     % +Text, -Safe
            text_without_secrets/2,     % +Text, -Safe
            without_queries/2           % +Term, -Safe
          ]).
:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module(foreign, []).

/** <module> Keeping the secret in a URL out of results and messages

The secret is the password in `user:password@host`, or a name with no
password, as in `https://TOKEN@host/`. A text need not be a valid URL: it may
have any scheme or none, and a password with characters that should have been
escaped.
*/

%!  url_without_secret(+Given:text, -Safe:atom) is det.
%
%   Safe stands for Given in results. A user who has a password keeps the
%   name, which tells one account from another. So apply this only once: the
%   name that is left would be taken for a token.

url_without_secret(Given, Safe) :-
    (   url_userinfo_(Given, Before, Userinfo, After)
    ->  (   once(sub_atom(Userinfo, Length, _, Rest, :)),
            Rest > 0
        ->  sub_atom(Userinfo, 0, Length, _, User),
            atomic_list_concat([Before, User, @, After], Safe)
        ;   atom_concat(Before, After, Safe)
        )
    ;   atom_string(Safe, Given)
    ).

%!  url_without_userinfo(+Text:text, -Safe:atom) is det.
%
%   Safe is Text with neither user nor password.

url_without_userinfo(Text, Safe) :-
    (   url_userinfo_(Text, Before, _, After)
    ->  atom_concat(Before, After, Safe)
    ;   atom_string(Safe, Text)
    ).

%!  text_without_secrets(+Text:text, -Safe:atom) is det.
%
%   Safe is Text, less the user and password of each URL in it. Every message
%   passes through here.

text_without_secrets(Text, Safe) :-
    (   sub_atom_icasechk(Text, _, @)
    ->  atomic_list_concat(Words0, ' ', Text),
        maplist(word_without_secrets, Words0, Words),
        atomic_list_concat(Words, ' ', Safe)
    ;   atom_string(Safe, Text)
    ).

% One word may hold several URLs, as when a comma joins them.
word_without_secrets(Word, Safe) :-
    atomic_list_concat([First0|Places0], '://', Word),
    url_without_userinfo(First0, First),
    foldl(place_without_userinfo, Places0, Places, First0, _),
    atomic_list_concat([First|Places], '://', Safe).

% Only in a web URL can an @ be told to be in the path.
place_without_userinfo(Place0, Place, Before, Place0) :-
    (   ( sub_atom(Before, _, _, 0, http) ; sub_atom(Before, _, _, 0, https) )
    ->  Scheme = 'http://'
    ;   Scheme = 'other://'
    ),
    atom_concat(Scheme, Place0, URL0),
    url_without_userinfo(URL0, URL),
    atom_concat(Scheme, Place, URL).

%!  without_queries(+Term:term, -Safe:term) is det.
%
%   Safe is Term, with each text cut at its `?`. A URL's query may hold the
%   values of a form, as sent or as a redirect passed them on.

without_queries(Term, Safe) :-
    mapsubterms(without_query, Term, Safe).

without_query(Text, Start) :-
    ( atom(Text) ; string(Text) ),
    once(sub_atom(Text, Length, _, _, ?)),
    sub_atom(Text, 0, Length, _, Start).
