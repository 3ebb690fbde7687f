/* The first byte picks the page's encoding, and the rest is a link on that page. */
#undef NDEBUG
#include "url/query.h"

#include <assert.h>
#include <stdint.h>

#include "text/scan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *const encodings[] = {
    "windows-1252", "KOI8-R", "Shift_JIS", "EUC-JP",   "ISO-2022-JP", "GB18030",
    "Big5-HKSCS",   "IBM037", "UTF-8",     "UTF-16LE", "unknown",     NULL,
};

static bool is_ascii(Slice text) {
    return scan_ascii(text.data, slice_end(text)) == slice_end(text);
}

/* The encoding changes the query, and no other part. */
static void check(const Url *url, const Url *plain, bool may_differ) {
    assert(url->kind == plain->kind);
    assert(slice_equal(url_span(url, 0, url->query_start), url_span(plain, 0, plain->query_start)));
    assert(slice_equal(url_span(url, url->fragment_start, url->text.length),
                       url_span(plain, plain->fragment_start, plain->text.length)));
    assert(may_differ || slice_equal(url_text(url), url_text(plain)));
    if (!url_is_web(url))
        return;
    Url again = {0};
    assert(is_ascii(url_text(url)));
    assert(url_parse(&again, url_text(url)) && slice_equal(url_text(&again), url_text(url)));
    url_free(&again);
}

/* Twice, since the links of a page share their encoder. */
static void resolve(Slice reference, const char *encoding) {
    QueryEncoder encoder = {.encoding = encoding};
    Url base = {0}, plain = {0}, url = {0}, second = {0};
    url_parse(&base, SLICE("http://a.test/b/c?d"));
    bool is_url = url_resolve(&plain, reference, &base);
    assert(url_resolve_in_page(&url, reference, &base, &encoder) == is_url);
    assert(url_resolve_in_page(&second, reference, &base, &encoder) == is_url);
    assert(slice_equal(url_text(&second), url_text(&url)));
    if (is_url)
        check(&url, &plain, encoding_is_legacy(encoding) && !is_ascii(reference));
    url_free(&base);
    url_free(&plain);
    url_free(&url);
    url_free(&second);
    query_encoder_free(&encoder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    const char *start = (const char *)data + 1;
    resolve(slice_between(start, scan_utf8(start, start + size - 1)),
            encodings[data[0] % (sizeof encodings / sizeof *encodings)]);
    return 0;
}
