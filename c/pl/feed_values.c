/* The usual cases of URLs, dates, quantities and keywords, for the value readers in trawl/feed/.
 * Each fails for text that needs a decision. */
#include "pl/feed_values.h"

#include "pl/install.h"
#include "pl/prose.h"
#include "text/date.h"
#include "url/url.h"

enum { LONGEST_QUANTITY = 12 };

static bool has_escaped_ampersand(Slice text) {
    const char *end = slice_end(text);
    for (const char *at = text.data; (at = memchr(at, '&', (size_t)(end - at))); at++)
        if (slice_starts_with_caseless(slice_between(at, end), SLICE("&amp;")))
            return true;
    return false;
}

/* An absolute http(s) URL with no `&amp;` in it. */
static bool unify_whole_web_url(term_t written, term_t result) {
    Slice text;
    Url url = {0};
    bool done = get_text(written, &text) && buffer_reserve(&url.text, text.length + 2) &&
                url_parse(&url, text) && url_is_web(&url) &&
                !has_escaped_ampersand(url_text(&url)) &&
                unify_text(result, AS_ATOM, url_text(&url));
    url_free(&url);
    return done;
}

/* A standard date with an offset, or in the standards' own names for UTC. */
static bool unify_usual_date(term_t written, term_t result) {
    Slice text;
    DateFields date;
    int64_t seconds;
    return get_text(written, &text) && date_scan(text, &date) &&
           (!date.zone.length || slice_equal(date.zone, SLICE("GMT")) ||
            slice_equal(date.zone, SLICE("Z"))) &&
           date_seconds(&date, &seconds) && PL_unify_int64(result, seconds);
}

UsualReader *usual_reader(Slice name) {
    static const struct {
        const char *name;
        UsualReader *read;
    } readers[] = {{"token", unify_token},
                   {"prose", unify_title_without_markup},
                   {"url", unify_whole_web_url},
                   {"link", unify_whole_web_url},
                   {"date", unify_usual_date}};
    for (size_t i = 0; i < sizeof readers / sizeof *readers; i++)
        if (slice_equal(name, slice_of(readers[i].name)))
            return readers[i].read;
    return NULL;
}

/* whole_web_url_(+Text, -URL) is semidet. */
static foreign_t whole_web_url_(term_t text, term_t url) {
    return unify_whole_web_url(text, url);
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
