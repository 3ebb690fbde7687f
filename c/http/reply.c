#include "http/reply.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "http/sniff.h"

enum {
    LARGEST_HEAD = 256 << 10,
    LARGEST_KEPT_BUFFER = 256 << 10,
    DECODING_STEP = 32 << 10,
    SNIFFED_SIZE = 4 << 10,
    /* An unwanted body this small, and at hand, costs less than a new connection. */
    MOST_THROWN_AWAY = 64 << 10,
};

static bool replace(Buffer *buffer, Slice bytes) {
    buffer->length = 0;
    buffer->failed = false;
    buffer_append(buffer, bytes);
    return !buffer->failed;
}

bool reply_expect(Reply *reply, const Request *request) {
    reply->state = REPLY_IN_HEAD;
    reply->fault = FAULT_NONE;
    reply->handling = request->handling;
    reply->answers_head = strcmp(request->method, "HEAD") == 0;
    reply->passed = reply->repeated = 0;
    reply->allowance = SIZE_MAX;
    reply->is_sniffed = reply->is_full = false;
    reply_trim(reply);
    return replace(&reply->types, request->types) && replace(&reply->names, request->names);
}

void reply_trim(Reply *reply) {
    coding_free(reply->coding);
    reply->coding = NULL;
    head_clear(&reply->head);
    if (reply->body.capacity > LARGEST_KEPT_BUFFER || reply->body.failed)
        buffer_free(&reply->body);
    reply->body.length = 0;
}

void reply_free(Reply *reply) {
    coding_free(reply->coding);
    buffer_free(&reply->head.fields);
    buffer_free(&reply->body);
    buffer_free(&reply->types);
    buffer_free(&reply->names);
}

static bool fail(Reply *reply, Fault fault, const char *detail) {
    if (!reply->fault) {
        reply->fault = fault;
        (void)snprintf(reply->detail, sizeof reply->detail, "%s", detail);
    }
    reply->state = REPLY_ENDED;
    return false;
}

static bool check_coding(Reply *reply, CodingStatus status) {
    switch (status) {
    case CODING_FINE:
        return true;
    case CODING_DAMAGED:
        return fail(reply, FAULT_ENCODING, "it is not what its Content-Encoding says");
    case CODING_UNSUPPORTED:
        return fail(reply, FAULT_ENCODING, "its Content-Encoding is not one that was offered");
    default:
        return fail(reply, FAULT_NO_MEMORY, "");
    }
}

static void check_whole(Reply *reply) {
    if (!coding_is_whole(reply->coding))
        fail(reply, FAULT_CUT_SHORT, "its compressed data has no end");
}

static bool admits(const Buffer *list, Slice text, bool (*matches)(Slice text, Slice word)) {
    for (Slice rest = buffer_slice(list); rest.length;) {
        const char *space = memchr(rest.data, ' ', rest.length);
        Slice word = space ? slice_between(rest.data, space) : rest;
        if (matches(text, word))
            return true;
        rest = slice_after(rest, word.length + (space != NULL));
    }
    return !list->length;
}

/* As redirect_location/3 has it. This decides only whether the body is read. */
static bool is_redirect(const Head *head) {
    int status = head->status;
    return ((status >= 301 && status <= 303) || status == 307 || status == 308) &&
           head_value(head, SLICE("location")).length;
}

/* A pattern is the start of a media type, or a suffix such as "+json". */
static bool is_of_type(Slice type, Slice pattern) {
    const char *suffix = memchr(type.data, '+', type.length);
    if (suffix && pattern.length && *pattern.data == '+')
        type = slice_after(type, (size_t)(suffix - type.data));
    return slice_starts_with_caseless(type, pattern);
}

static bool is_wanted(const Reply *reply) {
    if (reply->handling.skips_redirect && is_redirect(&reply->head))
        return false;
    Slice type = reply->types.length ? head_value(&reply->head, SLICE("content_type")) : SLICE("");
    return !type.length || admits(&reply->types, type, is_of_type);
}

static bool begin_body(Reply *reply) {
    reply->state = is_wanted(reply) ? REPLY_IN_BODY : REPLY_UNREAD;
    if (reply->state == REPLY_UNREAD || reply->answers_head || reply->head.status == 304)
        return true;
    size_t announced = 0;
    for (Field field = {0}; head_next(&reply->head, &field);) {
        if (slice_equal(field.name, SLICE("content_length")) && ascii_is_digit(*field.value.data))
            announced = strtoul(field.value.data, NULL, 10);
        else if (slice_equal(field.name, SLICE("content_encoding")) &&
                 !check_coding(reply, coding_add(&reply->coding, field.value)))
            return false;
    }
    return reply->handling.take != TAKE_WHOLE || reply->coding ||
           announced <= reply->handling.max_size || fail(reply, FAULT_TOO_LARGE, "");
}

