/* Text as the search index takes it, both when it is stored and when it is looked for. */
#ifndef TRAWL_STORE_WORDS_H
#define TRAWL_STORE_WORDS_H

#include "text/buffer.h"

/* Appends valid UTF-8 without its accents, and with spaces around each character of the scripts
 * that put none between words, so that such a word is found as a phrase. Case is folded, except
 * that of ASCII, which SQLite folds. */
void append_search_words(Buffer *words, Slice utf8);

#endif
