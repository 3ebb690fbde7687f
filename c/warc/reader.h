/* The records of a WARC file (ISO 28500), one after another. A function that gives false or no
 * bytes may have met a fault, which `fault` then tells and `place` locates. */
#ifndef TRAWL_WARC_READER_H
#define TRAWL_WARC_READER_H

#include <time.h>

#include "http/head.h"
#include "warc/digest.h"
#include "warc/input.h"

/* What begins a record that trawl writes, and what follows any block. */
#define WARC_VERSION "WARC/1.1\r\n"
#define RECORD_END "\r\n\r\n"

typedef struct {
    Head head; /* the record's own fields */
    WarcPlace place;
    uint64_t left; /* of its block */
    WarcFault fault;
    bool is_unterminated; /* the last record lacked some of its closing line breaks */

    bool in_record, checks_digest;
    Digest digest;
    Buffer line;
    WarcInput input;
} WarcReader;

/* `offset` is where a record starts. Gives NULL for lack of memory. */
WarcReader *reader_new(WarcSource source, uint64_t offset);
void reader_free(WarcReader *reader);

/* A source that reads the file *descriptor, which must outlast it. */
WarcSource file_source(const int *descriptor);

/* Finishes any record, and reads the head of the next. */
bool reader_next(WarcReader *reader);

/* The next bytes of the block, until the reader is next used. */
Slice reader_peek(WarcReader *reader);
void reader_take(WarcReader *reader, size_t count);

/* Appends the next line of the block, with its end; or `most` bytes of it, if it is longer. */
void reader_line(WarcReader *reader, Buffer *line, size_t most);

/* Reads the rest of the record. Only then is it known to be sound. */
bool reader_finish(WarcReader *reader);

/* The same, but where it can, this passes over the block unread and unchecked. */
bool reader_skip(WarcReader *reader);

/* The value of a field whose name is as head.h writes it, less any <> around it. */
Slice reader_field(const WarcReader *reader, Slice name);

/* Leaves *date alone if the record has none that is valid. */
bool reader_date(const WarcReader *reader, time_t *date);

bool reader_has_type(const WarcReader *reader, Slice type);

/* A static word in lower case, such as cut_short. */
const char *warc_fault_name(WarcFault fault);

#endif
