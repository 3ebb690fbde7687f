/* Undoes a Content-Encoding, never making more bytes than are asked for. libcurl's own decoding
 * cannot be held back, and does not notice when compressed data stops short. */
#ifndef TRAWL_HTTP_CODING_H
#define TRAWL_HTTP_CODING_H

#include "text/slice.h"

typedef struct Coding Coding;

typedef enum { CODING_FINE, CODING_DAMAGED, CODING_UNSUPPORTED, CODING_NO_MEMORY } CodingStatus;

/* Adds the codings that a header's value lists. *coding starts as NULL, which copies bytes as
 * they are, and ends with coding_free(). Like a browser, this ignores what names no coding. */
CodingStatus coding_add(Coding **coding, Slice header);
void coding_free(Coding *coding);

/* Takes from `input` and puts up to *size bytes in `out`; *size becomes their number. It is 0
 * only when all input has been used. */
CodingStatus coding_read(Coding *coding, Slice *input, char *out, size_t *size);

/* Whether the input could end here. */
bool coding_is_whole(const Coding *coding);

#endif
