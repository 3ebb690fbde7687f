/* Other forms of a URL, for comparing and for showing. Each function appends to `out`. */
#ifndef TRAWL_URL_FORMS_H
#define TRAWL_URL_FORMS_H

#include "url/url.h"

/* scheme://host:port, without a port that is the default. */
void url_append_origin(Buffer *out, const Url *url);

/* One spelling for all the URLs that name the same resource: no user, password or fragment, and
 * escapes as RFC 3986 normalises them. It is a key, and must never be sent. */
void url_append_canonical(Buffer *out, const Url *url);

/* The `:password` in any text that someone may have meant as a URL, valid or not: a part of
 * `text`, which is empty if there is no password. */
Slice url_find_password(Slice text);

#endif
