#include "text/decoder.h"

#include <errno.h>
#include <iconv.h>
#include <stdlib.h>

#include "text/scan.h"
#include "text/utf8.h"

enum { ROOM_FOR_A_CHARACTER = 16 };

struct Decoder {
    bool converts; /* UTF-8 is only validated */
    iconv_t converter;
    bool composes;
    size_t unit; /* bytes to pass over after a fault, to stay in step */
    Buffer held;
    Buffer converted;
    Buffer output;
    size_t faults;
};

static size_t unit_size(Slice encoding) {
    if (slice_starts_with_caseless(encoding, SLICE("UTF-32")))
        return 4;
    return slice_starts_with_caseless(encoding, SLICE("UTF-16")) ? 2 : 1;
}

/* From Hebrew and Vietnamese, iconv joins a letter to the mark after it, as browsers do not. */
static bool composes(const char *encoding) {
    return strstr(encoding, "1255") || strstr(encoding, "1258");
}

Decoder *decoder_new(const char *encoding) {
    Decoder *decoder = calloc(1, sizeof *decoder);
    if (!decoder || slice_equal_caseless(slice_of(encoding), SLICE("UTF-8")))
        return decoder;
    decoder->converter = iconv_open("UTF-8", encoding);
    if (decoder->converter == (iconv_t)-1) {
        free(decoder);
        return NULL;
    }
    decoder->converts = true;
    decoder->composes = composes(encoding);
    decoder->unit = unit_size(slice_of(encoding));
    return decoder;
}

void decoder_free(Decoder *decoder) {
    if (decoder->converts)
        iconv_close(decoder->converter);
    buffer_free(&decoder->held);
    buffer_free(&decoder->converted);
    buffer_free(&decoder->output);
    free(decoder);
}

static void replace(Decoder *decoder, Buffer *output) {
    utf8_append(output, REPLACEMENT_CHARACTER);
    decoder->faults++;
}

/* Both of these take what they can from `bytes`, and give the UTF-8 for it. */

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
        replace(decoder, &decoder->output);
        at = stop + sequence.length;
    }
    return buffer_slice(&decoder->output);
}

/* Runs iconv until it stops for a reason other than room, and gives that errno. With no `bytes`
 * it writes what iconv has kept back, in case a combining mark should follow. */
static int run_iconv(Decoder *decoder, Slice *bytes) {
    Buffer *output = &decoder->converted;
    int cause = E2BIG;
    while (cause == E2BIG) {
        if (!buffer_reserve(output, (bytes ? bytes->length : 0) + ROOM_FOR_A_CHARACTER))
            return ENOMEM;
        char *in = bytes ? (char *)bytes->data : NULL, *out = output->data + output->length;
        size_t left = bytes ? bytes->length : 0, room = output->capacity - output->length;
        cause = iconv(decoder->converter, &in, &left, &out, &room) == (size_t)-1 ? errno : 0;
        output->length = output->capacity - room;
        if (bytes)
            *bytes = (Slice){in, left};
    }
    return cause;
}

static void convert_run(Decoder *decoder, Slice *bytes, bool last) {
    while (bytes->length) {
        int cause = run_iconv(decoder, bytes);
        if (cause != EILSEQ && !(cause == EINVAL && last))
            break;
        replace(decoder, &decoder->converted);
        bool rest = cause == EINVAL || bytes->length < decoder->unit;
        *bytes = slice_after(*bytes, rest ? bytes->length : decoder->unit);
    }
    if (last)
        run_iconv(decoder, NULL);
}

static Slice convert(Decoder *decoder, Slice *bytes, bool last) {
    for (; decoder->composes && bytes->length; *bytes = slice_after(*bytes, 1))
        convert_run(decoder, &(Slice){bytes->data, 1}, true);
    convert_run(decoder, bytes, last);
    /* From UCS-4, iconv passes on numbers that lie outside Unicode. */
    Slice converted = buffer_slice(&decoder->converted);
    return validate(decoder, &converted, true);
}

bool decoder_push(Decoder *decoder, Slice bytes, bool last, Slice *utf8) {
    Buffer *held = &decoder->held;
    bool joined = held->length > 0;
    if (joined) {
        buffer_append(held, bytes);
        bytes = buffer_slice(held);
    }
    decoder->converted.length = decoder->output.length = 0;
    *utf8 = decoder->converts ? convert(decoder, &bytes, last) : validate(decoder, &bytes, last);
    if (joined)
        buffer_consume(held, held->length - bytes.length);
    else
        buffer_append(held, bytes);
    return !held->failed && !decoder->converted.failed && !decoder->output.failed;
}

size_t decoder_faults(const Decoder *decoder) {
    return decoder->faults;
}
