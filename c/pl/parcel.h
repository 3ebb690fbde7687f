/* Bytes that stay in C until a thread asks for them. */
#ifndef TRAWL_PL_PARCEL_H
#define TRAWL_PL_PARCEL_H

#include <SWI-Prolog.h>

#include "http/budget.h"
#include "text/buffer.h"

/* Takes the bytes and their claim, and leaves both empty. False with an exception pending. */
bool unify_parcel(term_t term, Buffer *bytes, Claim *claim);

#endif
