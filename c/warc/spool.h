/* Bytes that are kept until their length is known: in memory while they are few, and then in a
 * file that has no name. A Spool starts zeroed but for its folder, and ends with spool_free(). */
#ifndef TRAWL_WARC_SPOOL_H
#define TRAWL_WARC_SPOOL_H

#include <stdint.h>

#include "text/buffer.h"

typedef struct {
    const char *folder; /* the caller's */
    uint64_t length;
    int error; /* the first errno */

    Buffer recent; /* what comes after those in the file */
    bool has_file;
    int file;
} Spool;

void spool_add(Spool *spool, Slice bytes);
void spool_free(Spool *spool);

/* Hands all the bytes to `take`, in parts. Gives 0 or an errno. */
int spool_each(const Spool *spool, void (*take)(void *context, Slice bytes), void *context);

/* Like open(), for a new file in `folder` that is gone once it is closed. */
int open_nameless(const char *folder);

/* Gives 0 or an errno. */
int write_at(int file, Slice bytes, uint64_t offset);

#endif
