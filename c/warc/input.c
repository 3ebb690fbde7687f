#include "warc/input.h"

#include <stddef.h>

/* Where only the head of a record is wanted, a small first step saves most of the work. */
enum { FIRST_READ = 8 << 10, FIRST_UNPACKING = 256 };

static void seek(WarcInput *input, uint64_t offset) {
    input->offset = offset;
    input->read_size = FIRST_READ;
    input->packed = SLICE("");
}

void input_begin(WarcInput *input, WarcSource source, uint64_t offset) {
    memset(input, 0, offsetof(WarcInput, raw));
    input->source = source;
    input->ready = SLICE("");
    seek(input, offset);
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
    input->format = INPUT_GZIP;
    input->in_member = input->in_gzip_header = true;
    input->member = (WarcPlace){input->offset - input->packed.length, 0};
    memset(input->gzip_extra, 0, sizeof input->gzip_extra);
    input->gzip_header = (struct isal_gzip_header){.extra = input->gzip_extra,
                                                   .extra_buf_len = sizeof input->gzip_extra};
    isal_inflate_init(&input->gzip);
    input->gzip.crc_flag = ISAL_GZIP_NO_HDR_VER;
}

/* These two give a status of ISA-L's, which is negative for a fault. */
static int read_gzip_header(WarcInput *input) {
    int status = isal_read_gzip_header(&input->gzip, &input->gzip_header);
    if (status == ISAL_EXTRA_OVERFLOW)
        input->gzip_header.extra = NULL; /* to pass over the rest of it */
    input->in_gzip_header = status != ISAL_DECOMP_OK;
    return status;
}

static int inflate_member(WarcInput *input) {
    struct inflate_state *gzip = &input->gzip;
    gzip->next_out = (uint8_t *)input->unpacked;
    gzip->avail_out = sizeof input->unpacked;
    int status = isal_inflate(gzip);
    input->ready = slice_between(input->unpacked, (const char *)gzip->next_out);
    input->member.inside += input->ready.length;
    input->in_member = status < 0 || gzip->block_state != ISAL_BLOCK_FINISH;
    return status;
}

static uint64_t number_at(const void *start) {
    const unsigned char *bytes = start;
    return bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 | (uint64_t)bytes[3] << 24;
}

/* Where the skip lengths say that the member ends, if the source goes that far; or else 0. */
static uint64_t stated_end(const WarcInput *input) {
    uint64_t length = number_at(input->gzip_extra + 4), end = input->member.offset + length;
    bool is_stated = length && memcmp(input->gzip_extra, SKIP_LENGTHS, 4) == 0;
    return is_stated && end <= input->source.size ? end : 0;
}

static void unpack(WarcInput *input) {
    struct inflate_state *gzip = &input->gzip;
    /* With its output full, ISA-L may hold more, for which it needs no input. */
    bool is_starved = (gzip->avail_out || !input->member.inside) && !have_packed(input);
    if (is_starved) {
        if (!input->fault) /* damage, too, can make a member run to the end of the file */
            input->fault = stated_end(input) ? WARC_BAD_GZIP : WARC_CUT_SHORT;
        return;
    }
    uint64_t most = FIRST_UNPACKING + input->member.inside / 2;
    size_t step = input->packed.length < most ? input->packed.length : most;
    gzip->next_in = (uint8_t *)input->packed.data;
    gzip->avail_in = (uint32_t)step;
    if ((input->in_gzip_header ? read_gzip_header : inflate_member)(input) < 0)
        input->fault = WARC_BAD_GZIP; /* and avail_in means nothing */
    else
        input->packed = slice_after(input->packed, step - gzip->avail_in);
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
        return (WarcPlace){input->member.offset, input->member.inside - input->ready.length};
    return (WarcPlace){input->offset - input->ready.length - input->packed.length, 0};
}

static void move_to(WarcInput *input, uint64_t target) {
    uint64_t reached = input->offset - input->packed.length;
    if (reached <= target && target < input->offset)
        input->packed = slice_after(input->packed, target - reached);
    else
        seek(input, target);
}

/* No checksum covers the skip lengths, so they count only if they lead to the size that ends a
 * member. */
static bool leave_member(WarcInput *input, uint64_t size) {
    uint64_t reached = input->offset - input->packed.length, end = stated_end(input);
    if (!input->in_member || end < reached + 4 || number_at(input->gzip_extra + 8) != size)
        return false;
    move_to(input, end - 4);
    bool is_end =
        have_packed(input) && input->packed.length >= 4 && number_at(input->packed.data) == size;
    move_to(input, is_end ? end : reached);
    input->in_member = !is_end;
    return is_end;
}

bool input_jump(WarcInput *input, uint64_t count) {
    WarcPlace place = input_place(input);
    uint64_t target = place.offset + count;
    if (input->fault)
        return false;
    if (input->format == INPUT_GZIP) {
        if (!leave_member(input, place.inside + count))
            return false;
    } else if (input->offset <= target && target <= input->source.size) {
        seek(input, target);
    } else {
        return false;
    }
    input->ready = SLICE("");
    return true;
}
