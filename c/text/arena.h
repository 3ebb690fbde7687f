/* Memory for many small things that end together. A zeroed Arena is empty; it owns all that it
 * hands out, until arena_free(). */
#ifndef TRAWL_TEXT_ARENA_H
#define TRAWL_TEXT_ARENA_H

#include "text/slice.h"

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *blocks;
    char *next;
    size_t room;
    size_t size; /* of all blocks together */
} Arena;

enum { ARENA_ALIGNMENT = 8 };

bool arena_grow(Arena *arena, size_t size);
void arena_free(Arena *arena);

/* Uninitialised memory, or NULL if there is none. */
static inline void *arena_allocate(Arena *arena, size_t size) {
    if (size >= arena->room && !arena_grow(arena, size))
        return NULL;
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    void *memory = arena->next;
    arena->next += size;
    arena->room -= size;
    return memory;
}

/* A copy, whose data is NULL if there is no memory. */
static inline Slice arena_copy(Arena *arena, Slice bytes) {
    char *copy = arena_allocate(arena, bytes.length);
    if (copy && bytes.length)
        memcpy(copy, bytes.data, bytes.length);
    return (Slice){copy, copy ? bytes.length : 0};
}

#endif
