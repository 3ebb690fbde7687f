#include "xml/declaration.h"

#include "xml/html_names.h"

enum { LONGEST_PREAMBLE = 64 << 10 };

static const char *find(Slice text, Slice wanted) {
    return memmem(text.data, text.length, wanted.data, wanted.length);
}

static Slice word_at(const char *at, const char *end) {
    const char *stop = at;
    while (stop < end && (ascii_is_alnum(*stop) || (*stop && strchr("-_.:", *stop))))
        stop++;
    return slice_between(at, stop);
}

/* Whatever stands for the quotes, the label is the word after `encoding`. */
static Slice label_in(Slice declaration) {
    bool is_next = false;
    for (const char *at = declaration.data, *end = slice_end(declaration);
         at < end && *at != '>' && *at != '<';) {
        Slice word = word_at(at, end);
        if (word.length && is_next)
            return word;
        is_next = is_next || slice_equal_caseless(word, SLICE("encoding"));
        at += word.length ? word.length : 1;
    }
    return SLICE("");
}

Slice xml_declared_encoding(Slice bytes) {
    const char *at = bytes.data;
    const char *end = at + (bytes.length < LONGEST_PREAMBLE ? bytes.length : LONGEST_PREAMBLE);
    while (at && (at = memchr(at, '<', (size_t)(end - at)))) {
        Slice rest = slice_between(++at, end), name = word_at(at, end);
        if (slice_starts_with(rest, SLICE("?")) &&
            slice_equal_caseless(word_at(at + 1, end), SLICE("xml")))
            return label_in(rest);
        if (slice_starts_with(rest, SLICE("!--")))
            at = find(rest, SLICE("-->"));
        else if (slice_starts_with(rest, SLICE("![")) || (name.length && !html_kind_of(name)))
            break;
    }
    return SLICE("");
}
