/* HTML's named character references, which ill-formed XML borrows too. The slices that come back
 * are static UTF-8 with a NUL after them. */
#ifndef TRAWL_TEXT_ENTITIES_H
#define TRAWL_TEXT_ENTITIES_H

#include <stdint.h>

#include "text/slice.h"

enum { LONGEST_ENTITY_NAME = 31 };

/* What `&name;` stands for, or an empty slice. */
Slice entity_value(Slice name);

/* Finds the longest start of `name` that counts with no semicolon, as `copy` does in `&copy2024`.
 * Gives its length, or 0. */
size_t entity_legacy_prefix(Slice name, Slice *value);

/* The reference that stands for & < > or " in XML and HTML, or NULL for any other character. */
const char *entity_escape(uint32_t character);

#endif
