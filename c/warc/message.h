/* The HTTP response in a record: its head, and then its payload, with any chunking undone. A
 * `resource` record has no head, so it is given one. A zeroed Message is ready for
 * message_begin(), and ends with message_free(). */
#ifndef TRAWL_WARC_MESSAGE_H
#define TRAWL_WARC_MESSAGE_H

#include "warc/reader.h"

/* What a writer that stores a payload without its chunking puts before "Transfer-Encoding". */
#define UNDONE_PREFIX "X-Crawler-"

typedef struct {
    Head head;    /* whose status is 0 if the block is no response */
    Buffer lines; /* of the head, as they came */

    enum { PAYLOAD_PLAIN, PAYLOAD_FIRST_CHUNK, PAYLOAD_CHUNKS, PAYLOAD_ENDED } state;
    uint64_t chunk_left;
    Buffer chunk_line;
} Message;

/* Reads the head. `reader` is at the start of a block. */
void message_begin(Message *message, WarcReader *reader);
void message_free(Message *message);

/* The next bytes of the payload, until the reader is next used; at its end, none. */
Slice message_read(Message *message, WarcReader *reader);

/* After the end: whether the record held only the start of the payload. */
bool message_is_truncated(const Message *message, const WarcReader *reader);

#endif
