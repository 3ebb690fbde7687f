:- module(trawl_source,
          [ source_content/3,   % +Source, -Content, +Options
            source_document/4,  % +Source, :Declared, -Document, +Options
            content_document/4, % +Content, :Declared, -Document, +Options
            source_text/3,      % +Source, -Text, +Options
            source_chunk/4,     % +Source, :Declared, -Chunk, +Options
            refuse_options/4    % +Source, +Predicate, +Groups, +Options
          ]).
:- reexport(source/place, [source_name/2]).
:- use_module(library(error), [must_be/2]).
:- use_module(bytes, [utf8_string/2]).
:- use_module(messages, [naming_source/2, deliver_warnings/3]).
:- use_module(options, [refuse_options/3]).
:- use_module(source/chunks, [with_chunks/5, next_chunk/2, chunk_warnings/2]).
:- use_module(source/encoding, [decode_whole/5]).
:- use_module(source/messages, []).
:- use_module(source/place, [source_place/2]).
:- use_module(source/raw, [place_content/3]).

/** <module> From a source to UTF-8

Every reader starts here. A source is an http(s) URL, a file name or
`file://` URL, file(Path), a stream or stream(S), bytes(String),
string(Text), a `response` of url_fetch/4, or a `page`. A `content` or
`document` made here is a source too, so that it can be parsed again.

The options are base_url(URL), encoding(Label), max_size(Bytes) and, for a
URL, those of url_open/3.

Each format has its own way to name its encoding, so its reader passes
Declared: call(Declared, Bytes, Label) finds the label, or fails.
*/

:- meta_predicate
    source_document(+, 2, -, +),
    content_document(+, 2, -, +),
    source_chunk(+, 2, -, +).

%!  source_content(+Source:source, -Content:dict, +Options:list) is det.
%
%   Content is content{name, url, type, charset, bytes}: all of Source,
%   unpacked. `name` is for messages and `url` is the base of its links;
%   `url` and the media `type` are '' where they are not known.

source_content(Source, Content, Options) :-
    must_be(list, Options),
    source_place(Source, Place),
    source_name(Source, Name),
    naming_source(Name, place_content(Place, Content, Options)).

%!  source_document(+Source:source, :Declared:callable, -Document:dict,
%!                  +Options:list) is det.
%
%   Document is document{name, url, type, utf8, encoding, warnings}: all of
%   Source, decoded from that encoding. Declared sees all its bytes.

source_document(Source, _, Document, _) :-
    is_dict(Source, document),
    !,
    Document = Source.
source_document(Source, Declared, Document, Options) :-
    source_content(Source, Content, Options),
    content_document(Content, Declared, Document, Options).

%!  content_document(+Content:dict, :Declared:callable, -Document:dict,
%!                   +Options:list) is det.
%
%   The same for what source_content/3 has given with these Options.

content_document(Content, Declared, Document, Options) :-
    content{name: Name, url: URL, type: Type, charset: Charset, bytes: Bytes}
        :< Content,
    decode_whole(Bytes, Charset, Declared, decoded(UTF8, Encoding, Warnings),
                 Options),
    Document = document{name: Name, url: URL, type: Type, utf8: UTF8,
                        encoding: Encoding, warnings: Warnings}.

%!  source_text(+Source:source, -Text:string, +Options:list) is det.
%
%   Text is all of Source, which is plain text. Takes warnings(-List).

source_text(Source, Text, Options) :-
    source_document(Source, undeclared, Document, Options),
    utf8_string(Document.utf8, Text),
    deliver_warnings(Document.name, Document.warnings, Options).

undeclared(_, _) :-
    fail.

%!  source_chunk(+Source:source, :Declared:callable, -Chunk:term,
%!               +Options:list) is multi.
%
%   Source as it arrives, in constant memory: Chunk is utf8(Bytes) for each
%   part, and last end(Warnings). Declared sees the bytes up to the first
%   `>` at least.

source_chunk(Source, _, Chunk, _) :-
    is_dict(Source, document),
    !,
    (   Chunk = utf8(Source.utf8)
    ;   Chunk = end(Source.warnings)
    ).
source_chunk(Source, Declared, Chunk, Options) :-
    with_chunks(Source, Declared, Chunks, each_chunk(Chunks, Chunk), Options).

each_chunk(Chunks, Chunk) :-
    repeat,
    (   next_chunk(Chunks, UTF8)
    ->  Chunk = utf8(UTF8)
    ;   !,
        chunk_warnings(Chunks, Warnings),
        Chunk = end(Warnings)
    ).

%!  refuse_options(+Source:source, +Predicate:term, +Groups:list,
%!                 +Options:list) is det.
%
%   As refuse_options/3, for a Predicate that reads Source. A `content` or
%   `document` comes from another of trawl's predicates, which took Options.

refuse_options(Source, Predicate, Groups, Options) :-
    (   is_dict(Source, Tag),
        ( Tag == content ; Tag == document )
    ->  true
    ;   refuse_options(Predicate, Groups, Options)
    ).
