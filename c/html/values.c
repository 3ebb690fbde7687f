#include "html/values.h"

#define SPACES " \t\n\f\r"

static bool starts_with_any(Slice text, const char *set) {
    return text.length && *text.data && strchr(set, *text.data);
}

static bool skip_one(Slice *text, const char *set) {
    bool found = starts_with_any(*text, set);
    *text = slice_after(*text, found);
    return found;
}

static bool skip_all(Slice *text, const char *set) {
    size_t length = text->length;
    while (skip_one(text, set))
        continue;
    return text->length < length;
}

static Slice take_until(Slice *text, const char *set) {
    const char *start = text->data;
    while (text->length && !starts_with_any(*text, set))
        *text = slice_after(*text, 1);
    return slice_between(start, text->data);
}

/* Moves past `name =` and the space after it, if that is next. */
static bool skip_assignment(Slice *text, Slice name) {
    if (!slice_starts_with_caseless(*text, name))
        return false;
    Slice rest = slice_after(*text, name.length);
    skip_all(&rest, SPACES);
    if (!skip_one(&rest, "="))
        return false;
    skip_all(&rest, SPACES);
    *text = rest;
    return true;
}

/* Stops at the closing quote, or at the end. */
static Slice take_quoted(Slice *text) {
    const char quote[] = {*text->data, '\0'};
    *text = slice_after(*text, 1);
    return take_until(text, quote);
}

Slice html_next_srcset_url(Slice *srcset) {
    skip_all(srcset, SPACES ",");
    if (!srcset->length)
        return (Slice){0};
    Slice url = take_until(srcset, SPACES);
    if (url.data[url.length - 1] != ',')
        for (take_until(srcset, ",("); skip_one(srcset, "("); take_until(srcset, ",("))
            take_until(srcset, ")");
    while (url.data[url.length - 1] == ',')
        url.length--;
    return url;
}

Slice html_refresh_url(Slice content) {
    skip_all(&content, SPACES);
    if (!skip_all(&content, "0123456789.") || !starts_with_any(content, SPACES ";,"))
        return (Slice){0};
    skip_all(&content, SPACES);
    skip_one(&content, ";,");
    skip_all(&content, SPACES);
    if (!content.length)
        return (Slice){0};
    skip_assignment(&content, SLICE("url"));
    return starts_with_any(content, "\"'") ? take_quoted(&content) : content;
}

Slice html_content_charset(Slice content) {
    while (content.length && !skip_assignment(&content, SLICE("charset")))
        content = slice_after(content, 1);
    if (!content.length)
        return (Slice){0};
    if (!starts_with_any(content, "\"'"))
        return take_until(&content, SPACES ";");
    Slice label = take_quoted(&content);
    return content.length ? label : (Slice){0};
}
