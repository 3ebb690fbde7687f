#include "text/decoder.h"

#include <errno.h>
#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include "text/scan.h"
#include "text/utf8.h"

enum { PIVOT_SIZE = 1024, PIECE_SIZE = 64 << 10 };

/* ICU converts by way of UTF-16, which waits in the pivot. */
typedef struct {
    UConverter *from, *to;
    bool is_gb18030;
    UChar *read, *written;
    UChar pivot[PIVOT_SIZE];
} Conversion;

struct Decoder {
    Conversion *conversion; /* NULL for UTF-8, which is only validated */
    Buffer held;
    Buffer output;
    size_t faults;
};

const char *encoding_id(const char *name) {
    UErrorCode status = U_ZERO_ERROR;
    const char *id = ucnv_getAlias(name, 0, &status);
    return U_SUCCESS(status) ? id : NULL;
}

/* ICU's call for bytes that do not decode. Browsers read GBK's euro sign in GB18030 too. */
static void on_fault(const void *context, UConverterToUnicodeArgs *arguments, const char *bytes,
                     int32_t length, UConverterCallbackReason reason, UErrorCode *status) {
    if (reason > UCNV_IRREGULAR)
        return;
    Decoder *decoder = (Decoder *)context;
    bool is_euro = decoder->conversion->is_gb18030 && length == 1 && *bytes == '\x80';
    UChar character = is_euro ? u'€' : REPLACEMENT_CHARACTER;
    decoder->faults += !is_euro;
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(arguments, &character, 1, 0, status);
}

/* Gives 0, or an errno. */
static int open_conversion(Decoder *decoder, const char *encoding) {
    const char *id = encoding_id(encoding);
    if (!id)
        return EINVAL;
    Conversion *conversion = decoder->conversion = calloc(1, sizeof *conversion);
    if (!conversion)
        return ENOMEM;
    UErrorCode status = U_ZERO_ERROR;
    conversion->from = ucnv_open(id, &status);
    conversion->to = ucnv_open("UTF-8", &status);
    conversion->is_gb18030 = slice_starts_with(slice_of(id), SLICE("gb18030"));
    conversion->read = conversion->written = conversion->pivot;
    ucnv_setToUCallBack(conversion->from, on_fault, decoder, NULL, NULL, &status);
    return U_SUCCESS(status) ? 0 : status == U_MEMORY_ALLOCATION_ERROR ? ENOMEM : EINVAL;
}

Decoder *decoder_new(const char *encoding) {
    Decoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder || slice_equal_caseless(slice_of(encoding), SLICE("UTF-8")))
        return decoder;
    int cause = open_conversion(decoder, encoding);
    if (!cause)
        return decoder;
    decoder_free(decoder);
    errno = cause;
    return NULL;
}

void decoder_free(Decoder *decoder) {
    if (decoder->conversion) {
        ucnv_close(decoder->conversion->from);
        ucnv_close(decoder->conversion->to);
        free(decoder->conversion);
    }
    buffer_free(&decoder->held);
    buffer_free(&decoder->output);
    free(decoder);
}

/* Takes what it can from `bytes`, and gives the UTF-8 for it. */
static Slice validate(Decoder *decoder, Slice *bytes, bool last) {
    const char *at = bytes->data, *end = slice_end(*bytes);
    const char *stop = scan_utf8(at, end);
    *bytes = slice_between(end, end);
    if (stop == end)
        return slice_between(at, end);
    for (;; stop = scan_utf8(at, end)) {
        buffer_append(&decoder->output, slice_between(at, stop));
        if (stop == end)
            break;
        Utf8Sequence sequence = utf8_sequence(stop, end);
        if (sequence.state == UTF8_CUT_SHORT && !last) {
            *bytes = slice_between(stop, end);
            break;
        }
        utf8_append(&decoder->output, REPLACEMENT_CHARACTER);
        decoder->faults++;
        at = stop + sequence.length;
    }
    return buffer_slice(&decoder->output);
}

/* Takes all of `bytes`: ICU itself holds back a character that is cut short. */
static Slice convert(Decoder *decoder, Slice *bytes, bool last) {
    Conversion *conversion = decoder->conversion;
    Buffer *output = &decoder->output;
    const char *at = bytes->length ? bytes->data : "", *end = at + bytes->length;
    UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
    while ((status == U_BUFFER_OVERFLOW_ERROR || (U_SUCCESS(status) && at < end)) &&
           buffer_reserve(output, PIECE_SIZE)) {
        const char *stop = end - at > PIECE_SIZE ? at + PIECE_SIZE : end;
        char *out = output->data + output->length;
        status = U_ZERO_ERROR;
        ucnv_convertEx(conversion->to, conversion->from, &out, out + PIECE_SIZE, &at, stop,
                       conversion->pivot, &conversion->read, &conversion->written,
                       conversion->pivot + PIVOT_SIZE, false, (UBool)(last && stop == end),
                       &status);
        output->length = (size_t)(out - output->data);
    }
    output->failed |= U_FAILURE(status);
    *bytes = slice_after(*bytes, bytes->length);
    return buffer_slice(output);
}

bool decoder_push(Decoder *decoder, Slice bytes, bool last, Slice *utf8) {
    Buffer *held = &decoder->held;
    bool joined = held->length > 0;
    if (joined) {
        buffer_append(held, bytes);
        bytes = buffer_slice(held);
    }
    decoder->output.length = 0;
    *utf8 = decoder->conversion ? convert(decoder, &bytes, last) : validate(decoder, &bytes, last);
    if (joined)
        buffer_consume(held, held->length - bytes.length);
    else
        buffer_append(held, bytes);
    return !held->failed && !decoder->output.failed;
}

size_t decoder_faults(const Decoder *decoder) {
    return decoder->faults;
}
