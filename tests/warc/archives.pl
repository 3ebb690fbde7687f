:- module(test_archives,
          [ record_bytes/4,     % +Type, +Fields, +Block, -Bytes
            response_bytes/4,   % +URL, +HeadLines, +Body, -Bytes
            packed/3,           % ?Packing, +Records, -Bytes
            with_archive/3,     % +Bytes, -File, :Goal
            file_bytes/2,       % +File, -Bytes
            sha1_label/2,       % +Bytes, -Label
            checked_records/2,  % +File, -Records
            head_and_payload/3, % +Block, -Head, -Payload
            with_new_file/3,    % +Name, -File, :Goal
            answers_until/4     % +Template, :Goal, -Answers, -Ending
          ]).
:- use_module(library(apply)).
:- use_module(library(base32)).
:- use_module(library(debug)).
:- use_module(library(filesex)).
:- use_module(library(lists)).
:- use_module(library(readutil)).
:- use_module(library(sha)).
:- use_module(library(trawl), [warc_record/3]).
:- use_module(support(paths)).
:- use_module(support(servers), [gzip_bytes/2]).

/*  Archives made without trawl's writer, and checks on those made with it.
*/

:- meta_predicate
    with_archive(+, -, 0),
    with_new_file(+, -, 0),
    answers_until(?, 0, -, -).

record_bytes(Type, Fields, Block, Bytes) :-
    string_length(Block, Length),
    with_output_to(string(Bytes),
                   ( format("WARC/1.0\r\nWARC-Type: ~w\r\n", [Type]),
                     forall(member(Name-Value, Fields),
                            format("WARC-~w: ~w\r\n", [Name, Value])),
                     format("Content-Length: ~d\r\n\r\n~s\r\n\r\n",
                            [Length, Block])
                   )).

response_bytes(URL, HeadLines, Body, Bytes) :-
    atomic_list_concat(HeadLines, '\r\n', Head),
    format(string(Block), "HTTP/1.1 ~w\r\n\r\n~s", [Head, Body]),
    sha1_label(Body, Digest),
    record_bytes(response, ['Target-URI'-URL, 'Payload-Digest'-Digest], Block,
                 Bytes).

packed(plain, Records, Bytes) :-
    atomics_to_string(Records, Bytes).
packed(by_record, Records, Bytes) :-
    maplist(gzip_bytes, Records, Members),
    atomics_to_string(Members, Bytes).
packed(whole, Records, Bytes) :-
    atomics_to_string(Records, Plain),
    gzip_bytes(Plain, Bytes).

with_archive(Bytes, File, Goal) :-
    with_new_file('given.warc', File, ( write_bytes(File, Bytes), Goal )).

file_bytes(File, Bytes) :-
    read_file_to_string(File, Bytes, [encoding(octet), bom(false)]).

sha1_label(Bytes, Label) :-
    sha_hash(Bytes, Codes, [encoding(octet)]),
    atom_codes(Sum, Codes),
    base32(Sum, Digits),
    atom_concat('sha1:', Digits, Label).

%   Ending is `end`, or the Formal of the error that came after Answers.

answers_until(Template, Goal, Answers, Ending) :-
    findall(Step,
            catch(( Goal, Step = answer(Template) ), error(Formal, _),
                  Step = error(Formal)),
            Steps),
    findall(Answer, member(answer(Answer), Steps), Answers),
    ( memberchk(error(Last), Steps) -> Ending = Last ; Ending = end ).

%   The records of a file, each with its digests checked.

checked_records(File, Records) :-
    findall(Record, warc_record(File, Record, []), Records),
    maplist(must_match_digests, Records).

must_match_digests(Record) :-
    record{type: Type, headers: Fields, body: Block} :< Record,
    sha1_label(Block, Whole),
    assertion(memberchk(warc_block_digest-Whole, Fields)),
    (   Type == response
    ->  head_and_payload(Block, _, Payload),
        sha1_label(Payload, Part),
        assertion(memberchk(warc_payload_digest-Part, Fields))
    ;   true
    ).

head_and_payload(Block, Head, Payload) :-
    once(sub_string(Block, Before, _, After, "\r\n\r\n")),
    sub_string(Block, 0, Before, _, Head),
    sub_string(Block, _, After, 0, Payload).

with_new_file(Name, File, Goal) :-
    with_folder(Folder, ( directory_file_path(Folder, Name, File), Goal )).
