#include "url/query.h"

#include <errno.h>
#include <stdio.h>

#include "text/scan.h"
#include "text/utf8.h"
#include "url/percent.h"

/* A page in UTF-16 has its queries in UTF-8 too. */
static bool is_legacy(const char *encoding) {
    return encoding && !slice_starts_with_caseless(slice_of(encoding), SLICE("UTF")) &&
           !slice_starts_with_caseless(slice_of(encoding), SLICE("UCS"));
}

/* From the first byte of the query that is not ASCII, to the end of the query. */
static Slice part_to_encode(Slice reference) {
    const char *hash = memchr(reference.data, '#', reference.length);
    const char *end = hash ? hash : slice_end(reference);
    const char *query = memchr(reference.data, '?', (size_t)(end - reference.data));
    return slice_between(query ? scan_ascii(query, end) : end, end);
}

/* Takes and escapes `text` up to a character that the encoding lacks. With no `text`, it shifts an
 * encoding such as ISO-2022-JP back to ASCII. */
static void append_converted(Buffer *out, iconv_t converter, Slice *text) {
    for (bool is_full = true; is_full;) {
        char bytes[256], *in = text ? (char *)text->data : NULL, *end = bytes;
        size_t left = text ? text->length : 0, room = sizeof bytes;
        is_full = iconv(converter, &in, &left, &end, &room) == (size_t)-1 && errno == E2BIG;
        percent_encode(out, slice_between(bytes, end), QUERY_SET);
        if (text)
            *text = (Slice){in, left};
    }
}

/* A character that the encoding lacks goes as an escaped `&#number;`. */
static void append_non_ascii(Buffer *out, iconv_t converter, Slice text) {
    while (text.length) {
        append_converted(out, converter, &text);
        append_converted(out, converter, NULL);
        if (text.length) {
            char escape[sizeof "%26%234294967295%3B"];
            const char *at = text.data;
            snprintf(escape, sizeof escape, "%%26%%23%u%%3B", (unsigned)utf8_next(&at));
            buffer_append(out, slice_of(escape));
            text = slice_between(at, slice_end(text));
        }
    }
}

static void append_encoded(Buffer *out, iconv_t converter, Slice text) {
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        const char *start = scan_ascii(at, end);
        buffer_append(out, slice_between(at, start));
        for (at = start; at < end && (unsigned char)*at >= 0x80;)
            at++;
        append_non_ascii(out, converter, slice_between(start, at));
    }
}

static bool open_converter(QueryEncoder *encoder) {
    if (!encoder->is_open) {
        encoder->converter = iconv_open(encoder->encoding, "UTF-8");
        encoder->is_open = encoder->converter != (iconv_t)-1;
    }
    return encoder->is_open;
}

bool url_resolve_in_page(Url *url, Slice reference, const Url *base, QueryEncoder *encoder) {
    if (!url_resolve(url, reference, base))
        return false;
    if (!url_query(url).length || !url_is_web(url) || !is_legacy(encoder->encoding))
        return true;
    Slice part = part_to_encode(reference);
    if (!part.length || !open_converter(encoder))
        return true;
    Buffer encoded = {0};
    buffer_append(&encoded, slice_between(reference.data, part.data));
    append_encoded(&encoded, encoder->converter, part);
    buffer_append(&encoded, slice_between(slice_end(part), slice_end(reference)));
    bool done = !encoded.failed && url_resolve(url, buffer_slice(&encoded), base);
    url->text.failed |= encoded.failed;
    buffer_free(&encoded);
    return done;
}

void query_encoder_free(QueryEncoder *encoder) {
    if (encoder->is_open)
        iconv_close(encoder->converter);
}
