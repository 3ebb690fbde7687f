:- use_module(library(plunit)).
:- use_module(library(trawl)).
:- use_module(library(trawl/messages), [message_text/2]).
:- use_module(support(servers)).
:- use_module(archives).

note(Body, Bytes) :-
    sha1_label(Body, Digest),
    record_bytes(metadata, ['Block-Digest'-Digest], Body, Bytes).

notes(Records) :-
    maplist(note, ["one", "two", "three"], Records).

bodies(Source, Bodies, Ending) :-
    answers_until(Body, ( warc_record(Source, Record, []),
                          get_dict(body, Record, Body)
                        ),
                  Bodies, Ending).

replaced(Old, New, Text0, Text) :-
    atomic_list_concat(Parts, Old, Text0),
    atomic_list_concat(Parts, New, Atom),
    atom_string(Atom, Text).

without_end(Count, Bytes0, Bytes) :-
    sub_string(Bytes0, 0, _, Count, Bytes).

packing(plain).
packing(by_record).
packing(whole).

:- begin_tests(warc_records).

test(keys, Record == record{ type: resource, url: 'http://a.test/', date: 86400,
                             headers: [ warc_type-resource,
                                        warc_target_uri-'<http://a.test/>',
                                        warc_date-'1970-01-02T00:00:00.25Z',
                                        warc_note-'two lines',
                                        content_length-'3'
                                      ],
                             body: "\x0\\xFF\\n"
                           }) :-
    record_bytes(resource, [ 'Target-URI'-'<http://a.test/>',
                             'Date'-'1970-01-02T00:00:00.25Z',
                             'Note'-'two\r\n  lines'
                           ],
                 "\x0\\xFF\\n", Bytes),
    once(warc_record(bytes(Bytes), Record, [])).

test(absent_fields, URL-Date == ''-null) :-
    note("", Bytes),
    once(warc_record(bytes(Bytes), Record, [])),
    _{url: URL, date: Date} :< Record.

test(any_packing_and_source,
     [ forall(( packing(Packing), member(Kind, [bytes, file, stream, url]) )),
       Bodies-Ending == ["one", "two", "three"]-end
     ]) :-
    notes(Records),
    once(packed(Packing, Records, Bytes)),
    with_source(Kind, Bytes, Source, bodies(Source, Bodies, Ending)).

with_source(bytes, Bytes, bytes(Bytes), Goal) :-
    call(Goal).
with_source(file, Bytes, File, Goal) :-
    with_archive(Bytes, File, Goal).
with_source(stream, Bytes, In, Goal) :-
    with_archive(Bytes, File,
                 setup_call_cleanup(open(File, read, In, [type(binary)]), Goal,
                                    close(In))).
with_source(url, Bytes, Base, Goal) :-
    with_server(['/'-reply(200, [], Bytes)], Base, Goal).

test(a_record_comes_before_the_next_has_arrived,
     [forall(member(Packing, [plain, by_record])), Body == "one"]) :-
    note("one", Record),
    once(packed(Packing, [Record], Bytes)),
    with_server(['/'-raw(["HTTP/1.1 200 OK\r\n\r\n", Bytes, stall])], Base,
                once(warc_record(Base, First, []))),
    Body = First.body.

test(loose_line_breaks, Bodies-Ending == ["one", "two", "three"]-end) :-
    notes([One0, Two0, Three0]),
    without_end(2, One0, One),
    replaced("\r\n", "\n", Two0, Two),
    without_end(4, Three0, Three),
    once(packed(plain, [One, Two, "\r\n\r\n", Three], Bytes)),
    bodies(bytes(Bytes), Bodies, Ending).

test(empty, Bodies-Ending == []-end) :-
    bodies(bytes(""), Bodies, Ending).

damage(no_record,    "WARC/1.0",  "WARP/1.0").
damage(no_length,    "Length: 3", "Length: -3").
damage(wrong_length, "Length: 3", "Length: 2").
damage(wrong_length, "Length: 3", "Length: 9").
damage(cut_short,    "Length: 3", "Length: 999999999999").
damage(wrong_digest, "two",       "twp").

