/* The encoding that a page names for itself. */
#ifndef TRAWL_HTML_CHARSET_H
#define TRAWL_HTML_CHARSET_H

#include "text/slice.h"

/* Finds the next <meta> that names an encoding, however far into the undecoded `bytes` it stands,
 * and moves `bytes` past it. `label` is a part of the bytes, or empty if there is no such <meta>.
 * False if there is no memory. */
bool html_next_charset(Slice *bytes, Slice *label);

#endif
