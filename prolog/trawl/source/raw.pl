:- module(trawl_source_raw,
          [ place_content/3,            % +Place, -Content, +Options
            with_place_stream/5,        % +Place, -Origin, -In, :Goal, +Options
            with_packed_stream/4        % +Place, -In, :Goal, +Options
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(uri), [uri_file_name/2]).
:- use_module(library(zlib), [zopen/3]).
:- use_module('../bytes',
              [read_bytes/3, peek_bytes/3, must_be_bytes/2, text_utf8/2]).
:- use_module('../http', [url_open/3]).
:- use_module('../http/document', [url_read/3]).
:- use_module('../options', [option_value/3, without_options/3]).
:- use_module('../secrets', [url_without_secret/2]).
:- use_module(place, [source_name/2, media_type/3]).

/** <module> The bytes of a place, unpacked but not decoded

They come with what is known of their origin, as the keys of a `content`
dict: see source_content/3.
*/

:- meta_predicate
    with_place_stream(+, -, -, 0, +),
    with_packed_stream(+, -, 0, +).

%!  place_content(+Place:term, -Content:dict, +Options:list) is det.

place_content(url(URL), Content, Options) :-
    !,
    url_read(URL, Response, Options),
    source_name(URL, Name),
    place_content(Response, Content0, Options),
    Content = Content0.put(name, Name).
place_content(Place, Content, Options) :-
    option_value(max_size, Options, MaxSize),
    (   held(Place, Origin, Bytes),
        \+ gzipped(Bytes)
    ->  within_size(Bytes, MaxSize),
        with_base(Origin, Based, Options)
    ;   with_place_stream(Place, Based, In, read_bytes(In, MaxSize, Bytes),
                          Options)
    ),
    Content = Based.put(bytes, Bytes).

within_size(Bytes, MaxSize) :-
    string_length(Bytes, Size),
    (   Size =< MaxSize
    ->  true
    ;   throw(error(limit_error(max_size, MaxSize), _))
    ).

%   held(+Place, -Origin, -Bytes) is semidet.
%
%   The bytes of Place are in memory already.

held(bytes(Text), Origin, Bytes) :-
    !,
    must_be_bytes(Text, Bytes),
    origin(bytes(Text), '', [], Origin).
held(string(Text), Origin, Bytes) :-
    !,
    text_utf8(Text, Bytes),
    origin(string(Text), '', [], Origin0),
    Origin = Origin0.put(charset, decoded).
held(Content, Content, Bytes) :-
    is_dict(Content, content),
    !,
    Bytes = Content.bytes.
held(Page, Origin, Bytes) :-
    is_dict(Page, page),
    !,
    page{final_url: URL, type: Type, charset: Label, body: Bytes} :< Page,
    ( Label == '' -> Charset = none ; Charset = label(Label) ),
    Origin = content{name: URL, url: URL, type: Type, charset: Charset}.
held(Response, Origin, Bytes) :-
    is_dict(Response, response),
    response{url: URL, headers: Headers, body: Bytes} :< Response,
    findall(Type, member(content_type-Type, Headers), Types),
    origin(Response, URL, Types, Origin).

% A server and the program behind it may each send a Content-Type.
origin(Place, URL, ContentTypes, Origin) :-
    source_name(Place, Name),
    atomic_list_concat(ContentTypes, ',', ContentType),
    media_type(ContentType, Type, Charset),
    Origin = content{name: Name, url: URL, type: Type, charset: Charset}.

with_base(Origin, Based, Options) :-
    (   option_value(base_url, Options, Given)
    ->  atom_string(Written, Given),
        url_without_secret(Written, URL),
        Based = Origin.put(url, URL)
    ;   Based = Origin
    ).

%!  with_place_stream(+Place:term, -Origin:dict, -In:stream, :Goal:callable,
%!                    +Options:list) is nondet.
%
%   Call Goal while In reads the bytes of Place.

with_place_stream(Place, Origin, In, Goal, Options) :-
    with_opened(Place, Origin, Raw, unpacked(Raw, 0, In, Goal), Options).

%!  with_packed_stream(+Place:term, -In:stream, :Goal:callable,
%!                     +Options:list) is nondet.
%
%   The same, but a file that is gzipped stays so.

with_packed_stream(Place, In, Goal, Options) :-
    with_opened(Place, _, In, Goal, Options).

with_opened(Place, Origin, Raw, Goal, Options) :-
    % Not in a setup goal, which would hold off Ctrl-C while a server stalls.
    open_place(Place, Origin0, Raw, Close, Options),
    call_cleanup(( with_base(Origin0, Origin, Options),
                   catch(Goal,
                         error(io_error(read, _), context(_, Cause)),
                         throw(error(unreadable(Cause), _)))
                 ),
                 Close).

open_place(url(URL), Origin, In, close(In), Options) :-
    !,
    without_options([document, parallel], Options, Request),
    url_open(URL, In, [final_url(Final), headers(Headers)|Request]),
    findall(Type, member(content_type(Type), Headers), Types),
    origin(url(URL), Final, Types, Origin).
open_place(file(Path), Origin, In, close(In), _) :-
    !,
    uri_file_name(URL, Path),           % which makes it absolute
    origin(file(Path), URL, [], Origin),
    open(Path, read, In, [type(binary)]),
    set_stream(In, buffer_size(65536)).
open_place(stream(In), Origin, In, true, _) :-
    !,
    origin(stream(In), '', [], Origin0),
    (   stream_property(In, bom(true)),
        stream_property(In, encoding(Encoding)),
        marked_label(Encoding, Label)
    ->  Origin = Origin0.put(charset, label(Label))
    ;   Origin = Origin0
    ).
open_place(Place, Origin, In, close(In), _) :-
    held(Place, Origin, Bytes),
    open_string(Bytes, In).

% open/3 takes a byte order mark off the stream, and leaves what it meant.
marked_label(utf8,    'utf-8').
marked_label(utf16le, 'utf-16le').
marked_label(utf16be, 'utf-16be').

%   Servers do gzip a file that is gzipped already, but no file needs more
%   layers than these, and one that unpacks to itself would never end.

unpacked(Raw, Layers, In, Goal) :-
    Layers < 4,
    peek_bytes(Raw, 2, Head),
    ( gzipped(Head) ; Head == "\x1F\" ),      % the rest is on its way
    !,
    Deeper is Layers + 1,
    setup_call_cleanup(
        zopen(Raw, Plain, [format(gzip), close_parent(false)]),
        unpacked(Plain, Deeper, In, Goal),
        close(Plain, [force(true)])).
unpacked(In, _, In, Goal) :-
    call(Goal).

gzipped(Bytes) :-
    sub_string(Bytes, 0, _, _, "\x1F\\x8B\").
