/* A browser sends the query of a link in the encoding of the page that holds the link, and an old
 * site understands no other. The rest of the URL is UTF-8 on every page. */
#ifndef TRAWL_URL_QUERY_H
#define TRAWL_URL_QUERY_H

#include "text/encoder.h"
#include "url/url.h"

/* Its owner sets `encoding`, zeroes the rest, and ends with query_encoder_free(). */
typedef struct {
    const char *encoding; /* a name that ICU knows, or NULL for UTF-8; must stay put */
    Encoder *converter;
} QueryEncoder;

/* As url_resolve(), for a reference in a page of that encoding. */
bool url_resolve_in_page(Url *url, Slice reference, const Url *base, QueryEncoder *encoder);

void query_encoder_free(QueryEncoder *encoder);

#endif
