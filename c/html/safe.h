/* HTML from outside, cut down to an allow-list or to its text.
 *
 * Both functions take valid UTF-8, write to an empty buffer that the caller owns, and report a
 * lack of memory by its `failed`. Time and output are in step with the input: markup that is built
 * to multiply loses its tags, or is kept as text. */
#ifndef TRAWL_HTML_SAFE_H
#define TRAWL_HTML_SAFE_H

#include "html/safe_list.h"
#include "text/buffer.h"

/* HTML with only what `list` allows, and with URLs resolved against `base`, which may be empty. A
 * browser builds from it the very tree that was written. */
void safe_html(Buffer *out, const SafeList *list, Slice html, Slice base);

/* The words that a reader would see, as plain_append_words() writes them. */
void safe_words(Buffer *line, const SafeList *list, Slice html);

#endif
