#include "http/pool.h"

#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

/* How often a quiet pool looks at the time, and at a signal that came just before its wait. */
static const double LONGEST_WAIT = 0.05;

/* A caller that comes back sooner than this gains more from batching than from overlap. */
static const double LONG_ABSENCE = 0.0002;

/* A leader that has needed no more memory for this long is slow. */
static const double SLOW_LEADER = 0.25;

enum {
    /* A socket, a kept one, and a look-up's pair of them and its own. */
    DESCRIPTORS_EACH = 5,
    DESCRIPTORS_SPARED = 12, /* for the rest of the program */
    MOST_LOOKUPS = 512,      /* with one multi handle */
    KEPT_FOR_ONE = 8,        /* connections, where exchanges come one at a time */
};

typedef TAILQ_HEAD(Exchanges, Exchange) Exchanges;

struct Pool {
    Multi *multi;
    Shared shared;
    size_t leader_claim; /* as it was at leader_time */
    double leader_time;
    void (*free_tag)(void *tag);
    Exchanges live, spare, queue;
    bool has_unsent, has_paused, has_playing;
    double clock, last_run;
    atomic_bool is_woken;
};

static double wall_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Pool *pool_new(void (*free_tag)(void *tag)) {
    /* Here rather than at load time: a program that fetches nothing need not wait for TLS. */
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return NULL;
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        return NULL;
    TAILQ_INIT(&pool->live);
    TAILQ_INIT(&pool->spare);
    TAILQ_INIT(&pool->queue);
    pool->free_tag = free_tag;
    pool->multi = multi_new();
    pool->shared.budget = budget_new();
    if (pool->multi && pool->shared.budget)
        return pool;
    pool_free(pool);
    return NULL;
}

/* Counts from the limit down, where few are in use, and no further than `enough`. */
static size_t free_descriptors(size_t enough) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur > INT_MAX)
        return enough;
    size_t count = 0;
    for (int descriptor = (int)limit.rlim_cur - 1; descriptor >= 0 && count < enough; descriptor--)
        count += fcntl(descriptor, F_GETFD) < 0;
    return count;
}

static size_t affordable(size_t wanted) {
    if (wanted == 1)
        return 1;
    size_t count = free_descriptors(wanted * DESCRIPTORS_EACH + DESCRIPTORS_SPARED);
    return count < DESCRIPTORS_SPARED + DESCRIPTORS_EACH
               ? 1
               : (count - DESCRIPTORS_SPARED) / DESCRIPTORS_EACH;
}

size_t pool_prepare(Pool *pool, size_t wanted, Jar *jar) {
    size_t count = affordable(wanted < INT_MAX ? wanted : INT_MAX);
    multi_set_size(pool->multi, wanted == 1 ? KEPT_FOR_ONE : 2 * count);
    pool->shared.jar = jar_hold(jar);
    atomic_store(&pool->is_woken, false);
    return count;
}

void pool_free(Pool *pool) {
    pool_clear(pool);
    for (Exchange *exchange = TAILQ_FIRST(&pool->spare), *next; exchange; exchange = next) {
        next = TAILQ_NEXT(exchange, in_pool);
        exchange_free(exchange);
    }
    multi_free(pool->multi);
    budget_release(pool->shared.budget);
    free(pool);
}

static void launch(Pool *pool, Exchange *exchange) {
    if (pool->shared.lookups >= MOST_LOOKUPS) {
        pool->shared.lookups = 0;
        multi_renew(pool->multi);
    }
    exchange->generation = multi_add(pool->multi, exchange->curl);
    exchange->is_running = exchange->generation != NULL;
    pool->has_unsent = true;
    if (!exchange->is_running)
        reply_end(&exchange->reply, FAULT_NO_MEMORY, "");
}

static void halt(Pool *pool, Exchange *exchange) {
    if (exchange->is_running && !exchange->playback)
        multi_remove(exchange->generation, exchange->curl);
    exchange->is_running = exchange->is_paused = false;
    if (pool->shared.leader == exchange)
        pool->shared.leader = NULL;
}

