#include "xml/space.h"

#include "text/utf8.h"

/* Unicode's spaces, less those that forbid a break. */
static inline bool is_space(uint32_t c) {
    if (c < 0x1680)
        return c <= ' ';
    return c == 0x1680 || (c >= 0x2000 && c <= 0x200A && c != 0x2007) || c == 0x2028 ||
           c == 0x2029 || c == 0x205F || c == 0x3000;
}

bool space_is_blank(Slice utf8) {
    for (const char *at = utf8.data, *end = slice_end(utf8); at < end;)
        if (!is_space(utf8_next(&at)))
            return false;
    return true;
}

static size_t collapse(char *utf8, size_t length, bool trim) {
    char *out = utf8;
    bool after_space = trim;
    for (const char *at = utf8, *end = utf8 + length; at < end;) {
        const char *character = at;
        bool space = is_space(utf8_next(&at));
        if (!space)
            while (character < at)
                *out++ = *character++;
        else if (!after_space)
            *out++ = ' ';
        after_space = space;
    }
    return (size_t)(out - utf8) - (trim && after_space && out > utf8);
}

static size_t strip_newlines(char *utf8, size_t length, TextPlace place) {
    if (place.last && utf8[length - 1] == '\n')
        length--;
    if (place.first && length && utf8[0] == '\n')
        memmove(utf8, utf8 + 1, --length);
    return length;
}

size_t space_apply(SpaceMode mode, char *utf8, size_t length, TextPlace place) {
    if (mode == SPACE_SGML || mode == SPACE_DEFAULT)
        length = strip_newlines(utf8, length, place);
    if (length && (mode == SPACE_DEFAULT || mode == SPACE_REMOVE))
        length = collapse(utf8, length, mode == SPACE_REMOVE);
    return length;
}

bool space_mode_named(Slice name, SpaceMode *mode) {
    static const struct {
        const char *name;
        SpaceMode mode;
    } modes[] = {{"preserve", SPACE_PRESERVE},
                 {"strict", SPACE_PRESERVE},
                 {"sgml", SPACE_SGML},
                 {"default", SPACE_DEFAULT},
                 {"remove", SPACE_REMOVE}};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++)
        if (slice_equal(name, slice_of(modes[i].name))) {
            *mode = modes[i].mode;
            return true;
        }
    return false;
}
