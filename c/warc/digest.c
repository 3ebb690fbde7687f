#include "warc/digest.h"

#define ALGORITHM "sha1:"
enum { SUM_BITS = 160, PREFIX = sizeof ALGORITHM - 1, BASE_32 = 5, BASE_16 = 4 };

bool digest_begin(Digest *digest) {
    /* To name the algorithm again would have it looked up again. */
    if (digest->context)
        return EVP_DigestInit_ex(digest->context, NULL, NULL);
    digest->context = EVP_MD_CTX_new();
    return digest->context && EVP_DigestInit_ex(digest->context, EVP_sha1(), NULL);
}

void digest_add(Digest *digest, Slice bytes) {
    EVP_DigestUpdate(digest->context, bytes.data, bytes.length);
}

void digest_free(Digest *digest) {
    EVP_MD_CTX_free(digest->context);
    digest->context = NULL;
}

static void spell(Digest *digest, size_t bits, char *out) {
    const char *digits = bits == BASE_32 ? "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567" : "0123456789ABCDEF";
    unsigned char sum[EVP_MAX_MD_SIZE] = {0};
    EVP_DigestFinal_ex(digest->context, sum, NULL);
    for (size_t at = 0; at < SUM_BITS; at += bits) {
        unsigned pair = (unsigned)sum[at / 8] << 8 | sum[at / 8 + 1];
        *out++ = digits[pair >> (16 - bits - at % 8) & ((1U << bits) - 1)];
    }
}

DigestLabel digest_label(Digest *digest) {
    DigestLabel label = {ALGORITHM};
    spell(digest, BASE_32, label.text + PREFIX);
    return label;
}

bool digest_is_known(Slice label) {
    return slice_starts_with_caseless(label, SLICE(ALGORITHM)) &&
           (label.length == PREFIX + SUM_BITS / BASE_32 ||
            label.length == PREFIX + SUM_BITS / BASE_16);
}

bool digest_matches(Digest *digest, Slice label) {
    char text[SUM_BITS / BASE_16] = {0};
    Slice given = slice_after(label, PREFIX);
    spell(digest, SUM_BITS / given.length, text);
    return slice_equal_caseless(given, (Slice){text, given.length});
}
