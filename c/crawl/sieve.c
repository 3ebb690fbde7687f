#include "crawl/sieve.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 1 << 10, LAST_CAPACITY = 1 << 20 };

/* ---- Fingerprints ----
 *
 * The rounds are those of SipHash-1-3, so that no page can hide a URL from the crawler by naming
 * another one with the same fingerprint. */

typedef struct {
    uint64_t v0, v1, v2, v3;
} Sip;

static uint64_t rotated(uint64_t word, int bits) {
    return word << bits | word >> (64 - bits);
}

static inline void sip_round(Sip *s) {
    s->v0 += s->v1;
    s->v2 += s->v3;
    s->v1 = rotated(s->v1, 13) ^ s->v0;
    s->v3 = rotated(s->v3, 16) ^ s->v2;
    s->v0 = rotated(s->v0, 32) + s->v3;
    s->v2 += s->v1;
    s->v1 = rotated(s->v1, 17) ^ s->v2;
    s->v3 = rotated(s->v3, 21) ^ s->v0;
    s->v2 = rotated(s->v2, 32);
}

static inline void sip_absorb(Sip *s, uint64_t word) {
    s->v3 ^= word;
    sip_round(s);
    s->v0 ^= word;
}

/* Never 0. */
static uint64_t fingerprint(Slice url) {
    const char *fragment = url.length ? memchr(url.data, '#', url.length) : NULL;
    if (fragment)
        url = slice_between(url.data, fragment);

    Sip s = {0x736f6d6570736575, 0x646f72616e646f6d, 0x6c7967656e657261, 0x7465646279746573};
    uint64_t word, last = (uint64_t)url.length << 56;
    for (; url.length >= sizeof word; url = slice_after(url, sizeof word)) {
        memcpy(&word, url.data, sizeof word);
        sip_absorb(&s, word);
    }
    for (size_t i = 0; i < url.length; i++)
        last |= (uint64_t)(unsigned char)url.data[i] << 8 * i;
    sip_absorb(&s, last);
    s.v2 ^= 0xff;
    for (int i = 0; i < 3; i++)
        sip_round(&s);
    word = s.v0 ^ s.v1 ^ s.v2 ^ s.v3;
    return word ? word : 1;
}

/* ---- The set ---- */

/* The slot that holds the fingerprint, or else the empty one where it belongs. */
static uint64_t *slot_for(const Sieve *sieve, uint64_t print) {
    size_t mask = sieve->capacity - 1, place = print & mask;
    while (sieve->slots[place] && sieve->slots[place] != print)
        place = (place + 1) & mask;
    return &sieve->slots[place];
}

static void insert(Sieve *sieve, uint64_t print) {
    uint64_t *slot = slot_for(sieve, print);
    sieve->count += !*slot;
    *slot = print;
}

static bool make_room(Sieve *sieve) {
    if (sieve->capacity == LAST_CAPACITY)
        sieve_free(sieve);
    size_t capacity = sieve->capacity ? 2 * sieve->capacity : FIRST_CAPACITY;
    Sieve larger = {calloc(capacity, sizeof *larger.slots), capacity, 0};
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < sieve->capacity; i++)
        if (sieve->slots[i])
            insert(&larger, sieve->slots[i]);
    free(sieve->slots);
    *sieve = larger;
    return true;
}

bool sieve_holds(const Sieve *sieve, Slice url) {
    return sieve->count && *slot_for(sieve, fingerprint(url));
}

void sieve_add(Sieve *sieve, Slice url) {
    if (2 * sieve->count < sieve->capacity || make_room(sieve))
        insert(sieve, fingerprint(url));
}

void sieve_free(Sieve *sieve) {
    free(sieve->slots);
    *sieve = (Sieve){0};
}
