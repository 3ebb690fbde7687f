/* Counts the attributes of long tags ahead of libxml2, which in version 2.9 compares each with all
 * the others before it reports any. A zeroed Crowding is ready for the start of a text. */
#ifndef TRAWL_XML_CROWDING_H
#define TRAWL_XML_CROWDING_H

#include "text/slice.h"

typedef struct {
    enum { OUTSIDE_TAG, AT_TAG_NAME, INSIDE_TAG, INSIDE_VALUE } state;
    char quote;
    size_t attributes;
} Crowding;

/* Reads the next piece of text. False if a tag in it is over the limit, and so far over that it
 * would be slow to parse. */
bool crowding_within(Crowding *crowding, Slice text, size_t limit);

#endif
