#include "warc/input.h"

#include <stddef.h>

/* Where only the head of a record is wanted, a small first step saves most of the work. */
enum { FIRST_READ = 8 << 10, FIRST_UNPACKING = 1 << 10, GZIP_ONLY = MAX_WBITS + 16 };

static void seek(WarcInput *input, uint64_t offset) {
    input->offset = offset;
    input->read_size = FIRST_READ;
    input->packed = input->ready = SLICE("");
    input->in_member = false;
}

void input_begin(WarcInput *input, WarcSource source, uint64_t offset) {
    memset(input, 0, offsetof(WarcInput, raw));
    input->source = source;
    seek(input, offset);
}

void input_end(WarcInput *input) {
    if (input->format == INPUT_GZIP)
        inflateEnd(&input->zlib);
}

static bool have_packed(WarcInput *input) {
    if (input->packed.length)
        return true;
    ssize_t count =
        input->source.read(input->source.context, input->raw, input->read_size, input->offset);
    if (count < 0)
        input->fault = WARC_UNREADABLE;
    if (count <= 0)
        return false;
    input->packed = (Slice){input->raw, (size_t)count};
    input->offset += (size_t)count;
    input->read_size = sizeof input->raw;
    return true;
}

static void begin_member(WarcInput *input) {
    if (input->format == INPUT_GZIP) {
        inflateReset(&input->zlib);
    } else if (inflateInit2(&input->zlib, GZIP_ONLY) != Z_OK) {
        input->fault = WARC_NO_MEMORY;
        return;
    }
    input->format = INPUT_GZIP;
    input->in_member = true;
    input->member_offset = input->offset - input->packed.length;
    memset(input->gzip_extra, 0, sizeof input->gzip_extra);
    input->gzip_header = (gz_header){.extra = input->gzip_extra, .extra_max = SKIP_LENGTHS_SIZE};
    inflateGetHeader(&input->zlib, &input->gzip_header);
}

static void unpack(WarcInput *input) {
    z_stream *zlib = &input->zlib;
    /* With its output full, zlib may hold more, for which it needs no input. */
    bool is_starved = zlib->avail_out && !have_packed(input);
    if (is_starved) {
        input->fault = input->fault ? input->fault : WARC_CUT_SHORT;
        return;
    }
    zlib->next_in = (const Bytef *)input->packed.data;
    zlib->avail_in = (uInt)input->packed.length;
    zlib->next_out = (Bytef *)input->unpacked;
    zlib->avail_out = zlib->total_out ? sizeof input->unpacked : FIRST_UNPACKING;
    int result = inflate(zlib, Z_NO_FLUSH);
    input->packed = slice_after(input->packed, input->packed.length - zlib->avail_in);
    input->ready = slice_between(input->unpacked, (const char *)zlib->next_out);
    if (result == Z_STREAM_END)
        input->in_member = false;
    else if (result != Z_OK && result != Z_BUF_ERROR)
        input->fault = result == Z_MEM_ERROR ? WARC_NO_MEMORY : WARC_BAD_GZIP;
}

Slice input_peek_in_member(WarcInput *input) {
    if (input->format == INPUT_PLAIN)
        return input_peek(input);
    while (!input->ready.length && !input->fault && input->in_member)
        unpack(input);
    return input->ready;
}

Slice input_peek(WarcInput *input) {
    while (!input->ready.length && !input->fault) {
        if (input->in_member) {
            unpack(input);
        } else if (!have_packed(input)) {
            break;
        } else if (input->format == INPUT_GZIP ||
                   (input->format == INPUT_UNKNOWN && *input->packed.data == '\x1F')) {
            begin_member(input);
        } else {
            input->format = INPUT_PLAIN;
            input->ready = input->packed;
            input->packed = SLICE("");
        }
    }
    return input->ready;
}

WarcPlace input_place(const WarcInput *input) {
    if (input->format == INPUT_GZIP && (input->in_member || input->ready.length))
        return (WarcPlace){input->member_offset, input->zlib.total_out - input->ready.length};
    return (WarcPlace){input->offset - input->ready.length - input->packed.length, 0};
}

static uint64_t skip_length(const WarcInput *input, size_t index) {
    const unsigned char *bytes = input->gzip_extra + 4 + 4 * index;
    return bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24;
}

bool input_jump(WarcInput *input, uint64_t count) {
    WarcPlace place = input_place(input);
    uint64_t target = place.offset + count;
    if (input->format == INPUT_GZIP) {
        if (!input->in_member || memcmp(input->gzip_extra, SKIP_LENGTHS, 4) != 0 ||
            skip_length(input, 1) != place.inside + count)
            return false;
        target = place.offset + skip_length(input, 0);
    }
    uint64_t reached = input->offset - input->packed.length;
    if (input->fault || target < reached || target > input->source.size)
        return false;
    if (target < input->offset) {
        input->packed = slice_after(input->packed, target - reached);
        input->ready = SLICE("");
        input->in_member = false;
    } else {
        seek(input, target);
    }
    return true;
}
