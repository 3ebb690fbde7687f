/* Exceptions that every binding raises. Each gives false. The context is left open, for the
 * Prolog that knows the source's name. */
#ifndef TRAWL_PL_ERRORS_H
#define TRAWL_PL_ERRORS_H

#include <SWI-Prolog.h>
#include <stdbool.h>

/* error(Formal, _) */
bool raise_error(term_t formal);

/* error(limit_error(Option, Limit), _), where Option is the one that raises the limit. */
bool raise_limit(const char *option, size_t limit);

bool raise_no_memory(void);

/* Reads a limit: a natural number, or `inf` for SIZE_MAX. */
bool get_limit(term_t term, size_t *limit);

#endif
