/* Connections for trawl/crawl/frontier/redis_link.pl. Before version 9.2, SWI-Prolog's own have no
 * IPv6, and in none can the wait for one be limited. */
#include <SWI-Prolog.h>
#include <SWI-Stream.h>
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include "pl/errors.h"
#include "pl/install.h"
#include "pl/text.h"

enum { POLLS_A_SECOND = 10 };

/* Gives 0, or the errno of the failure. */
static int await_connection(int descriptor, int seconds) {
    struct pollfd wanted = {.fd = descriptor, .events = POLLOUT};
    for (int round = 0; round < seconds * POLLS_A_SECOND && PL_handle_signals() >= 0; round++) {
        int error = 0;
        socklen_t size = sizeof error;
        if (poll(&wanted, 1, 1000 / POLLS_A_SECOND) > 0)
            return getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &size) ? errno : error;
    }
    return ETIMEDOUT;
}

/* Gives a descriptor, or -1 and the cause. */
static int connect_to(const struct addrinfo *to, int seconds, const char **cause) {
    int on = 1, descriptor = socket(to->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    int error = descriptor < 0 || connect(descriptor, to->ai_addr, to->ai_addrlen) ? errno : 0;
    if (descriptor >= 0 && error == EINPROGRESS)
        error = await_connection(descriptor, seconds);
    if (descriptor >= 0 && !error && fcntl(descriptor, F_SETFL, 0) == 0 &&
        setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0)
        return descriptor;
    *cause = strerror(error ? error : errno);
    if (descriptor >= 0)
        close(descriptor);
    return -1;
}

/* Takes the descriptor. */
static bool unify_streams(term_t in, term_t out, int descriptor) {
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) {
        close(descriptor);
        return PL_resource_error("max_files");
    }
    IOSTREAM *input = Sfdopen(descriptor, "rb"), *output = Sfdopen(copy, "wb");
    return input && output ? PL_unify_stream(in, input) && PL_unify_stream(out, output)
                           : raise_no_memory();
}

/* tcp_streams_(+Host, +Port, +Seconds, -In, -Out) */
static foreign_t tcp_streams_(term_t host, term_t port, term_t timeout, term_t in, term_t out) {
    Slice name, service;
    int seconds, descriptor = -1;
    if (!get_text(host, &name) || !get_text(port, &service) ||
        !PL_get_integer_ex(timeout, &seconds))
        return FALSE;
    struct addrinfo *found = NULL, hints = {.ai_socktype = SOCK_STREAM};
    const char *cause = gai_strerror(getaddrinfo(name.data, service.data, &hints, &found));
    for (const struct addrinfo *to = found; to && descriptor < 0 && !PL_exception(0);
         to = to->ai_next)
        descriptor = connect_to(to, seconds, &cause);
    if (found)
        freeaddrinfo(found);
    if (descriptor >= 0)
        return unify_streams(in, out, descriptor);
    term_t formal = PL_exception(0) ? 0 : PL_new_term_ref();
    return formal &&
           PL_unify_term(formal, PL_FUNCTOR_CHARS, "socket_error", 2, PL_CHARS, "connect",
                         PL_MBCHARS, cause) &&
           raise_error(formal);
}

void install_socket(void) {
    DEFINE_PREDICATE("trawl_crawl_frontier_redis_link", tcp_streams_, 5);
}
