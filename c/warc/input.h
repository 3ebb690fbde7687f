/* The bytes of an archive, with any gzip undone. A record can be found again only by the gzip
 * member that it begins, so this keeps track of where members start and end. */
#ifndef TRAWL_WARC_INPUT_H
#define TRAWL_WARC_INPUT_H

#include <isa-l/igzip_lib.h>
#include <stdint.h>
#include <sys/types.h>

#include "text/slice.h"

typedef enum {
    WARC_SOUND,
    WARC_UNREADABLE, /* the source has failed */
    WARC_NO_MEMORY,
    WARC_CUT_SHORT,
    WARC_BAD_GZIP,
    WARC_NO_RECORD,
    WARC_LONG_HEAD,
    WARC_NO_LENGTH,
    WARC_WRONG_LENGTH,
    WARC_WRONG_DIGEST,
} WarcFault;

/* `read` is like pread(). A source whose size is 0 is read in order, and may ignore the offset. */
typedef struct {
    ssize_t (*read)(void *context, char *out, size_t size, uint64_t offset);
    void *context;
    uint64_t size;
} WarcSource;

/* An offset in the source and, if a gzip member starts there, one in what that unpacks to. */
typedef struct {
    uint64_t offset, inside;
} WarcPlace;

/* The extra field "sl" of a gzip member, which wget writes too: the member's size, and the size of
 * what it unpacks to. Each has 4 bytes, the lowest first. */
#define SKIP_LENGTHS "sl\x08\0"
enum { SKIP_LENGTHS_SIZE = 12 };

typedef struct {
    WarcSource source;
    uint64_t offset; /* of the next read */
    size_t read_size;
    Slice packed, ready;
    WarcFault fault; /* which comes after what is ready */
    enum { INPUT_UNKNOWN, INPUT_PLAIN, INPUT_GZIP } format;
    bool in_member, in_gzip_header;
    WarcPlace member; /* its start, and how much of it has been unpacked */
    struct isal_gzip_header gzip_header;
    unsigned char gzip_extra[SKIP_LENGTHS_SIZE];
    /* `unpacked` holds all that ISA-L may have decoded ahead, which a fault would lose. */
    char raw[32 << 10], unpacked[2 * ISAL_DEF_HIST_SIZE + ISAL_LOOK_AHEAD];
    struct inflate_state gzip;
} WarcInput;

/* The input must not move after this. */
void input_begin(WarcInput *input, WarcSource source, uint64_t offset);

/* The next bytes, until the next peek. There are none at the end, or after a fault. */
Slice input_peek(WarcInput *input);

/* The same, but there are none at the end of a gzip member either. */
Slice input_peek_in_member(WarcInput *input);

static inline void input_take(WarcInput *input, size_t count) {
    input->ready = slice_after(input->ready, count);
}

/* Of the first byte that the last peek gave, or would have. */
WarcPlace input_place(const WarcInput *input);

/* Moves on by `count` bytes without reading them, if that can be done. */
bool input_jump(WarcInput *input, uint64_t count);

#endif
