#include "warc/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <openssl/rand.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "warc/reader.h"

enum {
    LEVEL = 2,
    SKIP_LENGTHS_AT = 16, /* in a member */
    OUTPUT_STEP = 64 << 10,
    /* What is smaller goes out in one write, which a kill is unlikely to tear. */
    MOST_HELD_BACK = 4 << 20,
};

/* Of a member that is deflated, has no date, comes from Unix and has room for its skip lengths. */
#define GZIP_HEADER "\x1F\x8B\x08\x04\0\0\0\0\0\x03\x0C\0" SKIP_LENGTHS "\0\0\0\0\0\0\0\0"

struct WarcWriter {
    atomic_int holders, error;
    atomic_bool is_unsynced;
    int file;
    bool is_gzip;
    char *name, *folder;

    pthread_mutex_t lock; /* for the rest */
    uint64_t size;        /* of the file, which `output` will follow */
    Buffer output, head;
    RecordId info;
    Digest block, payload;
    uint64_t packed; /* how many bytes have gone into the present member */
    struct isal_zstream gzip;
    _Alignas(max_align_t) uint8_t gzip_memory[ISAL_DEF_LVL2_DEFAULT];
};

RecordId record_id(void) {
    RecordId id;
    uint16_t bits[8] = {0};
    RAND_bytes((unsigned char *)bits, sizeof bits);
    (void)snprintf(id.text, sizeof id.text, "<urn:uuid:%04x%04x-%04x-4%03x-%04x-%04x%04x%04x>",
                   bits[0], bits[1], bits[2], bits[3] & 0xFFFU, (bits[4] & 0x3FFFU) | 0x8000U,
                   bits[5], bits[6], bits[7]);
    return id;
}

void record_add_field(Buffer *fields, const char *name, const char *value) {
    if (!value)
        return;
    buffer_append(fields, slice_of(name));
    buffer_append(fields, SLICE(": "));
    buffer_append(fields, slice_of(value));
    buffer_append(fields, SLICE("\r\n"));
}

WarcWriter *writer_new(int file, uint64_t size, bool is_gzip, const char *name,
                       const char *folder) {
    WarcWriter *writer = calloc(1, sizeof *writer);
    if (!writer) {
        close(file);
        return NULL;
    }
    atomic_init(&writer->holders, 1);
    pthread_mutex_init(&writer->lock, NULL);
    writer->file = file;
    writer->size = size;
    writer->is_gzip = is_gzip;
    writer->folder = strdup(folder);
    writer->name = strdup(name);
    if (writer->name && writer->folder)
        return writer;
    writer_release(writer);
    return NULL;
}

WarcWriter *writer_hold(WarcWriter *writer) {
    atomic_fetch_add(&writer->holders, 1);
    return writer;
}

void writer_release(WarcWriter *writer) {
    if (atomic_fetch_sub(&writer->holders, 1) != 1)
        return;
    close(writer->file);
    digest_free(&writer->block);
    digest_free(&writer->payload);
    buffer_free(&writer->output);
    buffer_free(&writer->head);
    pthread_mutex_destroy(&writer->lock);
    free(writer->name);
    free(writer->folder);
    free(writer);
}

const char *writer_name(const WarcWriter *writer) {
    return writer->name;
}

int writer_error(const WarcWriter *writer) {
    return writer->error;
}

const char *writer_folder(const WarcWriter *writer) {
    return writer->folder;
}

int writer_fail(WarcWriter *writer, int error) {
    int first = 0;
    return atomic_compare_exchange_strong(&writer->error, &first, error) ? error : first;
}

static void flush(WarcWriter *writer) {
    if (!writer_fail(writer, writer->output.failed ? ENOMEM : 0))
        writer_fail(writer, write_at(writer->file, buffer_slice(&writer->output), writer->size));
    writer->size += writer->output.length;
    writer->output.length = 0;
}

static void pack(WarcWriter *writer, Slice bytes) {
    struct isal_zstream *gzip = &writer->gzip;
    Buffer *output = &writer->output;
    writer->packed += bytes.length;
    gzip->next_in = (uint8_t *)bytes.data;
    gzip->avail_in = (uint32_t)bytes.length;
    while ((gzip->end_of_stream ? gzip->internal_state.state != ZSTATE_END : gzip->avail_in > 0) &&
           !writer->error && buffer_reserve(output, OUTPUT_STEP)) {
        gzip->next_out = (uint8_t *)output->data + output->length;
        gzip->avail_out = OUTPUT_STEP;
        writer_fail(writer, isal_deflate(gzip) == COMP_OK ? 0 : EINVAL);
        output->length += OUTPUT_STEP - gzip->avail_out;
    }
}

static void put(void *context, Slice bytes) {
    WarcWriter *writer = context;
    if (writer->is_gzip)
        pack(writer, bytes);
    else
        buffer_append(&writer->output, bytes);
    if (writer->output.length > MOST_HELD_BACK)
        flush(writer);
}

