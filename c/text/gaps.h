/* The characters that ICU lacks and browsers read, from the C library's converters. They are
 * the upper half of ISO-8859-16, and late additions to Big5 and GB18030, most of which ICU
 * still has in Unicode's private use area. */
#ifndef TRAWL_TEXT_GAPS_H
#define TRAWL_TEXT_GAPS_H

#include <iconv.h>

#include "text/slice.h"

enum { GAP_SIZE = 8 };

typedef struct {
    bool is_open;
    iconv_t converter;
} Gaps;

/* False, and `gaps` fills nothing, unless the encoding that ICU calls `id` is one of those. */
bool gaps_open(Gaps *gaps, const char *id);
void gaps_close(Gaps *gaps);

/* The UTF-8, written in `room`, for the bytes of one character. Empty if they are none. */
Slice gaps_fill(Gaps *gaps, Slice bytes, char room[GAP_SIZE]);

#endif
