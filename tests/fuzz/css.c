/* Any text gives URLs that are valid UTF-8, and a URL that is escaped and quoted is found whole. */
#undef NDEBUG
#include <assert.h>
#include <stdint.h>
#include <stdio.h>

#include "html/css.h"
#include "text/decoder.h"
#include "text/scan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void append_escaped(Buffer *css, Slice url) {
    for (size_t i = 0; i < url.length; i++) {
        char escape[8];
        if ((unsigned char)url.data[i] >= 0x80)
            buffer_push(css, url.data[i]);
        else if (snprintf(escape, sizeof escape, "\\%x ", url.data[i]) > 0)
            buffer_append(css, slice_of(escape));
    }
}

static void check_found_again(Slice url, Slice before, Slice after) {
    Buffer css = {0};
    buffer_append(&css, before);
    append_escaped(&css, url);
    buffer_append(&css, after);
    CssScanner scanner = {.rest = buffer_slice(&css)};
    assert(css_next_url(&scanner) && slice_equal(buffer_slice(&scanner.url), url));
    assert(scanner.is_import == (*before.data == '@'));
    assert(!css_next_url(&scanner));
    buffer_free(&scanner.url);
    buffer_free(&css);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Decoder *decoder = decoder_new("UTF-8");
    CssScanner scanner = {0};
    Slice bytes = {size ? (const char *)data : "", size};
    assert(decoder && decoder_push(decoder, bytes, true, &scanner.rest));
    while (css_next_url(&scanner)) {
        Slice url = buffer_slice(&scanner.url);
        assert(scan_utf8(url.data, slice_end(url)) == slice_end(url));
        assert(url.length && !memchr(url.data, '\0', url.length));
        check_found_again(url, SLICE("a{b:url("), SLICE(")}"));
        check_found_again(url, SLICE("@import '"), SLICE("';"));
    }
    assert(!scanner.rest.length);
    buffer_free(&scanner.url);
    decoder_free(decoder);
    return 0;
}
