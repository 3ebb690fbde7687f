#include "text/buffer.h"

#include <stdint.h>
#include <stdlib.h>

enum { SMALLEST_CAPACITY = 128 };

bool buffer_grow(Buffer *buffer, size_t extra) {
    char *data = NULL;
    size_t capacity = buffer->capacity ? 2 * buffer->capacity : SMALLEST_CAPACITY;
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

void buffer_consume(Buffer *buffer, size_t count) {
    buffer->length -= count;
    if (count && buffer->length)
        memmove(buffer->data, buffer->data + count, buffer->length);
}

void buffer_free(Buffer *buffer) {
    free(buffer->data);
    *buffer = (Buffer){0};
}
