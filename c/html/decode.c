#include "html/decode.h"

#include "text/entities.h"
#include "text/scan.h"
#include "text/utf8.h"

/* References to C1 controls mean what those bytes do in windows-1252. */
static const uint16_t c1_replacements[32] = {
    0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178,
};

/* The states below start after their opening mark. Each appends what a reference stands for and
 * gives the place after it, or gives NULL if there is no reference. */

static const char *numeric_character_reference(const char *at, const char *end, Buffer *out) {
    int radix = at < end && ascii_lower(*at) == 'x' ? 16 : 10, digit;
    const char *digits = at += radix == 16;
    uint32_t code = 0;
    for (; at < end && (digit = ascii_hex_value(*at)) >= 0 && digit < radix; at++)
        if (code <= LAST_CODE_POINT)
            code = code * (uint32_t)radix + (uint32_t)digit;
    if (at == digits)
        return NULL;
    if (code >= 0x80 && code <= 0x9F)
        code = c1_replacements[code - 0x80];
    utf8_append(out, code ? code : REPLACEMENT_CHARACTER);
    return at + (at < end && *at == ';');
}

static const char *named_character_reference(const char *at, const char *end, HtmlTextPlace place,
                                             Buffer *out) {
    const char *after = at;
    while (after < end && ascii_is_alnum(*after))
        after++;
    Slice name = slice_between(at, after), value;
    if (after < end && *after == ';' && (value = entity_value(name)).length) {
        buffer_append(out, value);
        return after + 1;
    }
    after = at + entity_legacy_prefix(name, &value);
    if (after == at)
        return NULL;
    /* The `&copy=3` of a query string is left alone. */
    if (place == IN_ATTRIBUTE && after < end && (*after == '=' || ascii_is_alnum(*after)))
        return NULL;
    buffer_append(out, value);
    return after;
}

static const char *character_reference(const char *at, const char *end, HtmlTextPlace place,
                                       Buffer *out) {
    return at < end && *at == '#' ? numeric_character_reference(at + 1, end, out)
                                  : named_character_reference(at, end, place, out);
}

static const char *decode_stop(const char *at, const char *end, HtmlTextPlace place, Buffer *out) {
    const char *after;
    switch (*at) {
    case '\r':
        buffer_push(out, '\n');
        return at + 1 + (end - at > 1 && at[1] == '\n');
    case '\0':
        utf8_append(out, place == IN_DATA || place == IN_CDATA ? 0 : REPLACEMENT_CHARACTER);
        return at + 1;
    case '<': /* An end tag with no name is nothing at all. */
        after = slice_starts_with(slice_between(at, end), SLICE("</>")) ? at + 3 : NULL;
        break;
    default:
        after = character_reference(at + 1, end, place, out);
    }
    if (after)
        return after;
    buffer_push(out, *at);
    return at + 1;
}

Slice html_decode(Slice written, HtmlTextPlace place, Buffer *scratch) {
    Stops stops = {'\0', '\r', place == IN_CDATA || place == IN_RAWTEXT ? '\0' : '&',
                   place == IN_DATA ? '<' : '\0'};
    const char *at = written.data, *end = slice_end(written), *stop = scan_until(at, end, stops);
    if (stop == end)
        return written;
    scratch->length = 0;
    while (stop < end) {
        buffer_append(scratch, slice_between(at, stop));
        at = decode_stop(stop, end, place, scratch);
        stop = scan_until(at, end, stops);
    }
    buffer_append(scratch, slice_between(at, end));
    return buffer_slice(scratch);
}

Slice html_decode_name(Slice written, Buffer *scratch) {
    size_t plain = 0;
    while (plain < written.length && written.data[plain] && !ascii_is_upper(written.data[plain]))
        plain++;
    if (plain == written.length)
        return written;
    scratch->length = 0;
    for (size_t i = 0; i < written.length; i++) {
        if (written.data[i])
            buffer_push(scratch, ascii_lower(written.data[i]));
        else
            utf8_append(scratch, REPLACEMENT_CHARACTER);
    }
    return buffer_slice(scratch);
}
