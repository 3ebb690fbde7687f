/* Reading records, for trawl/archive/reader.pl. */
#include "pl/warc.h"

#include <SWI-Stream.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/http.h"
#include "pl/install.h"
#include "pl/text.h"

typedef struct {
    WarcReader *reader;
    Message message;
    Buffer block;
    int file;      /* or -1 */
    atom_t stream; /* which the caller holds for as long as it reads */
} Records;

static void free_records(void *object) {
    Records *records = object;
    reader_free(records->reader);
    message_free(&records->message);
    buffer_free(&records->block);
    if (records->file >= 0)
        close(records->file);
    free(records);
}

static const HandleKind RECORDS = {"warc_reader", free_records};

bool raise_errno(const char *name, int error) {
    char room[128];
    term_t formal = PL_new_term_ref();
    return formal &&
           PL_unify_term(formal, PL_FUNCTOR_CHARS, name, 1, PL_MBCHARS,
                         strerror_r(error, room, sizeof room)) &&
           raise_error(formal);
}

static bool unify_place(term_t term, WarcPlace place) {
    if (!place.inside)
        return PL_unify_uint64(term, place.offset);
    return PL_unify_term(term, PL_FUNCTOR_CHARS, "+", 2, PL_INT64, (int64_t)place.offset, PL_INT64,
                         (int64_t)place.inside);
}

bool raise_damage(const WarcReader *reader) {
    if (PL_exception(0))
        return false;
    if (reader->fault == WARC_NO_MEMORY)
        return raise_no_memory();
    if (reader->fault == WARC_UNREADABLE)
        return raise_errno("unreadable", errno);
    term_t place = PL_new_term_refs(2), formal = place + 1;
    return place && unify_place(place, reader->place) &&
           PL_unify_term(formal, PL_FUNCTOR_CHARS, "warc_error", 2, PL_CHARS,
                         warc_fault_name(reader->fault), PL_TERM, place) &&
           raise_error(formal);
}

static bool is_sound(const WarcReader *reader) {
    return !reader->fault || raise_damage(reader);
}

static ssize_t read_stream(void *context, char *out, size_t size, uint64_t offset) {
    (void)offset;
    const Records *records = context;
    term_t stream = PL_new_term_ref();
    IOSTREAM *in;
    if (!stream || PL_handle_signals() < 0 || !PL_put_atom(stream, records->stream) ||
        !PL_get_stream(stream, &in, SIO_INPUT))
        return -1;
    /* To meet the end twice is an error under eof_action(error). */
    bool has_ended = in->flags & SIO_FEOF && in->bufp >= in->limitp;
    ssize_t count = has_ended ? 0 : Sread_pending(in, out, size, SIO_RP_BLOCK | SIO_RP_NOPOS);
    if (!PL_release_stream(in))
        return -1;
    PL_reset_term_refs(stream);
    return count;
}

static bool unify_records(term_t handle, int file, atom_t stream, uint64_t offset) {
    Records *records = calloc(1, sizeof *records);
    if (!records) {
        if (file >= 0)
            close(file);
        return raise_no_memory();
    }
    records->file = file;
    records->stream = stream;
    records->reader = reader_new(
        stream ? (WarcSource){read_stream, records, 0} : file_source(&records->file), offset);
    if (records->reader)
        return unify_handle(handle, &RECORDS, records);
    free_records(records);
    return raise_no_memory();
}

static foreign_t stream_reader_(term_t stream, term_t handle) {
    atom_t name;
    return PL_get_atom_ex(stream, &name) && unify_records(handle, -1, name, 0);
}

static foreign_t file_reader_(term_t name, term_t start, term_t handle) {
    char *path;
    int64_t offset;
    if (!PL_get_file_name(name, &path, PL_FILE_OSPATH) || !PL_get_int64_ex(start, &offset))
        return FALSE;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file < 0 ? raise_errno("unreadable", errno)
                    : unify_records(handle, file, 0, (uint64_t)offset);
}

static foreign_t next_(term_t handle, term_t place) {
    Records *records = get_handle(handle, &RECORDS);
    if (!records)
        return FALSE;
    head_clear(&records->message.head);
    bool has_next = reader_next(records->reader);
    return is_sound(records->reader) && has_next && unify_place(place, records->reader->place);
}

static foreign_t finish_(term_t handle) {
    Records *records = get_handle(handle, &RECORDS);
    return records && (reader_finish(records->reader) || raise_damage(records->reader));
}

static foreign_t skip_(term_t handle) {
    Records *records = get_handle(handle, &RECORDS);
    return records && (reader_skip(records->reader) || raise_damage(records->reader));
}

static bool unify_sent_text(term_t term, TextType type, Slice text) {
    term_t made = PL_new_term_ref();
    return made && put_sent_text(made, type, text) && PL_unify(term, made);
}

static foreign_t field_(term_t handle, term_t name, term_t value) {
    Records *records = get_handle(handle, &RECORDS);
    Slice key;
    return records && get_text(name, &key) &&
           unify_sent_text(value, AS_STRING, reader_field(records->reader, key));
}

static foreign_t fields_(term_t handle, term_t list) {
    Records *records = get_handle(handle, &RECORDS);
    return records && unify_fields(list, &(Reply){.head = records->reader->head});
}

static foreign_t date_(term_t handle, term_t time) {
    Records *records = get_handle(handle, &RECORDS);
    time_t date;
    return records && reader_date(records->reader, &date) && PL_unify_int64(time, date);
}

