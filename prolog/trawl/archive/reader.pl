:- module(trawl_archive_reader,
          [ with_reader/3,      % +From, -Reader, :Goal
            reader_record/3,    % +Reader, -Type, -Place
            reader_field/3,     % +Reader, +Name, -Value
            reader_fields/2,    % +Reader, -Fields
            reader_date/2,      % +Reader, -Time
            reader_block/3,     % +Reader, +MaxSize, -Bytes
            reader_method/2,    % +Reader, -Method
            reader_status/2,    % +Reader, -Status
            reader_head/2,      % +Reader, -Bytes
            reader_header/3,    % +Reader, +Name, -Value
            reader_reply/3,     % +Reader, +MaxSize, -Reply
            stored_reply/3,     % +Stored, +MaxSize, -Reply
            reader_finish/1,    % +Reader
            reader_skip/1,      % +Reader
            reader_unpack/2     % +Reader, +Out
          ]).
:- use_module('../foreign', [handle_close/1]).
:- use_module(messages, []).

/** <module> The records of a WARC file, one after another

A reader is at one record at a time, and reads its block once. Any of these
may throw warc_error(Fault, Place). A Place is an offset in the file, or
Member+Offset for a record inside the gzip member that starts at Member.
*/

:- meta_predicate with_reader(+, -, 0).

%!  with_reader(+From:compound, -Reader:blob, :Goal:callable) is nondet.
%
%   Call Goal while Reader reads stream(In) or file(Path, Offset).

with_reader(From, Reader, Goal) :-
    setup_call_cleanup(reader_open(From, Reader), Goal, handle_close(Reader)).

reader_open(stream(In), Reader) :-
    stream_reader_(In, Reader).
reader_open(file(Path, Offset), Reader) :-
    file_reader_(Path, Offset, Reader).

%!  reader_record(+Reader:blob, -Type:atom, -Place:term) is nondet.
%
%   Move to each record in turn.

reader_record(Reader, Type, Place) :-
    repeat,
    (   next_(Reader, At)
    ->  field_(Reader, warc_type, Written),
        downcase_atom(Written, Lower),
        Type-Place = Lower-At
    ;   !,
        fail
    ).

%!  reader_field(+Reader:blob, +Name:atom, -Value:string) is det.
%
%   Value is that of a field such as warc_target_uri, less any <>, or "".

reader_field(Reader, Name, Value) :-
    field_(Reader, Name, Value).

%!  reader_fields(+Reader:blob, -Fields:list(pair)) is det.

reader_fields(Reader, Fields) :-
    fields_(Reader, Fields).

%!  reader_date(+Reader:blob, -Time:integer) is semidet.

reader_date(Reader, Time) :-
    date_(Reader, Time).

%!  reader_block(+Reader:blob, +MaxSize:limit, -Bytes:string) is det.
%
%   Bytes is the block of a record that has proved sound.

reader_block(Reader, MaxSize, Bytes) :-
    block_(Reader, MaxSize, Bytes).

%!  reader_method(+Reader:blob, -Method:atom) is semidet.
%
%   The block is a request with this Method.

reader_method(Reader, Method) :-
    method_(Reader, Method).

%!  reader_status(+Reader:blob, -Status:nonneg) is det.
%
%   Read the head of the HTTP response in the block. Status is 0 if there is
%   none, and 200 for a resource.

reader_status(Reader, Status) :-
    status_(Reader, Status).

%!  reader_head(+Reader:blob, -Bytes:string) is det.
%
%   Bytes is the head that reader_status/2 read, or "".

reader_head(Reader, Bytes) :-
    head_(Reader, Bytes).

%!  reader_header(+Reader:blob, +Name:atom, -Value:string) is det.
%
%   Value is that of a header in that head, or "".

reader_header(Reader, Name, Value) :-
    header_(Reader, Name, Value).

%!  reader_reply(+Reader:blob, +MaxSize:limit, -Reply:compound) is det.
%!  stored_reply(+Stored:compound, +MaxSize:limit, -Reply:compound) is det.
%
%   Reply is reply(Status, Headers, Body, Fault): the response in the block,
%   or at a place of index_answer/4, with its body unpacked. Fault is `none`
%   or the Formal of an error, and then the rest is as much as there is.

reader_reply(Reader, MaxSize, Reply) :-
    reply_(Reader, MaxSize, Reply).

stored_reply(Stored, MaxSize, Reply) :-
    stored_reply_(Stored, MaxSize, Reply).

%!  reader_finish(+Reader:blob) is det.
%
%   Read the rest of the record, to see that it is sound.

reader_finish(Reader) :-
    finish_(Reader).

%!  reader_skip(+Reader:blob) is det.
%
%   Pass over the rest of the record, unread where that can be done.

reader_skip(Reader) :-
    skip_(Reader).

%!  reader_unpack(+Reader:blob, +Out:stream) is det.
%
%   Write all that a new Reader would read, with no gzip, to a new file.

reader_unpack(Reader, Out) :-
    stream_property(Out, file_no(Descriptor)),
    unpack_(Reader, Descriptor).
