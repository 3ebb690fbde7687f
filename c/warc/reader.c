#include "warc/reader.h"

#include <errno.h>
#include <stddef.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAGIC "WARC/"
enum { LARGEST_HEAD = 1 << 20, LONGEST_VERSION = 16, MOST_DIGITS = 18 };

WarcReader *reader_new(WarcSource source, uint64_t offset) {
    WarcReader *reader = malloc(sizeof *reader);
    if (!reader)
        return NULL;
    memset(reader, 0, offsetof(WarcReader, input));
    input_begin(&reader->input, source, offset);
    return reader;
}

void reader_free(WarcReader *reader) {
    if (!reader)
        return;
    digest_free(&reader->digest);
    buffer_free(&reader->head.fields);
    buffer_free(&reader->line);
    free(reader);
}

static ssize_t read_file(void *descriptor, char *out, size_t size, uint64_t offset) {
    return TEMP_FAILURE_RETRY(pread(*(int *)descriptor, out, size, (off_t)offset));
}

WarcSource file_source(const int *descriptor) {
    struct stat file;
    uint64_t size = fstat(*descriptor, &file) == 0 ? (uint64_t)file.st_size : 0;
    return (WarcSource){read_file, (void *)descriptor, size};
}

static bool fail(WarcReader *reader, WarcFault fault) {
    if (!reader->fault)
        reader->fault = fault;
    return false;
}

static bool ran_out(WarcReader *reader) {
    return fail(reader, reader->input.fault ? reader->input.fault : WARC_CUT_SHORT);
}

/* Appends from `bytes` to a line, up to its end or `most` bytes in all. Gives how many. */
static size_t extend_line(Buffer *line, Slice bytes, size_t most) {
    const char *end = memchr(bytes.data, '\n', bytes.length);
    size_t count = end ? (size_t)(end + 1 - bytes.data) : bytes.length;
    if (count > most - line->length)
        count = most - line->length;
    buffer_append(line, (Slice){bytes.data, count});
    return count;
}

static bool wants_more(const Buffer *line, size_t start, size_t most) {
    return !line->failed && line->length < most &&
           (line->length == start || line->data[line->length - 1] != '\n');
}

static bool read_head_line(WarcReader *reader, size_t most) {
    Buffer *line = &reader->line;
    for (line->length = 0; wants_more(line, 0, most);) {
        Slice bytes = input_peek(&reader->input);
        if (!bytes.length)
            return false;
        input_take(&reader->input, extend_line(line, bytes, most));
    }
    return !line->failed || fail(reader, WARC_NO_MEMORY);
}

static bool read_version(WarcReader *reader) {
    bool is_whole = read_head_line(reader, LONGEST_VERSION);
    Slice line = buffer_slice(&reader->line);
    if (!slice_starts_with(line, SLICE(MAGIC)) && !slice_starts_with(SLICE(MAGIC), line))
        return fail(reader, WARC_NO_RECORD);
    return is_whole || ran_out(reader);
}

/* They have the syntax of HTTP's, with no status line before them. */
static bool read_fields(WarcReader *reader) {
    Head *head = &reader->head;
    head_clear(head);
    head->status = 200;
    while (!head->is_whole) {
        if (!read_head_line(reader, LARGEST_HEAD))
            return ran_out(reader);
        head_add_line(head, buffer_slice(&reader->line));
        if (head->size >= LARGEST_HEAD)
            return fail(reader, WARC_LONG_HEAD);
    }
    return !head->fields.failed || fail(reader, WARC_NO_MEMORY);
}

static bool read_length(WarcReader *reader) {
    Slice length = reader_field(reader, SLICE("content_length"));
    if (!length.length || length.length > MOST_DIGITS ||
        strspn(length.data, "0123456789") != length.length)
        return fail(reader, WARC_NO_LENGTH);
    reader->left = strtoull(length.data, NULL, 10);
    return true;
}

/* A gzip member has a checksum of its own. Where a block is not all that came, tools differ on what
 * its digest is of. */
static bool begin_digest(WarcReader *reader) {
    reader->checks_digest = (reader->input.format == INPUT_PLAIN || reader->place.inside) &&
                            digest_is_known(reader_field(reader, SLICE("warc_block_digest"))) &&
                            !reader_has_type(reader, SLICE("revisit")) &&
                            !reader_field(reader, SLICE("warc_truncated")).length;
    return !reader->checks_digest || digest_begin(&reader->digest) || fail(reader, WARC_NO_MEMORY);
}

static bool is_line_break(char byte) {
    return byte == '\r' || byte == '\n';
}