static foreign_t block_(term_t handle, term_t max_size, term_t bytes) {
    Records *records = get_handle(handle, &RECORDS);
    size_t limit;
    if (!records || !get_limit(max_size, &limit))
        return FALSE;
    WarcReader *reader = records->reader;
    Buffer *block = &records->block;
    if (reader->left > limit) /* unless it is the length that is wrong */
        return reader_skip(reader) ? raise_limit("max_size", limit) : raise_damage(reader);
    size_t length = reader->left;
    block->length = 0;
    for (Slice part; (part = reader_peek(reader)).length; reader_take(reader, part.length)) {
        if (!buffer_reserve_within(block, part.length, length))
            return raise_no_memory();
        buffer_append(block, part);
    }
    return reader_finish(reader) ? unify_bytes(bytes, buffer_slice(block)) : raise_damage(reader);
}

static foreign_t method_(term_t handle, term_t method) {
    enum { LONGEST_METHOD = 32 };
    Records *records = get_handle(handle, &RECORDS);
    if (!records)
        return FALSE;
    records->block.length = 0;
    reader_line(records->reader, &records->block, LONGEST_METHOD);
    Slice line = buffer_slice(&records->block);
    const char *space = memchr(line.data, ' ', line.length);
    return is_sound(records->reader) && space &&
           unify_sent_text(method, AS_ATOM, slice_between(line.data, space));
}

static foreign_t status_(term_t handle, term_t status) {
    Records *records = get_handle(handle, &RECORDS);
    if (!records)
        return FALSE;
    message_begin(&records->message, records->reader);
    return is_sound(records->reader) && PL_unify_integer(status, records->message.head.status);
}

static foreign_t head_(term_t handle, term_t bytes) {
    Records *records = get_handle(handle, &RECORDS);
    return records &&
           unify_bytes(bytes, records->message.head.status ? buffer_slice(&records->message.lines)
                                                           : SLICE(""));
}

static foreign_t header_(term_t handle, term_t name, term_t value) {
    Records *records = get_handle(handle, &RECORDS);
    Slice key;
    return records && get_text(name, &key) &&
           unify_sent_text(value, AS_STRING, head_value(&records->message.head, key));
}

/* reply(Status, Headers, Body, Fault), where a fault leaves as much of the rest as there is. */
static bool unify_played(term_t term, Playback *playback, size_t limit) {
    Reply reply = {0};
    Request request = {.method = "GET", .handling = {.take = TAKE_WHOLE, .max_size = limit}};
    reply_expect(&reply, &request);
    playback_into(playback, &reply);
    if (reply.fault == FAULT_TOO_LARGE)
        reply.body.length = 0;
    term_t parts = PL_exception(0) ? 0 : PL_new_term_refs(3);
    bool done =
        parts && unify_fields(parts, &reply) && unify_bytes(parts + 1, buffer_slice(&reply.body)) &&
        (reply.fault ? unify_fault(parts + 2, &reply) : PL_put_atom_chars(parts + 2, "none")) &&
        PL_unify_term(term, PL_FUNCTOR_CHARS, "reply", 4, PL_INT, reply.head.status, PL_TERM, parts,
                      PL_TERM, parts + 1, PL_TERM, parts + 2);
    reply_free(&reply);
    return done;
}

static foreign_t reply_(term_t handle, term_t max_size, term_t reply) {
    Records *records = get_handle(handle, &RECORDS);
    size_t limit;
    if (!records || !get_limit(max_size, &limit))
        return FALSE;
    Playback *playback = playback_of(records->reader);
    return (playback || raise_no_memory()) && unify_played(reply, playback, limit) &&
           (reader_finish(records->reader) || raise_damage(records->reader));
}

static foreign_t stored_reply_(term_t stored, term_t max_size, term_t reply) {
    size_t limit;
    time_t date;
    Playback *playback = get_limit(max_size, &limit) ? get_playback(stored, &date) : NULL;
    return playback && unify_played(reply, playback, limit);
}

/* What is cut short is left for the reader of the copy to find. */
static foreign_t unpack_(term_t handle, term_t descriptor) {
    Records *records = get_handle(handle, &RECORDS);
    int file;
    if (!records || !PL_get_integer_ex(descriptor, &file))
        return FALSE;
    WarcReader *reader = records->reader;
    uint64_t size = 0;
    for (Slice part; (part = input_peek(&reader->input)).length; size += part.length) {
        int error = write_at(file, part, size);
        if (error)
            return raise_errno("no_unpacked_copy", error);
        input_take(&reader->input, part.length);
    }
    reader->place = input_place(&reader->input);
    reader->fault = reader->input.fault;
    return reader->fault == WARC_CUT_SHORT || is_sound(reader);
}

void install_warc(void) {
    DEFINE_PREDICATE("trawl_archive_reader", stream_reader_, 2);
    DEFINE_PREDICATE("trawl_archive_reader", file_reader_, 3);
    DEFINE_PREDICATE("trawl_archive_reader", next_, 2);
    DEFINE_PREDICATE("trawl_archive_reader", finish_, 1);
    DEFINE_PREDICATE("trawl_archive_reader", skip_, 1);
    DEFINE_PREDICATE("trawl_archive_reader", field_, 3);
    DEFINE_PREDICATE("trawl_archive_reader", fields_, 2);
    DEFINE_PREDICATE("trawl_archive_reader", date_, 2);
    DEFINE_PREDICATE("trawl_archive_reader", block_, 3);
    DEFINE_PREDICATE("trawl_archive_reader", method_, 2);
    DEFINE_PREDICATE("trawl_archive_reader", status_, 2);
    DEFINE_PREDICATE("trawl_archive_reader", head_, 2);
    DEFINE_PREDICATE("trawl_archive_reader", header_, 3);
    DEFINE_PREDICATE("trawl_archive_reader", reply_, 3);
    DEFINE_PREDICATE("trawl_archive_reader", stored_reply_, 3);
    DEFINE_PREDICATE("trawl_archive_reader", unpack_, 2);
    install_warc_writer();
}