bool reply_add_line(Reply *reply, Slice line) {
    head_add_line(&reply->head, line);
    if (reply->head.fields.failed)
        return fail(reply, FAULT_NO_MEMORY, "");
    if (reply->head.size > LARGEST_HEAD)
        return fail(reply, FAULT_PROTOCOL, "its headers are over 256 KB");
    return reply->state != REPLY_IN_HEAD || !reply->head.is_whole || begin_body(reply);
}

static bool truncate_body(Reply *reply, size_t length) {
    reply->body.length = length;
    reply->state = REPLY_TRUNCATED;
    return false;
}

static bool check_body(Reply *reply) {
    const Handling *handling = &reply->handling;
    if (reply->body.length > handling->max_size)
        return handling->take == TAKE_WHOLE ? fail(reply, FAULT_TOO_LARGE, "")
                                            : truncate_body(reply, handling->max_size);
    if (!handling->text_only || reply->is_sniffed || reply->body.length <= SNIFFED_SIZE)
        return true;
    reply->is_sniffed = true;
    return may_be_text(head_value(&reply->head, SLICE("content_type")),
                       (Slice){reply->body.data, SNIFFED_SIZE}) ||
           truncate_body(reply, SNIFFED_SIZE);
}

static bool gather(Reply *reply, Slice *bytes) {
    Buffer *body = &reply->body;
    size_t step = reply->coding ? DECODING_STEP : bytes->length, made;
    do {
        reply->is_full = body->length >= reply->allowance;
        if (reply->is_full)
            return true;
        if (!buffer_reserve_within(body, step, reply->handling.max_size))
            return fail(reply, FAULT_NO_MEMORY, "");
        made = step;
        if (!check_coding(reply,
                          coding_read(reply->coding, bytes, body->data + body->length, &made)))
            return false;
        body->length += made;
        if (!check_body(reply))
            return false;
    } while (made && reply->coding);
    return true;
}

/* What was used of the bytes that filled the reply is skipped when they come again. */
static bool gather_once(Reply *reply, Slice bytes) {
    size_t skipped = reply->repeated < bytes.length ? reply->repeated : bytes.length;
    Slice rest = slice_after(bytes, skipped);
    bool wants_more = gather(reply, &rest);
    reply->repeated -= skipped;
    if (reply->is_full)
        reply->repeated += bytes.length - rest.length;
    return wants_more;
}

bool reply_add_bytes(Reply *reply, Slice bytes) {
    if (reply->state == REPLY_UNREAD)
        return (reply->passed += bytes.length) <= MOST_THROWN_AWAY;
    if (reply->state != REPLY_IN_BODY)
        return false;
    if (reply->handling.take != TAKE_STREAM)
        return gather_once(reply, bytes);
    buffer_append(&reply->body, bytes);
    return !reply->body.failed || fail(reply, FAULT_NO_MEMORY, "");
}

void reply_end(Reply *reply, Fault fault, const char *detail) {
    if (reply->state == REPLY_UNREAD || reply->state == REPLY_TRUNCATED)
        return;
    if (fault)
        fail(reply, fault, detail);
    else if (reply->state == REPLY_IN_HEAD)
        fail(reply, FAULT_CUT_SHORT, "it ends inside its headers");
    else if (reply->handling.take != TAKE_STREAM)
        check_whole(reply);
    reply->state = REPLY_ENDED;
}

size_t reply_read(Reply *reply, char *out, size_t size) {
    if (reply->state == REPLY_UNREAD || reply->fault == FAULT_ENCODING)
        return 0;
    Slice rest = slice_after(buffer_slice(&reply->body), reply->passed);
    if (!check_coding(reply, coding_read(reply->coding, &rest, out, &size)))
        return 0;
    reply->passed = reply->body.length - rest.length;
    if (!rest.length)
        reply->passed = reply->body.length = 0;
    if (!size && reply->state == REPLY_ENDED)
        check_whole(reply);
    return size;
}

bool reply_next_field(const Reply *reply, Field *field) {
    while (head_next(&reply->head, field))
        if (admits(&reply->names, field->name, slice_equal))
            return true;
    return false;
}