bool reader_next(WarcReader *reader) {
    if (!reader_finish(reader))
        return false;
    WarcInput *input = &reader->input;
    Slice bytes;
    while ((bytes = input_peek(input)).length && is_line_break(*bytes.data))
        input_take(input, 1);
    reader->place = input_place(input);
    if (!bytes.length)
        return fail(reader, input->fault);
    reader->in_record =
        read_version(reader) && read_fields(reader) && read_length(reader) && begin_digest(reader);
    return reader->in_record;
}

Slice reader_peek(WarcReader *reader) {
    if (!reader->left || reader->fault)
        return SLICE("");
    Slice bytes = input_peek(&reader->input);
    if (!bytes.length)
        ran_out(reader);
    return (Slice){bytes.data, bytes.length < reader->left ? bytes.length : reader->left};
}

void reader_take(WarcReader *reader, size_t count) {
    if (reader->checks_digest)
        digest_add(&reader->digest, (Slice){reader->input.ready.data, count});
    input_take(&reader->input, count);
    reader->left -= count;
}

void reader_line(WarcReader *reader, Buffer *line, size_t most) {
    size_t start = line->length;
    for (Slice bytes;
         wants_more(line, start, start + most) && (bytes = reader_peek(reader)).length;)
        reader_take(reader, extend_line(line, bytes, start + most));
    if (line->failed)
        fail(reader, WARC_NO_MEMORY);
}

/* Some tools write fewer line breaks than they should. */
static bool read_record_end(WarcReader *reader) {
    WarcInput *input = &reader->input;
    size_t breaks = 0;
    Slice bytes = SLICE("");
    while (breaks < 2 && (bytes = input_peek_in_member(input)).length &&
           is_line_break(*bytes.data)) {
        breaks += *bytes.data == '\n';
        input_take(input, 1);
    }
    reader->is_unterminated = breaks < 2;
    if (bytes.length && (!breaks || (breaks == 1 && *bytes.data != *MAGIC)))
        return fail(reader, WARC_WRONG_LENGTH);
    bool lacks_checksum = input->in_member && !input_peek_in_member(input).length;
    return !(lacks_checksum && input->fault) || fail(reader, input->fault);
}

bool reader_finish(WarcReader *reader) {
    if (!reader->in_record || reader->fault)
        return !reader->fault;
    reader->in_record = false;
    for (Slice bytes; (bytes = reader_peek(reader)).length;)
        reader_take(reader, bytes.length);
    if (reader->fault || !read_record_end(reader))
        return false;
    return !reader->checks_digest ||
           digest_matches(&reader->digest, reader_field(reader, SLICE("warc_block_digest"))) ||
           fail(reader, WARC_WRONG_DIGEST);
}

bool reader_skip(WarcReader *reader) {
    bool is_gzip = reader->input.format == INPUT_GZIP;
    reader->checks_digest = false;
    if (reader->in_record && !reader->fault &&
        input_jump(&reader->input, reader->left + (is_gzip ? strlen(RECORD_END) : 0))) {
        reader->left = 0;
        reader->in_record = !is_gzip;
    }
    return reader_finish(reader);
}

Slice reader_field(const WarcReader *reader, Slice name) {
    Slice value = head_value(&reader->head, name);
    if (value.length > 1 && *value.data == '<' && slice_end(value)[-1] == '>')
        return (Slice){value.data + 1, value.length - 2};
    return value;
}

bool reader_date(const WarcReader *reader, time_t *date) {
    struct tm parts = {0};
    Slice text = head_value(&reader->head, SLICE("warc_date"));
    const char *rest = strptime(text.data, "%Y-%m-%dT%H:%M:%S", &parts);
    if (rest && *rest == '.')
        rest += strspn(rest, ".0123456789");
    if (!rest || *rest != 'Z')
        return false;
    *date = timegm(&parts);
    return true;
}

bool reader_has_type(const WarcReader *reader, Slice type) {
    return slice_equal_caseless(reader_field(reader, SLICE("warc_type")), type);
}

const char *warc_fault_name(WarcFault fault) {
    static const char *const NAMES[] = {
        [WARC_SOUND] = "none",
        [WARC_UNREADABLE] = "unreadable",
        [WARC_NO_MEMORY] = "no_memory",
        [WARC_CUT_SHORT] = "cut_short",
        [WARC_BAD_GZIP] = "bad_gzip",
        [WARC_NO_RECORD] = "no_record",
        [WARC_LONG_HEAD] = "long_head",
        [WARC_NO_LENGTH] = "no_length",
        [WARC_WRONG_LENGTH] = "wrong_length",
        [WARC_WRONG_DIGEST] = "wrong_digest",
    };
    return NAMES[fault];
}
