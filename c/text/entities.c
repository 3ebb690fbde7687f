#include "text/entities.h"

#include <stdint.h>

#include "text/entities.inc"
#include "text/name_hash.h"

enum { LONGEST_LEGACY_NAME = 6, SLOT_COUNT = sizeof entity_slots / sizeof *entity_slots };

/* A record is a name, then `;` if it needs one or `?` if not, then the value. This gives the place
 * of that mark. */
static const char *find_mark(Slice name) {
    for (uint32_t slot = name_hash(name); entity_slots[slot % SLOT_COUNT]; slot++) {
        const char *record = entity_records + entity_slots[slot % SLOT_COUNT];
        size_t same = 0;
        while (same < name.length && ascii_is_alnum(*record) && *record == name.data[same])
            record++, same++;
        if (same == name.length && !ascii_is_alnum(*record))
            return record;
    }
    return NULL;
}

Slice entity_value(Slice name) {
    const char *mark = name.length <= LONGEST_ENTITY_NAME ? find_mark(name) : NULL;
    return mark ? slice_of(mark + 1) : SLICE("");
}

size_t entity_legacy_prefix(Slice name, Slice *value) {
    if (name.length > LONGEST_LEGACY_NAME)
        name.length = LONGEST_LEGACY_NAME;
    for (; name.length; name.length--) {
        const char *mark = find_mark(name);
        if (mark && *mark == '?') {
            *value = slice_of(mark + 1);
            break;
        }
    }
    return name.length;
}

const char *entity_escape(uint32_t character) {
    static const char *const escapes[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    return character <= '>' ? escapes[character] : NULL;
}
