#include "html/tags.h"

#include <stdint.h>

#include "html/tags.inc"
#include "text/name_hash.h"

const HtmlTagFacts html_tag_facts[TAG_COUNT] = {
#define X(id, name, categories) [TAG_##id] = {name, sizeof(name) - 1, categories},
    HTML_TAGS(X)
#undef X
};

HtmlTag html_tag_named(Slice name) {
    for (uint32_t slot = name_hash(name);; slot++) {
        HtmlTag tag = tag_slots[slot % sizeof tag_slots];
        if (tag == TAG_UNKNOWN || slice_equal(html_tag_name(tag), name))
            return tag;
    }
}
