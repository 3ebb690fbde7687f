#include "pl/handle.h"

#include <SWI-Stream.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "pl/errors.h"
#include "pl/install.h"

typedef struct {
    const HandleKind *kind;
    _Atomic(void *) object;
} Handle;

static Handle *handle_of(atom_t blob) {
    return PL_blob_data(blob, NULL, NULL);
}

static void destroy_object(Handle *handle) {
    void *object = atomic_exchange(&handle->object, NULL);
    if (object)
        handle->kind->destroy(object);
}

static int release_handle(atom_t blob) {
    destroy_object(handle_of(blob));
    return TRUE;
}

static int write_handle(IOSTREAM *out, atom_t blob, int flags) {
    (void)flags;
    Handle *handle = handle_of(blob);
    return Sfprintf(out, "<%s>(%p)", handle->kind->name, (void *)handle) >= 0;
}

/* Not const, since Prolog links it into its list of types. */
static PL_blob_t handle_type = {
    .magic = PL_BLOB_MAGIC,
    .name = "trawl_handle",
    .release = release_handle,
    .write = write_handle,
};

bool unify_handle(term_t term, const HandleKind *kind, void *object) {
    if (!object)
        return raise_no_memory();
    Handle handle = {kind, object};
    return PL_unify_blob(term, &handle, sizeof handle, &handle_type);
}

static Handle *find_handle(term_t term) {
    void *data;
    PL_blob_t *type;
    return PL_get_blob(term, &data, NULL, &type) && type == &handle_type ? data : NULL;
}

void *get_handle(term_t term, const HandleKind *kind) {
    Handle *handle = find_handle(term);
    if (!handle || handle->kind != kind) {
        (void)PL_type_error(kind->name, term);
        return NULL;
    }
    void *object = atomic_load(&handle->object);
    if (!object)
        (void)PL_existence_error(kind->name, term);
    return object;
}

static foreign_t handle_close_(term_t term) {
    Handle *handle = find_handle(term);
    if (!handle)
        return PL_type_error("trawl_handle", term);
    destroy_object(handle);
    return TRUE;
}

void install_handles(void) {
    DEFINE_PREDICATE("trawl_foreign", handle_close_, 1);
}
