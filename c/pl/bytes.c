/* Strings of bytes, for trawl/bytes.pl. */
#include <SWI-Prolog.h>
#include <SWI-Stream.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "pl/errors.h"
#include "pl/install.h"
#include "pl/text.h"
#include "text/scan.h"
#include "text/utf8.h"

enum { READ_SIZE = 64 << 10 };

/* Appends what has arrived, waiting for at least a byte. Gives how many, or -1. */
static ssize_t read_some(IOSTREAM *in, Buffer *bytes, size_t limit) {
    /* A peek may have met the end, and to meet it twice is an error under eof_action(error). */
    if (in->flags & SIO_FEOF && in->bufp >= in->limitp)
        return 0;
    if (!buffer_reserve_within(bytes, READ_SIZE, limit))
        return -1;
    ssize_t count =
        Sread_pending(in, bytes->data + bytes->length, READ_SIZE, SIO_RP_BLOCK | SIO_RP_NOPOS);
    if (count > 0)
        bytes->length += (size_t)count;
    return count;
}

/* The size of a plain file, so that its buffer need not be grown by doubling. */
static size_t expected_size(IOSTREAM *in, size_t limit) {
    struct stat file;
    if (in->functions != &Sfilefunctions || fstat(Sfileno(in), &file) || !S_ISREG(file.st_mode))
        return 0;
    return (size_t)file.st_size < limit ? (size_t)file.st_size : limit;
}

static bool read_stream(term_t stream, bool whole, size_t limit, term_t result) {
    IOSTREAM *in;
    if (!PL_get_stream(stream, &in, SIO_INPUT))
        return false;
    Buffer bytes = {0};
    if (whole)
        buffer_reserve(&bytes, expected_size(in, limit) + READ_SIZE);
    bool calm = true;
    while (calm && read_some(in, &bytes, limit) > 0 && whole && bytes.length <= limit)
        calm = PL_handle_signals() >= 0;
    bool done = PL_release_stream(in) && calm && (!bytes.failed || raise_no_memory()) &&
                (bytes.length <= limit || raise_limit("max_size", limit)) &&
                unify_bytes(result, buffer_slice(&bytes));
    buffer_free(&bytes);
    return done;
}

static foreign_t read_chunk_(term_t stream, term_t bytes) {
    return read_stream(stream, false, READ_SIZE, bytes);
}

static foreign_t read_bytes_(term_t stream, term_t max_size, term_t bytes) {
    size_t limit;
    return get_limit(max_size, &limit) && read_stream(stream, true, limit, bytes);
}

static foreign_t peek_bytes_(term_t stream, term_t wanted, term_t bytes) {
    IOSTREAM *in;
    size_t count;
    if (!PL_get_size_ex(wanted, &count) || !PL_get_stream(stream, &in, SIO_INPUT))
        return FALSE;
    Slice ready = Sfeof(in) == 0 ? slice_between(in->bufp, in->limitp) : SLICE("");
    bool done =
        unify_bytes(bytes, (Slice){ready.data, ready.length < count ? ready.length : count});
    return PL_release_stream(in) && done;
}

static foreign_t text_utf8_(term_t text, term_t bytes) {
    Slice utf8;
    return get_text(text, &utf8) && unify_bytes(bytes, utf8);
}

/* Copies a string of bytes, so that it stays put while a term is made of it. */
static bool copy_bytes(term_t term, Buffer *copy) {
    char *data;
    size_t length;
    if (!PL_get_nchars(term, &length, &data, CVT_ATOM | CVT_STRING | CVT_LIST))
        return PL_type_error("bytes", term);
    buffer_append(copy, (Slice){data, length});
    return !copy->failed || raise_no_memory();
}

static foreign_t must_be_bytes_(term_t term, term_t string) {
    Slice bytes;
    if (PL_is_string(term) && PL_get_string(term, (char **)&bytes.data, &bytes.length))
        return PL_unify(term, string);
    Buffer copy = {0};
    bool done = copy_bytes(term, &copy) && unify_bytes(string, buffer_slice(&copy));
    buffer_free(&copy);
    return done;
}

static foreign_t utf8_string_(term_t utf8, term_t string) {
    Buffer copy = {0};
    bool done = copy_bytes(utf8, &copy);
    Slice text = buffer_slice(&copy);
    done =
        done &&
        (scan_utf8(text.data, slice_end(text)) == slice_end(text) || PL_type_error("utf8", utf8)) &&
        unify_text(string, AS_STRING, text);
    buffer_free(&copy);
    return done;
}

static foreign_t printable_line_(term_t text, term_t line) {
    Slice utf8;
    if (!get_text(text, &utf8))
        return FALSE;
    Buffer kept = {0};
    const char *run = utf8.data, *end = slice_end(utf8);
    for (const char *at = run; at < end;) {
        const char *start = at;
        uint32_t character = utf8_next(&at);
        if (character >= 0xA0 || (character >= ' ' && character < 0x7F))
            continue;
        buffer_append(&kept, slice_between(run, start));
        if (ascii_is_space(*start))
            buffer_push(&kept, ' ');
        run = at;
    }
    if (run == utf8.data && PL_is_string(text))
        return PL_unify(text, line);
    buffer_append(&kept, slice_between(run, end));
    bool done = kept.failed ? raise_no_memory() : unify_text(line, AS_STRING, buffer_slice(&kept));
    buffer_free(&kept);
    return done;
}

/* A pipe or a terminal has nothing to sync, which fdatasync() says with EINVAL or EROFS. */
static foreign_t sync_stream_(term_t stream) {
    IOSTREAM *out;
    if (!PL_get_stream(stream, &out, SIO_OUTPUT))
        return FALSE;
    int file = Sfileno(out);
    if (Sflush(out) == 0 && file >= 0 && fdatasync(file) != 0 && errno != EINVAL && errno != EROFS)
        Sseterr(out, SIO_FERR, strerror(errno));
    return PL_release_stream(out);
}

void install_bytes(void) {
    DEFINE_PREDICATE("trawl_bytes", sync_stream_, 1);
    DEFINE_PREDICATE("trawl_bytes", read_chunk_, 2);
    DEFINE_PREDICATE("trawl_bytes", read_bytes_, 3);
    DEFINE_PREDICATE("trawl_bytes", peek_bytes_, 3);
    DEFINE_PREDICATE("trawl_bytes", must_be_bytes_, 2);
    DEFINE_PREDICATE("trawl_bytes", text_utf8_, 2);
    DEFINE_PREDICATE("trawl_bytes", utf8_string_, 2);
    DEFINE_PREDICATE("trawl_bytes", printable_line_, 2);
}
