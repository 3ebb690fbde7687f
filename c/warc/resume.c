#include "warc/resume.h"

/* Only what was written last can have missed the disk, so only that is read in full. */
enum { CHECKED_TAIL = 64 << 20, ZEROS = 16, LONGEST_LINE = 64 << 10 };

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

/* How long the block would be if the next line that begins a record were to end it. */
static uint64_t apparent_length(WarcReader *reader) {
    uint64_t stated = reader->left;
    Buffer line = {0};
    do {
        line.length = 0;
        reader_line(reader, &line, LONGEST_LINE);
    } while (line.length && !slice_equal(buffer_slice(&line), SLICE(WARC_VERSION)));
    uint64_t length = stated - reader->left - line.length - strlen(RECORD_END);
    buffer_free(&line);
    return length;
}

/* A length that has been corrupted may run past the end of the file too, and to cut there would
 * lose the records after it. Unlike a torn block, that one matches its digest. */
static bool is_whole_but_for_length(WarcSource source, uint64_t offset) {
    WarcReader *scout = reader_new(source, offset), *reader = reader_new(source, offset);
    bool is_whole =
        scout && reader && reader_next(scout) && reader_next(reader) && reader->checks_digest;
    if (is_whole) {
        reader->left = apparent_length(scout);
        is_whole = reader_finish(reader);
    }
    reader_free(scout);
    reader_free(reader);
    return is_whole;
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
    if (reader->fault == WARC_CUT_SHORT && is_whole_but_for_length(*source, found->size))
        reader->fault = WARC_WRONG_LENGTH;
    found->is_foreign |= reader->place.inside != 0;
    return !reader->fault || reader->fault == WARC_CUT_SHORT ||
           (found->size && source->size - found->size < CHECKED_TAIL && ends_in_zeros(source));
}
