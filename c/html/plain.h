/* Text from outside, made fit for one line or for a place in HTML. No control character passes.
 *
 * Each function takes valid UTF-8 and appends to a buffer that the caller owns. */
#ifndef TRAWL_HTML_PLAIN_H
#define TRAWL_HTML_PLAIN_H

#include "text/buffer.h"

/* Continues a line: any run of white space becomes one space, and none comes first. */
void plain_append_words(Buffer *line, Slice text);

/* The line so far, less the space that may end it. */
Slice plain_line(const Buffer *line);

/* Escapes text as the content of an element, or as a value between double quotes. Line feeds and
 * tabs stay. */
void plain_append_content(Buffer *html, Slice text);
void plain_append_value(Buffer *html, Slice text);

#endif
