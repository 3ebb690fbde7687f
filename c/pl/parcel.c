/* Parcels, for trawl/parcel.pl. */
#include <stdlib.h>

#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/text.h"

static void destroy_parcel(void *parcel) {
    buffer_free(parcel);
    free(parcel);
}

static const HandleKind parcel_kind = {"parcel", destroy_parcel};

/* parcel_wrap_(+Bytes, -Parcel) */
static foreign_t parcel_wrap_(term_t bytes, term_t handle) {
    Slice view;
    if (!view_bytes(bytes, &view))
        return FALSE;
    Buffer *parcel = calloc(1, sizeof *parcel);
    if (parcel)
        buffer_append(parcel, view);
    return unify_handle(handle, &parcel_kind, parcel);
}

/* parcel_bytes_(+Parcel, -Bytes) */
static foreign_t parcel_bytes_(term_t handle, term_t bytes) {
    Buffer *parcel = get_handle(handle, &parcel_kind);
    return parcel &&
           (parcel->failed ? raise_no_memory() : unify_bytes(bytes, buffer_slice(parcel)));
}

void install_parcel(void) {
    DEFINE_PREDICATE("trawl_parcel", parcel_wrap_, 2);
    DEFINE_PREDICATE("trawl_parcel", parcel_bytes_, 2);
}
