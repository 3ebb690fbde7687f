#include "xml/crowding.h"

#include "text/scan.h"

/* A tag with fewer attributes is left for the parser to count, in its turn among the faults. */
enum { BLOCK_SIZE = 16 << 10, HARMLESS_COUNT = 16 << 10 };

/* Follows the open tag through text that holds no `<`. */
static void follow(Crowding *crowding, const char *at, const char *end) {
    while (at < end && crowding->state != OUTSIDE_TAG) {
        if (crowding->state == AT_TAG_NAME) {
            crowding->state = *at == '!' || *at == '?' ? OUTSIDE_TAG : INSIDE_TAG;
        } else if (crowding->state == INSIDE_VALUE) {
            if (!(at = memchr(at, crowding->quote, (size_t)(end - at))))
                return;
            crowding->state = INSIDE_TAG;
            at++;
        } else if ((at = scan_until(at, end, (Stops){'"', '\'', '>', '>'})) < end) {
            crowding->quote = *at++;
            crowding->state = crowding->quote == '>' ? OUTSIDE_TAG : INSIDE_VALUE;
            crowding->attributes += crowding->state == INSIDE_VALUE;
        }
    }
}

/* No tag holds a `<`, so only the two ends of a block can be part of a long one. */
bool crowding_within(Crowding *crowding, Slice text, size_t limit) {
    while (text.length) {
        Slice block = {text.data, text.length < BLOCK_SIZE ? text.length : BLOCK_SIZE};
        const char *first = memchr(block.data, '<', block.length);
        follow(crowding, block.data, first ? first : slice_end(block));
        if (crowding->attributes > limit && crowding->attributes > HARMLESS_COUNT)
            return false;
        if (first) {
            const char *last = memrchr(block.data, '<', block.length);
            *crowding = (Crowding){.state = AT_TAG_NAME};
            follow(crowding, last + 1, slice_end(block));
        }
        text = slice_after(text, block.length);
    }
    return true;
}
