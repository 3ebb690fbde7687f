/* Facts about SVG and MathML inside HTML, for the tree builder and the scraper alike. */
#ifndef TRAWL_HTML_FOREIGN_H
#define TRAWL_HTML_FOREIGN_H

#include "html/node.h"
#include "html/tokenizer.h"

/* The namespace that a start tag opens, in HTML content. */
static inline HtmlNamespace html_namespace_of(HtmlTag tag) {
    return tag == TAG_SVG ? NAMESPACE_SVG : tag == TAG_MATH ? NAMESPACE_MATHML : NAMESPACE_HTML;
}

/* The categories of the element that a start tag makes in this namespace. */
unsigned html_foreign_categories(const HtmlToken *token, HtmlNamespace space);

/* The tree construction dispatcher (13.2.6): whether a token is foreign content, inside a foreign
 * element with these categories. */
bool html_is_foreign_content(const HtmlToken *token, unsigned categories);

/* Whether a token closes the foreign elements around it. */
bool html_breaks_out(const HtmlToken *token);

/* These give a name in lower case its proper case. What comes back is that name, or static. */
Slice html_foreign_tag_name(Slice name, HtmlNamespace space);
Slice html_foreign_attribute_name(Slice name, HtmlNamespace space);

#endif
