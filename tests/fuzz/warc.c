/* An archive reads the same however its bytes arrive. What is captured comes back whole, by
 * reading and by skipping, and any part of it that a kill could leave can be resumed. */
#include <assert.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "warc/capture.h"
#include "warc/message.h"
#include "warc/resume.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
    Slice bytes;
    size_t step;
} Memory;

static ssize_t read_memory(void *context, char *out, size_t size, uint64_t offset) {
    const Memory *memory = context;
    Slice rest = slice_after(memory->bytes, offset);
    size_t count = rest.length < size ? rest.length : size;
    count = count < memory->step ? count : memory->step;
    memcpy(out, rest.data, count);
    return (ssize_t)count;
}

static WarcReader *open_memory(Memory *memory) {
    return reader_new((WarcSource){read_memory, memory, memory->bytes.length}, 0);
}

/* Gives the offsets of the sound records, and unless it skips, their payloads. */
static WarcFault read_all(Memory memory, bool skips, Buffer *offsets, Buffer *payloads) {
    WarcReader *reader = open_memory(&memory);
    Message message = {0};
    offsets->length = payloads->length = 0;
    while (reader_next(reader)) {
        size_t before = payloads->length;
        message_begin(&message, reader);
        for (Slice part;
             !skips && message.head.status && (part = message_read(&message, reader)).length;)
            buffer_append(payloads, part);
        if ((skips ? reader_skip : reader_finish)(reader))
            buffer_append(offsets, (Slice){(char *)&reader->place, sizeof reader->place});
        else
            payloads->length = before;
    }
    WarcFault fault = reader->fault;
    message_free(&message);
    reader_free(reader);
    return fault;
}

static void check_reading(Slice bytes, size_t step, const Slice *payload) {
    Buffer offsets = {0}, payloads = {0}, other_offsets = {0}, other_payloads = {0};
    WarcFault fault = read_all((Memory){bytes, SIZE_MAX}, false, &offsets, &payloads);
    WarcFault again = read_all((Memory){bytes, step}, false, &other_offsets, &other_payloads);
    assert(!fault == !again);
    assert(fault || slice_equal(buffer_slice(&payloads), buffer_slice(&other_payloads)));
    again = read_all((Memory){bytes, step}, true, &other_offsets, &other_payloads);
    if (payload)
        assert(!fault && !again && slice_equal(buffer_slice(&payloads), *payload) &&
               slice_equal(buffer_slice(&offsets), buffer_slice(&other_offsets)));
    buffer_free(&offsets);
    buffer_free(&payloads);
    buffer_free(&other_offsets);
    buffer_free(&other_payloads);
}

static void check_in_record(Slice block, size_t step) {
    char head[200];
    const char *start = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n";
    (void)snprintf(head, sizeof head, "WARC/1.0\r\nContent-Length: %zu\r\n\r\n%s",
                   strlen(start) + block.length, start);
    Buffer record = {0};
    buffer_append(&record, slice_of(head));
    buffer_append(&record, block);
    check_reading(buffer_slice(&record), step, NULL);
    buffer_free(&record);
}

static void write_archive(Slice payload, bool is_gzip, Buffer *archive) {
    int file = memfd_create("warc", 0);
    WarcWriter *writer = writer_new(file, 0, is_gzip, "a.warc", ".");
    int error = writer_describe(writer, "a.warc", SLICE("software: fuzz\r\n"));
    CapturedRequest request = {.url = SLICE("http://a.test/"), .head = SLICE("GET / HTTP/1.1\r\n")};
    Recorder *capture = capture_new(writer, &request);
    capture->add_line(capture, SLICE("HTTP/2 200 \r\n"));
    capture->add_line(capture, SLICE("a: b\r\n"));
    capture->add_line(capture, SLICE("\r\n"));
    capture->add_bytes(capture, payload);
    capture->end(capture, TRUNCATION_NONE, "");
    error |= writer_error(writer);
    assert(!error);
    size_t size = file_source(&file).size;
    bool has_read =
        buffer_reserve(archive, size) && pread(file, archive->data, size, 0) == (ssize_t)size;
    assert(has_read);
    archive->length = size;
    writer_release(writer);
}

static void check_torn(Slice start, bool is_gzip, size_t step) {
    Memory memory = {start, step};
    WarcReader *reader = open_memory(&memory);
    Resumption found;
    bool resumes = find_resumption(reader, is_gzip, &found);
    assert(resumes && !found.is_foreign && found.size <= start.length);
    reader_free(reader);
    check_reading((Slice){start.data, found.size}, step, &SLICE(""));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 4)
        return 0;
    Slice bytes = {(const char *)data + 4, size - 4};
    size_t step = 1 + (size_t)data[0];
    bool is_gzip = data[1] & 1;
    check_reading(bytes, step, NULL);
    check_in_record(bytes, step);
    Buffer archive = {0};
    write_archive(bytes, is_gzip, &archive);
    check_reading(buffer_slice(&archive), step, &bytes);
    size_t at = ((size_t)data[2] << 8 | data[3]) % archive.length;
    check_torn((Slice){archive.data, at}, is_gzip, step);
    archive.data[at] = (char)data[0];
    check_reading(buffer_slice(&archive), step, NULL);
    buffer_free(&archive);
    return 0;
}
