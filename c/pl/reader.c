/* What trawl/reader needs besides SQLite, and the files that are replaced whole. */
#include <errno.h>
#include <stdint.h>

#include "pl/errors.h"
#include "pl/install.h"
#include "pl/text.h"
#include "store/replace.h"
#include "store/words.h"

static uint64_t fnv1a(uint64_t hash, Slice bytes) {
    for (size_t i = 0; i < bytes.length; i++)
        hash = (hash ^ (unsigned char)bytes.data[i]) * 0x100000001B3U;
    return hash;
}

/* digest_(+Texts, -Integer): FNV-1a over the UTF-8 of each text and a NUL. State files hold these,
 * and no hash of Prolog's own is the same in every version. */
static foreign_t digest_(term_t texts, term_t digest) {
    term_t rest = PL_copy_term_ref(texts), text = PL_new_term_ref();
    uint64_t hash = 0xCBF29CE484222325U;
    bool fine = rest && text;
    while (fine && PL_get_list(rest, text, rest)) {
        Slice utf8;
        PL_STRINGS_MARK();
        if ((fine = get_text(text, &utf8)))
            hash = fnv1a(hash, (Slice){utf8.data, utf8.length + 1});
        PL_STRINGS_RELEASE();
    }
    return fine && PL_get_nil_ex(rest) && PL_unify_int64(digest, (int64_t)hash);
}

/* search_words_(+Texts, -Words) */
static foreign_t search_words_(term_t texts, term_t result) {
    term_t rest = PL_copy_term_ref(texts), text = PL_new_term_ref();
    Buffer words = {0};
    bool fine = rest && text;
    while (fine && PL_get_list(rest, text, rest)) {
        Slice utf8;
        PL_STRINGS_MARK();
        if ((fine = get_text(text, &utf8)))
            append_search_words(&words, utf8);
        PL_STRINGS_RELEASE();
        buffer_push(&words, '\n');
    }
    fine = fine && PL_get_nil_ex(rest) &&
           (words.failed ? raise_no_memory() : unify_text(result, AS_STRING, buffer_slice(&words)));
    buffer_free(&words);
    return fine;
}

static bool raise_unwritable(int number) {
    char room[128];
    term_t formal = PL_new_term_ref();
    return formal &&
           PL_unify_term(formal, PL_FUNCTOR_CHARS, "unwritable", 1, PL_MBCHARS,
                         strerror_r(number, room, sizeof room)) &&
           raise_error(formal);
}

/* replace_file_(+File, +Before, +After) is semidet: it fails unless File still holds Before. */
static foreign_t replace_file_(term_t file, term_t old_bytes, term_t new_bytes) {
    char *path;
    Slice before, after;
    if (!PL_get_file_name(file, &path, PL_FILE_OSPATH) || !view_bytes(old_bytes, &before) ||
        !view_bytes(new_bytes, &after))
        return FALSE;
    Replacement outcome = replace_file(path, before, after);
    return outcome == REPLACE_FAILED ? raise_unwritable(errno) : outcome == REPLACE_DONE;
}

/* write_file_(+File, +Bytes, +IsPrivate) */
static foreign_t write_file_(term_t file, term_t new_bytes, term_t private) {
    char *path;
    Slice bytes;
    int is_private;
    return PL_get_file_name(file, &path, PL_FILE_OSPATH) && PL_get_bool_ex(private, &is_private) &&
           view_bytes(new_bytes, &bytes) &&
           (write_file(path, bytes, is_private) || raise_unwritable(errno));
}

void install_reader(void) {
    DEFINE_PREDICATE("trawl_reader_search", search_words_, 2);
    DEFINE_PREDICATE("trawl_cli_output", write_file_, 3);
    DEFINE_PREDICATE("trawl_http_cookies", write_file_, 3);
    DEFINE_PREDICATE("trawl_reader_evidence", digest_, 2);
    DEFINE_PREDICATE("trawl_reader_edit", replace_file_, 3);
}
