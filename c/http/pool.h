/* Exchanges that run side by side and share connections. Nothing moves but inside pool_run(), and
 * only the time spent there counts against a server. One thread at a time uses a pool; any may
 * call pool_wake(). */
#ifndef TRAWL_HTTP_POOL_H
#define TRAWL_HTTP_POOL_H

#include "http/exchange.h"

typedef struct Pool Pool;

Pool *pool_new(void (*free_tag)(void *tag));
void pool_free(Pool *pool);

/* Readies an empty pool for `wanted` exchanges at once, with the cookies of `jar`, which may be
 * NULL. Gives how many the process has descriptors for. */
size_t pool_prepare(Pool *pool, size_t wanted, Jar *jar);

/* Takes the tag, the recorder and the playback, even on failure, which is for lack of memory. */
bool pool_start(Pool *pool, const Request *request, void *tag);

/* Moves the exchanges on, after waiting up to `seconds` for something to happen. A signal or
 * pool_wake() ends the wait. */
void pool_run(Pool *pool, double seconds);

/* The next exchange that is over, or whose stream can be read, or NULL. It stays valid until
 * pool_end(). */
Exchange *pool_take(Pool *pool);

/* The oldest exchange, or NULL. */
Exchange *pool_first(Pool *pool);

/* Stops an exchange, if it is running, and frees its tag. */
void pool_end(Pool *pool, Exchange *exchange);

/* Ends every exchange, and lets go of the jar. The connections stay. */
void pool_clear(Pool *pool);

void pool_wake(Pool *pool);

/* Whether pool_wake() has been called since the last time that this was. */
bool pool_was_woken(Pool *pool);

/* The seconds that pool_run() has taken so far. */
double pool_clock(const Pool *pool);

#endif
