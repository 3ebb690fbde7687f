:- module(trawl_source_chunks,
          [ with_chunks/5,      % +Source, :Declared, -Chunks, :Goal, +Options
            next_chunk/2,       % +Chunks, -UTF8
            chunk_warnings/2    % +Chunks, -Warnings
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module('../bytes', [read_chunk/2]).
:- use_module('../messages', [naming_source/2]).
:- use_module(encoding,
              [ decoder_open/5, decode_first/4, decode/4, decoder_warnings/2,
                decoder_close/1
              ]).
:- use_module(place, [source_place/2, source_name/2]).
:- use_module(raw, [with_place_stream/5]).

/** <module> A source as UTF-8, a part at a time
*/

:- meta_predicate with_chunks(+, 2, -, 0, +).

%!  with_chunks(+Source:source, :Declared:callable, -Chunks:chunks,
%!              :Goal:callable, +Options:list) is nondet.
%
%   Call Goal while next_chunk/2 reads Source from Chunks.

with_chunks(Source, Declared, Chunks, Goal, Options) :-
    must_be(list, Options),
    source_place(Source, Place),
    source_name(Source, Name),
    naming_source(Name,
                  with_place_stream(Place, Origin, In,
                                    decoding(In, Origin, Declared, Chunks, Goal,
                                             Options),
                                    Options)).

decoding(In, Origin, Declared, Chunks, Goal, Options) :-
    read_head(In, "", Head, IsLast),
    Chunks = chunks(head(Head, IsLast), In, Decoder),
    setup_call_cleanup(
        decoder_open(Head, Origin.charset, Declared, Decoder, Options),
        Goal,
        decoder_close(Decoder)).

read_head(In, Head0, Head, IsLast) :-
    read_chunk(In, Bytes),
    string_concat(Head0, Bytes, Head1),
    (   Bytes == ""
    ->  Head = Head1, IsLast = true
    ;   enough_to_declare(Head1)
    ->  Head = Head1, IsLast = false
    ;   read_head(In, Head1, Head, IsLast)
    ).

enough_to_declare(Head) :-
    string_length(Head, Length),
    (   Length >= 1024
    ->  true
    ;   sub_string(Head, _, _, _, ">")
    ->  true
    ).

%!  next_chunk(+Chunks:chunks, -UTF8:string) is semidet.
%
%   Fails at the end. Backtracking does not put a chunk back.

next_chunk(Chunks, UTF8) :-
    Chunks = chunks(Stage, In, Decoder),
    chunk(Stage, In, Decoder, IsLast, UTF8),
    ( IsLast == true -> Next = ended ; Next = body ),
    nb_setarg(1, Chunks, Next).

chunk(head(Head, IsLast), _, Decoder, IsLast, UTF8) :-
    decode_first(Decoder, Head, IsLast, UTF8).
chunk(body, In, Decoder, IsLast, UTF8) :-
    read_chunk(In, Bytes),
    ( Bytes == "" -> IsLast = true ; IsLast = false ),
    decode(Decoder, Bytes, IsLast, UTF8).

%!  chunk_warnings(+Chunks:chunks, -Warnings:list) is det.

chunk_warnings(chunks(_, _, Decoder), Warnings) :-
    decoder_warnings(Decoder, Warnings).