test(damage_after_the_sound_records,
     [ forall(( damage(Fault, Old, New), member(Packing, [plain, whole]) )),
       Bodies-Ending == ["one"]-warc_error(Fault, Place)
     ]) :-
    notes([One, Two0, Three]),
    replaced(Old, New, Two0, Two),
    once(packed(Packing, [One, Two, Three], Bytes)),
    string_length(One, Offset),
    ( Packing == plain -> Place = Offset ; Place = 0+Offset ),
    bodies(bytes(Bytes), Bodies, Ending).

test(a_wrong_checksum, Bodies-Ending == ["one"]-warc_error(bad_gzip, Offset)) :-
    notes(Records),
    maplist(gzip_bytes, Records, [One, Two, Three]),
    without_end(8, Two, Start),
    once(packed(plain, [One, Start, "12345678", Three], Bytes)),
    string_length(One, Offset),
    bodies(bytes(Bytes), Bodies, Ending).

test(cut_anywhere, Results == [["one"]-warc_error(cut_short, Offset)]) :-
    notes(Records),
    maplist(gzip_bytes, Records, [One, Two, _]),
    string_length(One, Offset),
    setof(Bodies-Ending,
          Start^Length^After^Bytes^
          ( sub_string(Two, 0, Length, After, Start), Length > 0, After > 0,
            string_concat(One, Start, Bytes),
            bodies(bytes(Bytes), Bodies, Ending)
          ),
          Results).

% With every optional part of a gzip header, and cut at each place in it.
test(a_long_gzip_header, Results == [["one", "two"]-end]) :-
    notes([One, Two, _]),
    gzip_bytes(Two, Usual),
    sub_string(Usual, 10, _, 0, Rest),
    format(string(Header), "\x1F\\x8B\\b\x1C\~*c\x14\\0\ab\x10\\0\~*c\c
                            name\0\comment\0\", [6, 0, 16, 0'x]),
    gzip_bytes(One, First),
    setof(Bodies-Ending,
          Start^End^Length^After^Base^
          ( sub_string(Header, 0, Length, After, Start),
            sub_string(Header, Length, After, 0, End),
            with_server(['/'-raw([ "HTTP/1.1 200 OK\r\n\r\n", First, Start,
                                   sleep(0.01), End, Rest
                                 ])],
                        Base, bodies(Base, Bodies, Ending))
          ),
          Results).

% The fault comes while many sound records wait to be handed on.
test(corrupt_gzip_after_many_records, Count-Fault == 300-bad_gzip) :-
    note("one", Record),
    findall(Record, between(1, 300, _), Records, ["WARC/"]),
    atomics_to_string(Records, Plain),
    string_length(Plain, Length),
    Low is Length /\ 0xFF, High is Length >> 8,
    NotLow is 0xFF - Low, NotHigh is 0xFF - High,
    format(string(Bytes), "\x1F\\x8B\\b~*c~s~s\xFF\\xFF\",
           [8, 0, [Low, High, NotLow, NotHigh], Plain]),
    bodies(bytes(Bytes), Bodies, warc_error(Fault, _)),
    length(Bodies, Count).

test(messages, [forall(message(Bytes, Expected)), Text == Expected]) :-
    catch(forall(warc_record(bytes(Bytes), _, []), true), Error, true),
    message_text(Error, Text).

message("<html>", "<bytes>: not a WARC file: it has no record at offset 0").
message("\r\nWARC/1.1\r\n",
        "<bytes>: the record at offset 2 is damaged: the file ends inside it").

test(max_size, Sizes-Ending == [3, 3]-limit_error(max_size, 4)) :-
    notes(Records),
    once(packed(plain, Records, Bytes)),
    answers_until(Size, ( warc_record(bytes(Bytes), Record, [max_size(4)]),
                          get_dict(body, Record, Body),
                          string_length(Body, Size)
                        ),
                  Sizes, Ending).

test(without_bodies, Bodies == ["", "", ""]) :-
    notes(Records),
    once(packed(plain, Records, Bytes)),
    findall(Body, ( warc_record(bytes(Bytes), R, [max_size(1), body(false)]),
                    get_dict(body, R, Body)
                  ),
            Bodies).

:- end_tests(warc_records).
