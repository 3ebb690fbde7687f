/* What an exchange asks for, and how it treats the answer. The caller owns every pointer here,
 * and may free it once the exchange has started. */
#ifndef TRAWL_HTTP_REQUEST_H
#define TRAWL_HTTP_REQUEST_H

#include "text/slice.h"

typedef enum {
    TAKE_WHOLE,  /* the body is gathered; one over max_size is a fault */
    TAKE_START,  /* the same, but only its first max_size bytes */
    TAKE_STREAM, /* the exchange is ready after the head, and the body is read as it comes */
} Take;

typedef struct {
    Take take;
    bool skips_redirect; /* leave the body of a redirect unread */
    bool text_only;      /* keep only the first bytes of a long body that is not text */
    double max_silence, max_time;
    size_t max_size;
} Handling;

typedef struct {
    const char *url, *method;
    Slice lines; /* of the head, each ending in NUL */
    Slice body;  /* its data is NULL where there is none */

    const char *proxy;   /* "" for none */
    const char *host;    /* the URL's, needed only with a proxy */
    const char *ca_file; /* "" for the system's */
    bool public_only;

    Handling handling;
    /* Lists of words, each followed by a space. An empty list admits everything. */
    Slice types; /* how the media types of the bodies to read begin */
    Slice names; /* the fields to report */

    /* Either may be NULL. Unlike the rest, the exchange takes them over. See archiving.h. */
    struct Recorder *recorder;
    struct Playback *playback;
} Request;

#endif
