/* Writes lists of pieces and measures characters, for trawl/display/pieces.pl and wrap.pl. */
#include <SWI-Prolog.h>
#include <SWI-Stream.h>
#include <stdio.h>
#include <unicode/uchar.h>

#include "pl/errors.h"
#include "pl/install.h"
#include "pl/text.h"
#include "text/entities.h"
#include "text/utf8.h"

typedef struct {
    Buffer utf8;
    Buffer raw;   /* one piece, before it is escaped */
    bool unicode; /* whether the stream is known to carry every character */
} Output;

/* How one kind of piece writes what is not plain: the bytes in `special`, and all but printable
 * ASCII. */
typedef struct {
    const char *name;
    char special[4];
    void (*escape)(Output *out, uint32_t character);
} Style;

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= 0x7F && character < 0xA0);
}

static void append_number(Output *out, const char *format, uint32_t number) {
    char digits[16];
    (void)snprintf(digits, sizeof digits, format, number);
    buffer_append(&out->utf8, slice_of(digits));
}

static void escape_line(Output *out, uint32_t character) {
    if (!is_control(character))
        utf8_append(&out->utf8, character);
    else if (ascii_is_space((char)character))
        buffer_push(&out->utf8, ' ');
}

static void escape_csv(Output *out, uint32_t character) {
    if (character == '"')
        buffer_append(&out->utf8, SLICE("\"\""));
    else if (character == '\n')
        buffer_push(&out->utf8, '\n');
    else if (character != '\r')
        escape_line(out, character);
}

static void escape_json(Output *out, uint32_t character) {
    if (character == '"' || character == '\\') {
        buffer_push(&out->utf8, '\\');
        buffer_push(&out->utf8, (char)character);
    } else if (character == '\n') {
        buffer_append(&out->utf8, SLICE("\\n"));
    } else if (out->unicode && !is_control(character) && character != 0x2028 &&
               character != 0x2029) {
        utf8_append(&out->utf8, character);
    } else if (character < 0x10000) {
        append_number(out, "\\u%04x", character);
    } else {
        append_number(out, "\\u%04x", 0xD800 + ((character - 0x10000) >> 10));
        append_number(out, "\\u%04x", 0xDC00 + (character & 0x3FF));
    }
}

static void escape_markup(Output *out, uint32_t character) {
    if (character == '\n' || character == '\t')
        buffer_push(&out->utf8, (char)character);
    else if (is_control(character) || character == 0xFFFE || character == 0xFFFF)
        return;
    else if (out->unicode)
        utf8_append(&out->utf8, character);
    else
        append_number(out, "&#%u;", character);
}

static void escape_xml(Output *out, uint32_t character) {
    const char *reference = entity_escape(character);
    if (reference)
        buffer_append(&out->utf8, slice_of(reference));
    else
        escape_markup(out, character);
}

static const Style styles[] = {
    {"line", {0}, escape_line},         {"csv", {'"'}, escape_csv},
    {"json", {'"', '\\'}, escape_json}, {"xml", {'&', '<', '>', '"'}, escape_xml},
    {"markup", {0}, escape_markup},
};

static bool is_plain(char byte, const char special[4]) {
    return (unsigned char)(byte - ' ') < 0x7F - ' ' && byte != special[0] && byte != special[1] &&
           byte != special[2] && byte != special[3];
}

static void append_styled(Output *out, const Style *style, Slice text) {
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        const char *run = at;
        while (at < end && is_plain(*at, style->special))
            at++;
        buffer_append(&out->utf8, slice_between(run, at));
        if (at < end)
            style->escape(out, utf8_next(&at));
    }
}

static const Style *style_of(term_t piece) {
    atom_t name;
    size_t arity;
    if (!PL_get_compound_name_arity(piece, &name, &arity) || arity != 1)
        return NULL;
    const char *text = PL_atom_chars(name);
    for (size_t i = 0; text && i < sizeof styles / sizeof *styles; i++)
        if (strcmp(text, styles[i].name) == 0)
            return &styles[i];
    return NULL;
}

static bool append_atomic(Buffer *utf8, term_t term) {
    if (!PL_is_number(term))
        return append_text(utf8, term);
    Slice digits;
    if (!PL_get_nchars(term, &digits.length, (char **)&digits.data, CVT_NUMBER | CVT_EXCEPTION))
        return false;
    buffer_append(utf8, digits);
    return true;
}

static bool append_piece(Output *out, term_t piece) {
    const Style *style = style_of(piece);
    if (!style)
        return append_atomic(&out->utf8, piece);
    out->raw.length = 0;
    if (!PL_get_arg(1, piece, piece) || !append_atomic(&out->raw, piece))
        return false;
    append_styled(out, style, buffer_slice(&out->raw));
    return true;
}

static bool append_pieces(Output *out, term_t pieces) {
    term_t rest = PL_copy_term_ref(pieces), piece = PL_new_term_ref();
    if (!rest || !piece)
        return false;
    bool fine = true;
    while (fine && PL_get_list(rest, piece, rest)) {
        PL_STRINGS_MARK();
        fine = append_piece(out, piece);
        PL_STRINGS_RELEASE();
    }
    return fine && PL_get_nil_ex(rest) && (!out->utf8.failed || raise_no_memory());
}

/* An error stays with the stream until that is released. */
static void write_utf8(IOSTREAM *stream, Slice text) {
    for (const char *at = text.data; at < slice_end(text);)
        if (Sputcode((int)utf8_next(&at), stream) < 0)
            return;
}

static foreign_t write_pieces_(term_t stream_term, term_t pieces) {
    IOSTREAM *stream;
    if (!PL_get_stream(stream_term, &stream, SIO_OUTPUT))
        return FALSE;
    Output out = {.unicode = stream->encoding == ENC_UTF8 || stream->encoding == ENC_WCHAR};
    bool done = append_pieces(&out, pieces);
    if (done)
        write_utf8(stream, buffer_slice(&out.utf8));
    buffer_free(&out.utf8);
    buffer_free(&out.raw);
    return PL_release_stream(stream) && done;
}

/* Marks, format characters and the later parts of a Hangul syllable join what is before them. */
static int columns_of(UChar32 character) {
    int hangul = u_getIntPropertyValue(character, UCHAR_HANGUL_SYLLABLE_TYPE);
    if (U_GET_GC_MASK(character) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK) ||
        hangul == U_HST_VOWEL_JAMO || hangul == U_HST_TRAILING_JAMO)
        return 0;
    int width = u_getIntPropertyValue(character, UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

/* columns_(+Code, -Columns): how many a terminal gives to the character. */
static foreign_t columns_(term_t code, term_t columns) {
    int character;
    return PL_get_integer_ex(code, &character) && PL_unify_integer(columns, columns_of(character));
}

void install_display(void) {
    DEFINE_PREDICATE("trawl_display_wrap", columns_, 2);
    DEFINE_PREDICATE("trawl_display_pieces", write_pieces_, 2);
}
