#include "warc/writer.h"

#include <errno.h>
#include <inttypes.h>
#include <openssl/rand.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "warc/input.h"

enum {
    /* A fast level, as packing is most of the work of recording a crawl. */
    LEVEL = 3,
    MEMORY_LEVEL = 8,
    GZIP_WRAPPER = MAX_WBITS + 16,
    SKIP_LENGTHS_AT = 16, /* in a member */
    UNIX = 3,
    TRIAL_SIZE = 256 << 10,
    OUTPUT_STEP = 64 << 10,
    /* What is smaller goes out in one write, which a kill is unlikely to tear. */
    MOST_HELD_BACK = 4 << 20,
};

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
    z_stream zlib;
    int level;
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
    writer->level = LEVEL;
    writer->is_gzip = is_gzip;
    writer->folder = strdup(folder);
    writer->name = strdup(name);
    if (writer->name && writer->folder &&
        (!is_gzip || deflateInit2(&writer->zlib, LEVEL, Z_DEFLATED, GZIP_WRAPPER, MEMORY_LEVEL,
                                  Z_DEFAULT_STRATEGY) == Z_OK))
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
    deflateEnd(&writer->zlib);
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

static bool offer_room(WarcWriter *writer) {
    if (!buffer_reserve(&writer->output, OUTPUT_STEP))
        return false;
    writer->zlib.next_out = (Bytef *)writer->output.data + writer->output.length;
    writer->zlib.avail_out = OUTPUT_STEP;
    return true;
}

static void pack(WarcWriter *writer, Slice bytes, int ending) {
    z_stream *zlib = &writer->zlib;
    zlib->next_in = (const Bytef *)bytes.data;
    zlib->avail_in = (uInt)bytes.length;
    while (offer_room(writer)) {
        deflate(zlib, ending);
        writer->output.length += OUTPUT_STEP - zlib->avail_out;
        if (zlib->avail_out)
            break;
    }
}

static void set_level(WarcWriter *writer, int level) {
    if (!writer->is_gzip || level == writer->level)
        return;
    writer->level = level;
    pack(writer, SLICE(""), Z_BLOCK);
    if (!offer_room(writer))
        return;
    deflateParams(&writer->zlib, level, Z_DEFAULT_STRATEGY);
    writer->output.length += OUTPUT_STEP - writer->zlib.avail_out;
}

static void put(void *context, Slice bytes) {
    WarcWriter *writer = context;
    if (writer->is_gzip)
        pack(writer, bytes, Z_NO_FLUSH);
    else
        buffer_append(&writer->output, bytes);
    if (writer->output.length > MOST_HELD_BACK)
        flush(writer);
}

/* They let an index be made without unpacking the blocks. */
static void put_skip_lengths(WarcWriter *writer, uint64_t member) {
    uint64_t lengths[] = {writer->zlib.total_out, writer->zlib.total_in};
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
    buffer_append(head, SLICE("WARC/1.1\r\n"));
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

/* Audio, images and the like do not shrink, and trying is most of the work of recording them. */
static void put_payload(void *context, Slice bytes) {
    WarcWriter *writer = context;
    const z_stream *zlib = &writer->zlib;
    put(writer, bytes);
    if (writer->is_gzip && zlib->total_in > TRIAL_SIZE &&
        zlib->total_out > zlib->total_in / 20 * 19)
        set_level(writer, Z_NO_COMPRESSION);
}

static void put_record(WarcWriter *writer, const WarcRecord *record) {
    put(writer, buffer_slice(&writer->head));
    put(writer, record->start);
    if (record->is_packed)
        set_level(writer, Z_NO_COMPRESSION);
    if (record->payload)
        writer_fail(writer, spool_each(record->payload, put_payload, writer));
    set_level(writer, LEVEL);
    put(writer, SLICE("\r\n\r\n"));
}

static void put_member(WarcWriter *writer, const WarcRecord *record) {
    uint64_t member = writer->size + writer->output.length;
    unsigned char extra[SKIP_LENGTHS_SIZE] = SKIP_LENGTHS;
    gz_header header = {.os = UNIX, .extra = extra, .extra_len = sizeof extra};
    deflateReset(&writer->zlib);
    deflateSetHeader(&writer->zlib, &header);
    put_record(writer, record);
    pack(writer, SLICE(""), Z_FINISH);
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
