/* C objects as Prolog blobs that refuse use after close. A handle owns its object: handle_close/1
 * destroys it, or else atom garbage collection does. */
#ifndef TRAWL_PL_HANDLE_H
#define TRAWL_PL_HANDLE_H

#include <SWI-Prolog.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    void (*destroy)(void *object); /* may run in any thread, and must not call Prolog */
} HandleKind;

/* Takes the object, even on failure. A NULL object is reported as a lack of memory. */
bool unify_handle(term_t term, const HandleKind *kind, void *object);

/* The object, or NULL with an exception pending. The Prolog that holds a handle sees to it that
 * no thread closes it while another uses it. */
void *get_handle(term_t term, const HandleKind *kind);

#endif
