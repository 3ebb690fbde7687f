/* Terms for short texts that keep coming back: names, attribute values, indentation. Finding one
 * here costs a fraction of a look-up in Prolog's atom table.
 *
 * The terms are held in term references, so a cache needs no freeing, keeps no atom alive, and
 * lasts until the predicate returns. Start with `TextCache cache = {.type = AS_ATOM}`. */
#ifndef TRAWL_PL_TEXT_CACHE_H
#define TRAWL_PL_TEXT_CACHE_H

#include <stdint.h>

#include "pl/text.h"

enum { TEXT_CACHE_BITS = 8, LONGEST_CACHED_TEXT = 16 };

/* Two words that overlap hold every byte of a short text. */
typedef struct {
    uint64_t head, tail;
    size_t length;
    term_t term;
} CachedText;

typedef struct {
    TextType type;
    HeldAtoms *held; /* or NULL */
    term_t long_text;
    CachedText entries[1 << TEXT_CACHE_BITS];
} TextCache;

/* A reference to the text's term, until the next call on this cache; or 0, with an exception
 * pending. */
term_t cached_text(TextCache *cache, Slice utf8);

#endif
