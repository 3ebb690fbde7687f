#include "pl/errors.h"

#include <stdint.h>
#include <string.h>

bool raise_error(term_t formal) {
    term_t error = PL_new_term_ref();
    if (error && PL_unify_term(error, PL_FUNCTOR_CHARS, "error", 2, PL_TERM, formal, PL_VARIABLE))
        PL_raise_exception(error);
    return false;
}

bool raise_limit(const char *option, size_t limit) {
    term_t formal = PL_new_term_ref();
    return formal &&
           PL_unify_term(formal, PL_FUNCTOR_CHARS, "limit_error", 2, PL_CHARS, option, PL_INT64,
                         (int64_t)limit) &&
           raise_error(formal);
}

bool raise_no_memory(void) {
    term_t formal = PL_new_term_ref();
    return formal &&
           PL_unify_term(formal, PL_FUNCTOR_CHARS, "resource_error", 1, PL_CHARS, "memory") &&
           raise_error(formal);
}

bool get_limit(term_t term, size_t *limit) {
    char *name;
    if (PL_get_atom_chars(term, &name) && strcmp(name, "inf") == 0) {
        *limit = SIZE_MAX;
        return true;
    }
    return PL_get_size_ex(term, limit);
}
