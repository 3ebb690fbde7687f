/* All the tokens of a text, with its tags paired and its root chosen. An outline points into the
 * text; its owner ends with outline_free(). */
#ifndef TRAWL_XML_REPAIR_OUTLINE_H
#define TRAWL_XML_REPAIR_OUTLINE_H

#include "xml/repair/lexer.h"

typedef struct {
    Slice text;
    Buffer tokens, attributes;
    const Token *first, *end;
    const Token *start; /* the first token after any junk that precedes the XML declaration */
    const Token *root;  /* NULL if there is no element */
} Outline;

/* False if there is no memory. */
bool outline_read(Outline *outline, Slice text);
void outline_free(Outline *outline);

/* The text between a token and the one before it. The token may be `end`. */
static inline Slice text_before(const Outline *outline, const Token *token) {
    return slice_between(token > outline->first ? slice_end(token[-1].source) : outline->text.data,
                         token < outline->end ? token->source.data : slice_end(outline->text));
}

static inline const TagAttribute *attribute_of(const Outline *outline, const Token *tag, size_t i) {
    return (const TagAttribute *)outline->attributes.data + tag->first_attribute + i;
}

static inline bool opens_element(const Token *token) {
    return token->kind == TOKEN_START || token->kind == TOKEN_EMPTY;
}

#endif
