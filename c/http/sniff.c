#include "http/sniff.h"

/* Random bytes have a NUL in every 256, and text has none but by accident. */
enum { MOST_STRAY_NULS = 3 };

static bool starts_with_any(Slice text, const char *const *prefixes,
                            bool (*starts_with)(Slice text, Slice prefix)) {
    for (; *prefixes; prefixes++)
        if (starts_with(text, slice_of(*prefixes)))
            return true;
    return false;
}

bool may_be_text(Slice content_type, Slice start) {
    /* Markup, JSON, gzip, and the byte order marks. */
    static const char *const openings[] = {"<",        "{",        "\x1F\x8B", "\xEF\xBB\xBF",
                                           "\xFE\xFF", "\xFF\xFE", NULL};
    static const char *const media[] = {"audio/", "video/", "image/", NULL};
    size_t nuls = 0;
    for (size_t i = 0; i < start.length; i++)
        nuls += !start.data[i];
    while (start.length && (!*start.data || ascii_is_space(*start.data)))
        start = slice_after(start, 1);
    return starts_with_any(start, openings, slice_starts_with) ||
           (nuls <= MOST_STRAY_NULS &&
            !starts_with_any(content_type, media, slice_starts_with_caseless));
}
