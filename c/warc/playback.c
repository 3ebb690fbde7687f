#include "warc/playback.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "warc/message.h"

typedef struct {
    Playback playback;
    WarcReader *reader;
    int file; /* or -1, and then the reader is not its own */
    Message message;
    Slice head; /* what is left of it */
    Fault fault;
    char detail[CURL_ERROR_SIZE];
} Stored;

static Slice next(Playback *playback) {
    Stored *stored = (Stored *)playback;
    if (stored->fault)
        return SLICE("");
    if (!stored->head.length)
        return message_read(&stored->message, stored->reader);
    const char *end = memchr(stored->head.data, '\n', stored->head.length);
    Slice line = end ? slice_between(stored->head.data, end + 1) : stored->head;
    stored->head = slice_after(stored->head, line.length);
    bool is_renamed = slice_starts_with_caseless(line, SLICE(UNDONE_PREFIX "Transfer-Encoding:"));
    return slice_after(line, is_renamed ? strlen(UNDONE_PREFIX) : 0);
}

static void note_place(Stored *stored) {
    size_t length = strlen(stored->detail);
    (void)snprintf(stored->detail + length, sizeof stored->detail - length, "%soffset %" PRIu64,
                   length ? ", " : "", stored->reader->place.offset + stored->reader->place.inside);
}

static Fault fault(Playback *playback, const char **detail) {
    Stored *stored = (Stored *)playback;
    *detail = stored->detail;
    if (!stored->fault && !reader_finish(stored->reader))
        stored->fault = FAULT_ARCHIVE_DAMAGED;
    if (!stored->fault && message_is_truncated(&stored->message, stored->reader))
        stored->fault = FAULT_PART_ARCHIVED;
    if (stored->fault && stored->reader)
        note_place(stored);
    return stored->fault;
}

static void free_stored(Playback *playback) {
    Stored *stored = (Stored *)playback;
    if (stored->file >= 0) {
        reader_free(stored->reader);
        close(stored->file);
    }
    message_free(&stored->message);
    free(stored);
}

static Stored *new_stored(Fault first_fault, const char *detail) {
    Stored *stored = malloc(sizeof *stored);
    if (!stored)
        return NULL;
    *stored = (Stored){.playback = {next, fault, free_stored}, .file = -1, .fault = first_fault};
    (void)snprintf(stored->detail, sizeof stored->detail, "%s", detail);
    return stored;
}

static Playback *begin(Stored *stored, Slice head) {
    Message *message = &stored->message;
    message_begin(message, stored->reader);
    if (head.length) {
        message->lines.length = 0;
        buffer_append(&message->lines, head);
    }
    stored->head = buffer_slice(&message->lines);
    if (!message->head.status)
        stored->fault = FAULT_ARCHIVE_DAMAGED;
    return &stored->playback;
}

Playback *playback_of(WarcReader *reader) {
    Stored *stored = new_stored(FAULT_NONE, "");
    if (!stored)
        return NULL;
    stored->reader = reader;
    return begin(stored, SLICE(""));
}

Playback *playback_at(const char *name, const char *path, uint64_t offset, Slice head,
                      time_t *date) {
    Stored *stored = new_stored(FAULT_NONE, name);
    if (!stored)
        return NULL;
    stored->file = open(path, O_RDONLY | O_CLOEXEC);
    if (stored->file < 0) {
        stored->fault = errno == EMFILE ? FAULT_NO_DESCRIPTOR : FAULT_ARCHIVE_DAMAGED;
        (void)snprintf(stored->detail, sizeof stored->detail, "%s: %s", name, strerror(errno));
        return &stored->playback;
    }
    stored->reader = reader_new(file_source(&stored->file), offset);
    if (!stored->reader) {
        free_stored(&stored->playback);
        return NULL;
    }
    if (reader_next(stored->reader))
        reader_date(stored->reader, date);
    return begin(stored, head);
}

Playback *playback_missing(const char *what) {
    return (Playback *)new_stored(FAULT_NOT_ARCHIVED, what);
}

void playback_into(Playback *playback, Reply *reply) {
    Slice part;
    while ((part = playback->next(playback)).length &&
           (reply->state == REPLY_IN_HEAD ? reply_add_line : reply_add_bytes)(reply, part))
        continue;
    const char *detail = "";
    Fault ending = part.length ? FAULT_NONE : playback->fault(playback, &detail);
    reply_end(reply, ending, detail);
    playback->free(playback);
}
