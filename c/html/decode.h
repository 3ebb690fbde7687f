/* From text as it is written to what it means: newlines (13.2.3.5), NUL, the case of names, and
 * character references (13.2.5.72 to 80).
 *
 * Each function gives `written` itself if that needs no change. Otherwise the result is what
 * `scratch` now holds, whose owner checks it for failure. */
#ifndef TRAWL_HTML_DECODE_H
#define TRAWL_HTML_DECODE_H

#include "text/buffer.h"

/* Where text was written. Only data and CDATA keep a NUL, whose fate depends on the tree. */
typedef enum { IN_DATA, IN_CDATA, IN_RCDATA, IN_RAWTEXT, IN_ATTRIBUTE } HtmlTextPlace;

Slice html_decode(Slice written, HtmlTextPlace place, Buffer *scratch);
Slice html_decode_name(Slice written, Buffer *scratch);

#endif
