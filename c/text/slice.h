/* A view of bytes that someone else owns. It need not end in NUL. */
#ifndef TRAWL_TEXT_SLICE_H
#define TRAWL_TEXT_SLICE_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "text/ascii.h"

typedef struct {
    const char *data;
    size_t length;
} Slice;

#define SLICE(literal) ((Slice){"" literal, sizeof(literal) - 1})

static inline Slice slice_of(const char *string) {
    return (Slice){string, strlen(string)};
}

static inline Slice slice_between(const char *start, const char *end) {
    return (Slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(Slice slice) {
    return slice.length ? slice.data + slice.length : slice.data;
}

/* The slice less its first `count` bytes, which it must have. */
static inline Slice slice_after(Slice slice, size_t count) {
    return count ? (Slice){slice.data + count, slice.length - count} : slice;
}

static inline bool slice_starts_with(Slice slice, Slice prefix) {
    return slice.length >= prefix.length &&
           (!prefix.length || memcmp(slice.data, prefix.data, prefix.length) == 0);
}

static inline bool slice_equal(Slice a, Slice b) {
    return a.length == b.length && slice_starts_with(a, b);
}

static inline bool slice_starts_with_caseless(Slice slice, Slice prefix) {
    if (slice.length < prefix.length)
        return false;
    for (size_t i = 0; i < prefix.length; i++)
        if (ascii_lower(slice.data[i]) != ascii_lower(prefix.data[i]))
            return false;
    return true;
}

static inline bool slice_equal_caseless(Slice a, Slice b) {
    return a.length == b.length && slice_starts_with_caseless(a, b);
}

/* The slice less the ASCII white space at both ends. */
static inline Slice slice_trim(Slice slice) {
    while (slice.length && ascii_is_space(slice.data[0]))
        slice = slice_after(slice, 1);
    while (slice.length && ascii_is_space(slice.data[slice.length - 1]))
        slice.length--;
    return slice;
}

#endif
