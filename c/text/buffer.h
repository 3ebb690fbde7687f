/* Bytes that grow. A zeroed Buffer is empty; its owner ends with buffer_free().
 *
 * A failed allocation drops what was being added and sets `failed`, which stays set: write
 * freely, and check once before using the result. */
#ifndef TRAWL_TEXT_BUFFER_H
#define TRAWL_TEXT_BUFFER_H

#include "text/slice.h"

typedef struct {
    char *data;
    size_t length;
    size_t capacity;
    bool failed;
} Buffer;

bool buffer_grow(Buffer *buffer, size_t extra);
void buffer_free(Buffer *buffer);

/* Drops the first `count` bytes, which the buffer must have. */
void buffer_consume(Buffer *buffer, size_t count);

/* Makes room for `extra` more bytes at data + length. */
static inline bool buffer_reserve(Buffer *buffer, size_t extra) {
    return (buffer->data && buffer->capacity - buffer->length >= extra) ||
           buffer_grow(buffer, extra);
}

/* The same, for a buffer that is given up once it is longer than `limit`: it does not double past
 * that. */
bool buffer_reserve_within(Buffer *buffer, size_t extra, size_t limit);

static inline void buffer_append(Buffer *buffer, Slice bytes) {
    if (bytes.length && buffer_reserve(buffer, bytes.length)) {
        memcpy(buffer->data + buffer->length, bytes.data, bytes.length);
        buffer->length += bytes.length;
    }
}

static inline void buffer_push(Buffer *buffer, char byte) {
    if (buffer_reserve(buffer, 1))
        buffer->data[buffer->length++] = byte;
}

/* The contents, until the buffer next changes. */
static inline Slice buffer_slice(const Buffer *buffer) {
    return (Slice){buffer->data ? buffer->data : "", buffer->length};
}

#endif
