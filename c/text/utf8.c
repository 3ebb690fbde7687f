#include "text/utf8.h"

Utf8Sequence utf8_sequence(const char *at, const char *end) {
    unsigned char lead = (unsigned char)*at;
    if (lead < 0x80)
        return (Utf8Sequence){UTF8_WHOLE, 1};
    if (lead < 0xC2 || lead > 0xF4)
        return (Utf8Sequence){UTF8_INVALID, 1};

    /* The second byte's range rules out long forms, surrogates and numbers past Unicode. */
    unsigned char least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned char most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++, least = 0x80, most = 0xBF) {
        if (at + i == end)
            return (Utf8Sequence){UTF8_CUT_SHORT, i};
        if ((unsigned char)at[i] < least || (unsigned char)at[i] > most)
            return (Utf8Sequence){UTF8_INVALID, i};
    }
    return (Utf8Sequence){UTF8_WHOLE, length};
}

void utf8_append(Buffer *buffer, uint32_t character) {
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    if (character > LAST_CODE_POINT || (character >= 0xD800 && character <= 0xDFFF))
        character = REPLACEMENT_CHARACTER;
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    buffer_push(buffer, (char)(leads[more] | character >> 6 * more));
    while (more--)
        buffer_push(buffer, (char)(0x80 | (character >> 6 * more & 0x3F)));
}
