/* Preloaded into a program under test. It answers every look-up itself, with the loopback address:
 * for flaky.test after one failure, and for a name that starts with "stall" only after a minute.
 * It also tells on standard error of each sync and rename. */
#include <dlfcn.h>
#include <netdb.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef int Lookup(const char *, const char *, const struct addrinfo *, struct addrinfo **);

int getaddrinfo(const char *name, const char *service, const struct addrinfo *req,
                struct addrinfo **pai) {
    static atomic_int failures;
    if (strcmp(name, "flaky.test") == 0 && atomic_fetch_add(&failures, 1) == 0)
        return EAI_AGAIN;
    if (strncmp(name, "stall", strlen("stall")) == 0) {
        sleep(60);
        return EAI_AGAIN;
    }
    return ((Lookup *)dlsym(RTLD_NEXT, "getaddrinfo"))("127.0.0.1", service, req, pai);
}

int fdatasync(int fildes) {
    (void)dprintf(STDERR_FILENO, "sync %d\n", fildes);
    return (int)syscall(SYS_fdatasync, fildes);
}

int rename(const char *old, const char *new) {
    (void)dprintf(STDERR_FILENO, "rename\n");
    return ((int (*)(const char *, const char *))dlsym(RTLD_NEXT, "rename"))(old, new);
}
