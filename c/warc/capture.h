/* One exchange on its way into an archive, as a `request` record and a `response`. The response is
 * kept as it came, but for cookies, passwords and the framing of its connection. */
#ifndef TRAWL_WARC_CAPTURE_H
#define TRAWL_WARC_CAPTURE_H

#include "http/archiving.h"
#include "warc/writer.h"

typedef struct {
    Slice url, head; /* neither of which may hold a secret */
    bool has_body;   /* which is left out */
    bool wants_all;  /* see Recorder */
    time_t date;
} CapturedRequest;

/* It holds the writer, and copies the request. At its end it writes the records, if a response
 * began; the writer remembers a failure. Gives NULL for lack of memory. */
Recorder *capture_new(WarcWriter *writer, const CapturedRequest *request);

#endif
