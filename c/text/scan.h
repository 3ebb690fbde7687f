/* Passes over runs of bytes with vector instructions. Nothing here reads outside [at, end). */
#ifndef TRAWL_TEXT_SCAN_H
#define TRAWL_TEXT_SCAN_H

#include <stddef.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Four bytes to stop at. Repeat one to stop at fewer. */
typedef struct {
    char a, b, c, d;
} Stops;

/* One way to scan. Each function gives the place where it stopped, or `end`. */
typedef struct {
    const char *name;
    const char *(*until)(const char *at, const char *end, Stops stops);
    const char *(*ascii)(const char *at, const char *end);
    const char *(*utf8)(const char *at, const char *end);
} Scanner;

/* Those that this processor runs, fastest first. The portable one is last, before NULL. */
const Scanner *const *scanners(void);

/* The first of the stops. Most runs in markup are short, so the first block is tried in place. */
static inline const char *scan_until(const char *at, const char *end, Stops stops) {
#ifdef __SSE2__
    if (end - at >= 16) {
        __m128i block = _mm_loadu_si128((const __m128i *)at);
        __m128i ab = _mm_or_si128(_mm_cmpeq_epi8(block, _mm_set1_epi8(stops.a)),
                                  _mm_cmpeq_epi8(block, _mm_set1_epi8(stops.b)));
        __m128i cd = _mm_or_si128(_mm_cmpeq_epi8(block, _mm_set1_epi8(stops.c)),
                                  _mm_cmpeq_epi8(block, _mm_set1_epi8(stops.d)));
        unsigned found = (unsigned)_mm_movemask_epi8(_mm_or_si128(ab, cd));
        if (found)
            return at + __builtin_ctz(found);
        at += 16;
    }
#endif
    return scanners()[0]->until(at, end, stops);
}

/* The first byte that is not ASCII. */
static inline const char *scan_ascii(const char *at, const char *end) {
    return scanners()[0]->ascii(at, end);
}

/* The start of the first sequence that is not whole, valid UTF-8. */
static inline const char *scan_utf8(const char *at, const char *end) {
    return scanners()[0]->utf8(at, end);
}

#endif
