/* Parcels, for trawl/parcel.pl. */
#include "pl/parcel.h"

#include <stdlib.h>

#include "pl/handle.h"
#include "pl/install.h"
#include "pl/text.h"

typedef struct {
    Buffer bytes;
    Claim claim;
} Parcel;

static void destroy_parcel(void *object) {
    Parcel *parcel = object;
    buffer_free(&parcel->bytes);
    claim_release(&parcel->claim);
    free(parcel);
}

static const HandleKind parcel_kind = {"parcel", destroy_parcel};

bool unify_parcel(term_t term, Buffer *bytes, Claim *claim) {
    Parcel *parcel = malloc(sizeof *parcel);
    if (parcel) {
        *parcel = (Parcel){*bytes, *claim};
        *bytes = (Buffer){0};
        *claim = (Claim){0};
    }
    return unify_handle(term, &parcel_kind, parcel);
}

/* parcel_bytes_(+Parcel, -Bytes) */
static foreign_t parcel_bytes_(term_t handle, term_t bytes) {
    Parcel *parcel = get_handle(handle, &parcel_kind);
    return parcel && unify_bytes(bytes, buffer_slice(&parcel->bytes));
}

void install_parcel(void) {
    DEFINE_PREDICATE("trawl_parcel", parcel_bytes_, 2);
}
