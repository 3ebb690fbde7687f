:- module(trawl_xml_large,
          [ large_file/3,      % +Source, -Origin, +Options
            parse_file/5       % +Origin, +Settings, -Terms, -Warnings, +Options
          ]).
:- use_module(library(lists), [append/3]).
:- use_module('../bytes', [peek_bytes/3]).
:- use_module('../options', [option_value/3]).
:- use_module('../stack_reserve', [with_stack_reserve/3]).
:- use_module('../source/chunks',
              [with_chunks/5, next_chunk/2, chunk_warnings/2]).
:- use_module('../source/place', [source_place/2]).
:- use_module('../source/raw', [with_place_stream/5]).
:- use_module(encoding, [xml_encoding/2]).
:- use_module(parser, [parse_chunks/5, parser_kind/2]).
:- use_module(settings, [settings_texts/2]).

/** <module> Large files, parsed as they are read

Their text is never held whole, which would cost more memory than their
terms do. For the titles of a 19 MB feed, that saves 40% of the time and two
thirds of the memory. Unlike other sources, a file can be read again for a
repair.
*/

%!  large_file(+Source:source, -Origin:dict, +Options:list) is semidet.
%
%   Source is a file of a megabyte or more. Origin has its `name`, `url`,
%   `path`, `size` and `head`, its first bytes.

large_file(Source, Origin, Options) :-
    source_place(Source, file(Path)),
    catch(size_file(Path, Size), error(_, _), fail),
    Size >= 1_000_000,
    exists_file(Path),
    option_value(max_size, Options, MaxSize),
    Size =< MaxSize,
    \+ gzipped(Path),
    with_place_stream(file(Path), Unsized, In, peek_bytes(In, 1024, Head),
                      Options),
    Origin = Unsized.put(_{path: Path, size: Size, head: Head}).

% Then the size that counts is not known yet.
gzipped(Path) :-
    setup_call_cleanup(open(Path, read, In, [type(binary)]),
                       peek_byte(In, 0x1F),
                       close(In)).

%!  parse_file(+Origin:dict, +Settings:compound, -Terms:list,
%!             -Warnings:list, +Options:list) is semidet.
%
%   Fails if the file is ill-formed.

parse_file(Origin, Settings, Terms, Warnings, Options) :-
    _{path: Path, size: Size, head: Head} :< Origin,
    settings_texts(Settings, Texts),
    (   sub_string(Head, _, _, _, "<!DOCTYPE")
    ->  Kind = general                  % which spares a thread a false start
    ;   parser_kind(Settings, Kind)
    ),
    Parse = parse_chunks(Kind, Settings, next_chunk(Chunks), Terms, Undeclared),
    with_chunks(file(Path), xml_encoding, Chunks,
                ( with_stack_reserve(Size, Texts, Parse),
                  chunk_warnings(Chunks, Undecoded)
                ),
                Options),
    !,
    append(Undecoded, Undeclared, Warnings).
