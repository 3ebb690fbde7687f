:- module(trawl_xml_whole,
          [ parse_source/7      % +Source, +Recovery, +Settings, -Name, ...
          ]).
:- use_module(library(lists), [append/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../source', [source_document/4]).
:- use_module(encoding, [xml_encoding/2]).
:- use_module(large, [large_file/3, parse_file/5]).
:- use_module(messages, []).
:- use_module(parser, [parse_document/5]).

/** <module> All of a source, parsed
*/

%!  parse_source(+Source:source, +Recovery:term, +Settings:compound,
%!               -Name:atom, -Terms:list, -Warnings:list, +Options:list) is det.
%
%   As parse_document/5. Name stands for Source in messages.

parse_source(Source, Recovery, Settings, Name, Terms, Warnings, Options) :-
    (   \+ is_dict(Source),
        large_file(Source, Origin, Options),
        Name = Origin.name,
        naming_source(Name,
                      parse_file(Origin, Settings, Terms, Warnings, Options))
    ->  true
    ;   source_document(Source, xml_encoding, Document, Options),
        document{name: Name, utf8: UTF8, warnings: Undecoded} :< Document,
        naming_source(Name,
                      parse_document(Recovery, Settings, UTF8, Terms, Mended)),
        append(Undecoded, Mended, Warnings)
    ).
