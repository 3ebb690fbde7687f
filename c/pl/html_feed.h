/* Hands a page to a reader that makes no terms, and so can have the bytes where they are. */
#ifndef TRAWL_PL_HTML_FEED_H
#define TRAWL_PL_HTML_FEED_H

#include "pl/text.h"

typedef bool (*PageTaker)(void *context, Slice chunk, bool last);

/* Most pages are one chunk. Signals are handled between chunks, which may move the string. Stops
 * when `take` gives false. */
static inline bool feed_page(term_t utf8, PageTaker take, void *context) {
    const size_t chunk_size = (size_t)2 << 20;
    Slice page;
    for (size_t offset = 0; view_bytes(utf8, &page); offset += chunk_size) {
        Slice rest = slice_after(page, offset);
        if (rest.length <= chunk_size)
            return take(context, rest, true);
        if (!take(context, (Slice){rest.data, chunk_size}, false) || PL_handle_signals() < 0)
            break;
    }
    return false;
}

#endif
