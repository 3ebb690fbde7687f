/* Changing a file that people also edit by hand, so that it is never seen half written. */
#ifndef TRAWL_STORE_REPLACE_H
#define TRAWL_STORE_REPLACE_H

#include "text/slice.h"

typedef enum { REPLACE_DONE, REPLACE_STALE, REPLACE_FAILED } Replacement;

/* Makes the file hold `after`, if it still holds `before`; a missing file holds nothing, and
 * is made private. A file keeps its mode and owner, and a symbolic link stays one. REPLACE_STALE
 * means that someone else has changed it or is about to. REPLACE_FAILED leaves the cause in errno
 * and the file as it was. */
Replacement replace_file(const char *path, Slice before, Slice after);

/* The same, whatever the file holds, and a new one gets the usual mode. A private one is always
 * new, and only for its owner. False leaves the cause in errno and the file as it was. */
bool write_file(const char *path, Slice bytes, bool is_private);

#endif
