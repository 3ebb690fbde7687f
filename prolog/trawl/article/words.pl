:- encoding(utf8).
:- module(trawl_article_words,
          [ folded/2,                   % +Text, -Folded
            word_set/2                  % +Text, -Words
          ]).

/** <module> Compare texts, whatever their case and punctuation
*/

%!  folded(+Text:text, -Folded:string) is det.
%
%   Folded is Text in lower case, without spaces and marks.

folded(Text, Folded) :-
    words(Text, Words),
    atomics_to_string(Words, Folded).

%!  word_set(+Text:text, -Words:list(string)) is det.
%
%   Words is an ordered set, in lower case.

word_set(Text, Set) :-
    words(Text, Words),
    sort(Words, Sorted),
    ( Sorted = [""|Rest] -> Set = Rest ; Set = Sorted ).

words(Text, Words) :-
    string_lower(Text, Lower),
    split_string(Lower, " \u00A0\u00AD.,:;!?'\"‘’“”„«»-_–—…|/#¶、。，：｜", "",
                 Words).
