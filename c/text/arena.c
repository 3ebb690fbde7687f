#include "text/arena.h"

#include <stdint.h>
#include <stdlib.h>

enum { SMALLEST_BLOCK = 4 << 10, LARGEST_BLOCK = 256 << 10 };

struct ArenaBlock {
    ArenaBlock *previous;
    _Alignas(ARENA_ALIGNMENT) char memory[];
};

bool arena_grow(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        return false;
    size_t room = arena->size < LARGEST_BLOCK ? arena->size + SMALLEST_BLOCK : LARGEST_BLOCK;
    if (room <= size)
        room = (size / ARENA_ALIGNMENT + 1) * ARENA_ALIGNMENT;
    ArenaBlock *block = malloc(sizeof *block + room);
    if (!block)
        return false;
    block->previous = arena->blocks;
    *arena = (Arena){block, block->memory, room, arena->size + room};
    return true;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->previous;
        free(block);
    }
    *arena = (Arena){0};
}
