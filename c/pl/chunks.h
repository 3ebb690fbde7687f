/* Bytes from Prolog to a parser, a chunk at a time. */
#ifndef TRAWL_PL_CHUNKS_H
#define TRAWL_PL_CHUNKS_H

#include <SWI-Prolog.h>

#include "text/slice.h"

/* Hands `text` to `take` in chunks that stay put while it makes terms, until `take` gives false.
 * It is a string of bytes, with signals handled between its chunks, which end at whole characters;
 * or a closure, where call(Text, Bytes) gives each chunk and then fails. False too if that throws.
 */
typedef bool (*ChunkTaker)(void *context, Slice chunk);
bool each_chunk(term_t text, ChunkTaker take, void *context);

/* As each_chunk(), for a reader that makes no terms, and so can have the bytes where they are. */
typedef bool (*PageTaker)(void *context, Slice chunk, bool last);
bool feed_page(term_t utf8, PageTaker take, void *context);

#endif
