/* What the parts of the HTTP binding share. Like PL_ functions, these give false or NULL with an
 * exception pending. */
#ifndef TRAWL_PL_HTTP_H
#define TRAWL_PL_HTTP_H

#include <SWI-Prolog.h>

#include "http/pool.h"
#include "pl/text.h"
#include "warc/writer.h"

/* The right to use a pool, which one holder has at a time. */
typedef struct Lease Lease;

Pool *get_pool(term_t lease);
WarcWriter *get_pool_writer(term_t lease); /* NULL too if it records nothing */
Jar *get_jar(term_t jar);

/* Moves the lease out of its handle. The new holder ends with lease_end(). */
Lease *take_lease(term_t lease);
Pool *lease_pool(Lease *lease);
WarcWriter *lease_writer(Lease *lease);

/* Gives 0, or the errno to which its archive has lost a record. */
int lease_end(Lease *lease);

/* The arguments of a compound term, as consecutive references. */
term_t get_arguments(term_t term, size_t count);

/* Text from a server is UTF-8 or else Latin-1. */
bool put_sent_text(term_t term, TextType type, Slice text);

/* The fields that the reply reports, as Name-Value. */
bool unify_fields(term_t list, const Reply *reply);

/* The Formal of the error for a reply's fault. */
bool unify_fault(term_t formal, const Reply *reply);

void install_http_jars(void);
void install_http_exchanges(void);
void install_http_streams(void);

#endif
