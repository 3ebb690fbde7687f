/* What the parts of the HTTP binding share. Like PL_ functions, these give false or NULL with an
 * exception pending. */
#ifndef TRAWL_PL_HTTP_H
#define TRAWL_PL_HTTP_H

#include <SWI-Prolog.h>

#include "http/pool.h"

/* The right to use a pool, which one holder has at a time. */
typedef struct Lease Lease;

Pool *get_pool(term_t lease);
Jar *get_jar(term_t jar);

/* Moves the lease out of its handle. The new holder ends with lease_end(). */
Lease *take_lease(term_t lease);
Pool *lease_pool(Lease *lease);
void lease_end(Lease *lease);

/* The Formal of the error for a reply's fault. */
bool unify_fault(term_t formal, const Reply *reply);

void install_http_jars(void);
void install_http_exchanges(void);
void install_http_streams(void);

#endif
