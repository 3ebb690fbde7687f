/* The input is read as packed links, and its lines are packed and sieved as links. */
#undef NDEBUG
#include <assert.h>

#include "crawl/packed.h"
#include "crawl/sieve.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Slice take_until(Slice *text, char stop) {
    const char *end = memchr(text->data, stop, text->length);
    Slice taken = slice_between(text->data, end ? end : slice_end(*text));
    *text = slice_after(*text, taken.length + (end != NULL));
    return taken;
}

/* A line is a URL, a rel and a text, between spaces. */
static HtmlLink take_link(Slice *text) {
    Slice line = take_until(text, '\n');
    HtmlLink link = {.tag = (HtmlTag)(line.length % TAG_COUNT)};
    link.url = take_until(&line, ' ');
    link.rel = take_until(&line, ' ');
    link.text = line;
    return link;
}

/* Whatever reads as links packs to the same bytes. */
static void check_unpacking(Slice bytes) {
    Buffer again = {0};
    HtmlLink link;
    for (Slice rest = bytes; packed_next(&rest, &link);) {
        assert(link.tag < TAG_COUNT);
        packed_append(&again, &link);
    }
    assert(slice_starts_with(bytes, buffer_slice(&again)));
    buffer_free(&again);
}

static void check_packing(Slice text) {
    Buffer packed = {0};
    for (Slice rest = text; rest.length;) {
        HtmlLink link = take_link(&rest);
        packed_append(&packed, &link);
    }
    Slice bytes = buffer_slice(&packed);
    for (Slice rest = text; rest.length;) {
        HtmlLink link = take_link(&rest), read;
        assert(packed_next(&bytes, &read) && read.tag == link.tag);
        assert(slice_equal(read.url, link.url) && slice_equal(read.rel, link.rel) &&
               slice_equal(read.text, link.text));
    }
    assert(!bytes.length);
    check_unpacking((Slice){packed.data ? packed.data : "", packed.length / 2});
    buffer_free(&packed);
}

static bool lists_page(Slice lines, Slice url) {
    Slice page = take_until(&url, '#');
    while (lines.length) {
        Slice other = take_link(&lines).url;
        if (slice_equal(take_until(&other, '#'), page))
            return true;
    }
    return false;
}

/* A sieve holds just what went in, also once other URLs have made it grow. */
static void check_sieve(Slice text) {
    enum { MOST_LINKS = 64 };
    Sieve sieve = {0};
    Slice rest = text;
    for (size_t i = 0; i < MOST_LINKS && rest.length; i++) {
        Slice earlier = slice_between(text.data, rest.data), url = take_link(&rest).url;
        assert(sieve_holds(&sieve, url) == lists_page(earlier, url));
        sieve_add(&sieve, url);
    }
    for (size_t length = 0; length < text.length && length < 1200; length++)
        sieve_add(&sieve, (Slice){text.data, length});
    for (Slice added = slice_between(text.data, rest.data); added.length;)
        assert(sieve_holds(&sieve, take_link(&added).url));
    sieve_free(&sieve);
    assert(!sieve_holds(&sieve, text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice input = {size ? (const char *)data : "", size};
    check_unpacking(input);
    check_packing(input);
    check_sieve(input);
    return 0;
}
