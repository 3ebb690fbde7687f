#include "store/words.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/utf16.h>

#include "text/utf8.h"

static bool is_unspaced(UChar32 character) {
    int kind = u_getIntPropertyValue(character, UCHAR_LINE_BREAK);
    return kind == U_LB_IDEOGRAPHIC || kind == U_LB_CONDITIONAL_JAPANESE_STARTER ||
           kind == U_LB_COMPLEX_CONTEXT || kind == U_LB_H2 || kind == U_LB_H3;
}

/* Folding spells some out, and a trade mark must not become the end of its word. */
static bool is_symbol(UChar32 character) {
    return u_charType(character) == U_OTHER_SYMBOL;
}

/* In other scripts a mark is a vowel, or makes another letter. */
static bool is_accent(UChar32 character) {
    UBlockCode block = ublock_getCode(character);
    return u_charType(character) == U_NON_SPACING_MARK &&
           (block == UBLOCK_COMBINING_DIACRITICAL_MARKS || block == UBLOCK_HEBREW ||
            block == UBLOCK_ARABIC);
}

/* Unicode does not take a stroke apart from its letter, but people who type do. */
static UChar32 without_stroke(UChar32 character) {
    static const UChar32 pairs[][2] = {
        {0x00F8, 'o'}, {0x0111, 'd'}, {0x0127, 'h'}, {0x0131, 'i'}, {0x0142, 'l'}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (pairs[i][0] == character)
            return pairs[i][1];
    return character;
}

static void append_folded(Buffer *words, const UNormalizer2 *folding, UChar32 character) {
    enum { CAPACITY = 32 };
    UChar parts[CAPACITY];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = unorm2_getDecomposition(folding, character, parts, CAPACITY, &status);
    if (length < 0 || U_FAILURE(status)) {
        length = 0;
        U16_APPEND_UNSAFE(parts, length, character);
    }
    for (int32_t at = 0; at < length;) {
        UChar32 part;
        U16_NEXT_UNSAFE(parts, at, part);
        if (!is_accent(part))
            utf8_append(words, (uint32_t)without_stroke(part));
    }
}

void append_search_words(Buffer *words, Slice utf8) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *folding = unorm2_getNFKCCasefoldInstance(&status);
    if (U_FAILURE(status)) {
        words->failed = true;
        return;
    }
    for (const char *at = utf8.data; at < slice_end(utf8);) {
        UChar32 character = (UChar32)utf8_next(&at);
        if (character < 0x80) {
            buffer_push(words, (char)(character < ' ' ? ' ' : character));
        } else if (is_unspaced(character) || is_symbol(character)) {
            buffer_push(words, ' ');
            append_folded(words, folding, character);
            buffer_push(words, ' ');
        } else {
            append_folded(words, folding, character);
        }
    }
}
