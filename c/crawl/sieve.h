/* A set of fingerprints, through which a crawler drops the URLs that it has dealt with before they
 * cost it anything more. It is a cache: when it is full it forgets everything, and starts again.
 *
 * A zeroed Sieve is empty; its owner ends with sieve_free(). */
#ifndef TRAWL_CRAWL_SIEVE_H
#define TRAWL_CRAWL_SIEVE_H

#include <stdint.h>

#include "text/slice.h"

typedef struct {
    uint64_t *slots; /* 0 is an empty one */
    size_t capacity; /* a power of two */
    size_t count;
} Sieve;

/* URLs that differ only in their fragments are the same to a sieve. */
bool sieve_holds(const Sieve *sieve, Slice url);

/* Does nothing if there is no memory. */
void sieve_add(Sieve *sieve, Slice url);

/* Leaves the sieve empty, and fit for use. */
void sieve_free(Sieve *sieve);

#endif
