:- module(test_bulk,
          [ bulk_text/2                 % +Parts, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).

%   Text is Parts, where Count*Template stands for that many copies of
%   Template, in which each ~d is the number of the copy.

bulk_text(Parts, Text) :-
    with_output_to(string(Text), maplist(write_part, Parts)).

write_part(Count*Template) :-
    !,
    atomic_list_concat([First|Rest], '~d', Template),
    forall(between(1, Count, Number),
           ( write(First),
             forall(member(Piece, Rest), ( write(Number), write(Piece) ))
           )).
write_part(Text) :-
    write(Text).
