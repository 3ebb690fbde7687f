/* Tokens with no tree. The tokenizer cannot work alone: what follows <style> is raw text in HTML
 * but markup in SVG, and only the tree builder knows which it is in. An outline keeps just enough
 * of the tree to stand in for it: the open foreign elements, a count of the others, and whether the
 * page is a frameset.
 *
 * A zeroed HtmlOutline is at the start of a document. Its owner ends with html_outline_free(). */
#ifndef TRAWL_HTML_OUTLINE_H
#define TRAWL_HTML_OUTLINE_H

#include "html/foreign.h"

typedef struct {
    HtmlTokenizer tokenizer;
    HtmlNamespace space; /* of the latest start tag */
    bool in_frameset;
    bool has_content; /* so it is too late for a frameset */
    Buffer foreign;
    size_t unclosed[TAG_COUNT]; /* HTML start tags, less their end tags */
} HtmlOutline;

/* As html_next_token(), less the tokens that a frameset ignores. */
bool html_outline_next(HtmlOutline *outline, HtmlToken *token);

size_t html_outline_foreign_depth(const HtmlOutline *outline);

/* Whether the latest characters are words for the reader, not a script, a style or a stand-in. */
bool html_outline_is_prose(const HtmlOutline *outline, const HtmlToken *token);

static inline bool html_outline_failed(const HtmlOutline *outline) {
    return outline->foreign.failed || outline->tokenizer.attributes.failed;
}

void html_outline_free(HtmlOutline *outline);

#endif
