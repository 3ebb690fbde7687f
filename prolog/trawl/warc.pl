:- module(trawl_warc,
          [ warc_record/3,              % +Source, -Record, +Options
            warc_page/3                 % +Source, -Page, +Options
          ]).
:- use_module(library(error), [must_be/2]).
:- use_module(archive/reader,
              [ with_reader/3, reader_record/3, reader_field/3, reader_fields/2,
                reader_date/2, reader_block/3, reader_finish/1
              ]).
:- use_module(messages, [naming_source/2]).
:- use_module(options, [option_value/3]).
:- use_module(page/reading, [page_settings/2]).
:- use_module(source/place, [source_place/2, source_name/2]).
:- use_module(source/raw, [with_packed_stream/4]).
:- use_module(warc/pages, [with_originals/3, record_page/5]).

/** <module> Reading web archives

A source holds WARC 1.0 or 1.1, gzipped by record, whole or not at all.
*/

:- takes_options(warc_record/3, [request, document:max_size, records]).
:- takes_options(warc_page/3,
                 [ request, document:max_size, source:encoding, links,
                   crawl:links, revisits
                 ]).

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

%!  warc_page(+Source:source, -Page:dict, +Options:list) is nondet.
%
%   Page, with the keys of crawl/3, is each response from the web in Source:
%   its `response`, `resource` and `revisit` records, in turn. A redirect is a
%   page whose only link is its target. A page has an `error` if its body is
%   over max_size or is not all there, and then as much of it as can be had.
%
%   ```
%   ?- warc_page('site.warc.gz', Page, []), Page.status =:= 404.
%   ```
%
%   A revisit takes its body from Source, if that is a file, or else from one
%   that an option originals(File) names.
%
%   @error warc_error(Fault, Offset) on reaching a record that is damaged.

warc_page(Source, Page, Options) :-
    must_be(list, Options),
    page_settings(Options, Reading),
    option_value(max_size, Options, MaxSize),
    put_dict(max_size, Reading, MaxSize, Settings),
    option_value(originals, Options, Others),
    source_place(Source, Place),
    (   Place = file(Path),
        exists_file(Path)
    ->  Files = [Path|Others]
    ;   Files = Others
    ),
    with_originals(Files, Originals,
                   with_archive(Source, Reader,
                                page(Reader, Originals, Settings, Found),
                                Options)),
    Page = Found.

page(Reader, Originals, Settings, Page) :-
    reader_record(Reader, Type, _),
    record_page(Type, Reader, Originals, Settings, Page).
