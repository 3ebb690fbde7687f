/* A response as it arrives: its head, and its body decoded and held to the limits. It knows
 * nothing of connections. A zeroed Reply is ready for reply_expect(), and ends with reply_free().
 */
#ifndef TRAWL_HTTP_REPLY_H
#define TRAWL_HTTP_REPLY_H

#include "http/coding.h"
#include "http/fault.h"
#include "http/head.h"
#include "http/request.h"

typedef enum {
    REPLY_IN_HEAD,
    REPLY_IN_BODY,
    REPLY_UNREAD,    /* its body is not wanted */
    REPLY_TRUNCATED, /* it has all of the body that is wanted */
    REPLY_ENDED,
} ReplyState;

typedef struct {
    ReplyState state;
    Fault fault;
    char detail[CURL_ERROR_SIZE]; /* of the fault */
    Head head;
    Buffer body; /* decoded; but a stream's stays as it came until it is read */

    Handling handling;
    bool answers_head; /* so its fields describe a body that it does not have */
    Buffer types, names;
    Coding *coding;
    size_t passed; /* bytes of the body that were read from a stream, or thrown away */
    bool is_sniffed;

    /* The body stops growing at its allowance, which reply_expect() leaves unlimited. The reply is
     * then full, and the last bytes have to be added again once the allowance is raised. */
    size_t allowance, repeated;
    bool is_full;
} Reply;

/* Starts afresh. Gives false for lack of memory. */
bool reply_expect(Reply *reply, const Request *request);

/* Lets go of what a reply that waits for its next use should not hold. */
void reply_trim(Reply *reply);
void reply_free(Reply *reply);

/* These give false when no more should come. */
bool reply_add_line(Reply *reply, Slice line);
bool reply_add_bytes(Reply *reply, Slice bytes);

/* No more will come: all was sent, or there is a fault. Only the first fault is kept. */
void reply_end(Reply *reply, Fault fault, const char *detail);

/* Takes up to `size` decoded bytes from a stream. Gives 0 when it has none at present. */
size_t reply_read(Reply *reply, char *out, size_t size);

/* Like head_next(), over the fields that the request named. */
bool reply_next_field(const Reply *reply, Field *field);

#endif
