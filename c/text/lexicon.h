/* Finds any of many patterns in a text, in one pass. A zeroed Lexicon is empty; its owner ends with
 * lexicon_free(). All text is valid UTF-8.
 *
 * A pattern is whole words, in any case. Marks and spaces between them do not count, so "read more"
 * is found in "Read more:", "read-more", "readMore" and "readmore". Besides, a pattern may
 *
 *     start with ^   to be found only at the start of the text
 *     end with $     to be found only at its end
 *     end with *     to let its last word go on
 *     end with ~     to take in all up to the next white space, if that is anything
 */
#ifndef TRAWL_TEXT_LEXICON_H
#define TRAWL_TEXT_LEXICON_H

#include <stdint.h>

#include "text/buffer.h"

enum { LEXICON_ROOTS = 256 };

typedef struct {
    Buffer nodes;
    uint32_t roots[2][LEXICON_ROOTS]; /* by whether they start with ^, and by first letter */
} Lexicon;

/* `value` is not 0. False if there is no memory. */
bool lexicon_add(Lexicon *lexicon, Slice pattern, uintptr_t value);
void lexicon_free(Lexicon *lexicon);

/* The value of the next pattern in `text` from `*offset` on, or 0. The longest that starts at a
 * word is taken, and `*offset` moves past it. */
uintptr_t lexicon_next(const Lexicon *lexicon, Slice text, size_t *offset);

#endif
