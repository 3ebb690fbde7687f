#include "warc/resume.h"

/* Only what was written last can have missed the disk, so only that is read in full. */
enum { CHECKED_TAIL = 64 << 20, ZEROS = 16 };

/* After a power cut, a file may have its new length but not its new bytes. */
static bool ends_in_zeros(const WarcSource *source) {
    char tail[ZEROS];
    const char zeros[ZEROS] = {0};
    return source->size >= ZEROS &&
           source->read(source->context, tail, ZEROS, source->size - ZEROS) == ZEROS &&
           memcmp(tail, zeros, ZEROS) == 0;
}

static bool is_foreign(const WarcReader *reader, bool is_gzip) {
    return reader->place.inside || is_gzip != (reader->input.format == INPUT_GZIP);
}

bool is_unused(WarcReader *reader, bool is_gzip) {
    while (reader_next(reader))
        if (is_foreign(reader, is_gzip) || !reader_has_type(reader, SLICE("warcinfo")))
            return false;
    return !reader->fault && !reader->is_unterminated;
}

bool find_resumption(WarcReader *reader, bool is_gzip, Resumption *found) {
    const WarcSource *source = &reader->input.source;
    *found = (Resumption){0};
    while (reader_next(reader)) {
        found->is_foreign = is_foreign(reader, is_gzip);
        bool is_recent = reader->place.offset + reader->left + CHECKED_TAIL > source->size;
        if (found->is_foreign || !(is_recent ? reader_finish : reader_skip)(reader) ||
            (reader->is_unterminated && !is_gzip && !input_peek(&reader->input).length))
            break;
    }
    found->size = reader->place.offset;
    if (reader->fault == WARC_UNREADABLE || reader->fault == WARC_NO_MEMORY)
        return false;
    found->is_foreign |= reader->place.inside != 0;
    return !reader->fault || reader->fault == WARC_CUT_SHORT ||
           (found->size && source->size - found->size < CHECKED_TAIL && ends_in_zeros(source));
}
