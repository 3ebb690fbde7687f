#include "store/store.h"

#include <stdlib.h>
#include <sys/stat.h>

struct Store {
    sqlite3 *db;
    char system_message[128];
};

Store *store_open(const char *path, bool *opened) {
    Store *store = calloc(1, sizeof *store);
    if (!store)
        return NULL;
    /* What was read with a password is not for other users. Unlike open() and close(), this
     * cannot drop a lock that another thread holds on the file. */
    (void)mknod(path, S_IFREG | 0600, 0);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
    *opened = sqlite3_open_v2(path, &store->db, flags, NULL) == SQLITE_OK;
    return store;
}

/* SQLite's list also holds the statements that its virtual tables make, but only while one of
 * ours is running. */
void store_close(Store *store) {
    sqlite3_stmt *statement;
    while (store->db && (statement = sqlite3_next_stmt(store->db, NULL)))
        sqlite3_finalize(statement);
    sqlite3_close(store->db);
    free(store);
}

/* A program has a few dozen statements, so SQLite's own list of them is cache enough. */
sqlite3_stmt *store_statement(Store *store, const char *sql) {
    sqlite3_stmt *statement = NULL;
    while ((statement = sqlite3_next_stmt(store->db, statement)))
        if (strcmp(sqlite3_sql(statement), sql) == 0)
            return statement;
    sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL);
    return statement;
}

int store_changes(const Store *store) {
    return sqlite3_changes(store->db);
}

/* "No space left on device" says more than "disk I/O error". */
static const char *system_message(Store *store) {
    int number = sqlite3_system_errno(store->db);
    return number ? strerror_r(number, store->system_message, sizeof store->system_message)
                  : sqlite3_errmsg(store->db);
}

StoreFault store_fault(Store *store) {
    const char *message = sqlite3_errmsg(store->db);
    switch (sqlite3_errcode(store->db)) {
    case SQLITE_BUSY:
        return (StoreFault){"busy", message};
    case SQLITE_CORRUPT:
        return (StoreFault){"damaged", message};
    case SQLITE_NOTADB:
        return (StoreFault){"not_a_database", message};
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return (StoreFault){"other", system_message(store)};
    default:
        return (StoreFault){"other", message};
    }
}
