/* Character data and the references in it. */
#include "text/utf8.h"
#include "xml/repair/writer.h"
#include "xml/syntax.h"

typedef struct {
    uint32_t character;
    const char *end; /* NULL if it is no reference */
} CharacterReference;

static CharacterReference character_reference(const char *at, const char *end) {
    CharacterReference none = {0};
    if (end - at < 4 || at[0] != '&' || at[1] != '#')
        return none;
    int base = ascii_lower(at[2]) == 'x' ? 16 : 10, digit;
    const char *digits = at + (base == 16 ? 3 : 2);
    uint32_t value = 0;
    for (at = digits; at < end && (digit = ascii_hex_value(*at)) >= 0 && digit < base; at++)
        if (value <= LAST_CODE_POINT)
            value = value * (uint32_t)base + (uint32_t)digit;
    return at > digits && at < end && *at == ';' ? (CharacterReference){value, at + 1} : none;
}

/* A vertical tab or form feed parts two words; the other control characters mean nothing. */
static void replace_forbidden(Writer *writer, uint32_t character, const char *at) {
    note(writer, MEND_CHARACTER, at);
    if (character == '\v' || character == '\f')
        buffer_push(writer->out, ' ');
}

/* Programs that think in UTF-16 write an emoji as references to two surrogates. */
static CharacterReference join_surrogates(CharacterReference high, const char *end) {
    CharacterReference low = character_reference(high.end, end);
    if ((high.character & ~0x3FFU) != 0xD800 || (low.character & ~0x3FFU) != 0xDC00)
        return high;
    low.character = 0x10000 + ((high.character & 0x3FFU) << 10 | (low.character & 0x3FFU));
    return low;
}

static const char *write_character_reference(Writer *writer, const char *at, const char *end,
                                             CharacterReference reference) {
    if (xml_allows(reference.character) && at[2] != 'X') {
        buffer_append(writer->out, slice_between(at, reference.end));
    } else if (reference.character < ' ' && !xml_allows(reference.character)) {
        replace_forbidden(writer, reference.character, at);
    } else {
        note(writer, MEND_REFERENCE, at);
        reference = join_surrogates(reference, end);
        xml_append_reference(writer->out, xml_allows(reference.character) ? reference.character
                                                                          : REPLACEMENT_CHARACTER);
    }
    return reference.end;
}

static bool is_defined(const Writer *writer, Slice name) {
    static const char *const predefined[] = {"amp", "lt", "gt", "quot", "apos"};
    for (size_t i = 0; i < sizeof predefined / sizeof *predefined; i++)
        if (slice_equal(name, slice_of(predefined[i])))
            return true;
    return writer->doctype && xml_parser_defines(writer->doctype, name);
}

/* Gives the end of what it has written for the & at `at`. A name counts only with its semicolon:
 * in ?a=1&copy=2 there is no copyright sign. */
static const char *write_reference(Writer *writer, const char *at, const char *end) {
    CharacterReference reference = character_reference(at, end);
    if (reference.end)
        return write_character_reference(writer, at, end, reference);
    Slice name = xml_name_at(at + 1, end);
    const char *stop = slice_end(name);
    bool is_entity = name.length && stop < end && *stop == ';';
    if (is_entity && is_defined(writer, name)) {
        buffer_append(writer->out, slice_between(at, stop + 1));
        return stop + 1;
    }
    if (is_entity && xml_append_html_entity(writer->out, name)) {
        note(writer, MEND_HTML_ENTITY, at);
        return stop + 1;
    }
    note(writer, is_entity ? MEND_UNKNOWN_ENTITY : MEND_AMPERSAND, at);
    buffer_append(writer->out, SLICE("&amp;"));
    return at + 1;
}

typedef struct {
    char quote; /* around a value, or 0 */
    bool is_literal;
} Context;

/* 0xEF starts U+FFFE and U+FFFF. */
static bool needs_a_look(char c) {
    switch (c) {
    case '&':
    case '<':
    case '>':
    case '"':
    case '\'':
    case '\xEF':
        return true;
    default:
        return (unsigned char)c < ' ';
    }
}

/* It is the output that counts: a dropped character may have stood between the brackets. */
static bool ends_in_brackets(const Buffer *out) {
    return out->length >= 2 && memcmp(out->data + out->length - 2, "]]", 2) == 0;
}

static void escape(Writer *writer, Context context, Mend mend, const char *at) {
    if (!context.is_literal)
        note(writer, mend, at);
    xml_append_reference(writer->out, (unsigned char)*at);
}

static const char *write_character(Writer *writer, Context context, const char *at) {
    const char *next = at;
    uint32_t character = utf8_next(&next);
    if (!xml_allows(character))
        replace_forbidden(writer, character, at);
    else if (*at == '<' || *at == '&')
        escape(writer, context, MEND_LESS_THAN, at);
    else if (*at == context.quote)
        escape(writer, context, MEND_QUOTES, at);
    else if (*at == '>' && !context.quote && ends_in_brackets(writer->out))
        escape(writer, context, MEND_CDATA_END, at);
    else
        buffer_append(writer->out, slice_between(at, next));
    return next;
}

static void write_characters(Writer *writer, Slice text, Context context) {
    for (const char *at = text.data, *end = slice_end(text); at != end;) {
        const char *run = at;
        while (at < end && !needs_a_look(*at))
            at++;
        buffer_append(writer->out, slice_between(run, at));
        if (at < end)
            at = *at == '&' && !context.is_literal ? write_reference(writer, at, end)
                                                   : write_character(writer, context, at);
    }
}

void write_text(Writer *writer, Slice text) {
    write_characters(writer, text, (Context){0});
}

void write_value(Writer *writer, Slice value, char quote) {
    write_characters(writer, value, (Context){.quote = quote});
}

void write_literally(Writer *writer, Slice text) {
    write_characters(writer, text, (Context){.is_literal = true});
}
