#include "http/pool.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/* How often a quiet pool looks at the time, and at a signal that came just before its wait. */
static const double LONGEST_WAIT = 0.05;

/* A caller that comes back sooner than this gains more from batching than from overlap. */
static const double LONG_ABSENCE = 0.0002;

typedef TAILQ_HEAD(Exchanges, Exchange) Exchanges;

struct Pool {
    CURLM *multi;
    CURLSH *cookies;
    void (*free_tag)(void *tag);
    Exchanges live, spare, queue;
    bool has_unsent;
    double clock, last_run;
    atomic_bool is_woken;
};

static double wall_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool share_cookies(Pool *pool) {
    pool->cookies = curl_share_init();
    return pool->cookies &&
           curl_share_setopt(pool->cookies, CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE) == CURLSHE_OK;
}

Pool *pool_new(PoolSettings settings) {
    /* Here rather than at load time: a program that fetches nothing need not wait for TLS. */
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK)
        return NULL;
    Pool *pool = calloc(1, sizeof *pool);
    if (!pool)
        return NULL;
    TAILQ_INIT(&pool->live);
    TAILQ_INIT(&pool->spare);
    TAILQ_INIT(&pool->queue);
    pool->free_tag = settings.free_tag;
    pool->multi = curl_multi_init();
    long connections = (long)settings.connections;
    if (pool->multi &&
        curl_multi_setopt(pool->multi, CURLMOPT_MAXCONNECTS, connections) == CURLM_OK &&
        (!settings.keeps_cookies || share_cookies(pool)))
        return pool;
    pool_free(pool);
    return NULL;
}

void pool_free(Pool *pool) {
    pool_clear(pool);
    for (Exchange *exchange = TAILQ_FIRST(&pool->spare), *next; exchange; exchange = next) {
        next = TAILQ_NEXT(exchange, in_pool);
        exchange_free(exchange);
    }
    curl_multi_cleanup(pool->multi);
    curl_share_cleanup(pool->cookies);
    free(pool);
}

static void launch(Pool *pool, Exchange *exchange) {
    exchange->is_running = curl_multi_add_handle(pool->multi, exchange->curl) == CURLM_OK;
    pool->has_unsent = true;
    if (!exchange->is_running)
        reply_end(&exchange->reply, FAULT_NO_MEMORY, "");
}

static void halt(Pool *pool, Exchange *exchange) {
    if (exchange->is_running)
        curl_multi_remove_handle(pool->multi, exchange->curl);
    exchange->is_running = false;
}

static void report(Pool *pool, Exchange *exchange) {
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
        exchange = exchange_new(pool->cookies);
    if (!exchange) {
        pool->free_tag(tag);
        return false;
    }
    exchange->tag = tag;
    exchange->was_reported = false;
    TAILQ_INSERT_TAIL(&pool->live, exchange, in_pool);
    if (exchange_prepare(exchange, request, pool->clock))
        launch(pool, exchange);
    if (!exchange->is_running)
        report(pool, exchange);
    return true;
}

static void conclude_finished(Pool *pool) {
    int left;
    for (CURLMsg *message; (message = curl_multi_info_read(pool->multi, &left));) {
        char *owner = NULL;
        CURLcode code = message->data.result;
        if (curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &owner) != CURLE_OK)
            continue;
        Exchange *exchange = (Exchange *)owner;
        halt(pool, exchange);
        if (exchange_conclude(exchange, code, pool->clock))
            launch(pool, exchange);
    }
}

static void review(Pool *pool, Exchange *exchange) {
    const Reply *reply = &exchange->reply;
    if (exchange->is_running)
        exchange_watch(exchange, pool->clock);
    if (reply->state != REPLY_IN_HEAD && reply->state != REPLY_IN_BODY)
        halt(pool, exchange);
    if (!exchange->is_running || (reply->handling.take == TAKE_STREAM && reply->head.is_whole))
        report(pool, exchange);
}

void pool_run(Pool *pool, double seconds) {
    double start = wall_clock();
    CURLMcode code = CURLM_OK;
    if (!pool->has_unsent && seconds > 0) {
        double wait = seconds < LONGEST_WAIT ? seconds : LONGEST_WAIT;
        code = curl_multi_poll(pool->multi, NULL, 0, (int)(wait * 1000 + 0.999), NULL);
    }
    int running;
    if (code == CURLM_OK)
        code = curl_multi_perform(pool->multi, &running);
    pool->has_unsent = false;
    pool->last_run = wall_clock();
    pool->clock += pool->last_run - start;
    conclude_finished(pool);
    Exchange *exchange;
    TAILQ_FOREACH(exchange, &pool->live, in_pool) {
        if (code != CURLM_OK && exchange->is_running)
            reply_end(&exchange->reply, FAULT_CONNECTION_LOST, curl_multi_strerror(code));
        review(pool, exchange);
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

Exchange *pool_after(Pool *pool, Exchange *exchange) {
    return exchange ? TAILQ_NEXT(exchange, in_pool) : TAILQ_FIRST(&pool->live);
}

void pool_end(Pool *pool, Exchange *exchange) {
    halt(pool, exchange);
    dequeue(pool, exchange);
    pool->free_tag(exchange->tag);
    reply_trim(&exchange->reply);
    TAILQ_REMOVE(&pool->live, exchange, in_pool);
    TAILQ_INSERT_HEAD(&pool->spare, exchange, in_pool);
}

void pool_clear(Pool *pool) {
    while (!TAILQ_EMPTY(&pool->live))
        pool_end(pool, TAILQ_FIRST(&pool->live));
}

void pool_wake(Pool *pool) {
    if (!atomic_exchange(&pool->is_woken, true))
        curl_multi_wakeup(pool->multi);
}

bool pool_was_woken(Pool *pool) {
    return atomic_exchange(&pool->is_woken, false);
}

double pool_clock(const Pool *pool) {
    return pool->clock;
}