static void play(Pool *pool, Exchange *exchange) {
    if (!exchange_play(exchange))
        halt(pool, exchange);
    pool->has_playing |= exchange->is_running && !exchange->is_paused;
}

static void report(Pool *pool, Exchange *exchange) {
    if (!exchange->is_running)
        exchange_end_archiving(exchange);
    if (exchange->was_reported)
        return;
    exchange->was_reported = exchange->is_queued = true;
    exchange->seconds = pool->clock - exchange->began;
    TAILQ_INSERT_TAIL(&pool->queue, exchange, in_queue);
}

bool pool_start(Pool *pool, const Request *request, void *tag) {
    Exchange *exchange = TAILQ_FIRST(&pool->spare);
    if (exchange)
        TAILQ_REMOVE(&pool->spare, exchange, in_pool);
    else
        exchange = exchange_new(&pool->shared);
    if (!exchange) {
        pool->free_tag(tag);
        exchange_end_archiving(
            &(Exchange){.recorder = request->recorder, .playback = request->playback});
        return false;
    }
    exchange->tag = tag;
    exchange->was_reported = false;
    TAILQ_INSERT_TAIL(&pool->live, exchange, in_pool);
    exchange->is_running = exchange_prepare(exchange, request, pool->clock);
    if (exchange->is_running)
        (exchange->playback ? play : launch)(pool, exchange);
    pool->has_paused |= exchange->is_paused;
    if (!exchange->is_running)
        report(pool, exchange);
    return true;
}

static void conclude_finished(Pool *pool) {
    CURLcode code;
    for (CURL *curl; (curl = multi_next_done(pool->multi, &code));) {
        char *owner = NULL;
        if (curl_easy_getinfo(curl, CURLINFO_PRIVATE, &owner) != CURLE_OK)
            continue;
        Exchange *exchange = (Exchange *)owner;
        halt(pool, exchange);
        if (exchange_conclude(exchange, code, pool->clock))
            launch(pool, exchange);
    }
}

static bool shares_connection(const Exchange *one, const Exchange *other) {
    return one->is_running && *one->connection && strcmp(one->connection, other->connection) == 0;
}

/* libcurl keeps an HTTP/2 connection that has gone dead, and sends every later request down it.
 * It is taken for dead if no exchange on it has had a reply since the silent one began. */
static void retire_if_dead(Pool *pool, const Exchange *silent) {
    Exchange *exchange;
    TAILQ_FOREACH(exchange, &pool->live, in_pool) {
        if (shares_connection(exchange, silent) && exchange->reply.head.size &&
            exchange->last_heard > silent->last_heard + silent->reply.handling.max_silence / 2)
            return;
    }
    TAILQ_FOREACH(exchange, &pool->live, in_pool) {
        if (shares_connection(exchange, silent)) {
            exchange_retire_connection(exchange);
            reply_end(&exchange->reply, FAULT_CONNECTION_LOST, "it has gone silent");
        }
    }
}

static void watch(Pool *pool, Exchange *exchange) {
    bool was_fine = !exchange->reply.fault;
    exchange_watch(exchange, pool->clock);
    if (was_fine && exchange->reply.fault == FAULT_SILENCE)
        retire_if_dead(pool, exchange);
}

static void review(Pool *pool, Exchange *exchange) {
    const Reply *reply = &exchange->reply;
    if (reply->state != REPLY_IN_HEAD && reply->state != REPLY_IN_BODY && !exchange->is_draining)
        halt(pool, exchange);
    if (!exchange->is_running || (reply->handling.take == TAKE_STREAM && reply->head.is_whole))
        report(pool, exchange);
}

/* So that the others need not wait for a slow server, up to a few times the budget. */
static void replace_slow_leader(Pool *pool) {
    const Exchange *leader = pool->shared.leader;
    if (leader->claim.bytes != pool->leader_claim) {
        pool->leader_claim = leader->claim.bytes;
        pool->leader_time = pool->clock;
    } else if (pool->clock - pool->leader_time > SLOW_LEADER &&
               budget_claimed(pool->shared.budget) < 3 * (size_t)BODY_BUDGET) {
        pool->shared.leader = NULL;
    }
}

