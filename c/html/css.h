/* The URLs in CSS, found by the tokens of CSS Syntax 3: url() and src(), the string after @import,
 * and the strings of an image-set(). What only looks like one, in a comment or a string, is none.
 */
#ifndef TRAWL_HTML_CSS_H
#define TRAWL_HTML_CSS_H

#include "text/buffer.h"

/* Zero it but for `rest`. Its owner frees `url`, and checks it for failure. */
typedef struct {
    Slice rest;     /* valid UTF-8 */
    Buffer url;     /* the latest, with its escapes undone */
    bool is_import; /* it names another style sheet */

    bool in_prelude;        /* between an at-keyword and its block or semicolon */
    size_t image_set_depth; /* the parentheses that are open, from an image-set's own on */
} CssScanner;

/* Finds the next URL that names a file: not an empty one, a lone `#fragment` or `data:`. */
bool css_next_url(CssScanner *scanner);

#endif
