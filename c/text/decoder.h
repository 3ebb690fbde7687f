/* Bytes in some encoding to valid UTF-8, a chunk at a time. */
#ifndef TRAWL_TEXT_DECODER_H
#define TRAWL_TEXT_DECODER_H

#include "text/slice.h"

typedef struct Decoder Decoder;

/* ICU's own name for an encoding, the same for all its names and their spellings; or NULL. */
const char *encoding_id(const char *name);

/* `encoding` is a name that ICU knows, or else the result is NULL with errno EINVAL. */
Decoder *decoder_new(const char *encoding);
void decoder_free(Decoder *decoder);

/* Decodes the next chunk, holding back a character that it cuts short unless it is the last.
 * `utf8` is the chunk itself where that is already valid; else it is the decoder's, until the
 * next push. False if there is no memory. */
bool decoder_push(Decoder *decoder, Slice bytes, bool last, Slice *utf8);

/* How often bytes did not decode, and became U+FFFD. */
size_t decoder_faults(const Decoder *decoder);

#endif
