#include "text/gaps.h"

#include <stdint.h>
#include <unicode/ucnv.h>

static const char *const incomplete[] = {"ISO-8859-16", "Big5-HKSCS", "GB18030"};

bool gaps_open(Gaps *gaps, const char *id) {
    for (size_t i = 0; i < sizeof incomplete / sizeof *incomplete; i++) {
        UErrorCode status = U_ZERO_ERROR;
        const char *other = ucnv_getAlias(incomplete[i], 0, &status);
        if (other && !strcmp(id, other)) {
            gaps->converter = iconv_open("UTF-8", incomplete[i]);
            gaps->is_open = (intptr_t)gaps->converter != -1;
        }
    }
    return gaps->is_open;
}

void gaps_close(Gaps *gaps) {
    if (gaps->is_open)
        iconv_close(gaps->converter);
}

Slice gaps_fill(Gaps *gaps, Slice bytes, char room[GAP_SIZE]) {
    char *in = (char *)bytes.data, *out = room;
    size_t left = GAP_SIZE;
    if (gaps->is_open) {
        iconv(gaps->converter, &in, &bytes.length, &out, &left);
        iconv(gaps->converter, NULL, NULL, &out, &left);
    }
    return slice_between(room, bytes.length ? room : out);
}
