/* The vector scanner, included by scan.c once for each instruction set. The includer defines
 * WIDTH, NAMED(name), TARGET and MASK(vector), which gathers the top bit of each byte. */

typedef unsigned char NAMED(Vector) __attribute__((vector_size(WIDTH)));

TARGET static inline NAMED(Vector) NAMED(load)(const char *at) {
    NAMED(Vector) block;
    memcpy(&block, at, WIDTH);
    return block;
}

TARGET static const char *NAMED(until)(const char *at, const char *end, Stops stops) {
    for (; end - at >= WIDTH; at += WIDTH) {
        NAMED(Vector) block = NAMED(load)(at);
        unsigned found =
            MASK((block == (unsigned char)stops.a) | (block == (unsigned char)stops.b) |
                 (block == (unsigned char)stops.c) | (block == (unsigned char)stops.d));
        if (found)
            return at + __builtin_ctz(found);
    }
    return portable_until(at, end, stops);
}

TARGET static const char *NAMED(ascii)(const char *at, const char *end) {
    for (; end - at >= WIDTH; at += WIDTH) {
        unsigned found = MASK(NAMED(load)(at));
        if (found)
            return at + __builtin_ctz(found);
    }
    return portable_ascii(at, end);
}

/* Each byte is judged by the three before it, which must be there to read. */
TARGET static inline bool NAMED(continues_utf8)(const char *at) {
    NAMED(Vector) byte = NAMED(load)(at), third = NAMED(load)(at - 3);
    if (!MASK(byte | third))
        return true;
    NAMED(Vector) first = NAMED(load)(at - 1), second = NAMED(load)(at - 2);
    return !MASK(
        (((first >= 0xC0) | (second >= 0xE0) | (third >= 0xF0)) ^ ((byte & 0xC0) == 0x80)) |
        ((byte & 0xFE) == 0xC0) | (byte > 0xF4) | ((first == 0xE0) & (byte < 0xA0)) |
        ((first == 0xED) & (byte > 0x9F)) | ((first == 0xF0) & (byte < 0x90)) |
        ((first == 0xF4) & (byte > 0x8F)));
}

TARGET static const char *NAMED(utf8)(const char *at, const char *end) {
    const char *start = at;
    if (end - at < WIDTH + 8 || (at = portable_utf8(at, at + 8)) - start < 4)
        return portable_utf8(start, end);
    while (end - at >= WIDTH && NAMED(continues_utf8)(at))
        at += WIDTH;
    /* The last character before here may be unfinished: go on from its first byte. */
    do
        at--;
    while ((*at & 0xC0) == 0x80);
    return portable_utf8(at, end);
}

#undef WIDTH
#undef NAMED
#undef TARGET
#undef MASK
