/* A date that is taken apart has fields of the right width, and a zone that lies in the text. */
#include "text/date.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice text = {size ? (const char *)data : "", size};
    DateFields date;
    if (!date_scan(text, &date))
        return 0;
    assert(date.year >= 0 && date.year <= 9999 && abs(date.offset) < 100 * 60);
    int pairs[] = {date.month, date.day, date.hour, date.minute, date.second};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        assert(pairs[i] >= 0 && pairs[i] <= 99);
    assert(!date.zone.length ||
           (date.zone.data > text.data && !date.offset && slice_end(date.zone) <= slice_end(text)));
    return 0;
}
