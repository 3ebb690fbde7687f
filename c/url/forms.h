/* Other forms of a URL, for comparing and for showing. */
#ifndef TRAWL_URL_FORMS_H
#define TRAWL_URL_FORMS_H

#include "url/url.h"

/* scheme://host:port, without a port that is the default. */
void url_append_origin(Buffer *out, const Url *url);

/* One spelling for all the URLs that name the same resource: no user, password or fragment, and
 * escapes as RFC 3986 normalises them. It is a key, and must never be sent. */
void url_append_canonical(Buffer *out, const Url *url);

/* Takes `user:password@` out of a URL. */
void url_drop_userinfo(Url *url);

/* The `user:password@` in any text that someone may have meant as a URL, valid or not: a part of
 * `text`, which is empty if there is none. With no scheme and no password it is taken for a mail
 * address or a file's name, and is none. */
Slice url_find_userinfo(Slice text);

#endif
