/* One exchange on its way into an archive, as a `request` record and a `response`. The response is
 * kept as it came, but for cookies, passwords and the framing of its connection. */
#ifndef TRAWL_WARC_CAPTURE_H
#define TRAWL_WARC_CAPTURE_H

#include "warc/writer.h"

typedef struct Capture Capture;

/* Neither may hold a secret. */
typedef struct {
    Slice url, head;
    bool has_body; /* which is left out */
    time_t date;
} CapturedRequest;

/* It holds the writer, and copies the request. Gives NULL for lack of memory. */
Capture *capture_new(WarcWriter *writer, const CapturedRequest *request);

void capture_line(Capture *capture, Slice line);
void capture_bytes(Capture *capture, Slice bytes);

/* Writes the records, if a response began, and frees the capture. `truncation` is the value of
 * WARC-Truncated and `address` the server's; each may be NULL. Gives 0 or an errno. */
int capture_end(Capture *capture, const char *truncation, const char *address);

#endif
