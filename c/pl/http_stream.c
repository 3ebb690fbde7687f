/* The body of a reply as a Prolog stream, for trawl/http/pool.pl and download.pl. The connection is
 * read only when the stream has run dry, so a slow reader slows the server down and nothing piles
 * up. */
#include <SWI-Stream.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "pl/errors.h"
#include "pl/http.h"
#include "pl/install.h"
#include "pl/warc.h"

enum { BUFFER_SIZE = 64 << 10 };

typedef struct {
    Lease *lease;
    Exchange *exchange;
    atom_t name;
    IOSTREAM *stream;
    int always_ready; /* a descriptor, or -1: see control_body() */
} Body;

static void raise_fault(const Body *body) {
    term_t formal = PL_new_term_refs(2), error = formal + 1;
    if (formal && unify_fault(formal, &body->exchange->reply) &&
        PL_unify_term(error, PL_FUNCTOR_CHARS, "error", 2, PL_TERM, formal, PL_FUNCTOR_CHARS,
                      "source", 1, PL_ATOM, body->name))
        PL_raise_exception(error);
}

/* Prolog loses an exception that is only raised here, and reads again if errno says EINTR. */
static ssize_t fail_to_read(const Body *body) {
    term_t exception = PL_exception(0);
    if (exception)
        Sset_exception(body->stream, exception);
    errno = EIO;
    return -1;
}

static void raise_timeout(const Body *body) {
    term_t stream = PL_new_term_refs(2), error = stream + 1;
    if (stream && PL_unify_stream(stream, body->stream) &&
        PL_unify_term(error, PL_FUNCTOR_CHARS, "error", 2, PL_FUNCTOR_CHARS, "timeout_error", 2,
                      PL_CHARS, "read", PL_TERM, stream, PL_VARIABLE))
        PL_raise_exception(error);
}

/* The stream's own timeout, once set, takes the place of the request's. */
static double read_deadline(const Body *body) {
    if (body->stream->timeout < 0)
        return INFINITY;
    body->exchange->reply.handling.max_silence = INFINITY;
    return pool_clock(lease_pool(body->lease)) + body->stream->timeout / 1000.0;
}

static ssize_t read_body(void *handle, char *out, size_t size) {
    Body *body = handle;
    Reply *reply = &body->exchange->reply;
    Pool *pool = lease_pool(body->lease);
    double deadline = read_deadline(body);
    while (PL_handle_signals() >= 0 && check_writer(lease_writer(body->lease))) {
        size_t count = reply_read(reply, out, size);
        if (count || (reply->state != REPLY_IN_BODY && !reply->fault))
            return (ssize_t)count;
        if (reply->fault || pool_clock(pool) > deadline) {
            (reply->fault ? raise_fault : raise_timeout)(body);
            break;
        }
        pool_run(pool, deadline - pool_clock(pool));
    }
    return fail_to_read(body);
}

static int close_body(void *handle) {
    Body *body = handle;
    int error = lease_end(body->lease);
    PL_unregister_atom(body->name);
    if (body->always_ready >= 0)
        close(body->always_ready);
    free(body);
    errno = error;
    return error ? -1 : 0;
}

/* Before it reads a stream that has a timeout, Prolog polls the stream's descriptor. It is given
 * one that never makes it wait and cannot be read, and read_body() keeps the time. Version 9.2 asks
 * for it only as the stream is made. */
static int control_body(void *handle, int action, void *argument) {
    Body *body = handle;
    if (action != SIO_GETFILENO)
        return action == SIO_SETENCODING ? 0 : -1;
    if (body->always_ready < 0)
        body->always_ready = open("/dev/null", O_WRONLY | O_CLOEXEC);
    *(int *)argument = body->always_ready;
    return body->always_ready < 0 ? -1 : 0;
}

/* Not const, since Snew() is not declared to take it so. */
static IOFUNCTIONS body_functions = {
    .read = read_body, .close = close_body, .control = control_body};

static bool open_body(Body *body, term_t stream) {
    body->stream = Snew(body, SIO_INPUT | SIO_FBUF | SIO_RECORDPOS, &body_functions);
    if (!body->stream) {
        close_body(body);
        return raise_no_memory();
    }
    Ssetbuffer(body->stream, NULL, BUFFER_SIZE);
    if (PL_unify_stream(stream, body->stream))
        return true;
    Sclose(body->stream);
    return false;
}

static foreign_t stream_(term_t lease, term_t source, term_t stream) {
    Pool *pool = get_pool(lease);
    atom_t name;
    if (!pool || !PL_get_atom_ex(source, &name))
        return FALSE;
    Exchange *exchange = pool_first(pool);
    if (!exchange || !exchange->reply.head.is_whole)
        return PL_existence_error("http_reply", source);
    Body *body = malloc(sizeof *body);
    if (!body)
        return raise_no_memory();
    *body =
        (Body){.lease = take_lease(lease), .exchange = exchange, .name = name, .always_ready = -1};
    PL_register_atom(name);
    return open_body(body, stream);
}

static bool raise_unwritten(term_t name) {
    const char *cause = strerror(errno);
    term_t error = PL_new_term_ref();
    return error &&
           PL_unify_term(error, PL_FUNCTOR_CHARS, "error", 2, PL_FUNCTOR_CHARS, "io_error", 2,
                         PL_CHARS, "write", PL_TERM, name, PL_FUNCTOR_CHARS, "context", 2,
                         PL_VARIABLE, PL_MBCHARS, cause) &&
           PL_raise_exception(error);
}

static bool write_all(int file, Slice bytes) {
    while (bytes.length) {
        ssize_t count = write(file, bytes.data, bytes.length);
        if (count < 0 && errno != EINTR)
            return false;
        bytes = slice_after(bytes, count < 0 ? 0 : (size_t)count);
    }
    return true;
}

/* Many times faster than copy_stream_data/2, which goes by characters. What has come is in the
 * file at once, so a process that is killed loses nothing. */
static foreign_t copy_bytes_(term_t stream, term_t descriptor, term_t name) {
    IOSTREAM *in;
    int file;
    if (!PL_get_integer_ex(descriptor, &file) || !PL_get_stream(stream, &in, SIO_INPUT))
        return FALSE;
    char bytes[BUFFER_SIZE];
    bool fine = true;
    ssize_t count;
    while (fine &&
           (count = Sread_pending(in, bytes, sizeof bytes, SIO_RP_BLOCK | SIO_RP_NOPOS)) > 0)
        fine = write_all(file, (Slice){bytes, (size_t)count}) || raise_unwritten(name);
    return PL_release_stream(in) && fine;
}

void install_http_streams(void) {
    DEFINE_PREDICATE("trawl_http_download", copy_bytes_, 3);
    DEFINE_PREDICATE("trawl_http_pool", stream_, 3);
}
