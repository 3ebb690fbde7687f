/* URLs as browsers resolve them (https://url.spec.whatwg.org/). That holds for http and https; a
 * URL of another scheme passes through, and is a base for relative references if it has a path.
 *
 * A zeroed Url is empty, and its owner ends with url_free(). Parse a base once, and resolve each
 * reference into one other Url: once that has grown, an ordinary reference allocates nothing. */
#ifndef TRAWL_URL_URL_H
#define TRAWL_URL_URL_H

#include "text/buffer.h"

typedef enum { URL_NONE, URL_HTTP, URL_HTTPS, URL_OTHER } UrlKind;

/*  https://user:password@example.org:8080/a/b?query#fragment
 *       |  |             |          |    |   |     |
 *       |  user_start    host_start |    |   |     fragment_start
 *       scheme_end           host_end    |   query_start
 *                                        path_start
 *
 * A part that is absent is empty: it starts where the next one does. */
typedef struct {
    Buffer text; /* followed by a NUL */
    UrlKind kind;
    size_t scheme_end, user_start, host_start, host_end, path_start, query_start, fragment_start;
} Url;

/* Sets `url` to what `reference`, in UTF-8, means against `base`, which may be NULL or empty.
 * Neither may share memory with `url`. False, with `url` left empty, if the reference is no URL
 * or if there is no memory, which url->text.failed tells. */
bool url_resolve(Url *url, Slice reference, const Url *base);

static inline bool url_parse(Url *url, Slice text) {
    return url_resolve(url, text, NULL);
}

void url_free(Url *url);

static inline bool url_is_web(const Url *url) {
    return url->kind == URL_HTTP || url->kind == URL_HTTPS;
}

/* The port in force, named or not; -1 for a URL that is not http(s). */
int url_port(const Url *url);

/* The views below last until the Url next changes. */

static inline Slice url_span(const Url *url, size_t start, size_t end) {
    return (Slice){buffer_slice(&url->text).data + start, end - start};
}

static inline Slice url_text(const Url *url) {
    return buffer_slice(&url->text);
}

static inline Slice url_without_fragment(const Url *url) {
    return url_span(url, 0, url->fragment_start);
}

static inline Slice url_scheme(const Url *url) {
    return url_span(url, 0, url->scheme_end);
}

/* An IPv6 address keeps its brackets. */
static inline Slice url_host(const Url *url) {
    return url_span(url, url->host_start, url->host_end);
}

static inline Slice url_path(const Url *url) {
    return url_span(url, url->path_start, url->query_start);
}

/* With its `?`. */
static inline Slice url_query(const Url *url) {
    return url_span(url, url->query_start, url->fragment_start);
}

/* With its `#`. */
static inline Slice url_fragment(const Url *url) {
    return url_span(url, url->fragment_start, url->text.length);
}

/* Path and query: what a request asks for. */
static inline Slice url_target(const Url *url) {
    return url_span(url, url->path_start, url->fragment_start);
}

#endif
