#include "text/encoder.h"

#include <stdio.h>
#include <unicode/putil.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

enum { LONGEST_REFERENCE = sizeof "%26%231114111%3B" };

static const char *const reference_parts[][2] = {
    [AS_REFERENCE] = {"&#", ";"},
    [AS_ESCAPED_REFERENCE] = {"%26%23", "%3B"},
};

bool encoding_is_legacy(const char *encoding) {
    return encoding && !slice_starts_with_caseless(slice_of(encoding), SLICE("UTF")) &&
           !slice_starts_with_caseless(slice_of(encoding), SLICE("UCS"));
}

/* ICU's call for a character that the encoding lacks. */
static void on_unmapped(const void *context, UConverterFromUnicodeArgs *arguments,
                        const UChar *units, int32_t length, UChar32 character,
                        UConverterCallbackReason reason, UErrorCode *status) {
    (void)units, (void)length;
    if (reason > UCNV_IRREGULAR)
        return;
    const char *const *parts = context;
    char reference[LONGEST_REFERENCE];
    UChar wide[LONGEST_REFERENCE];
    int count = snprintf(reference, sizeof reference, "%s%d%s", parts[0], character, parts[1]);
    u_charsToUChars(reference, wide, count);
    const UChar *at = wide;
    *status = U_ZERO_ERROR;
    ucnv_cbFromUWriteUChars(arguments, &at, wide + count, 0, status);
}

Encoder *encoder_new(const char *encoding, Unmapped unmapped) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(encoding, &status);
    ucnv_setFromUCallBack(converter, on_unmapped, reference_parts[unmapped], NULL, NULL, &status);
    return converter;
}

void encoder_free(Encoder *encoder) {
    ucnv_close(encoder);
}

void encoder_append(Encoder *encoder, Buffer *out, Slice utf8) {
    size_t room = (utf8.length + 1) * LONGEST_REFERENCE;
    if (room >= INT32_MAX || !buffer_reserve(out, room)) {
        out->failed = true;
        return;
    }
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = ucnv_fromAlgorithmic(encoder, UCNV_UTF8, out->data + out->length,
                                          (int32_t)room, utf8.data, (int32_t)utf8.length, &status);
    if (U_SUCCESS(status))
        out->length += (size_t)length;
    else
        out->failed = true;
}
