:- module(trawl_xml_large,
          [ large_file/3,      % +Source, -Origin, +Options
            parse_file/5       % +Source, +Settings, -Terms, -Warnings, +Options
          ]).
:- use_module(library(lists), [append/3]).
:- use_module('../limits', [limit/3]).
:- use_module('../source', [source_chunk/4]).
:- use_module('../source/place', [source_place/2]).
:- use_module('../source/raw', [with_place_stream/5]).
:- use_module(encoding, [xml_encoding/2]).
:- use_module(parser, [parse_chunks/4]).

/** <module> Large files, parsed as they are read

Their text is never held whole, which would cost more memory than their
terms do. Unlike other sources, a file can be read again for a repair.
*/

%!  large_file(+Source:source, -Origin:dict, +Options:list) is semidet.
%
%   Source is a file of a megabyte or more. Origin has its `name` and `url`.

large_file(Source, Origin, Options) :-
    source_place(Source, file(Path)),
    exists_file(Path),
    size_file(Path, Size),
    Size >= 1_000_000,
    limit(max_size, Options, MaxSize),
    Size =< MaxSize,
    \+ gzipped(Path),
    with_place_stream(file(Path), Origin, _, true, Options).

% Then the size that counts is not known yet.
gzipped(Path) :-
    setup_call_cleanup(open(Path, read, In, [type(binary)]),
                       peek_byte(In, 0x1F),
                       close(In)).

%!  parse_file(+Source:source, +Settings:compound, -Terms:list,
%!             -Warnings:list, +Options:list) is semidet.
%
%   Fails if Source is ill-formed.

parse_file(Source, Settings, Terms, Warnings, Options) :-
    End = end([]),
    % The parser calls for its chunks, so an engine does the backtracking.
    setup_call_cleanup(
        engine_create(Chunk, source_chunk(Source, xml_encoding, Chunk, Options),
                      Engine),
        parse_chunks(Settings, next_chunk(Engine, End), Terms, Undeclared),
        engine_destroy(Engine)),
    End = end(Undecoded),
    append(Undecoded, Undeclared, Warnings).

next_chunk(Engine, End, UTF8) :-
    engine_next(Engine, Chunk),
    (   Chunk = utf8(UTF8)
    ->  true
    ;   Chunk = end(Warnings),
        nb_setarg(1, End, Warnings),
        fail
    ).
