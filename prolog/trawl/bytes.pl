:- module(trawl_bytes,
          [ read_chunk/2,               % +Stream, -Bytes
            read_bytes/3,               % +Stream, +MaxSize, -Bytes
            peek_bytes/3,               % +Stream, +Count, -Bytes
            sync_stream/1,              % +Stream
            must_be_bytes/2,            % +Text, -Bytes
            text_utf8/2,                % +Text, -UTF8
            utf8_string/2,              % +UTF8, -String
            with_newlines/2,            % +Text0, -Text
            printable_line/2            % +Text, -Line
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(foreign, []).

/** <module> Strings of bytes

Bytes travel between the layers as strings whose characters are all below
256. Such a string costs one byte a character, is copied at the speed of
memory and is freed like any term. Decoded text travels the same way, as
the bytes of its UTF-8, until a parser makes terms of it.
*/

%!  read_chunk(+Stream:stream, -Bytes:string) is det.
%
%   Bytes is what has arrived on Stream, whatever its encoding: at least one
%   byte, or "" at the end.

read_chunk(Stream, Bytes) :-
    read_chunk_(Stream, Bytes).

%!  read_bytes(+Stream:stream, +MaxSize:limit, -Bytes:string) is det.
%
%   Bytes is the rest of Stream.
%
%   @error limit_error(max_size, MaxSize) as soon as there is more.

read_bytes(Stream, MaxSize, Bytes) :-
    read_bytes_(Stream, MaxSize, Bytes).

%!  peek_bytes(+Stream:stream, +Count:nonneg, -Bytes:string) is det.
%
%   Bytes is up to Count bytes of the next chunk, which is left unread.

peek_bytes(Stream, Count, Bytes) :-
    peek_bytes_(Stream, Count, Bytes).

%!  sync_stream(+Stream:stream) is det.
%
%   Flush Stream. If it writes a file, wait until that is on the disk.

sync_stream(Stream) :-
    sync_stream_(Stream).

%!  must_be_bytes(+Text:text, -Bytes:string) is det.
%
%   @error type_error(bytes, Text) if Text has a character above 255.

must_be_bytes(Text, Bytes) :-
    must_be_bytes_(Text, Bytes).

%!  text_utf8(+Text:text, -UTF8:string) is det.

text_utf8(Text, UTF8) :-
    text_utf8_(Text, UTF8).

%!  utf8_string(+UTF8:string, -String:string) is det.

utf8_string(UTF8, String) :-
    utf8_string_(UTF8, String).

%!  with_newlines(+Text0:text, -Text:atom) is det.
%
%   Text has LF for each CR LF or CR.

with_newlines(Text0, Text) :-
    foldl(to_newline, ['\r\n', '\r'], Text0, Text).

to_newline(LineEnd, Text0, Text) :-
    atomic_list_concat(Lines, LineEnd, Text0),
    atomic_list_concat(Lines, '\n', Text).

%!  printable_line(+Text:text, -Line:string) is det.
%
%   Line is Text made safe for one line of a terminal: tabs and line breaks
%   become spaces, and other control characters are dropped.

printable_line(Text, Line) :-
    printable_line_(Text, Line).