/* They let an index be made without unpacking the blocks. */
static void put_skip_lengths(WarcWriter *writer, uint64_t member) {
    uint64_t lengths[] = {writer->size + writer->output.length - member, writer->packed};
    if (lengths[0] > UINT32_MAX || lengths[1] > UINT32_MAX || writer->output.failed)
        return;
    char bytes[8];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (char)(lengths[i / 4] >> 8 * (i % 4));
    uint64_t at = member + SKIP_LENGTHS_AT;
    if (member >= writer->size) {
        memcpy(writer->output.data + (at - writer->size), bytes, sizeof bytes);
    } else {
        flush(writer);
        writer_fail(writer, write_at(writer->file, (Slice){bytes, sizeof bytes}, at));
    }
}

static void digest_payload(void *context, Slice bytes) {
    WarcWriter *writer = context;
    digest_add(&writer->block, bytes);
    digest_add(&writer->payload, bytes);
}

static int add_digests(WarcWriter *writer, const WarcRecord *record) {
    if (!digest_begin(&writer->block) || !digest_begin(&writer->payload))
        return ENOMEM;
    digest_add(&writer->block, record->start);
    int error = record->payload ? spool_each(record->payload, digest_payload, writer) : 0;
    DigestLabel block = digest_label(&writer->block), payload = digest_label(&writer->payload);
    record_add_field(&writer->head, "WARC-Block-Digest", block.text);
    if (record->payload)
        record_add_field(&writer->head, "WARC-Payload-Digest", payload.text);
    return error;
}

static int make_head(WarcWriter *writer, const WarcRecord *record) {
    char date[32], length[32];
    struct tm parts;
    (void)strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&record->date, &parts));
    (void)snprintf(length, sizeof length, "%" PRIu64,
                   record->start.length + (record->payload ? record->payload->length : 0));
    Buffer *head = &writer->head;
    head->length = 0;
    buffer_append(head, SLICE(WARC_VERSION));
    record_add_field(head, "WARC-Type", record->type);
    record_add_field(head, "WARC-Record-ID", record->id.text);
    record_add_field(head, "WARC-Date", date);
    if (*writer->info.text)
        record_add_field(head, "WARC-Warcinfo-ID", writer->info.text);
    buffer_append(head, record->fields);
    int error = add_digests(writer, record);
    record_add_field(head, "Content-Type", record->content_type);
    record_add_field(head, "Content-Length", length);
    buffer_append(head, SLICE("\r\n"));
    return head->failed ? ENOMEM : error;
}

static void put_record(WarcWriter *writer, const WarcRecord *record) {
    put(writer, buffer_slice(&writer->head));
    put(writer, record->start);
    if (record->payload)
        writer_fail(writer, spool_each(record->payload, put, writer));
    put(writer, SLICE(RECORD_END));
}

static void put_member(WarcWriter *writer, const WarcRecord *record) {
    uint64_t member = writer->size + writer->output.length;
    struct isal_zstream *gzip = &writer->gzip;
    isal_deflate_init(gzip);
    gzip->level = LEVEL;
    gzip->level_buf = writer->gzip_memory;
    gzip->level_buf_size = sizeof writer->gzip_memory;
    gzip->gzip_flag = IGZIP_GZIP_NO_HDR;
    writer->packed = 0;
    buffer_append(&writer->output, SLICE(GZIP_HEADER));
    put_record(writer, record);
    gzip->end_of_stream = true;
    pack(writer, SLICE(""));
    put_skip_lengths(writer, member);
}

int writer_add(WarcWriter *writer, const WarcRecord *records, size_t count) {
    pthread_mutex_lock(&writer->lock);
    uint64_t before = writer->size;
    for (size_t i = 0; i < count && !writer_fail(writer, make_head(writer, &records[i])); i++)
        (writer->is_gzip ? put_member : put_record)(writer, &records[i]);
    flush(writer);
    int error = writer->error;
    if (error && ftruncate(writer->file, (off_t)before) == 0)
        writer->size = before;
    writer->is_unsynced = true;
    pthread_mutex_unlock(&writer->lock);
    return error;
}

int writer_describe(WarcWriter *writer, const char *file_name, Slice description) {
    Buffer fields = {0};
    record_add_field(&fields, "WARC-Filename", file_name);
    WarcRecord record = {.type = "warcinfo",
                         .content_type = "application/warc-fields",
                         .id = record_id(),
                         .date = time(NULL),
                         .fields = buffer_slice(&fields),
                         .start = description};
    int error = fields.failed ? writer_fail(writer, ENOMEM) : writer_add(writer, &record, 1);
    writer->info = record.id;
    buffer_free(&fields);
    return error;
}

int writer_sync(WarcWriter *writer) {
    bool failed = atomic_exchange(&writer->is_unsynced, false) && fdatasync(writer->file) != 0;
    return writer_fail(writer, failed ? errno : 0);
}
