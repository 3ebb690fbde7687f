#include "text/buffer.h"

#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { SMALLEST_CAPACITY = 128, HUGE_CAPACITY = 32 << 20, LARGEST_PAGE = 64 << 10 };

/* tcmalloc, which Prolog uses, keeps what is freed. For huge blocks of many sizes, that would add
 * up to several times what is in use. */
static void free_pages(char *data, size_t capacity) {
    if (data && capacity >= HUGE_CAPACITY) {
        size_t margin = LARGEST_PAGE - (uintptr_t)data % LARGEST_PAGE;
        (void)madvise(data + margin, (capacity - margin) / LARGEST_PAGE * LARGEST_PAGE,
                      MADV_DONTNEED);
    }
    free(data);
}

static char *moved(const Buffer *buffer, size_t capacity) {
    if (!buffer->data || buffer->capacity < HUGE_CAPACITY)
        return realloc(buffer->data, capacity);
    char *data = malloc(capacity);
    if (data) {
        memcpy(data, buffer->data, buffer->length);
        free_pages(buffer->data, buffer->capacity);
    }
    return data;
}

static bool grow_to(Buffer *buffer, size_t capacity, size_t extra) {
    char *data = NULL;
    if (extra < SIZE_MAX / 4 - buffer->length) {
        if (capacity < buffer->length + extra)
            capacity = buffer->length + extra;
        data = moved(buffer, capacity);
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
    free_pages(buffer->data, buffer->capacity);
    *buffer = (Buffer){0};
}
