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

bool check_writer(const WarcWriter *writer) {
    if (!writer || !writer_error(writer))
        return true;
    char room[128];
    term_t error = PL_new_term_ref();
    return error &&
           PL_unify_term(error, PL_FUNCTOR_CHARS, "error", 2, PL_FUNCTOR_CHARS, "archive_unwritten",
                         1, PL_MBCHARS, strerror_r(writer_error(writer), room, sizeof room),
                         PL_FUNCTOR_CHARS, "source", 1, PL_UTF8_CHARS, writer_name(writer)) &&
           PL_raise_exception(error);
}

static bool refuse(const char *reason) {
    term_t formal = PL_new_term_ref();
    return formal &&
           PL_unify_term(formal, PL_FUNCTOR_CHARS, "archive_exists", 1, PL_CHARS, reason) &&
           raise_error(formal);
}

static bool cut_torn_record(int file, WarcReader *reader, bool is_gzip, uint64_t *size) {
    Resumption found;
    if (!find_resumption(reader, is_gzip, &found))
        return raise_damage(reader);
    *size = found.size;
    return found.is_foreign ? refuse("foreign")
                            : succeeded(ftruncate(file, (off_t)*size) ? errno : 0);
}

static bool find_end(int file, bool is_gzip, bool resumes, uint64_t *size) {
    if (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return refuse("in_use");
    WarcSource source = file_source(&file);
    WarcReader *reader = reader_new(source, 0);
    if (!reader)
        return raise_no_memory();
    *size = source.size;
    bool done = resumes ? cut_torn_record(file, reader, is_gzip, size)
                        : is_unused(reader, is_gzip) || refuse("kept");
    reader_free(reader);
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

static foreign_t open_(term_t name, term_t folder_name, term_t gzip, term_t resume, term_t handle) {
    char *path, *folder;
    Slice shown;
    int is_gzip, resumes;
    if (!PL_get_file_name(name, &path, PL_FILE_OSPATH) || !get_text(name, &shown) ||
        !PL_get_file_name(folder_name, &folder, PL_FILE_OSPATH) ||
        !PL_get_bool_ex(gzip, &is_gzip) || !PL_get_bool_ex(resume, &resumes))
        return FALSE;
    int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0)
        return succeeded(errno);
    uint64_t size = 0;
    if (!find_end(file, is_gzip, resumes, &size)) {
        close(file);
        return FALSE;
    }
    sync_folder(folder);
    return unify_handle(handle, &WRITER, writer_new(file, size, is_gzip, shown.data, folder));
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
