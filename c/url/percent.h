/* Percent-encoding, with the URL standard's sets of the bytes that each part escapes. */
#ifndef TRAWL_URL_PERCENT_H
#define TRAWL_URL_PERCENT_H

#include <stdint.h>

#include "text/buffer.h"

typedef enum {
    FRAGMENT_SET = 1 << 0,
    QUERY_SET = 1 << 1,
    PATH_SET = 1 << 2,
    USERINFO_SET = 1 << 3,
    SLASHES = 1 << 4,        /* not escaped, but they end a path segment */
    AUTHORITY_ENDS = 1 << 5, /* likewise for the authority */
    NOT_IN_HOST = 1 << 6,
} ByteSet;

extern const uint8_t ascii_sets[128];

/* Whether the byte is in any of the sets. */
static inline bool byte_in(char byte, unsigned sets) {
    unsigned char code = (unsigned char)byte;
    return (code < 128 ? ascii_sets[code] : ~(unsigned)(SLASHES | AUTHORITY_ENDS)) & sets;
}

/* The first byte that is in any of the sets, or `end`. */
static inline const char *find_byte_in(const char *at, const char *end, unsigned sets) {
    while (at < end && !byte_in(*at, sets))
        at++;
    return at;
}

/* The byte that the escape at `at` stands for, or -1 if no escape is there. */
static inline int percent_value(const char *at, const char *end) {
    if (end - at < 3 || at[0] != '%')
        return -1;
    int high = ascii_hex_value(at[1]), low = ascii_hex_value(at[2]);
    return high < 0 || low < 0 ? -1 : high * 16 + low;
}

/* Each of these appends to `out`. */
void percent_escape(Buffer *out, char byte);
void percent_encode(Buffer *out, Slice text, ByteSet set);
void percent_decode(Buffer *out, Slice text);

#endif
