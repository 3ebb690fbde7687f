/* The small languages inside attribute values. Each result is a part of the decoded value, and has
 * NULL data if there is none. */
#ifndef TRAWL_HTML_VALUES_H
#define TRAWL_HTML_VALUES_H

#include "text/slice.h"

/* The URL of the next image in a srcset, which moves past that image's descriptors. */
Slice html_next_srcset_url(Slice *srcset);

/* From the content of a <meta>: the URL in `5; url=next.html`, and the label in
 * `text/html; charset=utf-8`. */
Slice html_refresh_url(Slice content);
Slice html_content_charset(Slice content);

#endif
