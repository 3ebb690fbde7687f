/* UTF-8, one character at a time. */
#ifndef TRAWL_TEXT_UTF8_H
#define TRAWL_TEXT_UTF8_H

#include <stdint.h>

#include "text/buffer.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD, LAST_CODE_POINT = 0x10FFFF };

typedef enum { UTF8_WHOLE, UTF8_INVALID, UTF8_CUT_SHORT } Utf8State;

typedef struct {
    Utf8State state;
    size_t length; /* of the character, or of the bytes that one U+FFFD stands for */
} Utf8Sequence;

/* Judges the sequence at `at`, which lies before `end`. */
Utf8Sequence utf8_sequence(const char *at, const char *end);

/* Appends a character; a surrogate or a number past Unicode becomes U+FFFD. */
void utf8_append(Buffer *buffer, uint32_t character);

/* Takes the next character from text that is known to be valid. */
static inline uint32_t utf8_next(const char **at) {
    const unsigned char *p = (const unsigned char *)*at;
    if (p[0] < 0x80) {
        *at += 1;
        return p[0];
    }
    if (p[0] < 0xE0) {
        *at += 2;
        return (p[0] & 0x1FU) << 6 | (p[1] & 0x3FU);
    }
    if (p[0] < 0xF0) {
        *at += 3;
        return (p[0] & 0x0FU) << 12 | (p[1] & 0x3FU) << 6 | (p[2] & 0x3FU);
    }
    *at += 4;
    return (p[0] & 0x07U) << 18 | (p[1] & 0x3FU) << 12 | (p[2] & 0x3FU) << 6 | (p[3] & 0x3FU);
}

#endif
