/* HTML from outside, cut down to an allow-list or to its text.
 *
 * Both functions take valid UTF-8, write to an empty buffer that the caller owns, and report a
 * lack of memory by its `failed`. Time and output are in step with the input: markup that is built
 * to multiply loses its tags, or is kept as text. */
#ifndef TRAWL_HTML_SAFE_H
#define TRAWL_HTML_SAFE_H

#include "html/safe_list.h"
#include "text/buffer.h"

/* What URLs are resolved against. Each may be empty. */
typedef struct {
    Slice base;
    Slice page; /* for a reference to the same page */
    Slice site; /* for one that starts with a slash, in place of `base` */
} SafeBase;

/* Whether a reference is empty, a query or a fragment, and so takes the whole path of its base. */
bool is_same_page_reference(Slice reference);

/* HTML with only what `list` allows, and with absolute URLs. A browser builds from it the very tree
 * that was written. */
void safe_html(Buffer *out, const SafeList *list, Slice html, SafeBase base);

/* The words that a reader would see, as plain_append_words() writes them. */
void safe_words(Buffer *line, const SafeList *list, Slice html);

#endif
