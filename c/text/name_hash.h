/* The hash behind the tables that tools/make_tables.py writes; the two must agree. */
#ifndef TRAWL_TEXT_NAME_HASH_H
#define TRAWL_TEXT_NAME_HASH_H

#include <stdint.h>

#include "text/slice.h"

static inline uint32_t name_hash(Slice name) {
    uint32_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = hash * 33 + (unsigned char)name.data[i];
    return hash * 0x9E3779B1U >> 16;
}

#endif
