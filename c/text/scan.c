#include "text/scan.h"

#include "text/utf8.h"

static const char *portable_until(const char *at, const char *end, Stops stops) {
    while (at < end && *at != stops.a && *at != stops.b && *at != stops.c && *at != stops.d)
        at++;
    return at;
}

static const char *portable_ascii(const char *at, const char *end) {
    while (at < end && (unsigned char)*at < 0x80)
        at++;
    return at;
}

static const char *portable_utf8(const char *at, const char *end) {
    while ((at = portable_ascii(at, end)) < end) {
        Utf8Sequence sequence = utf8_sequence(at, end);
        if (sequence.state != UTF8_WHOLE)
            break;
        at += sequence.length;
    }
    return at;
}

static const Scanner portable = {"portable", portable_until, portable_ascii, portable_utf8};

#ifdef __SSE2__
#include <immintrin.h>

#define WIDTH 16
#define NAMED(name) sse2_##name
#define TARGET
#define MASK(vector) ((unsigned)_mm_movemask_epi8((__m128i)(vector)))
#include "text/scan_vector.inc"

#define WIDTH 32
#define NAMED(name) avx2_##name
#define TARGET __attribute__((target("avx2")))
#define MASK(vector) ((unsigned)_mm256_movemask_epi8((__m256i)(vector)))
#include "text/scan_vector.inc"

const Scanner *const *scanners(void) {
    static const Scanner avx2 = {"avx2", avx2_until, avx2_ascii, avx2_utf8};
    static const Scanner sse2 = {"sse2", sse2_until, sse2_ascii, sse2_utf8};
    static const Scanner *const all[] = {&avx2, &sse2, &portable, NULL};
    return __builtin_cpu_supports("avx2") ? all : all + 1;
}
#else
const Scanner *const *scanners(void) {
    static const Scanner *const all[] = {&portable, NULL};
    return all;
}
#endif
