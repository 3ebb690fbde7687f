/* Exchanges that run side by side and share connections. Nothing moves but inside pool_run(), and
 * only the time spent there counts against a server. One thread at a time uses a pool; any may
 * call pool_wake(). */
#ifndef TRAWL_HTTP_POOL_H
#define TRAWL_HTTP_POOL_H

#include "http/exchange.h"

typedef struct Pool Pool;

typedef struct {
    size_t connections; /* how many to keep open */
    bool keeps_cookies;
    void (*free_tag)(void *tag);
} PoolSettings;

Pool *pool_new(PoolSettings settings);
void pool_free(Pool *pool);

/* Takes the tag, even on failure, which is for lack of memory. */
bool pool_start(Pool *pool, const Request *request, void *tag);

/* Moves the exchanges on, after waiting up to `seconds` for something to happen. A signal or
 * pool_wake() ends the wait. */
void pool_run(Pool *pool, double seconds);

/* The next exchange that is over, or whose stream can be read, or NULL. It stays valid until
 * pool_end(). */
Exchange *pool_take(Pool *pool);

/* The exchange that was started after this one; after NULL, the first. */
Exchange *pool_after(Pool *pool, Exchange *exchange);

/* Stops an exchange, if it is running, and frees its tag. */
void pool_end(Pool *pool, Exchange *exchange);

/* Ends every exchange. The connections stay. */
void pool_clear(Pool *pool);

void pool_wake(Pool *pool);

/* Whether pool_wake() has been called since the last time that this was. */
bool pool_was_woken(Pool *pool);

/* The seconds that pool_run() has taken so far. */
double pool_clock(const Pool *pool);

#endif
