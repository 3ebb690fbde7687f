/* An SQLite connection that prepares each statement once. One thread uses it at a time. It never
 * waits for a lock: that is left to the caller, who knows how to be interrupted. */
#ifndef TRAWL_STORE_STORE_H
#define TRAWL_STORE_STORE_H

#include <sqlite3.h>

#include "text/slice.h"

typedef struct Store Store;

typedef struct {
    const char *kind;    /* "busy", "damaged", "not_a_database" or "other" */
    const char *message; /* lasts until the store is next used */
} StoreFault;

/* NULL means a lack of memory. Otherwise the caller owns the store, even if `opened` is false,
 * and ends with store_close(), which rolls back what is not committed. */
Store *store_open(const char *path, bool *opened);
void store_close(Store *store);

/* The statement for `sql`, or NULL on a fault. The store owns it; the caller resets it. */
sqlite3_stmt *store_statement(Store *store, const char *sql);

/* The rows that the last INSERT, UPDATE or DELETE touched. */
int store_changes(const Store *store);

/* What the last call that failed had to say. */
StoreFault store_fault(Store *store);

#endif
