#include "text/lexicon.h"

#include "text/utf8.h"

typedef enum { ENDS_WORD, ENDS_ANYWHERE, ENDS_TEXT, TAKES_REST, ENDINGS } Ending;

/* A node of a trie. Nodes are numbered from 1. */
typedef struct {
    uint32_t letter, first_child, next;
    uintptr_t values[ENDINGS];
} Node;

static Node *node_at(const Lexicon *lexicon, uint32_t number) {
    return (Node *)lexicon->nodes.data + number - 1;
}

/* Latin, Greek and Cyrillic, whatever the locale. */
static uint32_t lower(uint32_t c) {
    if (c < 0x80)
        return (uint32_t)ascii_lower((char)c);
    if ((c >= 0xC0 && c <= 0xDE) || (c >= 0x391 && c <= 0x3AB) || (c >= 0x410 && c <= 0x42F))
        return c + 0x20;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E))
        return c + c % 2;
    return c >= 0x100 && c <= 0x177 ? c | 1 : c;
}

static bool is_letter(uint32_t c) {
    if (c < 0x80)
        return ascii_is_alpha((char)c);
    return c == 0xA9 /* © */ ||
           (c >= 0xC0 && (c < 0x2000 || c > 0x303F) && (c < 0xFE00 || c > 0xFF20) && c < 0x1F000);
}

/* Chinese and Japanese have no spaces, so a word may end after any character. */
static bool parts_words(uint32_t before, uint32_t after) {
    if (!is_letter(before) || !is_letter(after) || before == 0xA9)
        return true;
    return before > 0x303F || after > 0x303F || (lower(before) == before && lower(after) != after);
}

static uint32_t peek(const char *at, const char *end) {
    return at < end ? utf8_next(&at) : 0;
}

static const char *skip_marks(const char *at, const char *end) {
    while (at < end && !is_letter(peek(at, end)))
        utf8_next(&at);
    return at;
}

static uint32_t find(const Lexicon *lexicon, uint32_t number, uint32_t letter) {
    while (number && node_at(lexicon, number)->letter != letter)
        number = node_at(lexicon, number)->next;
    return number;
}

static Ending ending_of(Slice pattern) {
    switch (pattern.length ? pattern.data[pattern.length - 1] : 0) {
    case '*':
        return ENDS_ANYWHERE;
    case '$':
        return ENDS_TEXT;
    case '~':
        return TAKES_REST;
    default:
        return ENDS_WORD;
    }
}

bool lexicon_add(Lexicon *lexicon, Slice pattern, uintptr_t value) {
    if (!buffer_reserve(&lexicon->nodes, (pattern.length + 1) * sizeof(Node)))
        return false;
    uint32_t *roots = lexicon->roots[slice_starts_with(pattern, SLICE("^"))];
    Node *node = NULL;
    for (const char *at = pattern.data, *end = slice_end(pattern);
         (at = skip_marks(at, end)) < end;) {
        uint32_t letter = lower(utf8_next(&at));
        uint32_t *first = node ? &node->first_child : &roots[letter % LEXICON_ROOTS];
        uint32_t number = find(lexicon, *first, letter);
        if (!number) {
            lexicon->nodes.length += sizeof(Node);
            number = (uint32_t)(lexicon->nodes.length / sizeof(Node));
            *node_at(lexicon, number) = (Node){.letter = letter, .next = *first};
            *first = number;
        }
        node = node_at(lexicon, number);
    }
    if (node)
        node->values[ending_of(pattern)] = value;
    return true;
}

void lexicon_free(Lexicon *lexicon) {
    buffer_free(&lexicon->nodes);
}

typedef struct {
    uintptr_t value;
    const char *end;
    bool takes_rest;
} Match;

/* Replaces `match` if a pattern under `roots` starts at `at` and is longer. */
static void longest(const Lexicon *lexicon, const uint32_t *roots, const char *at, const char *end,
                    Match *match) {
    uint32_t number = roots[lower(peek(at, end)) % LEXICON_ROOTS];
    while (number && at < end) {
        uint32_t letter = utf8_next(&at);
        if (!(number = find(lexicon, number, lower(letter))))
            return;
        const Node *node = node_at(lexicon, number);
        const char *next = skip_marks(at, end);
        uint32_t after = peek(at, end);
        Ending ending = parts_words(letter, after) ? ENDS_WORD : ENDS_ANYWHERE;
        if (next == end && node->values[ENDS_TEXT])
            ending = ENDS_TEXT;
        else if (ending == ENDS_WORD && after > ' ' && node->values[TAKES_REST])
            ending = TAKES_REST;
        else if (!node->values[ending])
            ending = ENDS_ANYWHERE;
        if (node->values[ending] && at > match->end)
            *match = (Match){node->values[ending], at, ending == TAKES_REST};
        number = node->first_child;
        at = next;
    }
}

static const char *end_of_word(const char *at, const char *end) {
    uint32_t letter = utf8_next(&at);
    while (!parts_words(letter, peek(at, end)))
        letter = utf8_next(&at);
    return at;
}

uintptr_t lexicon_next(const Lexicon *lexicon, Slice text, size_t *offset) {
    const char *at = text.data + *offset, *end = text.data + text.length;
    for (bool first = !*offset; (at = skip_marks(at, end)) < end; first = false) {
        Match match = {.end = at};
        if (first)
            longest(lexicon, lexicon->roots[true], at, end, &match);
        longest(lexicon, lexicon->roots[false], at, end, &match);
        if (match.value) {
            for (at = match.end; match.takes_rest && at < end && !ascii_is_space(*at);)
                at++;
            *offset = (size_t)(at - text.data);
            return match.value;
        }
        at = end_of_word(at, end);
    }
    *offset = text.length;
    return 0;
}
