/* One request and its reply, on a libcurl handle that is used again and again. It follows no
 * redirect and tries nothing twice. A pool owns it: see pool.h. */
#ifndef TRAWL_HTTP_EXCHANGE_H
#define TRAWL_HTTP_EXCHANGE_H

#include <arpa/inet.h>
#include <sys/queue.h>

#include "http/reply.h"

typedef enum { PEER_PRIVATE, PEER_PUBLIC, PEER_BEHIND_PROXY } Peer;

typedef struct Exchange {
    Reply reply;
    Peer peer;
    Buffer host; /* with a NUL; known only behind a proxy */
    void *tag;   /* the caller's */
    double began, seconds;

    CURL *curl;
    struct curl_slist *lines;
    Buffer line_text, proxy, ca_file; /* as the handle has them */
    char error[CURL_ERROR_SIZE];
    char refused[INET6_ADDRSTRLEN]; /* the last private address that was turned down */
    bool public_only, is_looking_up, has_connected, has_body, was_heard;
    curl_off_t sent;
    double last_heard;

    bool is_running, is_queued, was_reported;
    TAILQ_ENTRY(Exchange) in_pool, in_queue;
} Exchange;

/* `cookies` may be NULL, and otherwise outlives the exchange. */
Exchange *exchange_new(CURLSH *cookies);
void exchange_free(Exchange *exchange);

/* Gives false, with a fault in the reply, if there is nothing to run. */
bool exchange_prepare(Exchange *exchange, const Request *request, double now);

/* libcurl is done with the handle. Gives true if it must be run once more. */
bool exchange_conclude(Exchange *exchange, CURLcode code, double now);

/* Ends the reply if the server has been silent or slow for too long. */
void exchange_watch(Exchange *exchange, double now);

#endif
