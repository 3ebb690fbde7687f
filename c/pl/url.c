/* URLs, for trawl/url.pl, url/parts.pl and secrets.pl. */
#include "url/url.h"

#include "pl/errors.h"
#include "pl/install.h"
#include "pl/text.h"
#include "url/forms.h"
#include "url/host.h"
#include "url/in_text.h"

/* Fails quietly for text that is no URL. */
static bool resolve(Url *url, Slice reference, const Url *base) {
    return url_resolve(url, reference, base) || (url->text.failed && raise_no_memory());
}

static bool get_url(term_t term, Url *url) {
    Slice text;
    return get_text(term, &text) && resolve(url, text, NULL);
}

/* Frees the buffer. */
static bool unify_built(term_t term, Buffer *built) {
    bool done = built->failed ? raise_no_memory() : unify_text(term, AS_ATOM, buffer_slice(built));
    buffer_free(built);
    return done;
}

static foreign_t url_resolve_(term_t reference, term_t base, term_t result) {
    Slice reference_text, base_text;
    if (!get_text(reference, &reference_text) || !get_text(base, &base_text))
        return FALSE;
    Url base_url = {0}, url = {0};
    bool done = (!base_text.length || resolve(&base_url, base_text, NULL)) &&
                resolve(&url, reference_text, &base_url) &&
                unify_text(result, AS_ATOM, url_text(&url));
    url_free(&base_url);
    url_free(&url);
    return done;
}

static foreign_t text_links_(term_t text, term_t urls) {
    Slice rest;
    term_t tail = PL_copy_term_ref(urls), head = PL_new_term_ref();
    Url url = {0};
    bool done = tail && head && get_text(text, &rest);
    while (done && url_next_in_text(&rest, &url))
        done = PL_unify_list(tail, head, tail) && unify_text(head, AS_ATOM, url_text(&url));
    done = done && (!url.text.failed || raise_no_memory()) && PL_unify_nil(tail);
    url_free(&url);
    return done;
}

static foreign_t url_userinfo_(term_t written, term_t before, term_t userinfo, term_t after) {
    Slice text;
    if (!get_text(written, &text))
        return FALSE;
    Slice found = url_find_userinfo(text);
    return found.length && unify_text(before, AS_ATOM, slice_between(text.data, found.data)) &&
           unify_text(userinfo, AS_ATOM, (Slice){found.data, found.length - 1}) &&
           unify_text(after, AS_ATOM, slice_between(slice_end(found), slice_end(text)));
}

/* ---- Parts ---- */

/* A part after its delimiter, if the URL has the delimiter. */
static bool unify_delimited(term_t term, Slice part) {
    return part.length && unify_text(term, AS_ATOM, slice_after(part, 1));
}

static bool unify_credential(term_t term, const Url *url, bool password) {
    if (url->host_start == url->user_start)
        return false;
    Slice userinfo = url_span(url, url->user_start, url->host_start - 1);
    const char *colon = memchr(userinfo.data, ':', userinfo.length), *end = slice_end(userinfo);
    return password ? colon && unify_delimited(term, slice_between(colon, end))
                    : unify_text(term, AS_ATOM, slice_between(userinfo.data, colon ? colon : end));
}

static bool unify_form(term_t term, const Url *url, void (*append)(Buffer *, const Url *)) {
    Buffer form = {0};
    append(&form, url);
    return unify_built(term, &form);
}

static void append_domain(Buffer *out, const Url *url) {
    host_append_domain(out, url_host(url));
}

/* In the order of part_number/2. */
typedef enum {
    SCHEME,
    USER,
    PASSWORD,
    HOST,
    PORT,
    PATH,
    QUERY,
    FRAGMENT,
    TARGET,
    ORIGIN,
    DOMAIN,
    WITHOUT_FRAGMENT,
    CANONICAL
} Part;

static bool unify_part(term_t term, const Url *url, Part part) {
    switch (part) {
    case SCHEME:
        return unify_text(term, AS_ATOM, url_scheme(url));
    case USER:
    case PASSWORD:
        return unify_credential(term, url, part == PASSWORD);
    case HOST:
        return url_host(url).length && unify_text(term, AS_ATOM, url_host(url));
    case PORT:
        return url_is_web(url) && PL_unify_integer(term, url_port(url));
    case PATH:
        return unify_text(term, AS_ATOM, url_path(url));
    case QUERY:
        return unify_delimited(term, url_query(url));
    case FRAGMENT:
        return unify_delimited(term, url_fragment(url));
    case TARGET:
        return unify_text(term, AS_ATOM, url_target(url));
    case ORIGIN:
        return url_is_web(url) && unify_form(term, url, url_append_origin);
    case DOMAIN:
        return url_is_web(url) && unify_form(term, url, append_domain);
    case WITHOUT_FRAGMENT:
        return unify_text(term, AS_ATOM, url_without_fragment(url));
    case CANONICAL:
        return unify_form(term, url, url_append_canonical);
    }
    return false;
}

static foreign_t url_part_(term_t text, term_t number, term_t value) {
    int part;
    Url url = {0};
    bool done = PL_get_integer_ex(number, &part) && get_url(text, &url) &&
                unify_part(value, &url, (Part)part);
    url_free(&url);
    return done;
}

void install_url(void) {
    DEFINE_PREDICATE("trawl_url", url_resolve_, 3);
    DEFINE_PREDICATE("trawl_url", text_links_, 2);
    DEFINE_PREDICATE("trawl_secrets", url_userinfo_, 4);
    DEFINE_PREDICATE("trawl_url_parts", url_part_, 3);
}
