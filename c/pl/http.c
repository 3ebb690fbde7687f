/* Pools and the leases on them, for trawl/http/pool.pl. */
#include "pl/http.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "http/address.h"
#include "pl/errors.h"
#include "pl/handle.h"
#include "pl/install.h"
#include "pl/text.h"
#include "pl/warc.h"

/* A pool lives while its own handle or a lease refers to it, so a stream can outlast both
 * handles, and a kept pool is free again as soon as the stream is closed. */
struct Lease {
    Pool *pool;
    WarcWriter *writer; /* or NULL */
    atomic_int holders;
};

typedef struct {
    Lease *lease; /* NULL once it has been taken */
} LeaseSlot;

static void release_lease(void *object) {
    Lease *lease = object;
    if (atomic_fetch_sub(&lease->holders, 1) == 1) {
        pool_free(lease->pool);
        free(lease);
    }
}

int lease_end(Lease *lease) {
    pool_clear(lease->pool);
    int error = lease->writer ? writer_error(lease->writer) : 0;
    if (lease->writer)
        writer_release(lease->writer);
    lease->writer = NULL;
    release_lease(lease);
    return error;
}

static void free_slot(void *object) {
    LeaseSlot *slot = object;
    if (slot->lease)
        lease_end(slot->lease);
    free(slot);
}

static const HandleKind POOL = {"http_connections", release_lease};
static const HandleKind LEASE = {"http_pool", free_slot};

static LeaseSlot *get_slot(term_t term) {
    LeaseSlot *slot = get_handle(term, &LEASE);
    return slot && (slot->lease || PL_existence_error(LEASE.name, term)) ? slot : NULL;
}

Pool *get_pool(term_t lease) {
    LeaseSlot *slot = get_slot(lease);
    return slot ? slot->lease->pool : NULL;
}

WarcWriter *get_pool_writer(term_t lease) {
    LeaseSlot *slot = get_slot(lease);
    return slot ? slot->lease->writer : NULL;
}

Lease *take_lease(term_t lease) {
    LeaseSlot *slot = get_slot(lease);
    if (!slot)
        return NULL;
    Lease *taken = slot->lease;
    slot->lease = NULL;
    return taken;
}

Pool *lease_pool(Lease *lease) {
    return lease->pool;
}

WarcWriter *lease_writer(Lease *lease) {
    return lease->writer;
}

static void erase_key(void *key) {
    PL_erase(key);
}

static foreign_t connections_(term_t handle) {
    Lease *lease = malloc(sizeof *lease);
    Pool *pool = lease ? pool_new(erase_key) : NULL;
    if (!pool) {
        free(lease);
        return raise_no_memory();
    }
    lease->pool = pool;
    lease->writer = NULL;
    atomic_init(&lease->holders, 1);
    return unify_handle(handle, &POOL, lease);
}

/* Fails if the pool is in use. */
static foreign_t lease_(term_t connections, term_t handle) {
    Lease *lease = get_handle(connections, &POOL);
    int idle = 1;
    if (!lease || !atomic_compare_exchange_strong(&lease->holders, &idle, 2))
        return FALSE;
    LeaseSlot *slot = malloc(sizeof *slot);
    if (slot)
        slot->lease = lease;
    else
        release_lease(lease);
    return unify_handle(handle, &LEASE, slot);
}

/* The jar may be `none`. */
static foreign_t prepare_(term_t lease, term_t wanted, term_t cookies, term_t affordable) {
    Pool *pool = get_pool(lease);
    size_t count;
    char *none;
    Jar *jar = NULL;
    return pool && PL_get_size_ex(wanted, &count) &&
           (PL_get_atom_chars(cookies, &none) || (jar = get_jar(cookies))) &&
           PL_unify_uint64(affordable, pool_prepare(pool, count, jar));
}

static foreign_t record_(term_t lease, term_t handle) {
    LeaseSlot *slot = get_slot(lease);
    WarcWriter *writer = slot ? get_writer(handle) : NULL;
    if (writer)
        slot->lease->writer = writer_hold(writer);
    return writer != NULL;
}

static foreign_t wake_(term_t lease) {
    Pool *pool = get_pool(lease);
    if (pool)
        pool_wake(pool);
    return pool != NULL;
}

static foreign_t public_host_(term_t host) {
    Slice text;
    return get_text(host, &text) && address_host_is_public(text.data);
}

static foreign_t http_date_(term_t date, term_t seconds) {
    Slice text;
    if (!get_text(date, &text))
        return FALSE;
    time_t time = curl_getdate(text.data, NULL);
    return time != -1 && PL_unify_int64(seconds, time);
}

void install_http(void) {
    DEFINE_PREDICATE("trawl_http_pool", connections_, 1);
    DEFINE_PREDICATE("trawl_http_pool", lease_, 2);
    DEFINE_PREDICATE("trawl_http_pool", prepare_, 4);
    DEFINE_PREDICATE("trawl_http_pool", record_, 2);
    DEFINE_PREDICATE("trawl_http_pool", wake_, 1);
    DEFINE_PREDICATE("trawl_http_pool", public_host_, 1);
    DEFINE_PREDICATE("trawl_http_date", http_date_, 2);
    install_http_jars();
    install_http_exchanges();
    install_http_streams();
}
