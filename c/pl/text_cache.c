#include "pl/text_cache.h"

static uint64_t load(const char *at, size_t size) {
    uint64_t word = 0;
    memcpy(&word, at, size);
    return word;
}

static CachedText key_of(Slice text) {
    const char *at = text.data, *end = slice_end(text);
    if (text.length >= 8)
        return (CachedText){load(at, 8), load(end - 8, 8), text.length, 0};
    if (text.length >= 4)
        return (CachedText){load(at, 4), load(end - 4, 4), text.length, 0};
    if (text.length >= 2)
        return (CachedText){load(at, 2), load(end - 2, 2), text.length, 0};
    return (CachedText){text.length ? load(at, 1) : 0, 0, text.length, 0};
}

static size_t place_of(CachedText key) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint64_t hash = ((key.head + key.length) * golden_ratio ^ key.tail) * golden_ratio;
    return hash >> (64 - TEXT_CACHE_BITS);
}

static term_t refill(const TextCache *cache, term_t *term, Slice utf8) {
    if (!*term)
        *term = PL_new_term_ref();
    return *term && put_held_text(*term, cache->type, utf8, cache->held) ? *term : 0;
}

term_t cached_text(TextCache *cache, Slice utf8) {
    if (utf8.length > LONGEST_CACHED_TEXT)
        return refill(cache, &cache->long_text, utf8);
    CachedText key = key_of(utf8), *entry = &cache->entries[place_of(key)];
    if (entry->term && entry->head == key.head && entry->tail == key.tail &&
        entry->length == key.length)
        return entry->term;
    key.term = entry->term;
    *entry = key;
    return refill(cache, &entry->term, utf8);
}
