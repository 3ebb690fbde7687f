/* Whatever the bytes and wherever they are cut, decoding gives the same valid UTF-8. */
#include <assert.h>
#include <stdint.h>

#include "text/buffer.h"
#include "text/decoder.h"
#include "text/scan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const encodings[] = {"UTF-8",      "UTF-8",    "windows-1252", "windows-1255",
                                        "UTF-16LE",   "UTF-16BE", "UTF-32LE",     "GB18030",
                                        "BIG5-HKSCS", "CP932",    "EUC-JP",       "windows-949",
                                        "ISO-2022-JP"};

static Buffer decode(const char *encoding, Slice bytes, size_t step) {
    Decoder *decoder = decoder_new(encoding);
    assert(decoder);
    Buffer text = {0};
    for (bool last = false; !last;) {
        last = bytes.length <= step;
        Slice chunk = {bytes.data, last ? bytes.length : step}, utf8;
        bool pushed = decoder_push(decoder, chunk, last, &utf8);
        assert(pushed);
        for (const Scanner *const *scanner = scanners(); *scanner; scanner++)
            assert((*scanner)->utf8(utf8.data, slice_end(utf8)) == slice_end(utf8));
        buffer_append(&text, utf8);
        bytes = slice_after(bytes, chunk.length);
    }
    decoder_free(decoder);
    return text;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2)
        return 0;
    const char *encoding = encodings[data[0] % (sizeof encodings / sizeof *encodings)];
    Slice bytes = {(const char *)data + 2, size - 2};
    Buffer whole = decode(encoding, bytes, SIZE_MAX), cut = decode(encoding, bytes, data[1] + 1U);
    assert(slice_equal(buffer_slice(&whole), buffer_slice(&cut)));
    buffer_free(&whole);
    buffer_free(&cut);
    return 0;
}
