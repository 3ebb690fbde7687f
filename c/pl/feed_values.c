/* The usual cases of URLs, quantities and keywords, for the value readers in trawl/feed/. Each
 * fails for text that needs a decision. */
#include "pl/errors.h"
#include "pl/install.h"
#include "pl/text.h"
#include "url/url.h"

enum { LONGEST_QUANTITY = 12 };

static bool has_escaped_ampersand(Slice text) {
    const char *end = slice_end(text);
    for (const char *at = text.data; (at = memchr(at, '&', (size_t)(end - at))); at++)
        if (slice_starts_with_caseless(slice_between(at, end), SLICE("&amp;")))
            return true;
    return false;
}

/* whole_web_url_(+Text, -URL) is semidet: Text is an absolute http(s) URL with no `&amp;` in it. */
static foreign_t whole_web_url_(term_t written, term_t result) {
    Slice text;
    Url url = {0};
    bool done = get_text(written, &text) && buffer_reserve(&url.text, text.length + 2) &&
                url_parse(&url, text) && url_is_web(&url) &&
                !has_escaped_ampersand(url_text(&url)) &&
                unify_text(result, AS_ATOM, url_text(&url));
    url_free(&url);
    return done;
}

/* labels_(+Line, -Labels): the atoms between the commas of Line, trimmed, less any empty ones. */
static foreign_t labels_(term_t line, term_t labels) {
    term_t tail = PL_copy_term_ref(labels), head = PL_new_term_ref();
    Slice rest;
    if (!tail || !head || !get_text(line, &rest))
        return FALSE;
    while (rest.length) {
        const char *comma = memchr(rest.data, ',', rest.length);
        Slice label = slice_trim(comma ? slice_between(rest.data, comma) : rest);
        if (label.length && !(PL_unify_list(tail, head, tail) && unify_text(head, AS_ATOM, label)))
            return FALSE;
        rest = comma ? slice_between(comma + 1, slice_end(rest)) : SLICE("");
    }
    return PL_unify_nil(tail);
}

/* digits_(+Text, +MostColons, -Number) is semidet: Text is only digits, but for colons, each of
 * which comes before sixtieths. */
static foreign_t digits_(term_t written, term_t most_colons, term_t number) {
    Slice text;
    int colons;
    if (!get_text(written, &text) || !PL_get_integer_ex(most_colons, &colons) ||
        text.length > LONGEST_QUANTITY)
        return FALSE;
    int64_t whole = 0, part = 0;
    for (size_t i = 0; i < text.length; i++)
        if (ascii_is_digit(text.data[i])) {
            part = part * 10 + text.data[i] - '0';
        } else if (text.data[i] == ':' && colons-- && i && ascii_is_digit(text.data[i + 1])) {
            whole = (whole + part) * 60;
            part = 0;
        } else {
            return FALSE;
        }
    return text.length && PL_unify_int64(number, whole + part);
}

void install_feed_values(void) {
    DEFINE_PREDICATE("trawl_feed_values", whole_web_url_, 2);
    DEFINE_PREDICATE("trawl_feed_values", labels_, 2);
    DEFINE_PREDICATE("trawl_feed_quantities", digits_, 3);
}
