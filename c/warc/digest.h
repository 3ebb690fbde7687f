/* SHA-1, as the fields of a record write it. A zeroed Digest is ready for digest_begin(), and ends
 * with digest_free(). */
#ifndef TRAWL_WARC_DIGEST_H
#define TRAWL_WARC_DIGEST_H

#include <openssl/evp.h>

#include "text/slice.h"

typedef struct {
    EVP_MD_CTX *context;
} Digest;

/* "sha1:" and 32 digits of base 32. */
typedef struct {
    char text[38];
} DigestLabel;

/* Gives false for lack of memory. */
bool digest_begin(Digest *digest);
void digest_add(Digest *digest, Slice bytes);
void digest_free(Digest *digest);

/* Each of these two ends what digest_begin() began. */
DigestLabel digest_label(Digest *digest);
bool digest_matches(Digest *digest, Slice label);

/* Whether a field's value is a SHA-1, in base 32 or 16. */
bool digest_is_known(Slice label);

#endif
