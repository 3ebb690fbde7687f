#include "xml/syntax.h"

#include <stdio.h>

#include "text/entities.h"
#include "text/utf8.h"

bool xml_allows(uint32_t c) {
    if (c < ' ')
        return xml_is_space((char)c);
    return c < 0xD800 || (c >= 0xE000 && c < 0xFFFE) || (c > 0xFFFF && c <= LAST_CODE_POINT);
}

bool xml_allows_all(Slice text) {
    for (const char *at = text.data, *end = slice_end(text); at < end;)
        if (!xml_allows(utf8_next(&at)))
            return false;
    return true;
}

static bool starts_name(uint32_t c) {
    static const uint32_t ranges[][2] = {{0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x2FF},
                                         {0x370, 0x37D},   {0x37F, 0x1FFF},  {0x200C, 0x200D},
                                         {0x2070, 0x218F}, {0x2C00, 0x2FEF}, {0x3001, 0xD7FF},
                                         {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF}};
    if (c < 0x80)
        return ascii_is_alpha((char)c) || c == '_' || c == ':';
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (c >= ranges[i][0] && c <= ranges[i][1])
            return true;
    return false;
}

static bool continues_name(uint32_t c) {
    return starts_name(c) || (c >= '0' && c <= '9') || c == '-' || c == '.' || c == 0xB7 ||
           (c >= 0x300 && c <= 0x36F) || c == 0x203F || c == 0x2040;
}

Slice xml_name_at(const char *at, const char *end) {
    const char *stop = at, *next = at;
    if (next < end && starts_name(utf8_next(&next)))
        do
            stop = next;
        while (next < end && continues_name(utf8_next(&next)));
    return slice_between(at, stop);
}

void xml_append_reference(Buffer *out, uint32_t character) {
    char reference[sizeof "&#4294967295;"];
    int length = snprintf(reference, sizeof reference, "&#%u;", (unsigned)character);
    buffer_append(out, (Slice){reference, (size_t)length});
}

bool xml_append_html_entity(Buffer *out, Slice name) {
    Slice value = entity_value(name);
    for (const char *at = value.data, *end = slice_end(value); at != end;)
        xml_append_reference(out, utf8_next(&at));
    return value.length > 0;
}
