#include "store/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool holds(int file, Slice expected) {
    char chunk[4096];
    ssize_t count;
    while ((count = read(file, chunk, sizeof chunk)) > 0) {
        if (!slice_starts_with(expected, (Slice){chunk, (size_t)count}))
            return false;
        expected = slice_after(expected, (size_t)count);
    }
    return !expected.length;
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

/* Only root may give a file away, so for others a new owner is no fault. */
static bool take_after(int file, const struct stat *model) {
    return (fchown(file, model->st_uid, model->st_gid) == 0 || errno == EPERM) &&
           fchmod(file, model->st_mode & 07777) == 0;
}

/* The new file takes after `old`, or if that is NULL, has `mode`. */
static bool swap_in(const char *path, const struct stat *old, mode_t mode, Slice bytes) {
    char real[PATH_MAX], draft[PATH_MAX + sizeof ".0123456789abcdef"];
    unsigned long long suffix;
    if ((old && !(path = realpath(path, real))) || getentropy(&suffix, sizeof suffix) != 0)
        return false;
    (void)snprintf(draft, sizeof draft, "%s.%016llx", path, suffix);
    int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old ? 0600 : mode);
    if (file < 0)
        return false;
    bool done = (!old || take_after(file, old)) && write_all(file, bytes) && fsync(file) == 0 &&
                rename(draft, path) == 0;
    int cause = errno;
    if (!done)
        unlink(draft);
    close(file);
    errno = cause;
    return done;
}

bool write_file(const char *path, Slice bytes, bool is_private) {
    struct stat old;
    mode_t mode = is_private ? 0600 : 0666;
    if (stat(path, &old) != 0)
        return errno == ENOENT && swap_in(path, NULL, mode, bytes);
    if (!S_ISREG(old.st_mode)) {
        errno = S_ISDIR(old.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    return swap_in(path, is_private ? NULL : &old, mode, bytes);
}

static Replacement replace_open(int file, const char *path, Slice before, Slice after) {
    /* A file system without locks still gets the comparison. */
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return REPLACE_STALE;
    struct stat held, named;
    if (fstat(file, &held) != 0 || stat(path, &named) != 0)
        return REPLACE_FAILED;
    if (!S_ISREG(held.st_mode)) {
        errno = EINVAL;
        return REPLACE_FAILED;
    }
    if (held.st_ino != named.st_ino || !holds(file, before))
        return REPLACE_STALE;
    return swap_in(path, &held, 0600, after) ? REPLACE_DONE : REPLACE_FAILED;
}

Replacement replace_file(const char *path, Slice before, Slice after) {
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0)
        return REPLACE_FAILED;
    Replacement outcome = replace_open(file, path, before, after);
    int cause = errno;
    close(file);
    errno = cause;
    return outcome;
}
