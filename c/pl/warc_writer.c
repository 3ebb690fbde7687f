/* Writing archives, for trawl/archive/writer.pl. */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/text.h"
#include "pl/warc.h"
#include "warc/resume.h"

static void release_writer(void *writer) {
    writer_release(writer);
}

static const HandleKind WRITER = {"warc_writer", release_writer};

WarcWriter *get_writer(term_t term) {
    return get_handle(term, &WRITER);
}

static bool succeeded(int error) {
    return !error || raise_errno("archive_unwritten", error);
}

static bool refuse(const char *reason) {
    term_t formal = PL_new_term_ref();
    return formal &&
           PL_unify_term(formal, PL_FUNCTOR_CHARS, "archive_exists", 1, PL_CHARS, reason) &&
           raise_error(formal);
}

/* A file that has no content yet is what a writer leaves that was killed at its start. */
static bool prepare(int file, bool is_gzip, bool appends, uint64_t *size) {
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return refuse("in_use");
    WarcReader *reader = reader_new(file_source(&file), 0);
    if (!reader)
        return raise_no_memory();
    Resumption found;
    bool is_sound = find_resumption(reader, is_gzip, &found);
    bool done = !appends && (!is_sound || found.has_content || found.is_foreign) ? refuse("kept")
                : !is_sound        ? raise_damage(reader)
                : found.is_foreign ? refuse("foreign")
                                   : succeeded(ftruncate(file, (off_t)found.size) ? errno : 0);
    reader_free(reader);
    *size = found.size;
    return done;
}

/* Or a power cut could take the file's name, and all that was synced to it. */
static void sync_folder(const char *folder) {
    int directory = open(folder, O_RDONLY | O_CLOEXEC);
    if (directory < 0)
        return;
    (void)fsync(directory);
    close(directory);
}

/* Mode is `create`, `start` or `resume`. */
static foreign_t open_(term_t name, term_t folder_name, term_t gzip, term_t mode, term_t handle) {
    char *path, *folder, *how;
    int is_gzip;
    if (!PL_get_file_name(name, &path, PL_FILE_OSPATH) ||
        !PL_get_file_name(folder_name, &folder, PL_FILE_OSPATH) ||
        !PL_get_bool_ex(gzip, &is_gzip) || !PL_get_chars(mode, &how, CVT_ATOM | CVT_EXCEPTION))
        return FALSE;
    bool creates = strcmp(how, "create") == 0;
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | (creates ? O_EXCL : 0), 0666);
    if (file < 0)
        return errno == EEXIST ? refuse("kept") : succeeded(errno);
    uint64_t size = 0;
    if (!prepare(file, is_gzip, strcmp(how, "resume") == 0, &size)) {
        close(file);
        return FALSE;
    }
    if (!creates)
        sync_folder(folder);
    return unify_handle(handle, &WRITER, writer_new(file, size, is_gzip, folder));
}

static foreign_t describe_(term_t handle, term_t file_name, term_t description) {
    WarcWriter *writer = get_writer(handle);
    Slice name, text;
    return writer && get_text(file_name, &name) && get_text(description, &text) &&
           succeeded(writer_describe(writer, name.data, text));
}

static foreign_t sync_(term_t handle) {
    WarcWriter *writer = get_writer(handle);
    return writer && succeeded(writer_sync(writer));
}

void install_warc_writer(void) {
    DEFINE_PREDICATE("trawl_archive_writer", open_, 5);
    DEFINE_PREDICATE("trawl_archive_writer", describe_, 3);
    DEFINE_PREDICATE("trawl_archive_writer", sync_, 1);
}
