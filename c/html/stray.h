/* Prose that is meant as HTML often has a `<` that opens nothing: "start with <!DOCTYPE and go on",
 * "if a<b then", "the <script> tag". A browser would lose the words after it, as it would after
 * XML's <iframe/> or <script/>. */
#ifndef TRAWL_HTML_STRAY_H
#define TRAWL_HTML_STRAY_H

#include "html/safe_list.h"
#include "text/buffer.h"

/* `html` with each such `<` escaped and each such element closed: itself if it has none, and else
 * written to `escaped`, an empty buffer that the caller owns. */
Slice escape_stray_brackets(Buffer *escaped, const SafeList *list, Slice html);

#endif
