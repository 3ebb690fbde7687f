:- module(trawl_archive_messages, []).
:- use_module('../messages', []).

/** <module> What trawl says about WARC files
*/

:- multifile prolog:error_message//1.

prolog:error_message(warc_error(no_record, 0)) -->
    !,
    [ 'not a WARC file: it has no record at offset 0' ].
prolog:error_message(warc_error(Fault, Place)) -->
    { damage(Fault, Damage) },
    [ 'the record at ' ], place(Place), [ ' is damaged: ~s'-[Damage] ].
prolog:error_message(archive_exists(Reason)) -->
    { refusal(Reason, Refusal) },
    [ '~s'-[Refusal] ].
prolog:error_message(archive_unwritten(Cause)) -->
    [ 'the archive could not be written: ~w'-[Cause] ].
prolog:error_message(no_unpacked_copy(Cause)) -->
    [ 'it could not be unpacked into the temporary folder: ~w'-[Cause] ].
prolog:error_message(no_original) -->
    [ 'its record is a revisit, whose body is in another archive (originals)' ].

place(0+Offset) -->
    !,
    [ 'offset ~d of the unpacked file'-[Offset] ].
place(Member+Offset) -->
    !,
    [ 'offset ~d of the gzip member at offset ~d'-[Offset, Member] ].
place(Offset) -->
    [ 'offset ~d'-[Offset] ].

damage(cut_short,    "the file ends inside it").
damage(bad_gzip,     "its gzip data is corrupt").
damage(no_record,    "it does not begin with WARC/").
damage(long_head,    "its fields are over 1 MB").
damage(no_length,    "it has no valid Content-Length").
damage(wrong_length, "it does not end where its Content-Length says").
damage(wrong_digest, "it does not match its WARC-Block-Digest").

refusal(kept,    "the file exists, and an archive is never overwritten").
refusal(in_use,  "another run is writing this archive").
refusal(foreign, "it cannot be added to, as it is not gzipped in the way \c
                  that its name says: by record for .gz, or else not at all").
