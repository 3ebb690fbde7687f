:- module(trawl_archive_index,
          [ index_open/2,       % +Files, -Index
            index_open/3,       % +Files, +Demand, -Index
            index_close/1,      % +Index
            index_answer/4,     % +Index, +Method, ?URL, -Answer
            index_url/2,        % +Index, -URL
            index_original/4,   % +Index, +Reader, +URL, -Place
            index_turn/3,       % +Index, +Key, -Turn
            index_note/3,       % +Index, +URL, +Note
            index_noted/3,      % +Index, ?URL, +Note
            stored_header/3,    % +Stored, +Name, -Value
            record_url/2        % +Reader, -URL
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [nth1/3]).
:- use_module('../messages', [naming_source/2]).
:- use_module('../url/parts', [url_part/3]).
:- use_module(reader).

/** <module> Where in some WARC files each URL is answered

An index holds places, and no bodies. A place is place(Name, Path, Offset):
the record is at Offset in Path, which is the file Name or a copy of it.
*/

:- meta_predicate at_place(+, -, 0).

:- dynamic
    file/4,                     % Index, Number, Name, Path
    copy/2,                     % Index, Stream
    answer/8,                   % URL, Index, Number, Offset, Status, Form,
                                %     Digest, Link
    sent/3,                     % Link, Index, Method
    turns/3,                    % Key, Index, Count
    noted/3.                    % URL, Index, Note
:- volatile file/4, copy/2, answer/8, sent/3, turns/3, noted/3.

%!  index_open(+Files:list(text), -Index:integer) is det.
%
%   A file that ends inside a record, as when its writer was killed, is used
%   up to there, with a warning.

index_open(Files, Index) :-
    index_open(Files, whole, Index).

%!  index_open(+Files:list(text), +Demand:atom, -Index:integer) is det.
%
%   If Demand is `sound_part`, not `whole`, each file is used up to any damage,
%   and nothing is said of it.

index_open(Files, Demand, Index) :-
    maplist(atom_string, Names, Files),
    flag(trawl_archive_index, Index, Index + 1),
    catch(forall(nth1(Number, Names, Name),
                 naming_source(Name, add_file(Index, Number, Name, Demand))),
          Error,
          ( index_close(Index), throw(Error) )).

%!  index_close(+Index:integer) is det.

index_close(Index) :-
    retractall(answer(_, Index, _, _, _, _, _, _)),
    retractall(sent(_, Index, _)),
    retractall(turns(_, Index, _)),
    retractall(noted(_, Index, _)),
    retractall(file(Index, _, _, _)),
    forall(retract(copy(Index, Stream)), close(Stream)).

add_file(Index, Number, Name, Demand) :-
    absolute_file_name(Name, Given),
    (   ( exists_file(Given) ; exists_directory(Given) ),
        add_records(Given, Index, Number, Name, Demand)
    ->  Path = Given
    ;   retractall(answer(_, Index, Number, _, _, _, _, _)),
        unpacked_copy(Name, Index, Path),
        add_records(Path, Index, Number, Name, Demand)
    ),
    assertz(file(Index, Number, Name, Path)).

% A record can be read by itself only from a real file, and only if it begins
% a gzip member. The copy has no name, so nothing is left of it after a kill.
unpacked_copy(Name, Index, Path) :-
    tmp_file_stream(Temporary, Out, [encoding(binary)]),
    delete_file(Temporary),
    assertz(copy(Index, Out)),
    setup_call_cleanup(open(Name, read, In, [type(binary)]),
                       with_reader(stream(In), Reader,
                                   reader_unpack(Reader, Out)),
                       close(In)),
    stream_property(Out, file_no(Descriptor)),
    atom_concat('/dev/fd/', Descriptor, Path).

%   Fails at a record that is inside a gzip member.

add_records(Path, Index, Number, Name, Demand) :-
    catch(with_reader(file(Path, 0), Reader,
                      forall(reader_record(Reader, Type, Offset),
                             ( integer(Offset),
                               add_record(Type, Reader, Index, Number, Offset)
                             ))),
          error(warc_error(Fault, Place), _),
          damaged(Demand, Fault,
                  error(warc_error(Fault, Place), source(Name)))).

damaged(sound_part, _, _).
damaged(whole, Fault, Error) :-
    ( Fault == cut_short -> print_message(warning, Error) ; throw(Error) ).

% A record is added only once its end has been found, as it may be torn.
add_record(request, Reader, Index, _, _) :-
    reader_method(Reader, Method),
    Method \== 'GET',
    !,
    reader_skip(Reader),
    forall(link(Reader, Link), assertz(sent(Link, Index, Method))).
add_record(Type, Reader, Index, Number, Offset) :-
    answers(Type),
    record_url(Reader, Written),
    url_part(canonical, Written, URL),
    reader_status(Reader, Status),
    form(Type, Status, Reader, Form),
    !,
    reader_skip(Reader),
    reader_field(Reader, warc_payload_digest, Digest),
    ( link(Reader, Link) -> true ; Link = "" ),
    assertz(answer(URL, Index, Number, Offset, Status, Form, Digest, Link)).
add_record(_, Reader, _, _, _) :-
    reader_skip(Reader).

answers(response).
answers(resource).
answers(revisit).

% Either of a request and its response may name the other.
link(Reader, Link) :-
    ( Field = warc_concurrent_to ; Field = warc_record_id ),
    reader_field(Reader, Field, Link),
    Link \== "".

form(revisit, Status, _, revisit) :-
    Status \== 304,
    !.
form(_, Status, Reader, Form) :-
    Status > 0,
    ( reader_field(Reader, warc_truncated, "") -> Form = whole ; Form = part ).

%!  record_url(+Reader:blob, -URL:string) is semidet.
%
%   The record is about this http or https URL.

record_url(Reader, URL) :-
    reader_field(Reader, warc_target_uri, URL),
    ( Scheme = 'https:' ; Scheme = 'http:' ),
    sub_atom_icasechk(URL, 0, Scheme),
    !.

%!  index_answer(+Index:integer, +Method:atom, ?URL:atom,
%!               -Answer:compound) is nondet.
%
%   Answer is answer(Number, Status, Form, stored(Head, Place)), for each
%   response to URL, in the order of the files and their records. URL is in
%   its canonical form, and Number counts the files. Form is `whole` or
%   `part`. The payload is in the record at Place, and so is the head if Head
%   is "". A revisit is an answer only if its original is in Index too.

index_answer(Index, Method, URL, answer(Number, Status, Form, Stored)) :-
    answer(URL, Index, Number, Offset, Status0, Form0, _, Link),
    ( sent(Link, Index, Sent) -> Method = Sent ; Method = 'GET' ),
    place(Index, Number, Offset, Place),
    (   Form0 == revisit
    ->  revisited(Index, URL, Place, Status0, Status, Form, Stored)
    ;   Status = Status0, Form = Form0, Stored = stored("", Place)
    ).

place(Index, Number, Offset, place(Name, Path, Offset)) :-
    file(Index, Number, Name, Path),
    !.

revisited(Index, URL, Revisit, Own, Status, Form, stored(Head, Place)) :-
    at_place(Revisit, Reader,
             ( reader_head(Reader, Head),
               original(Index, Reader, URL, First, Form, Place)
             )),
    ( Own =:= 0 -> Status = First ; Status = Own ).

at_place(place(Name, Path, Offset), Reader, Goal) :-
    naming_source(Name,
                  with_reader(file(Path, Offset), Reader,
                              once(( once(reader_record(Reader, _, _)),
                                     reader_status(Reader, _),
                                     Goal
                                   )))).

%!  stored_header(+Stored:compound, +Name:atom, -Value:string) is det.
%
%   Value is that of a header that came with the payload of Stored, or "".

stored_header(stored(_, Place), Name, Value) :-
    at_place(Place, Reader, reader_header(Reader, Name, Value)).

%!  index_url(+Index:integer, -URL:atom) is nondet.
%
%   Each URL that has a record, once.

index_url(Index, URL) :-
    answer(URL, Index, Number, Offset, _, _, _, _),
    once(answer(URL, Index, First, At, _, _, _, _)),
    First-At == Number-Offset.

%!  index_original(+Index:integer, +Reader:blob, +URL:text,
%!                 -Place:compound) is semidet.
%
%   Place has the payload of the revisit record of URL that Reader is at.

index_original(Index, Reader, URL, Place) :-
    original(Index, Reader, URL, _, _, Place).

original(Index, Reader, URL, Status, Form, Place) :-
    reader_field(Reader, warc_payload_digest, Digest),
    (   Digest \== ""
    ->  answer(_, Index, Number, Offset, Status, Form, Digest, _)
    ;   reader_field(Reader, warc_refers_to_target_uri, Referred),
        ( url_part(canonical, Referred, Key) -> true
        ; url_part(canonical, URL, Key)
        ),
        answer(Key, Index, Number, Offset, Status, Form, _, _)
    ),
    Form \== revisit,
    Status \== 304,
    !,
    place(Index, Number, Offset, Place).

%!  index_turn(+Index:integer, +Key:term, -Turn:positive_integer) is det.
%
%   This is the Turn-th time that Key is asked about.

index_turn(Index, Key, Turn) :-
    with_mutex(trawl_archive_index,
               ( ( retract(turns(Key, Index, Before)) -> true ; Before = 0 ),
                 Turn is Before + 1,
                 assertz(turns(Key, Index, Turn))
               )).

%!  index_note(+Index:integer, +URL:atom, +Note:atom) is det.
%!  index_noted(+Index:integer, ?URL:atom, +Note:atom) is nondet.
%
%   Notes on a URL last as long as Index, and any thread sees them.

index_note(Index, URL, Note) :-
    ( noted(URL, Index, Note) -> true ; assertz(noted(URL, Index, Note)) ).

index_noted(Index, URL, Note) :-
    noted(URL, Index, Note).
