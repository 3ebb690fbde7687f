#include "url/query.h"

#include "text/scan.h"
#include "url/percent.h"

/* From the first byte of the query that is not ASCII, to the end of the query. */
static Slice part_to_encode(Slice reference) {
    const char *hash = memchr(reference.data, '#', reference.length);
    const char *end = hash ? hash : slice_end(reference);
    const char *query = memchr(reference.data, '?', (size_t)(end - reference.data));
    return slice_between(query ? scan_ascii(query, end) : end, end);
}

static void append_non_ascii(Buffer *out, Encoder *converter, Slice text) {
    Buffer bytes = {0};
    encoder_append(converter, &bytes, text);
    percent_encode(out, buffer_slice(&bytes), QUERY_SET);
    out->failed |= bytes.failed;
    buffer_free(&bytes);
}

static void append_encoded(Buffer *out, Encoder *converter, Slice text) {
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        const char *start = scan_ascii(at, end);
        buffer_append(out, slice_between(at, start));
        for (at = start; at < end && (unsigned char)*at >= 0x80;)
            at++;
        append_non_ascii(out, converter, slice_between(start, at));
    }
}

static bool open_converter(QueryEncoder *encoder) {
    if (!encoder->converter)
        encoder->converter = encoder_new(encoder->encoding, AS_ESCAPED_REFERENCE);
    return encoder->converter;
}

bool url_resolve_in_page(Url *url, Slice reference, const Url *base, QueryEncoder *encoder) {
    if (!url_resolve(url, reference, base))
        return false;
    if (!url_query(url).length || !url_is_web(url) || !encoding_is_legacy(encoder->encoding))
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
    encoder_free(encoder->converter);
}
