#include "warc/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_IN_MEMORY = 512 << 10, PART_SIZE = 64 << 10 };

int open_nameless(const char *folder) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/.trawl-XXXXXX", folder);
    int file = mkostemp(path, O_CLOEXEC);
    if (file >= 0)
        unlink(path);
    return file;
}

int write_at(int file, Slice bytes, uint64_t offset) {
    while (bytes.length) {
        ssize_t count = TEMP_FAILURE_RETRY(pwrite(file, bytes.data, bytes.length, (off_t)offset));
        if (count < 0)
            return errno;
        bytes = slice_after(bytes, (size_t)count);
        offset += (size_t)count;
    }
    return 0;
}

static int spill(Spool *spool) {
    if (!spool->has_file && (spool->file = open_nameless(spool->folder)) < 0)
        return errno;
    spool->has_file = true;
    Slice recent = buffer_slice(&spool->recent);
    spool->recent.length = 0;
    return write_at(spool->file, recent, spool->length - recent.length);
}

void spool_add(Spool *spool, Slice bytes) {
    if (!spool->error && spool->recent.length + bytes.length > MOST_IN_MEMORY)
        spool->error = spill(spool);
    if (spool->error)
        return;
    buffer_append(&spool->recent, bytes);
    spool->length += bytes.length;
    if (spool->recent.failed)
        spool->error = ENOMEM;
}

void spool_free(Spool *spool) {
    if (spool->has_file)
        close(spool->file);
    buffer_free(&spool->recent);
}

int spool_each(const Spool *spool, void (*take)(void *context, Slice bytes), void *context) {
    if (spool->error)
        return spool->error;
    char part[PART_SIZE];
    for (uint64_t at = 0; at < spool->length - spool->recent.length;) {
        ssize_t count = TEMP_FAILURE_RETRY(pread(spool->file, part, sizeof part, (off_t)at));
        if (count <= 0)
            return count ? errno : EIO;
        take(context, (Slice){part, (size_t)count});
        at += (size_t)count;
    }
    take(context, buffer_slice(&spool->recent));
    return 0;
}
