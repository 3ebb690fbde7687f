:- module(trawl_warc,
          [ warc_record/3               % +Source, -Record, +Options
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(archive/reader,
              [ with_reader/3, reader_record/3, reader_field/3, reader_fields/2,
                reader_date/2, reader_block/3, reader_finish/1
              ]).
:- use_module(messages, [naming_source/2]).
:- use_module(options, [option_value/3]).
:- use_module(source/place, [source_place/2, source_name/2]).
:- use_module(source/raw, [with_packed_stream/4]).

/** <module> Reading web archives

A source holds WARC 1.0 or 1.1, gzipped by record, whole or not at all.
*/

:- takes_options(warc_record/3, [request, document:max_size, records]).

:- meta_predicate with_archive(+, -, 0, +).

%!  warc_record(+Source:source, -Record:dict, +Options:list) is nondet.
%
%   Record is each record of Source in turn. Only one is in memory at a time.
%
%     | `type`    | Such as `response`, `request` or `warcinfo` |
%     | `url`     | Its WARC-Target-URI, or '' |
%     | `date`    | Its WARC-Date, or `null` |
%     | `headers` | All its fields, as `warc_record_id-Value` and so on |
%     | `body`    | Its block, as bytes: for a response, the HTTP message |
%
%   With body(false) each body is "", and a record may be of any size.
%
%   @error warc_error(Fault, Offset) on reaching a record that is damaged.
%   @error limit_error(max_size, Bytes) on reaching one that is larger.

warc_record(Source, Record, Options) :-
    must_be(list, Options),
    option_value(max_size, Options, MaxSize),
    option_value(records:body, Options, HasBody),
    with_archive(Source, Reader, record(Reader, HasBody, MaxSize, Found),
                 Options),
    Record = Found.

with_archive(Source, Reader, Goal, Options) :-
    source_place(Source, Place),
    source_name(Source, Name),
    naming_source(Name,
                  with_packed_stream(Place, In,
                                     with_reader(stream(In), Reader, Goal),
                                     Options)).

record(Reader, HasBody, MaxSize,
       record{type: Type, url: URL, date: Date, headers: Fields, body: Body}) :-
    reader_record(Reader, Type, _),
    (   HasBody == true
    ->  reader_block(Reader, MaxSize, Body)
    ;   reader_finish(Reader),
        Body = ""
    ),
    reader_field(Reader, warc_target_uri, Target),
    atom_string(URL, Target),
    ( reader_date(Reader, Time) -> Date = Time ; Date = null ),
    reader_fields(Reader, Fields).