/* With the budget spent on unfinished bodies, none could finish. So the oldest goes on as the
 * leader, unless finished ones that nobody has taken yet are the cause. */
static void resume_paused(Pool *pool) {
    size_t unfinished = 0;
    Exchange *exchange;
    TAILQ_FOREACH(exchange, &pool->live, in_pool) {
        unfinished += exchange->is_running ? exchange->claim.bytes : 0;
    }
    bool is_piling_up = budget_claimed(pool->shared.budget) - unfinished >= BODY_BUDGET / 2;
    if (pool->shared.leader)
        replace_slow_leader(pool);
    TAILQ_FOREACH(exchange, &pool->live, in_pool) {
        if (!exchange->is_paused)
            continue;
        if (!pool->shared.leader && !is_piling_up) {
            pool->shared.leader = exchange;
            pool->leader_claim = 0;
        }
        exchange_resume(exchange);
        pool->has_playing |= exchange->playback && !exchange->is_paused;
    }
}

void pool_run(Pool *pool, double seconds) {
    double start = wall_clock();
    if (pool->has_paused)
        resume_paused(pool);
    double wait = seconds < LONGEST_WAIT ? seconds : LONGEST_WAIT;
    CURLMcode code = multi_run(pool->multi, pool->has_unsent || pool->has_playing ? 0 : wait);
    pool->has_unsent = pool->has_playing = false;
    pool->last_run = wall_clock();
    pool->clock += pool->last_run - start;
    conclude_finished(pool);
    Exchange *exchange;
    TAILQ_FOREACH(exchange, &pool->live, in_pool) {
        if (code != CURLM_OK && exchange->is_running)
            reply_end(&exchange->reply, FAULT_CONNECTION_LOST, curl_multi_strerror(code));
        if (exchange->is_running)
            (exchange->playback ? play : watch)(pool, exchange);
    }
    pool->has_paused = false;
    TAILQ_FOREACH(exchange, &pool->live, in_pool) {
        review(pool, exchange);
        pool->has_paused |= exchange->is_paused;
    }
}

static void dequeue(Pool *pool, Exchange *exchange) {
    if (exchange->is_queued)
        TAILQ_REMOVE(&pool->queue, exchange, in_queue);
    exchange->is_queued = false;
}

Exchange *pool_take(Pool *pool) {
    Exchange *exchange = TAILQ_FIRST(&pool->queue);
    if (!exchange)
        return NULL;
    /* Let the servers work while the caller does. */
    if (pool->has_unsent && wall_clock() - pool->last_run > LONG_ABSENCE)
        pool_run(pool, 0);
    dequeue(pool, exchange);
    return exchange;
}

Exchange *pool_first(Pool *pool) {
    return TAILQ_FIRST(&pool->live);
}

void pool_end(Pool *pool, Exchange *exchange) {
    halt(pool, exchange);
    exchange_end_archiving(exchange);
    dequeue(pool, exchange);
    pool->free_tag(exchange->tag);
    reply_trim(&exchange->reply);
    claim_release(&exchange->claim);
    TAILQ_REMOVE(&pool->live, exchange, in_pool);
    TAILQ_INSERT_HEAD(&pool->spare, exchange, in_pool);
}

void pool_clear(Pool *pool) {
    while (!TAILQ_EMPTY(&pool->live))
        pool_end(pool, TAILQ_FIRST(&pool->live));
    Jar *jar = pool->shared.jar;
    pool->shared.jar = NULL;
    Exchange *exchange;
    TAILQ_FOREACH(exchange, &pool->spare, in_pool) {
        (void)exchange_use_jar(exchange);
    }
    jar_release(jar);
}

void pool_wake(Pool *pool) {
    if (!atomic_exchange(&pool->is_woken, true))
        multi_wake(pool->multi);
}

bool pool_was_woken(Pool *pool) {
    return atomic_exchange(&pool->is_woken, false);
}

double pool_clock(const Pool *pool) {
    return pool->clock;
}
