#include "url/query.h"

#include <stdio.h>
#include <unicode/putil.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "text/scan.h"
#include "url/percent.h"

enum { LONGEST_ESCAPE = sizeof "%26%231114111%3B" };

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

/* ICU's call for a character that the encoding lacks, which goes as an escaped `&#number;`. */
static void on_unmapped(const void *context, UConverterFromUnicodeArgs *arguments,
                        const UChar *units, int32_t length, UChar32 character,
                        UConverterCallbackReason reason, UErrorCode *status) {
    (void)context, (void)units, (void)length;
    if (reason > UCNV_IRREGULAR)
        return;
    char escape[LONGEST_ESCAPE];
    UChar wide[LONGEST_ESCAPE];
    int count = snprintf(escape, sizeof escape, "%%26%%23%d%%3B", character);
    u_charsToUChars(escape, wide, count);
    const UChar *at = wide;
    *status = U_ZERO_ERROR;
    ucnv_cbFromUWriteUChars(arguments, &at, wide + count, 0, status);
}

/* Each run ends in ASCII, where the encoding is one that shifts, such as ISO-2022-JP. */
static void append_non_ascii(Buffer *out, UConverter *converter, Slice text) {
    Buffer bytes = {0};
    size_t room = (text.length + 1) * LONGEST_ESCAPE;
    UErrorCode status = U_ZERO_ERROR;
    if (room < INT32_MAX && buffer_reserve(&bytes, room))
        bytes.length = (size_t)ucnv_fromAlgorithmic(converter, UCNV_UTF8, bytes.data, (int32_t)room,
                                                    text.data, (int32_t)text.length, &status);
    if (bytes.data && U_SUCCESS(status))
        percent_encode(out, buffer_slice(&bytes), QUERY_SET);
    else
        out->failed = true;
    buffer_free(&bytes);
}

static void append_encoded(Buffer *out, UConverter *converter, Slice text) {
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        const char *start = scan_ascii(at, end);
        buffer_append(out, slice_between(at, start));
        for (at = start; at < end && (unsigned char)*at >= 0x80;)
            at++;
        append_non_ascii(out, converter, slice_between(start, at));
    }
}

static bool open_converter(QueryEncoder *encoder) {
    if (!encoder->converter) {
        UErrorCode status = U_ZERO_ERROR;
        encoder->converter = ucnv_open(encoder->encoding, &status);
        ucnv_setFromUCallBack(encoder->converter, on_unmapped, NULL, NULL, NULL, &status);
    }
    return encoder->converter;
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
    ucnv_close(encoder->converter);
}
