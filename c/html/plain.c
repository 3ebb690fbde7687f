#include "html/plain.h"

#include "text/entities.h"
#include "text/utf8.h"

enum { C1_LEAD = 0xC2, DELETE = 0x7F, NEXT_LINE = 0x85, NO_BREAK_SPACE = 0xA0 };
enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029, SEPARATOR_LEAD = 0xE2 };

static bool is_control(uint32_t character) {
    return character < ' ' || (character >= DELETE && character < NO_BREAK_SPACE);
}

static bool is_white(uint32_t character) {
    return character == ' ' || (character >= '\t' && character <= '\r') || character == NEXT_LINE ||
           character == LINE_SEPARATOR || character == PARAGRAPH_SEPARATOR;
}

/* Publishers write &#146; for an apostrophe, by its number in Windows-1252. Gives the three bytes
 * of the quote, bullet or dash that is meant, or NULL. */
static const char *meant_mark(uint32_t character) {
    static const char marks[][4] = {"‘", "’", "“", "”", "•", "–", "—"};
    return character >= 0x91 && character <= 0x97 ? marks[character - 0x91] : NULL;
}

static bool may_begin_control(unsigned char byte) {
    return byte < ' ' || byte == DELETE || byte == C1_LEAD;
}

void plain_append_words(Buffer *line, Slice text) {
    if (!buffer_reserve(line, text.length + text.length / 2))
        return;
    char *out = line->data + line->length;
    bool spaced = !line->length || out[-1] == ' ';
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        unsigned char byte = (unsigned char)*at;
        if (may_begin_control(byte) || byte == SEPARATOR_LEAD) {
            const char *next = at;
            uint32_t character = utf8_next(&next);
            if (is_white(character) || is_control(character)) {
                if (meant_mark(character)) {
                    out = mempcpy(out, meant_mark(character), 3);
                    spaced = false;
                } else if (is_white(character) && !spaced) {
                    *out++ = ' ';
                    spaced = true;
                }
                at = next;
                continue;
            }
        }
        *out = *at++;
        out += !(spaced & (byte == ' ')); /* no branch: spaces fall too irregularly to predict */
        spaced = byte == ' ';
    }
    line->length = (size_t)(out - line->data);
}

Slice plain_line(const Buffer *line) {
    return slice_trim(buffer_slice(line));
}

typedef unsigned char Block __attribute__((vector_size(16)));

static int first_byte_set(uint64_t bytes) {
    bool is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    return (is_little_endian ? __builtin_ctzll(bytes) : __builtin_clzll(bytes)) / 8;
}

/* The first byte that may need escaping, or `end`. */
static const char *skip_ordinary(const char *at, const char *end, char quote) {
    for (; end - at >= (ptrdiff_t)sizeof(Block); at += sizeof(Block)) {
        Block bytes;
        memcpy(&bytes, at, sizeof bytes);
        Block found = (Block)(((bytes < ' ') & (bytes != '\n')) | (bytes == DELETE) |
                              (bytes == C1_LEAD) | (bytes == '&') | (bytes == '<') |
                              (bytes == '>') | (bytes == (unsigned char)quote));
        uint64_t halves[2];
        memcpy(halves, &found, sizeof halves);
        if (halves[0] | halves[1])
            return at + (halves[0] ? first_byte_set(halves[0]) : 8 + first_byte_set(halves[1]));
    }
    while (at < end && !may_begin_control((unsigned char)*at) && *at != '&' && *at != '<' &&
           *at != '>' && *at != quote)
        at++;
    return at;
}

static void append_character(Buffer *html, uint32_t character) {
    const char *reference = entity_escape(character);
    if (reference)
        buffer_append(html, slice_of(reference));
    else if (character == '\n' || character == '\t' || !is_control(character))
        utf8_append(html, character);
    else if (meant_mark(character))
        buffer_append(html, slice_of(meant_mark(character)));
    else if (is_white(character))
        buffer_push(html, ' ');
}

static void append_escaped(Buffer *html, Slice text, char quote) {
    for (const char *at = text.data, *end = slice_end(text); at < end;) {
        const char *run = at;
        at = skip_ordinary(at, end, quote);
        buffer_append(html, slice_between(run, at));
        if (at < end)
            append_character(html, utf8_next(&at));
    }
}

void plain_append_content(Buffer *html, Slice text) {
    append_escaped(html, text, '\0');
}

void plain_append_value(Buffer *html, Slice text) {
    append_escaped(html, text, '"');
}
