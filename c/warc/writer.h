/* Appends records to a WARC 1.1 file, for any number of threads. Functions give 0 or an errno.
 * After one failure, every later call gives the same: an archive must not have silent gaps. */
#ifndef TRAWL_WARC_WRITER_H
#define TRAWL_WARC_WRITER_H

#include <time.h>

#include "warc/digest.h"
#include "warc/spool.h"

typedef struct WarcWriter WarcWriter;

/* <urn:uuid:...> */
typedef struct {
    char text[48];
} RecordId;

typedef struct {
    const char *type, *content_type;
    RecordId id;
    time_t date;
    Slice fields;         /* any others, as whole lines */
    Slice start;          /* of the block */
    const Spool *payload; /* the rest of the block, or NULL */
} WarcRecord;

RecordId record_id(void);

/* Appends its line, unless the value is NULL. */
void record_add_field(Buffer *fields, const char *name, const char *value);

/* Takes over `file`, even on failure, which is for lack of memory. Records go after its first
 * `size` bytes. `name` is for messages, and `folder` is where large payloads may wait. */
WarcWriter *writer_new(int file, uint64_t size, bool is_gzip, const char *name, const char *folder);

/* A writer lives until each holder has let go. Its maker is the first. */
WarcWriter *writer_hold(WarcWriter *writer);
void writer_release(WarcWriter *writer);

const char *writer_name(const WarcWriter *writer);
int writer_error(const WarcWriter *writer);
const char *writer_folder(const WarcWriter *writer);

/* A `warcinfo` record, to which the records after it refer. */
int writer_describe(WarcWriter *writer, const char *file_name, Slice description);

/* The file gets all of these, one after another, or none. */
int writer_add(WarcWriter *writer, const WarcRecord *records, size_t count);

/* Waits until all that was added is on the disk. */
int writer_sync(WarcWriter *writer);

/* Notes that a record was lost to `error`, unless that is 0. */
int writer_fail(WarcWriter *writer, int error);

#endif
