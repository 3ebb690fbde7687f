/* The input's lines are patterns, and all of it is the text. */
#undef NDEBUG
#include <assert.h>

#include "text/lexicon.h"
#include "text/scan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice text = {(const char *)data, size};
    if (!size || scan_utf8(text.data, slice_end(text)) != slice_end(text))
        return 0;
    Lexicon lexicon = {0};
    uintptr_t lines = 0;
    for (const char *at = text.data, *end; (end = memchr(at, '\n', (size_t)(slice_end(text) - at)));
         at = end + 1)
        assert(lexicon_add(&lexicon, slice_between(at, end), ++lines));
    size_t offset = 0, before = 0;
    for (uintptr_t line; (line = lexicon_next(&lexicon, text, &offset)); before = offset)
        assert(line <= lines && offset > before && offset <= size);
    lexicon_free(&lexicon);
    return 0;
}
