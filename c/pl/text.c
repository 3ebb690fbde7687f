#include "pl/text.h"

#include <stdlib.h>
#include <wchar.h>

#include "pl/errors.h"
#include "text/scan.h"
#include "text/utf8.h"

enum { LOCAL_CHARACTERS = 2048, BLOCK = 16 };

static bool put_new_atom(term_t term, atom_t atom, HeldAtoms *held) {
    if (!atom)
        return false;
    bool done = PL_put_atom(term, atom);
    if (held && buffer_reserve(&held->atoms, sizeof atom))
        buffer_append(&held->atoms, (Slice){(const char *)&atom, sizeof atom});
    else
        PL_unregister_atom(atom);
    return done;
}

void release_atoms(HeldAtoms *held) {
    const atom_t *atoms = (const atom_t *)held->atoms.data;
    for (size_t i = 0; i < held->atoms.length / sizeof *atoms; i++)
        PL_unregister_atom(atoms[i]);
    buffer_free(&held->atoms);
}

static bool put_narrow(term_t term, TextType type, Slice latin1, HeldAtoms *held) {
    const char *data = latin1.length ? latin1.data : "";
    return type == AS_ATOM ? put_new_atom(term, PL_new_atom_nchars(latin1.length, data), held)
                           : PL_put_string_nchars(term, latin1.length, data);
}

static bool put_wide(term_t term, TextType type, const wchar_t *characters, size_t count,
                     HeldAtoms *held) {
    return type == AS_ATOM
               ? put_new_atom(term, PL_new_atom_wchars(count, characters), held)
               : PL_put_variable(term) && PL_unify_wchars(term, PL_STRING, count, characters);
}

/* Gives the number of characters. Runs of ASCII are copied by a loop that compilers vectorise. */
static size_t widen(Slice utf8, wchar_t *restrict out) {
    const char *at = utf8.data, *end = slice_end(utf8);
    size_t count = 0;
    while (at < end) {
        const char *stop = scan_ascii(at, end);
        for (; at < stop; at++)
            out[count++] = (unsigned char)*at;
        while (at < end && (unsigned char)*at >= 0x80)
            out[count++] = (wchar_t)utf8_next(&at);
    }
    return count;
}

bool put_held_text(term_t term, TextType type, Slice utf8, HeldAtoms *held) {
    if (scan_ascii(utf8.data, slice_end(utf8)) == slice_end(utf8))
        return put_narrow(term, type, utf8, held);
    wchar_t local[LOCAL_CHARACTERS];
    wchar_t *wide = utf8.length <= LOCAL_CHARACTERS ? local : malloc(utf8.length * sizeof *wide);
    if (!wide)
        return raise_no_memory();
    bool done = put_wide(term, type, wide, widen(utf8, wide), held);
    if (wide != local)
        free(wide);
    return done;
}

bool put_text(term_t term, TextType type, Slice utf8) {
    return put_held_text(term, type, utf8, NULL);
}

bool unify_text(term_t term, TextType type, Slice utf8) {
    term_t text = PL_new_term_ref();
    bool done = text && put_text(text, type, utf8) && PL_unify(term, text);
    if (done)
        PL_reset_term_refs(text);
    return done;
}

/* Prolog writes a surrogate as three bytes, which is just the room that U+FFFD needs. */
static void replace_surrogates(char *text, size_t length) {
    const char *end = text + length;
    for (const char *at = scan_utf8(text, end); end - at >= 3; at = scan_utf8(at, end))
        for (size_t i = 0; i < 3; i++)
            text[at - text + (ptrdiff_t)i] = "\xEF\xBF\xBD"[i];
}

bool get_text(term_t term, Slice *utf8) {
    char *data;
    int flags = CVT_ATOM | CVT_STRING | CVT_LIST | CVT_EXCEPTION | BUF_STACK;
    size_t length;
    bool plain = PL_get_nchars(term, &length, &data, (unsigned)flags & ~(unsigned)CVT_EXCEPTION) &&
                 scan_ascii(data, data + length) == data + length;
    if (!plain) {
        if (!PL_get_nchars(term, &length, &data, (unsigned)flags | REP_UTF8))
            return false;
        replace_surrogates(data, length);
    }
    *utf8 = (Slice){data, length};
    return true;
}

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

bool view_bytes(term_t term, Slice *bytes) {
    char *data;
    if (!PL_get_string(term, &data, &bytes->length))
        return PL_type_error("bytes", term);
    bytes->data = data;
    return true;
}

bool unify_bytes(term_t term, Slice bytes) {
    return PL_unify_string_nchars(term, bytes.length, bytes.length ? bytes.data : "");
}
