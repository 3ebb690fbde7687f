#include "pl/text.h"

#include <stdlib.h>
#include <wchar.h>

#include "pl/errors.h"
#include "text/scan.h"
#include "text/utf8.h"

enum { LOCAL_CHARACTERS = 2048, CHUNK_SIZE = 64 << 10 };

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

static inline char *encode(uint32_t c, char *out) {
    if (c >= 0xD800 && (c <= 0xDFFF || c > LAST_CODE_POINT))
        c = REPLACEMENT_CHARACTER;
    int more = (c >= 0x80) + (c >= 0x800) + (c >= 0x10000);
    *out++ = (char)((unsigned char)"\x00\xC0\xE0\xF0"[more] | c >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (c >> 6 * more & 0x3F));
    return out;
}

/* Prolog copies a string off its stack, so the copy is ours to overwrite; and no character takes
 * more room in UTF-8 than as a wchar_t. This is several times faster than REP_UTF8. */
static bool encode_string(term_t string, Slice *utf8) {
    _Static_assert(sizeof(wchar_t) == 4, "a wchar_t holds any character");
    wchar_t *wide;
    size_t count;
    if (!PL_get_wchars(string, &count, &wide, CVT_STRING | CVT_EXCEPTION | BUF_STACK))
        return false;
    char *out = (char *)wide;
    for (size_t i = 0; i < count; i++)
        if ((uint32_t)wide[i] < 0x80)
            *out++ = (char)wide[i];
        else
            out = encode((uint32_t)wide[i], out);
    *out = '\0';
    *utf8 = slice_between((const char *)wide, out);
    return true;
}

bool get_text(term_t term, Slice *utf8) {
    char *data;
    int flags = CVT_ATOM | CVT_STRING | CVT_LIST | CVT_EXCEPTION | BUF_STACK;
    size_t length;
    bool plain = PL_get_nchars(term, &length, &data, (unsigned)flags & ~(unsigned)CVT_EXCEPTION) &&
                 scan_ascii(data, data + length) == data + length;
    if (!plain && PL_is_string(term))
        return encode_string(term, utf8);
    if (!plain) {
        if (!PL_get_nchars(term, &length, &data, (unsigned)flags | REP_UTF8))
            return false;
        replace_surrogates(data, length);
    }
    *utf8 = (Slice){data, length};
    return true;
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

static size_t chunk_length(Slice rest) {
    if (rest.length <= CHUNK_SIZE)
        return rest.length;
    size_t length = CHUNK_SIZE;
    while (length > CHUNK_SIZE - 3 && (rest.data[length] & 0xC0) == 0x80)
        length--;
    return length;
}

bool feed_chunks(term_t bytes, ChunkTaker take, void *context) {
    Buffer chunk = {0};
    Slice all;
    size_t offset = 0;
    bool fine;
    while ((fine = view_bytes(bytes, &all)) && offset < all.length) {
        Slice rest = slice_after(all, offset);
        chunk.length = 0;
        buffer_append(&chunk, (Slice){rest.data, chunk_length(rest)});
        offset += chunk.length;
        fine = (!chunk.failed || raise_no_memory()) && take(context, buffer_slice(&chunk)) &&
               PL_handle_signals() >= 0;
        if (!fine)
            break;
    }
    buffer_free(&chunk);
    return fine;
}

/* Gives false at the end, or with an exception pending. The string is taken off the stack again. */
static bool pull_chunk(term_t next, Buffer *chunk) {
    fid_t frame = PL_open_foreign_frame();
    if (!frame)
        return false;
    term_t arguments = PL_new_term_refs(2);
    Slice bytes;
    bool pulled = arguments && PL_put_term(arguments, next) &&
                  PL_call_predicate(NULL, PL_Q_PASS_EXCEPTION, PL_predicate("call", 2, "system"),
                                    arguments) &&
                  view_bytes(arguments + 1, &bytes);
    if (!pulled) {
        PL_close_foreign_frame(frame);
        return false;
    }
    chunk->length = 0;
    buffer_append(chunk, bytes);
    PL_discard_foreign_frame(frame);
    return !chunk->failed || raise_no_memory();
}

bool pull_chunks(term_t next, ChunkTaker take, void *context) {
    Buffer chunk = {0};
    bool fine = true;
    while (fine && pull_chunk(next, &chunk))
        fine = take(context, buffer_slice(&chunk));
    buffer_free(&chunk);
    return fine && !PL_exception(0);
}
