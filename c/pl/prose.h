/* plain_atom/2 and the usual case of title_line/2, for other bindings. Both fail for blank text. */
#ifndef TRAWL_PL_PROSE_H
#define TRAWL_PL_PROSE_H

#include "pl/text.h"

bool unify_token(term_t text, term_t atom);
bool unify_title_without_markup(term_t text, term_t line);

#endif
