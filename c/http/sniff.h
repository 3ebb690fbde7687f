/* Telling text from sound and pictures, whatever a server calls them. */
#ifndef TRAWL_HTTP_SNIFF_H
#define TRAWL_HTTP_SNIFF_H

#include "text/slice.h"

/* Whether a body of this Content-Type, which opens with `start`, may be text or gzipped text. */
bool may_be_text(Slice content_type, Slice start);

#endif
