/* UTF-8 to the encoding of a page, in which a browser sends that page's queries and forms. */
#ifndef TRAWL_TEXT_ENCODER_H
#define TRAWL_TEXT_ENCODER_H

#include "text/buffer.h"

typedef struct UConverter Encoder;

/* How a character goes that the encoding lacks. */
typedef enum {
    AS_REFERENCE,        /* &#233; */
    AS_ESCAPED_REFERENCE /* %26%23233%3B */
} Unmapped;

/* False for NULL and for the encodings of Unicode, whose pages all send UTF-8. */
bool encoding_is_legacy(const char *encoding);

/* `encoding` is a name that ICU knows, or else the result is NULL. */
Encoder *encoder_new(const char *encoding, Unmapped unmapped);
void encoder_free(Encoder *encoder); /* takes NULL too */

/* Appends the bytes, or sets out->failed. They end in ASCII where the encoding is one that shifts,
 * such as ISO-2022-JP. */
void encoder_append(Encoder *encoder, Buffer *out, Slice utf8);

#endif
