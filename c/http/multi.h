/* libcurl's multi handle, replaced from time to time. It looks through its caches of names and
 * connections after each transfer, and in version 7.88 the latter keeps an entry for every host
 * that it has ever seen. Left alone, a run over many hosts would be quadratic. */
#ifndef TRAWL_HTTP_MULTI_H
#define TRAWL_HTTP_MULTI_H

#include <curl/curl.h>
#include <stdbool.h>

typedef struct Multi Multi;

/* One multi handle, which lasts until its transfers have been removed. */
typedef struct Generation Generation;

/* NULL if there is no memory. multi_free() takes NULL, and no transfer may be left. */
Multi *multi_new(void);
void multi_free(Multi *multi);

/* How many connections to keep open. */
void multi_set_size(Multi *multi, size_t connections);

/* Later transfers get a new handle, with empty caches. */
void multi_renew(Multi *multi);

/* Gives what multi_remove() needs, or NULL if there is no memory. */
Generation *multi_add(Multi *multi, CURL *curl);
void multi_remove(Generation *generation, CURL *curl);

/* Waits up to `seconds` for something to happen, and moves the transfers on. */
CURLMcode multi_run(Multi *multi, double seconds);

/* The next transfer that is over, or NULL. */
CURL *multi_next_done(Multi *multi, CURLcode *result);

/* Ends a wait. Any thread may call it. */
void multi_wake(Multi *multi);

#endif
