#include "url/percent.h"

enum {
    FROM_PATH = PATH_SET | USERINFO_SET,
    FROM_QUERY = QUERY_SET | FROM_PATH,
    EVERY_SET = FRAGMENT_SET | FROM_QUERY,
    CONTROL = EVERY_SET | NOT_IN_HOST,
};

#define EIGHT(sets) sets, sets, sets, sets, sets, sets, sets, sets

const uint8_t ascii_sets[128] = {
    EIGHT(CONTROL),
    EIGHT(CONTROL),
    EIGHT(CONTROL),
    EIGHT(CONTROL),
    [' '] = EVERY_SET | NOT_IN_HOST,
    ['"'] = EVERY_SET,
    ['#'] = FROM_QUERY | NOT_IN_HOST | AUTHORITY_ENDS,
    ['%'] = NOT_IN_HOST,
    ['\''] = QUERY_SET,
    ['/'] = USERINFO_SET | NOT_IN_HOST | AUTHORITY_ENDS | SLASHES,
    [':'] = USERINFO_SET | NOT_IN_HOST,
    [';'] = USERINFO_SET,
    ['<'] = EVERY_SET | NOT_IN_HOST,
    ['='] = USERINFO_SET,
    ['>'] = EVERY_SET | NOT_IN_HOST,
    ['?'] = FROM_PATH | NOT_IN_HOST | AUTHORITY_ENDS,
    ['@'] = USERINFO_SET | NOT_IN_HOST,
    ['['] = USERINFO_SET | NOT_IN_HOST,
    ['\\'] = USERINFO_SET | NOT_IN_HOST | AUTHORITY_ENDS | SLASHES,
    [']'] = USERINFO_SET | NOT_IN_HOST,
    /* The standard now escapes this in a path too. Earlier editions and other tools leave it. */
    ['^'] = USERINFO_SET | NOT_IN_HOST,
    ['`'] = FRAGMENT_SET | FROM_PATH,
    ['{'] = FROM_PATH,
    ['|'] = USERINFO_SET | NOT_IN_HOST,
    ['}'] = FROM_PATH,
    [0x7F] = CONTROL,
};

void percent_escape(Buffer *out, char byte) {
    static const char digits[] = "0123456789ABCDEF";
    unsigned char code = (unsigned char)byte;
    char escape[] = {'%', digits[code >> 4], digits[code & 15]};
    buffer_append(out, (Slice){escape, sizeof escape});
}

void percent_encode(Buffer *out, Slice text, ByteSet set) {
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        const char *stop = find_byte_in(at, end, set);
        buffer_append(out, slice_between(at, stop));
        if (stop < end)
            percent_escape(out, *stop++);
        at = stop;
    }
}

void percent_decode(Buffer *out, Slice text) {
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        int value = percent_value(at, end);
        buffer_push(out, (char)(value < 0 ? *at : value));
        at += value < 0 ? 1 : 3;
    }
}
