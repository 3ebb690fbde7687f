/* Holds every vector scanner equal to the portable one on seeded text, for scanners.plt. Prints
 * the name of each scanner that agrees. */
#include <stdio.h>
#include <stdlib.h>

#include "text/scan.h"
#include "text/utf8.h"

enum { ROUNDS = 200000, MOST_CHARACTERS = 150 };

static uint32_t below(uint32_t bound, uint64_t *seed) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*seed >> 33) % bound;
}

/* Valid text of one density or another, often with a byte spoilt at the edge of some range. */
static void make_text(Buffer *text, uint64_t *seed) {
    static const uint32_t widths[] = {0x80, 0x800, 0x10000, 0x110000};
    static const char edges[] =
        "\x7F\x80\x8F\x90\x9F\xA0\xBF\xC0\xC1\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5";
    uint32_t rarity = 1 + below(40, seed);
    text->length = 0;
    for (uint32_t left = 1 + below(MOST_CHARACTERS, seed); left; left--)
        utf8_append(text, below(widths[below(rarity, seed) ? 0 : below(4, seed)], seed));
    for (uint32_t left = below(3, seed); left; left--)
        text->data[below((uint32_t)text->length, seed)] = edges[below(sizeof edges - 1, seed)];
}

static bool agrees(const Scanner *scanner, const Scanner *portable) {
    Buffer text = {0};
    uint64_t seed = 1;
    bool same = true;
    for (int round = 0; same && round < ROUNDS; round++) {
        make_text(&text, &seed);
        const char *at = text.data, *end = at + text.length;
        Stops stops = {'<', '&', '\0', (char)below(256, &seed)};
        const char *stop = portable->until(at, end, stops);
        same = scanner->until(at, end, stops) == stop && scan_until(at, end, stops) == stop &&
               scanner->ascii(at, end) == portable->ascii(at, end) &&
               scanner->utf8(at, end) == portable->utf8(at, end);
    }
    buffer_free(&text);
    return same;
}

int main(void) {
    const Scanner *const *portable = scanners();
    while (portable[1])
        portable++;
    for (const Scanner *const *scanner = scanners(); *scanner; scanner++) {
        if (!agrees(*scanner, *portable))
            return EXIT_FAILURE;
        puts((*scanner)->name);
    }
    return EXIT_SUCCESS;
}
