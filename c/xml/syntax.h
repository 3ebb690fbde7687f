/* The characters and names of XML 1.0, in valid UTF-8. */
#ifndef TRAWL_XML_SYNTAX_H
#define TRAWL_XML_SYNTAX_H

#include <stdint.h>

#include "text/buffer.h"

static inline bool xml_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static inline const char *xml_skip_space(const char *at, const char *end) {
    while (at < end && xml_is_space(*at))
        at++;
    return at;
}

static inline bool xml_is_blank(Slice text) {
    return xml_skip_space(text.data, slice_end(text)) == slice_end(text);
}

bool xml_allows(uint32_t character);
bool xml_allows_all(Slice text);

/* The name that starts at `at`, or an empty slice there. */
Slice xml_name_at(const char *at, const char *end);

/* Appends what HTML's `&name;` stands for, as character references. False if there is none. */
bool xml_append_html_entity(Buffer *out, Slice name);
void xml_append_reference(Buffer *out, uint32_t character);

#endif
