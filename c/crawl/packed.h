/* A page's links as one run of bytes, which passes between threads at the cost of a copy. */
#ifndef TRAWL_CRAWL_PACKED_H
#define TRAWL_CRAWL_PACKED_H

#include "html/links.h"
#include "text/buffer.h"

/* Appends a link, or sets packed->failed. */
void packed_append(Buffer *packed, const HtmlLink *link);

/* Takes the first link off `packed`, into which it then points. False if no whole link is left. */
bool packed_next(Slice *packed, HtmlLink *link);

#endif
