/* A reply is the same wherever its body is cut and whether or not it is streamed. What zlib packs
 * comes back whole, and is found to be cut short if it is. */
#include <assert.h>
#include <stdint.h>
#include <zlib.h>

#include "http/reply.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_SIZE = 1 << 16 };

static const char *const codings[] = {"identity", "gzip", "deflate", "br", "br, deflate"};

static void begin(Reply *reply, Take take, const char *coding) {
    Request request = {.method = "GET", .handling = {.take = take, .max_size = MAX_SIZE}};
    Buffer line = {0};
    buffer_append(&line, SLICE("Content-Encoding: "));
    buffer_append(&line, slice_of(coding));
    bool begun = reply_expect(reply, &request) && reply_add_line(reply, SLICE("HTTP/2 200")) &&
                 reply_add_line(reply, buffer_slice(&line)) && reply_add_line(reply, SLICE("\n"));
    assert(begun);
    buffer_free(&line);
}

static void drain(Reply *reply, size_t step, Buffer *body) {
    char part[256];
    for (size_t count; body->length <= MAX_SIZE && (count = reply_read(reply, part, step));)
        buffer_append(body, (Slice){part, count});
}

static Fault receive(Take take, const char *coding, Slice bytes, size_t step, Buffer *body) {
    Reply reply = {0};
    begin(&reply, take, coding);
    body->length = 0;
    for (bool more = true; more && bytes.length;) {
        Slice chunk = {bytes.data, bytes.length < step ? bytes.length : step};
        more = reply_add_bytes(&reply, chunk);
        bytes = slice_after(bytes, chunk.length);
        if (take == TAKE_STREAM)
            drain(&reply, step, body);
    }
    reply_end(&reply, FAULT_NONE, "");
    if (take == TAKE_STREAM)
        drain(&reply, step, body);
    else
        buffer_append(body, buffer_slice(&reply.body));
    Fault fault = reply.fault;
    reply_free(&reply);
    return fault;
}

static void check_body(const char *coding, Slice bytes, size_t step) {
    Buffer whole = {0}, other = {0};
    Fault fault = receive(TAKE_WHOLE, coding, bytes, SIZE_MAX, &whole);
    assert(fault || whole.length <= MAX_SIZE);
    for (Take take = TAKE_WHOLE; take <= TAKE_STREAM && !fault; take++) {
        Fault again = receive(take, coding, bytes, step, &other);
        assert(!again && slice_equal(buffer_slice(&whole), buffer_slice(&other)));
    }
    buffer_free(&whole);
    buffer_free(&other);
}

static void check_packed(Slice text, size_t step) {
    Buffer packed = {0}, body = {0};
    uLongf length = compressBound(text.length);
    bool made = buffer_reserve(&packed, length) &&
                compress((Bytef *)packed.data, &length, (const Bytef *)text.data, text.length) == 0;
    assert(made);
    Fault fault = receive(TAKE_STREAM, "deflate", (Slice){packed.data, length}, step, &body);
    assert(!fault && slice_equal(buffer_slice(&body), text));
    fault =
        receive(TAKE_WHOLE, "deflate", (Slice){packed.data, 1 + step % (length - 1)}, step, &body);
    assert(fault == FAULT_CUT_SHORT);
    buffer_free(&packed);
    buffer_free(&body);
}

static void check_head(Slice text) {
    Head head = {0};
    head_add_line(&head, SLICE("HTTP/1.1 200 OK\r\n"));
    while (text.length) {
        const char *end = memchr(text.data, '\n', text.length);
        Slice line = end ? slice_between(text.data, end + 1) : text;
        head_add_line(&head, line);
        text = slice_after(text, line.length);
    }
    for (Field field = {0}; head_next(&head, &field);)
        assert(field.name.length && !strpbrk(field.name.data, ":-\n") &&
               !strchr(field.value.data, '\n') &&
               slice_equal(field.value, slice_trim(field.value)));
    buffer_free(&head.fields);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2 || size > MAX_SIZE)
        return 0;
    Slice bytes = {(const char *)data + 2, size - 2};
    size_t step = 1 + (size_t)data[1];
    check_body(codings[data[0] % (sizeof codings / sizeof *codings)], bytes, step);
    check_packed(bytes, step);
    check_head(bytes);
    return 0;
}
