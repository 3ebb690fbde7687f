/* Long Prolog text into a buffer of the caller's. */
#ifndef TRAWL_PL_TEXT_COPY_H
#define TRAWL_PL_TEXT_COPY_H

#include <SWI-Prolog.h>

#include "text/buffer.h"

/* Appends what get_text() would give, several times faster if it is a string that is not ASCII.
 * False with an exception pending. */
bool append_text(Buffer *utf8, term_t term);

#endif
