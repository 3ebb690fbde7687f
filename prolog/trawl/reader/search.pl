:- module(trawl_reader_search,
          [ search_words/2,             % +Texts, -Words
            search_query/2              % +Text, -Query
          ]).
:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module('../foreign', []).

/** <module> The words in the search index, and queries for them
*/

%!  search_words(+Texts:list(text), -Words:string) is det.
%
%   Words is Texts as they are indexed: see c/store/words.h.

search_words(Texts, Words) :-
    search_words_(Texts, Words).

%!  search_query(+Text:text, -Query:string) is det.
%
%   Query asks FTS5 for each word of Text, and for each phrase in double
%   quotes. All are quoted, so that none is taken for an operator.

search_query(Text, Query) :-
    split_string(Text, "\u201C\u201D\u201E", "", Typed),
    atomic_list_concat(Typed, '"', Plain),
    split_string(Plain, "\"", "", Parts),
    terms(Parts, Terms),
    maplist(quoted, Terms, Quoted),
    atomics_to_string(["\"\""|Quoted], Query).

% Every other part was in quotes.
terms([], []).
terms([Outside|Parts], Terms) :-
    split_string(Outside, " \t\r\n\u00A0\u3000", "", Split),
    exclude(==(""), Split, Words),
    (   Parts = [Phrase|Rest]
    ->  terms(Rest, More),
        append(Words, [Phrase|More], Terms)
    ;   Terms = Words
    ).

% Folding can make a double quote of another character.
quoted(Term, Quoted) :-
    search_words([Term], Words),
    split_string(Words, "\"", "", Pieces),
    atomic_list_concat(Pieces, ' ', Safe),
    format(string(Quoted), ' "~w"', [Safe]).
