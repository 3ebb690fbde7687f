#include "pl/text_copy.h"

#include <wchar.h>

#include "pl/errors.h"
#include "pl/text.h"
#include "text/scan.h"
#include "text/utf8.h"

enum { BLOCK = 16 };

static void append_latin1(Buffer *utf8, Slice text) {
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        const char *run = at;
        at = scan_ascii(at, end);
        buffer_append(utf8, slice_between(run, at));
        if (at < end)
            utf8_append(utf8, (unsigned char)*at++);
    }
}

/* Copies a block, and tells whether it was all ASCII. Compilers vectorise the loop. */
static bool narrow_block(char *restrict out, const wchar_t *restrict block) {
    uint32_t bits = 0;
    for (size_t i = 0; i < BLOCK; i++) {
        bits |= (uint32_t)block[i];
        out[i] = (char)block[i];
    }
    return bits < 0x80;
}

static void append_wide(Buffer *utf8, const wchar_t *at, const wchar_t *end) {
    while (at < end && buffer_reserve(utf8, (size_t)(end - at))) {
        size_t count = end - at < BLOCK ? (size_t)(end - at) : BLOCK;
        if (count == BLOCK && narrow_block(utf8->data + utf8->length, at))
            utf8->length += BLOCK;
        else
            for (size_t i = 0; i < count; i++)
                if ((uint32_t)at[i] < 0x80)
                    buffer_push(utf8, (char)at[i]);
                else
                    utf8_append(utf8, (uint32_t)at[i]);
        at += count;
    }
}

/* A string is read where it lies: nothing here can make Prolog move it. */
bool append_text(Buffer *utf8, term_t term) {
    Slice text;
    wchar_t *wide;
    if (PL_get_string(term, (char **)&text.data, &text.length))
        append_latin1(utf8, text);
    else if (PL_get_wchars(term, &text.length, &wide, CVT_STRING | BUF_ALLOW_STACK))
        append_wide(utf8, wide, wide + text.length);
    else if (get_text(term, &text))
        buffer_append(utf8, text);
    else
        return false;
    return !utf8->failed || raise_no_memory();
}
