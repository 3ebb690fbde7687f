#include "warc/capture.h"

#include <errno.h>
#include <stdlib.h>

#include "url/url.h"
#include "warc/message.h"

#define NOT_MODIFIED "http://netpreserve.org/warc/1.1/revisit/server-not-modified"

static const char *const SECRET_FIELDS[] = {"set-cookie", "set-cookie2", "authentication-info",
                                            "proxy-authentication-info",
                                            /* which some servers echo */
                                            "cookie", "authorization", "proxy-authorization"};

static const char *const TRUNCATIONS[] = {[TRUNCATION_LENGTH] = "length",
                                          [TRUNCATION_TIME] = "time",
                                          [TRUNCATION_DISCONNECT] = "disconnect",
                                          [TRUNCATION_UNSPECIFIED] = "unspecified"};

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    Recorder recorder;
    WarcWriter *writer;
    Buffer url, request, lines;
    bool has_body, is_in_secret;
    const char *protocol; /* if it is not HTTP/1 */
    time_t date;
    Head head;
    Spool payload;
} Capture;

static bool is_secret(Slice name) {
    for (size_t i = 0; i < COUNT(SECRET_FIELDS); i++)
        if (slice_equal_caseless(name, slice_of(SECRET_FIELDS[i])))
            return true;
    return false;
}

/* Readers of archives know only the syntax of HTTP/1. An interim response is dropped. */
static void keep_status(Capture *capture, Slice line) {
    bool is_2 = slice_starts_with(line, SLICE("HTTP/2 "));
    capture->protocol = is_2 ? "h2" : slice_starts_with(line, SLICE("HTTP/3 ")) ? "h3" : NULL;
    capture->lines.length = 0;
    if (capture->protocol) {
        buffer_append(&capture->lines, SLICE("HTTP/1.1"));
        line = slice_after(line, strlen("HTTP/2"));
    }
    buffer_append(&capture->lines, line);
}

static void keep_location(Capture *capture, Slice line, Slice value) {
    Buffer *lines = &capture->lines;
    Url base = {0}, url = {0};
    url_parse(&base, buffer_slice(&capture->url));
    if (url_resolve(&url, value, &base) && url.user_start < url.host_start) {
        buffer_append(lines, slice_between(line.data, value.data));
        buffer_append(lines, url_span(&url, 0, url.user_start));
        buffer_append(lines, slice_after(url_text(&url), url.host_start));
        line = SLICE("\r\n");
    }
    buffer_append(lines, line);
    url_free(&base);
    url_free(&url);
}

static void keep_field(Capture *capture, Slice line) {
    const char *colon = memchr(line.data, ':', line.length);
    Slice name = colon ? slice_trim(slice_between(line.data, colon)) : SLICE("");
    if (*line.data != ' ' && *line.data != '\t')
        capture->is_in_secret = is_secret(name);
    if (capture->is_in_secret)
        return;
    if (slice_equal_caseless(name, SLICE("transfer-encoding")))
        buffer_append(&capture->lines, SLICE(UNDONE_PREFIX));
    if (slice_equal_caseless(name, SLICE("location")))
        keep_location(capture, line, slice_trim(slice_between(colon + 1, slice_end(line))));
    else
        buffer_append(&capture->lines, line);
}

static void add_line(Recorder *recorder, Slice line) {
    Capture *capture = (Capture *)recorder;
    if (capture->head.is_whole || !line.length)
        return;
    if (capture->head.status)
        keep_field(capture, line);
    else
        keep_status(capture, line);
    head_add_line(&capture->head, line);
}

static void add_bytes(Recorder *recorder, Slice bytes) {
    spool_add(&((Capture *)recorder)->payload, bytes);
}

static void write_records(Capture *capture, Truncation truncation, const char *address) {
    bool is_revisit = capture->head.status == 304;
    RecordId response = record_id();
    Buffer asked = {0}, answered = {0};
    buffer_push(&capture->url, '\0');
    const char *url = capture->url.failed ? "" : capture->url.data;
    record_add_field(&asked, "WARC-Target-URI", url);
    record_add_field(&asked, "WARC-Concurrent-To", response.text);
    record_add_field(&asked, "WARC-Truncated", capture->has_body ? "unspecified" : NULL);
    record_add_field(&answered, "WARC-Target-URI", url);
    record_add_field(&answered, "WARC-IP-Address", *address ? address : NULL);
    record_add_field(&answered, "WARC-Protocol", capture->protocol);
    record_add_field(&answered, "WARC-Profile", is_revisit ? NOT_MODIFIED : NULL);
    record_add_field(&answered, "WARC-Truncated", TRUNCATIONS[truncation]);
    WarcRecord records[] = {
        {"request", "application/http;msgtype=request", record_id(), capture->date,
         buffer_slice(&asked), buffer_slice(&capture->request), NULL},
        {is_revisit ? "revisit" : "response", "application/http;msgtype=response", response,
         capture->date, buffer_slice(&answered), buffer_slice(&capture->lines),
         is_revisit ? NULL : &capture->payload},
    };
    bool failed = asked.failed || answered.failed || capture->url.failed ||
                  capture->request.failed || capture->lines.failed;
    if (failed)
        writer_fail(capture->writer, ENOMEM);
    else
        writer_add(capture->writer, records, COUNT(records));
    buffer_free(&asked);
    buffer_free(&answered);
}

static void end(Recorder *recorder, Truncation truncation, const char *address) {
    Capture *capture = (Capture *)recorder;
    if (capture->head.is_whole)
        write_records(capture, truncation, address);
    spool_free(&capture->payload);
    buffer_free(&capture->url);
    buffer_free(&capture->request);
    buffer_free(&capture->lines);
    buffer_free(&capture->head.fields);
    writer_release(capture->writer);
    free(capture);
}

Recorder *capture_new(WarcWriter *writer, const CapturedRequest *request) {
    Capture *capture = calloc(1, sizeof *capture);
    if (!capture)
        return NULL;
    capture->recorder = (Recorder){add_line, add_bytes, end, request->wants_all};
    capture->writer = writer_hold(writer);
    capture->has_body = request->has_body;
    capture->date = request->date;
    capture->payload.folder = writer_folder(writer);
    buffer_append(&capture->url, request->url);
    buffer_append(&capture->request, request->head);
    return &capture->recorder;
}
