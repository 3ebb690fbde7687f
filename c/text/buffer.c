#include "text/buffer.h"

#include <stdint.h>
#include <stdlib.h>

enum { SMALLEST_CAPACITY = 128 };

static bool grow_to(Buffer *buffer, size_t capacity, size_t extra) {
    char *data = NULL;
    if (extra < SIZE_MAX / 4 - buffer->length) {
        if (capacity < buffer->length + extra)
            capacity = buffer->length + extra;
        data = realloc(buffer->data, capacity);
    }
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool buffer_grow(Buffer *buffer, size_t extra) {
    return grow_to(buffer, buffer->capacity ? 2 * buffer->capacity : SMALLEST_CAPACITY, extra);
}

bool buffer_reserve_within(Buffer *buffer, size_t extra, size_t limit) {
    bool is_last_step = buffer->capacity - buffer->length < extra && buffer->capacity >= limit / 2;
    return is_last_step ? grow_to(buffer, limit + extra, extra) : buffer_reserve(buffer, extra);
}

void buffer_consume(Buffer *buffer, size_t count) {
    buffer->length -= count;
    if (count && buffer->length)
        memmove(buffer->data, buffer->data + count, buffer->length);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
