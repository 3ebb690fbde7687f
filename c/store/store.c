#include "store/store.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "text/buffer.h"

struct Store {
    sqlite3 *db;
    /* SQLite's own list also has the statements of FTS5, which frees them itself. */
    Buffer statements;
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

static size_t statement_count(const Store *store) {
    return store->statements.length / sizeof(sqlite3_stmt *);
}

static sqlite3_stmt *statement_at(const Store *store, size_t index) {
    return ((sqlite3_stmt **)store->statements.data)[index];
}

void store_close(Store *store) {
    for (size_t i = 0; i < statement_count(store); i++)
        sqlite3_finalize(statement_at(store, i));
    buffer_free(&store->statements);
    sqlite3_close(store->db);
    free(store);
}

/* A program has a few dozen statements, so a list of them is cache enough. */
sqlite3_stmt *store_statement(Store *store, const char *sql) {
    for (size_t i = statement_count(store); i-- > 0;)
        if (strcmp(sqlite3_sql(statement_at(store, i)), sql) == 0)
            return statement_at(store, i);
    sqlite3_stmt *statement = NULL;
    if (buffer_reserve(&store->statements, sizeof(sqlite3_stmt *)))
        sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL);
    if (statement)
        buffer_append(&store->statements, (Slice){(char *)&statement, sizeof(sqlite3_stmt *)});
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
    case SQLITE_OK: /* SQLite was never asked */
        return (StoreFault){"other", "out of memory"};
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
        return (StoreFault){"other", system_message(store)};
    default:
        return (StoreFault){"other", message};
    }
}
