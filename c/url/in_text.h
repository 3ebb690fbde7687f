/* The http(s) URLs that are written in plain text. */
#ifndef TRAWL_URL_IN_TEXT_H
#define TRAWL_URL_IN_TEXT_H

#include "url/url.h"

/* Sets `url` to the first URL in `text`, which is valid UTF-8, and moves `text` past it. False
 * if there is none, or if url->text.failed. */
bool url_next_in_text(Slice *text, Url *url);

#endif
