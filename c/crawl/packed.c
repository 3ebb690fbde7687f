#include "crawl/packed.h"

#include <stdint.h>

/* The three texts follow it. */
typedef struct {
    uint32_t tag, url_length, rel_length, text_length;
} Header;

void packed_append(Buffer *packed, const HtmlLink *link) {
    if (link->url.length + link->rel.length + link->text.length > UINT32_MAX) {
        packed->failed = true;
        return;
    }
    Header header = {link->tag, (uint32_t)link->url.length, (uint32_t)link->rel.length,
                     (uint32_t)link->text.length};
    buffer_append(packed, (Slice){(const char *)&header, sizeof header});
    buffer_append(packed, link->url);
    buffer_append(packed, link->rel);
    buffer_append(packed, link->text);
}

static Slice take(Slice *packed, size_t length) {
    Slice taken = {packed->data, length};
    *packed = slice_after(*packed, length);
    return taken;
}

bool packed_next(Slice *packed, HtmlLink *link) {
    Header header;
    if (packed->length < sizeof header)
        return false;
    memcpy(&header, take(packed, sizeof header).data, sizeof header);
    if (header.tag >= TAG_COUNT ||
        (uint64_t)header.url_length + header.rel_length + header.text_length > packed->length)
        return false;
    link->tag = (HtmlTag)header.tag;
    link->url = take(packed, header.url_length);
    link->rel = take(packed, header.rel_length);
    link->text = take(packed, header.text_length);
    return true;
}
