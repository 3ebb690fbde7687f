/* Bytes from Prolog to a parser, a chunk at a time. */
#ifndef TRAWL_PL_CHUNKS_H
#define TRAWL_PL_CHUNKS_H

#include <SWI-Prolog.h>

#include "text/slice.h"

/* Hands a string of bytes to `take` in chunks that stay put while it makes terms, and handles
 * signals between them. A chunk of UTF-8 ends at a whole character. Stops when `take` gives false.
 */
typedef bool (*ChunkTaker)(void *context, Slice chunk);
bool feed_chunks(term_t bytes, ChunkTaker take, void *context);

/* The same for the strings that call(Next, Bytes) gives, one a call, until it fails. False too if
 * it throws. */
bool pull_chunks(term_t next, ChunkTaker take, void *context);

/* As feed_chunks(), for a reader that makes no terms, and so can have the bytes where they are. */
typedef bool (*PageTaker)(void *context, Slice chunk, bool last);
bool feed_page(term_t utf8, PageTaker take, void *context);

#endif
