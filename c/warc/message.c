#include "warc/message.h"

enum { LARGEST_HEAD = 512 << 10, LONGEST_CHUNK_LINE = 1 << 10, MOST_DIGITS = 15 };

void message_free(Message *message) {
    buffer_free(&message->head.fields);
    buffer_free(&message->lines);
    buffer_free(&message->chunk_line);
}

static void add_line(Message *message, Slice start, Slice rest) {
    size_t at = message->lines.length;
    buffer_append(&message->lines, start);
    buffer_append(&message->lines, rest);
    buffer_append(&message->lines, SLICE("\r\n"));
    head_add_line(&message->head, slice_after(buffer_slice(&message->lines), at));
}

static void make_head(Message *message, const WarcReader *reader) {
    Slice type = reader_field(reader, SLICE("content_type"));
    add_line(message, SLICE("HTTP/1.1 200 OK"), SLICE(""));
    if (type.length)
        add_line(message, SLICE("Content-Type: "), type);
    add_line(message, SLICE(""), SLICE(""));
}

static void read_head(Message *message, WarcReader *reader) {
    Buffer *lines = &message->lines;
    while (!message->head.is_whole && lines->length < LARGEST_HEAD) {
        size_t at = lines->length;
        reader_line(reader, lines, LARGEST_HEAD);
        Slice line = slice_after(buffer_slice(lines), at);
        if (!line.length || (!at && !slice_starts_with(line, SLICE("HTTP/"))))
            break;
        head_add_line(&message->head, line);
    }
    /* The block may stop before the empty line. */
    if (!message->head.is_whole && message->head.status && !reader->left) {
        if (lines->data[lines->length - 1] != '\n')
            buffer_append(lines, SLICE("\r\n"));
        add_line(message, SLICE(""), SLICE(""));
    }
}

void message_begin(Message *message, WarcReader *reader) {
    head_clear(&message->head);
    message->lines.length = message->chunk_left = 0;
    if (reader_has_type(reader, SLICE("resource")))
        make_head(message, reader);
    else
        read_head(message, reader);
    if (message->lines.failed || message->head.fields.failed)
        reader->fault = WARC_NO_MEMORY;
    if (!message->head.is_whole)
        message->head.status = 0;
    Slice coding = head_value(&message->head, SLICE("transfer_encoding"));
    message->state = strcasestr(coding.data, "chunked") ? PAYLOAD_FIRST_CHUNK : PAYLOAD_PLAIN;
}

static bool parse_chunk_size(Slice line, uint64_t *size) {
    size_t digits = 0;
    for (*size = 0; digits < line.length && ascii_hex_value(line.data[digits]) >= 0; digits++)
        *size = *size << 4 | (uint64_t)ascii_hex_value(line.data[digits]);
    Slice rest = slice_trim(slice_after(line, digits));
    return digits && digits <= MOST_DIGITS && slice_end(line)[-1] == '\n' &&
           (!rest.length || *rest.data == ';');
}

static Slice read_chunk_line(Message *message, WarcReader *reader) {
    message->chunk_line.length = 0;
    reader_line(reader, &message->chunk_line, LONGEST_CHUNK_LINE);
    return buffer_slice(&message->chunk_line);
}

static Slice take(WarcReader *reader, uint64_t most) {
    Slice bytes = reader_peek(reader);
    if (bytes.length > most)
        bytes.length = most;
    reader_take(reader, bytes.length);
    return bytes;
}

Slice message_read(Message *message, WarcReader *reader) {
    if (message->state == PAYLOAD_PLAIN)
        return take(reader, UINT64_MAX);
    if (message->state != PAYLOAD_ENDED && !message->chunk_left) {
        bool is_first = message->state == PAYLOAD_FIRST_CHUNK;
        if (!is_first)
            read_chunk_line(message, reader); /* the end of the chunk before */
        Slice line = read_chunk_line(message, reader);
        uint64_t size;
        if (parse_chunk_size(line, &size)) {
            message->chunk_left = size;
            message->state = size ? PAYLOAD_CHUNKS : PAYLOAD_ENDED;
        } else if (is_first) { /* tools that record a browser keep the field, but not the chunks */
            message->state = PAYLOAD_PLAIN;
            return line;
        }
    }
    Slice bytes = take(reader, message->chunk_left);
    message->chunk_left -= bytes.length;
    return bytes;
}

bool message_is_truncated(const Message *message, const WarcReader *reader) {
    return message->state == PAYLOAD_CHUNKS || reader_field(reader, SLICE("warc_truncated")).length;
}
