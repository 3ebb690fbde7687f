/* One request and its reply, on a libcurl handle that is used again and again. It follows no
 * redirect and tries nothing twice. A pool owns it: see pool.h. */
#ifndef TRAWL_HTTP_EXCHANGE_H
#define TRAWL_HTTP_EXCHANGE_H

#include <arpa/inet.h>
#include <sys/queue.h>

#include "http/archiving.h"
#include "http/budget.h"
#include "http/jar.h"
#include "http/multi.h"
#include "http/reply.h"

typedef enum { PEER_PRIVATE, PEER_PUBLIC, PEER_BEHIND_PROXY } Peer;

/* The memory that the bodies in one pool may take before they pause. */
enum { BODY_BUDGET = 64 << 20 };

/* What the exchanges of one pool share. */
typedef struct {
    Jar *jar; /* or NULL */
    Budget *budget;
    const struct Exchange *leader; /* the one that may grow past the budget, or NULL */
    unsigned lookups;              /* since the multi handle was renewed */
} Shared;

typedef struct Exchange {
    Reply reply;
    Claim claim; /* for its body */
    Peer peer;
    Buffer host; /* with a NUL; known only behind a proxy */
    void *tag;   /* the caller's */
    double began, seconds;

    CURL *curl;
    Shared *shared;
    struct curl_slist *lines;
    Jar *jar; /* these five are as the handle has them */
    Buffer line_text, proxy, ca_file;
    char error[CURL_ERROR_SIZE];
    char refused[INET6_ADDRSTRLEN]; /* the last private address that was turned down */
    char connection[INET6_ADDRSTRLEN + sizeof " 65535 65535"]; /* its address and ports */
    bool public_only, is_looking_up, has_connected, has_body, may_repeat, was_heard, is_paused;
    curl_off_t sent;
    double last_heard, last_watched;

    Recorder *recorder;
    Playback *playback; /* which then takes the place of libcurl */
    Slice unplayed;     /* what a pause left over */
    bool is_complete;   /* all of the response has come */
    bool is_draining;   /* only the recorder wants the body */

    Generation *generation; /* while it runs */
    bool is_running, is_queued, was_reported;
    TAILQ_ENTRY(Exchange) in_pool, in_queue;
} Exchange;

/* `shared` outlives the exchange. */
Exchange *exchange_new(Shared *shared);
void exchange_free(Exchange *exchange);

/* Makes an exchange that is not running use the pool's present jar. */
bool exchange_use_jar(Exchange *exchange);

/* Gives false, with a fault in the reply, if there is nothing to run. */
bool exchange_prepare(Exchange *exchange, const Request *request, double now);

/* libcurl is done with the handle. Gives true if it must be run once more. */
bool exchange_conclude(Exchange *exchange, CURLcode code, double now);

/* Ends the reply if the server has been silent or slow for too long. */
void exchange_watch(Exchange *exchange, double now);

/* Lets a paused exchange go on, if the budget allows. */
void exchange_resume(Exchange *exchange);

/* Moves an exchange that has a playback on by a bounded step. Gives false once it is over. */
bool exchange_play(Exchange *exchange);

/* Ends its recording and its playback, once no more will come. */
void exchange_end_archiving(Exchange *exchange);

/* Keeps later exchanges off this one's connection. */
void exchange_retire_connection(Exchange *exchange);

#endif
