/* Cookie jars, for trawl/http/cookies.pl. */
#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/http.h"
#include "pl/install.h"
#include "pl/text.h"

static void release_jar(void *jar) {
    jar_release(jar);
}

/* Users know a jar as the client that it belongs to. */
static const HandleKind JAR = {"client", release_jar};

Jar *get_jar(term_t jar) {
    return get_handle(jar, &JAR);
}

static foreign_t jar_open_(term_t handle) {
    return unify_handle(handle, &JAR, jar_new());
}

static foreign_t must_be_jar_(term_t handle) {
    return get_jar(handle) != NULL;
}

static foreign_t jar_add_(term_t handle, term_t line) {
    Jar *jar = get_jar(handle);
    char *bytes;
    return jar && PL_get_chars(line, &bytes, CVT_ATOM | CVT_STRING | CVT_EXCEPTION) &&
           (jar_add(jar, bytes) || raise_no_memory());
}

static foreign_t jar_lines_(term_t handle, term_t list) {
    Jar *jar = get_jar(handle);
    struct curl_slist *lines = NULL;
    term_t tail = PL_copy_term_ref(list), head = PL_new_term_ref();
    bool fine = jar && tail && head && (jar_lines(jar, &lines) || raise_no_memory());
    for (const struct curl_slist *line = lines; fine && line; line = line->next)
        fine = PL_unify_list(tail, head, tail) && unify_bytes(head, slice_of(line->data));
    curl_slist_free_all(lines);
    return fine && PL_unify_nil(tail);
}

void install_http_jars(void) {
    DEFINE_PREDICATE("trawl_http_cookies", jar_open_, 1);
    DEFINE_PREDICATE("trawl_http_cookies", must_be_jar_, 1);
    DEFINE_PREDICATE("trawl_http_cookies", jar_add_, 2);
    DEFINE_PREDICATE("trawl_http_cookies", jar_lines_, 2);
}
