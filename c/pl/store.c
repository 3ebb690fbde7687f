/* SQLite, for trawl/store.pl. What SQLite refuses is an answer, fault(Kind, Message), and no
 * exception, since Prolog decides whether to try again. */
#include "store/store.h"

#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/text.h"
#include "text/scan.h"

static void destroy_store(void *store) {
    store_close(store);
}

static const HandleKind store_kind = {"store", destroy_store};

static bool unify_fault(term_t answer, Store *store) {
    StoreFault fault = store_fault(store);
    return PL_unify_term(answer, PL_FUNCTOR_CHARS, "fault", 2, PL_CHARS, fault.kind, PL_UTF8_STRING,
                         fault.message);
}

/* store_open_(+File, -Answer), where Answer is ok(Handle) or a fault. */
static foreign_t store_open_(term_t file, term_t answer) {
    char *path;
    term_t handle = PL_new_term_ref();
    /* A relative name could be one of SQLite's own, such as ":memory:". */
    if (!handle || !PL_get_file_name(file, &path, PL_FILE_ABSOLUTE | PL_FILE_OSPATH))
        return FALSE;
    bool opened = false;
    Store *store = store_open(path, &opened);
    if (store && !opened) {
        bool done = unify_fault(answer, store);
        store_close(store);
        return done;
    }
    return unify_handle(handle, &store_kind, store) &&
           PL_unify_term(answer, PL_FUNCTOR_CHARS, "ok", 1, PL_TERM, handle);
}

static bool is_named(term_t term, const char *name, size_t arity) {
    atom_t atom;
    size_t its_arity;
    const char *its_name;
    return PL_get_name_arity(term, &atom, &its_arity) && its_arity == arity &&
           (its_name = PL_atom_chars(atom)) && strcmp(its_name, name) == 0;
}

static bool bound(int code, term_t value) {
    return code == SQLITE_OK ||
           (code == SQLITE_NOMEM ? raise_no_memory() : PL_domain_error("sql_parameter", value));
}

static bool bind_value(sqlite3_stmt *statement, int index, term_t value) {
    int64_t integer;
    double real;
    Slice data;
    if (PL_is_integer(value))
        return PL_get_int64_ex(value, &integer) &&
               bound(sqlite3_bind_int64(statement, index, integer), value);
    if (PL_is_float(value))
        return PL_get_float_ex(value, &real) &&
               bound(sqlite3_bind_double(statement, index, real), value);
    if (is_named(value, "null", 0))
        return bound(sqlite3_bind_null(statement, index), value);
    if (is_named(value, "blob", 1))
        return PL_get_arg(1, value, value) && view_bytes(value, &data) &&
               bound(
                   sqlite3_bind_blob64(statement, index, data.data, data.length, SQLITE_TRANSIENT),
                   value);
    return get_text(value, &data) &&
           bound(sqlite3_bind_text64(statement, index, data.data, data.length, SQLITE_TRANSIENT,
                                     SQLITE_UTF8),
                 value);
}

static bool bind_values(sqlite3_stmt *statement, term_t values) {
    term_t rest = PL_copy_term_ref(values), value = PL_new_term_ref();
    if (!rest || !value)
        return false;
    for (int index = 1; index <= sqlite3_bind_parameter_count(statement); index++) {
        if (!PL_get_list(rest, value, rest))
            return PL_domain_error("sql_parameters", values);
        if (!bind_value(statement, index, value))
            return false;
    }
    return PL_get_nil(rest) || PL_domain_error("sql_parameters", values);
}

static bool unify_blob(term_t value, Slice bytes) {
    return PL_unify_term(value, PL_FUNCTOR_CHARS, "blob", 1, PL_VARIABLE) &&
           PL_get_arg(1, value, value) && unify_bytes(value, bytes);
}

/* SQLite does not check text, so what another program wrote may be no UTF-8: that is a blob. */
static bool unify_column(term_t value, sqlite3_stmt *statement, int column) {
    int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_INTEGER)
        return PL_unify_int64(value, sqlite3_column_int64(statement, column));
    if (type == SQLITE_FLOAT)
        return PL_unify_float(value, sqlite3_column_double(statement, column));
    if (type == SQLITE_NULL)
        return PL_unify_atom_chars(value, "null");
    const char *data = sqlite3_column_blob(statement, column);
    if (!data && sqlite3_errcode(sqlite3_db_handle(statement)) == SQLITE_NOMEM)
        return raise_no_memory();
    Slice bytes = {data ? data : "", (size_t)sqlite3_column_bytes(statement, column)};
    return type == SQLITE_TEXT && scan_utf8(bytes.data, slice_end(bytes)) == slice_end(bytes)
               ? unify_text(value, AS_ATOM, bytes)
               : unify_blob(value, bytes);
}

/* Leaves `row` at the end of the list that it makes. */
static bool unify_row(term_t row, term_t value, sqlite3_stmt *statement) {
    for (int column = 0; column < sqlite3_column_count(statement); column++)
        if (!PL_unify_list(row, value, row) || !unify_column(value, statement, column))
            return false;
    return PL_unify_nil(row);
}

static bool unify_answer(term_t answer, Store *store, sqlite3_stmt *statement) {
    term_t rows = PL_new_term_ref(), row = PL_new_term_ref(), value = PL_new_term_ref();
    term_t rest = rows ? PL_copy_term_ref(rows) : 0;
    if (!row || !value || !rest)
        return false;
    int code;
    while ((code = sqlite3_step(statement)) == SQLITE_ROW)
        if (!PL_unify_list(rest, row, rest) || !unify_row(row, value, statement))
            return false;
    if (code != SQLITE_DONE)
        return unify_fault(answer, store);
    return PL_unify_nil(rest) && PL_unify_term(answer, PL_FUNCTOR_CHARS, "done", 2, PL_TERM, rows,
                                               PL_INT, store_changes(store));
}

/* store_execute_(+Handle, +SQL, +Values, -Answer), where Answer is done(Rows, Changes) or a fault.
 */
static foreign_t store_execute_(term_t handle, term_t text, term_t values, term_t answer) {
    Store *store = get_handle(handle, &store_kind);
    Slice sql;
    if (!store || !get_text(text, &sql))
        return FALSE;
    sqlite3_stmt *statement = store_statement(store, sql.data);
    if (!statement)
        return unify_fault(answer, store);
    bool done = bind_values(statement, values) && unify_answer(answer, store, statement);
    sqlite3_reset(statement);
    return done;
}

void install_store(void) {
    DEFINE_PREDICATE("trawl_store", store_open_, 2);
    DEFINE_PREDICATE("trawl_store", store_execute_, 4);
}
