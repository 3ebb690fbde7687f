/* The writing end of a pipe, for trawl/cli/pipe.pl. */
#include <SWI-Prolog.h>
#include <SWI-Stream.h>
#include <poll.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "pl/install.h"

/* pipe_state_(+Stream, -Unread, -Reader) is semidet: it fails unless Stream is a pipe. Reader is
 * `present` or `gone`, and is looked at first, so that the count is final if it has gone. */
static foreign_t pipe_state_(term_t stream_term, term_t unread, term_t reader) {
    IOSTREAM *stream;
    if (!PL_get_stream(stream_term, &stream, SIO_OUTPUT))
        return FALSE;
    struct pollfd end = {.fd = Sfileno(stream)};
    struct stat file;
    int count;
    bool gone = poll(&end, 1, 0) > 0;
    bool is_pipe =
        fstat(end.fd, &file) == 0 && S_ISFIFO(file.st_mode) && ioctl(end.fd, FIONREAD, &count) == 0;
    return PL_release_stream(stream) && is_pipe && PL_unify_integer(unread, count) &&
           PL_unify_atom_chars(reader, gone ? "gone" : "present");
}

/* flush_but_last_(+Stream): one byte stays in the buffer. */
static foreign_t flush_but_last_(term_t stream_term) {
    IOSTREAM *stream;
    if (!PL_get_stream(stream_term, &stream, SIO_OUTPUT))
        return FALSE;
    if (stream->bufp > stream->buffer) {
        char last = *--stream->bufp;
        if (Sflush(stream) == 0)
            *stream->bufp++ = last;
    }
    return PL_release_stream(stream);
}

/* terminal_is_taken_ is semidet: standard error is a terminal that a program of this job reads key
 * by key, as a pager does. So does a shell at its prompt, but only for a background job. */
static foreign_t terminal_is_taken_(void) {
    struct termios modes;
    return tcgetattr(STDERR_FILENO, &modes) == 0 && !(modes.c_lflag & ICANON) &&
           tcgetpgrp(STDERR_FILENO) == getpgrp();
}

void install_pipe(void) {
    DEFINE_PREDICATE("trawl_cli_pipe", terminal_is_taken_, 0);
    DEFINE_PREDICATE("trawl_cli_pipe", pipe_state_, 3);
    DEFINE_PREDICATE("trawl_cli_pipe", flush_but_last_, 1);
}
