/* What an exchange needs of an archive: to be recorded, and to be played back. Each of these is the
 * first member of its maker's own struct. */
#ifndef TRAWL_HTTP_ARCHIVING_H
#define TRAWL_HTTP_ARCHIVING_H

#include "http/reply.h"

/* Why a body was not read to its end. */
typedef enum {
    TRUNCATION_NONE,
    TRUNCATION_LENGTH,
    TRUNCATION_TIME,
    TRUNCATION_DISCONNECT,
    TRUNCATION_UNSPECIFIED,
} Truncation;

/* Is shown a response as it arrives, before it is decoded. */
typedef struct Recorder {
    void (*add_line)(struct Recorder *recorder, Slice line);
    void (*add_bytes)(struct Recorder *recorder, Slice bytes);
    /* Frees it too. The server's address is "" if it is not known. */
    void (*end)(struct Recorder *recorder, Truncation truncation, const char *address);
    bool wants_all; /* even a body that the request leaves unread, within its limits */
} Recorder;

/* Gives a response in place of a server. */
typedef struct Playback {
    /* Each line of the head, then each part of the body, and then nothing. */
    Slice (*next)(struct Playback *playback);
    /* After that: what went wrong, if anything, and in what way. */
    Fault (*fault)(struct Playback *playback, const char **detail);
    void (*free)(struct Playback *playback);
} Playback;

#endif
