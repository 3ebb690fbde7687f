/* The usual cases of the simplest readers in trawl/feed/values.pl, for an element that holds only
 * text. Each gives what that reader would, or false to leave the element to it. */
#ifndef TRAWL_PL_FEED_VALUES_H
#define TRAWL_PL_FEED_VALUES_H

#include "pl/text.h"

typedef bool UsualReader(term_t text, term_t value);

/* The one for the reader of that name, or NULL. */
UsualReader *usual_reader(Slice name);

#endif
