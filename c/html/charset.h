/* The encoding that a page names for itself. */
#ifndef TRAWL_HTML_CHARSET_H
#define TRAWL_HTML_CHARSET_H

#include "text/buffer.h"

/* Appends to `label` what the next <meta> that names an encoding says, however far into the
 * undecoded `bytes` it stands, and moves `bytes` past it. False if there is none, or no memory. */
bool html_next_charset(Slice *bytes, Buffer *label);

#endif
