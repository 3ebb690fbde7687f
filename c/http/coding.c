#include "http/coding.h"

#include <brotli/decode.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum { MOST_LAYERS = 3, RELAY_SIZE = 16 << 10, MOST_AT_ONCE = 1 << 30, MOST_PADDING = 1 << 20 };

typedef enum { GZIP, DEFLATE, BROTLI, UNSUPPORTED } Format;

static const struct {
    const char *name;
    Format format;
} FORMATS[] = {
    {"gzip", GZIP}, {"x-gzip", GZIP},      {"deflate", DEFLATE},
    {"br", BROTLI}, {"zstd", UNSUPPORTED}, {"compress", UNSUPPORTED},
};

typedef enum { UNSTARTED, RUNNING, ENDED, IN_TRAILING_JUNK } State;

/* One layer. The first that a header lists was applied first, so it is the last to be undone. */
struct Coding {
    Format format;
    State state;
    z_stream zlib;
    BrotliDecoderState *brotli;
    Coding *outer;
    Slice relayed; /* what the outer layer has made and this one has yet to take */
    size_t taken, made;
    char relay[RELAY_SIZE];
};

static CodingStatus add_layer(Coding **coding, Format format) {
    size_t layers = 0;
    for (; *coding; coding = &(*coding)->outer)
        layers++;
    if (format == UNSUPPORTED || layers == MOST_LAYERS)
        return CODING_UNSUPPORTED;
    *coding = calloc(1, sizeof **coding);
    if (!*coding)
        return CODING_NO_MEMORY;
    (*coding)->format = format;
    return CODING_FINE;
}

CodingStatus coding_add(Coding **coding, Slice header) {
    CodingStatus status = CODING_FINE;
    while (header.length && status == CODING_FINE) {
        const char *comma = memchr(header.data, ',', header.length);
        Slice name = comma ? slice_between(header.data, comma) : header;
        header = slice_after(header, name.length + (comma != NULL));
        for (size_t i = 0; i < sizeof FORMATS / sizeof *FORMATS; i++)
            if (slice_equal_caseless(slice_trim(name), slice_of(FORMATS[i].name)))
                status = add_layer(coding, FORMATS[i].format);
    }
    return status;
}

void coding_free(Coding *coding) {
    while (coding) {
        Coding *outer = coding->outer;
        if (coding->brotli)
            BrotliDecoderDestroyInstance(coding->brotli);
        else if (coding->state != UNSTARTED)
            inflateEnd(&coding->zlib);
        free(coding);
        coding = outer;
    }
}

static bool start(Coding *coding, unsigned char first) {
    enum { EITHER_WRAPPER = 32 };
    /* Many servers send "deflate" without the zlib wrapper that it should have. */
    bool bare = coding->format == DEFLATE && (first & 0x8F) != Z_DEFLATED;
    if (coding->format == BROTLI)
        coding->brotli = BrotliDecoderCreateInstance(NULL, NULL, NULL);
    else
        return inflateInit2(&coding->zlib, bare ? -MAX_WBITS : MAX_WBITS + EITHER_WRAPPER) == Z_OK;
    return coding->brotli != NULL;
}

static uInt at_once(size_t size) {
    return size < MOST_AT_ONCE ? (uInt)size : MOST_AT_ONCE;
}

static CodingStatus run_zlib(Coding *coding, Slice *input, char *out, size_t *size) {
    z_stream *zlib = &coding->zlib;
    zlib->next_in = (const Bytef *)input->data;
    zlib->avail_in = at_once(input->length);
    zlib->next_out = (Bytef *)out;
    zlib->avail_out = at_once(*size);
    int result = inflate(zlib, Z_NO_FLUSH);
    *input = slice_after(*input, at_once(input->length) - zlib->avail_in);
    *size = at_once(*size) - zlib->avail_out;
    if (result == Z_STREAM_END)
        coding->state = ENDED;
    else if (result != Z_OK && result != Z_BUF_ERROR)
        return result == Z_MEM_ERROR ? CODING_NO_MEMORY : CODING_DAMAGED;
    return CODING_FINE;
}

static CodingStatus run_brotli(Coding *coding, Slice *input, char *out, size_t *size) {
    const uint8_t *from = (const uint8_t *)input->data;
    uint8_t *to = (uint8_t *)out;
    size_t left = input->length, room = *size;
    BrotliDecoderResult result =
        BrotliDecoderDecompressStream(coding->brotli, &left, &from, &room, &to, NULL);
    *input = slice_after(*input, input->length - left);
    *size -= room;
    if (result == BROTLI_DECODER_RESULT_SUCCESS)
        coding->state = ENDED;
    return result == BROTLI_DECODER_RESULT_ERROR ? CODING_DAMAGED : CODING_FINE;
}

static CodingStatus run_layer(Coding *coding, Slice *input, char *out, size_t *size) {
    if (coding->state == UNSTARTED && input->length) {
        if (!start(coding, (unsigned char)*input->data))
            return CODING_NO_MEMORY;
        coding->state = RUNNING;
    } else if (coding->state == ENDED && input->length) {
        bool next_member = coding->format == GZIP && *input->data == '\x1F';
        coding->state =
            next_member && inflateReset(&coding->zlib) == Z_OK ? RUNNING : IN_TRAILING_JUNK;
    }
    if (coding->state == RUNNING)
        return (coding->brotli ? run_brotli : run_zlib)(coding, input, out, size);
    *input = slice_after(*input, input->length);
    *size = 0;
    return CODING_FINE;
}

static CodingStatus copy(Slice *input, char *out, size_t *size) {
    if (*size > input->length)
        *size = input->length;
    if (*size)
        memcpy(out, input->data, *size);
    *input = slice_after(*input, *size);
    return CODING_FINE;
}

/* Layers of padding multiply, so a few bytes could keep this busy for hours and make nothing. */
static CodingStatus relay(Coding *coding, Slice *input) {
    size_t size = RELAY_SIZE;
    CodingStatus status = coding_read(coding->outer, input, coding->relay, &size);
    coding->relayed = (Slice){coding->relay, status == CODING_FINE ? size : 0};
    coding->taken += coding->relayed.length;
    return coding->taken / 2 > coding->made + MOST_PADDING ? CODING_DAMAGED : status;
}

CodingStatus coding_read(Coding *coding, Slice *input, char *out, size_t *size) {
    if (!coding)
        return copy(input, out, size);
    Slice *source = coding->outer ? &coding->relayed : input;
    size_t room = *size;
    CodingStatus status;
    do {
        *size = room;
        status = run_layer(coding, source, out, size);
        if (status == CODING_FINE && !*size && !source->length && coding->outer)
            status = relay(coding, input);
    } while (status == CODING_FINE && !*size && source->length);
    coding->made += *size;
    return status;
}

bool coding_is_whole(const Coding *coding) {
    for (; coding; coding = coding->outer)
        if (coding->state == RUNNING)
            return false;
    return true;
}
