/* Requests from terms, and outcomes as terms, for trawl/http/pool.pl. */
#include <stdio.h>

#include "pl/errors.h"
#include "pl/http.h"
#include "pl/install.h"
#include "pl/parcel.h"
#include "pl/text.h"
#include "pl/warc.h"
#include "text/scan.h"

term_t get_arguments(term_t term, size_t count) {
    term_t arguments = PL_new_term_refs((int)count);
    for (size_t i = 0; arguments && i < count; i++)
        if (!PL_get_arg(i + 1, term, arguments + i))
            return (term_t)PL_type_error("http_request", term);
    return arguments;
}

/* An atom of Latin-1, in place: such text does not move. */
static bool get_atom(term_t term, Slice *text) {
    char *data;
    if (!PL_get_atom_nchars(term, &text->length, &data))
        return PL_type_error("atom", term);
    text->data = data;
    return true;
}

static bool get_string(term_t term, const char **string) {
    Slice text;
    if (!get_text(term, &text))
        return false;
    *string = text.data;
    return true;
}

static bool get_flag(term_t term, bool *flag) {
    int value;
    if (!PL_get_bool_ex(term, &value))
        return false;
    *flag = value;
    return true;
}

static bool get_take(term_t term, Take *take) {
    Slice name;
    if (!get_atom(term, &name))
        return false;
    *take = slice_equal(name, SLICE("stream"))  ? TAKE_STREAM
            : slice_equal(name, SLICE("start")) ? TAKE_START
                                                : TAKE_WHOLE;
    return true;
}

/* route(URL, Proxy, Host, CAFile, PublicOnly) */
static bool get_route(term_t term, Request *request) {
    term_t route = get_arguments(term, 5);
    return route && get_string(route, &request->url) && get_string(route + 1, &request->proxy) &&
           get_string(route + 2, &request->host) && get_string(route + 3, &request->ca_file) &&
           get_flag(route + 4, &request->public_only);
}

/* handling(Take, TextOnly, SkipsRedirect, MaxSilence, MaxSize, Types, Names) */
static bool get_handling(term_t term, Request *request) {
    term_t given = get_arguments(term, 7);
    Handling *handling = &request->handling;
    return given && get_take(given, &handling->take) && get_flag(given + 1, &handling->text_only) &&
           get_flag(given + 2, &handling->skips_redirect) &&
           PL_get_float_ex(given + 3, &handling->max_silence) &&
           get_limit(given + 4, &handling->max_size) && get_atom(given + 5, &request->types) &&
           get_atom(given + 6, &request->names);
}

/* A list of field(Key, Name, Value). With only a colon after it, libcurl would drop a name. The
 * last line stops it from waiting for leave to send a body. */
static bool append_lines(Buffer *lines, term_t fields) {
    term_t rest = PL_copy_term_ref(fields), field = PL_new_term_refs(3);
    term_t name = field + 1, value = field + 2;
    while (rest && field && PL_get_list(rest, field, rest)) {
        Slice text;
        if (!PL_get_arg(2, field, name) || !PL_get_arg(3, field, value) ||
            !append_text(lines, name) || !get_text(value, &text))
            return false;
        text = slice_trim(text);
        buffer_append(lines, text.length ? SLICE(": ") : SLICE(";"));
        buffer_append(lines, text);
        buffer_push(lines, '\0');
    }
    buffer_append(lines, SLICE("Expect:\0"));
    return rest && field && (!lines->failed || raise_no_memory());
}

static bool start(term_t lease, Request *request, term_t key, term_t body, term_t archiving) {
    record_t tag = PL_record(key);
    if (!tag)
        return raise_no_memory();
    bool has_body = !PL_is_atom(body);
    /* Bytes are viewed last, when no more terms will be made; so first only their type is seen. */
    if ((has_body && !view_bytes(body, &request->body)) ||
        !(PL_is_atom(archiving) ||
          get_archiving(archiving, get_pool_writer(lease), has_body, request))) {
        PL_erase(tag);
        return false;
    }
    if (has_body)
        view_bytes(body, &request->body);
    return pool_start(get_pool(lease), request, tag) || raise_no_memory();
}

/* The body and the archiving may each be `none`. */
static foreign_t start_(term_t lease, term_t key, term_t route, term_t handling, term_t max_time,
                        term_t method, term_t fields, term_t body, term_t archiving) {
    Request request = {0};
    Buffer lines = {0};
    bool fine = get_pool(lease) && get_route(route, &request) && get_handling(handling, &request) &&
                PL_get_float_ex(max_time, &request.handling.max_time) &&
                get_string(method, &request.method) && append_lines(&lines, fields);
    request.lines = buffer_slice(&lines);
    fine = fine && start(lease, &request, key, body, archiving);
    buffer_free(&lines);
    return fine;
}

bool put_sent_text(term_t term, TextType type, Slice text) {
    if (scan_utf8(text.data, slice_end(text)) == slice_end(text))
        return put_text(term, type, text);
    return PL_put_variable(term) && PL_unify_chars(term, type, text.length, text.data);
}

/* The server expects the very same bytes back, whatever their encoding. */
static bool put_location(term_t term, Slice location) {
    Buffer escaped = {0};
    for (size_t i = 0; i < location.length; i++) {
        char escape[4] = {location.data[i]};
        if ((unsigned char)*escape >= 0x80)
            (void)snprintf(escape, sizeof escape, "%%%02X", (unsigned char)location.data[i]);
        buffer_append(&escaped, slice_of(escape));
    }
    bool done =
        escaped.failed ? raise_no_memory() : put_text(term, AS_ATOM, buffer_slice(&escaped));
    buffer_free(&escaped);
    return done;
}

bool unify_fields(term_t list, const Reply *reply) {
    term_t tail = PL_copy_term_ref(list), name = PL_new_term_refs(4);
    term_t value = name + 1, pair = name + 2, cell = name + 3;
    atom_t minus = PL_new_atom("-");
    functor_t dash = PL_new_functor(minus, 2);
    PL_unregister_atom(minus);
    bool fine = tail && name;
    for (Field field = {0}; fine && reply_next_field(reply, &field);)
        fine = put_sent_text(name, AS_ATOM, field.name) &&
               (slice_equal(field.name, SLICE("location"))
                    ? put_location(value, field.value)
                    : put_sent_text(value, AS_ATOM, field.value)) &&
               PL_cons_functor(pair, dash, name, value) && PL_unify_list(tail, cell, tail) &&
               PL_unify(cell, pair);
    return fine && PL_unify_nil(tail);
}

/* The body of a stream stays with the reply. */
static bool unify_body(term_t body, Exchange *exchange) {
    return exchange->reply.handling.take == TAKE_STREAM
               ? PL_unify_atom_chars(body, "unread")
               : unify_parcel(body, &exchange->reply.body, &exchange->claim);
}

static bool unify_peer(term_t peer, const Exchange *exchange) {
    if (exchange->peer == PEER_BEHIND_PROXY)
        return PL_unify_term(peer, PL_FUNCTOR_CHARS, "proxied", 1, PL_CHARS, exchange->host.data);
    return PL_unify_atom_chars(peer, exchange->peer == PEER_PUBLIC ? "public" : "private");
}

/* As it was given: 30 rather than 30.0. */
static bool unify_seconds(term_t term, double seconds) {
    return seconds < 1e9 && seconds == (double)(long)seconds ? PL_unify_integer(term, (long)seconds)
                                                             : PL_unify_float(term, seconds);
}

bool unify_fault(term_t formal, const Reply *reply) {
    const Handling *handling = &reply->handling;
    term_t value = PL_new_term_ref();
    if (!value)
        return false;
    switch (reply->fault) {
    case FAULT_NO_MEMORY:
        return PL_unify_term(formal, PL_FUNCTOR_CHARS, "resource_error", 1, PL_CHARS, "memory");
    case FAULT_NO_DESCRIPTOR:
        return PL_unify_term(formal, PL_FUNCTOR_CHARS, "resource_error", 1, PL_CHARS, "max_files");
    case FAULT_TOO_LARGE:
        return PL_unify_term(formal, PL_FUNCTOR_CHARS, "limit_error", 2, PL_CHARS, "max_size",
                             PL_INT64, (int64_t)handling->max_size);
    case FAULT_TOO_SLOW:
        return unify_seconds(value, handling->max_time) &&
               PL_unify_term(formal, PL_FUNCTOR_CHARS, "limit_error", 2, PL_CHARS, "max_time",
                             PL_TERM, value);
    case FAULT_SILENCE:
        return unify_seconds(value, handling->max_silence) &&
               PL_unify_term(formal, PL_FUNCTOR_CHARS, "timeout_error", 2, PL_CHARS, "read",
                             PL_FUNCTOR_CHARS, "silence", 1, PL_TERM, value);
    case FAULT_PRIVATE_ADDRESS:
        return PL_unify_term(formal, PL_FUNCTOR_CHARS, "permission_error", 3, PL_CHARS, "connect",
                             PL_CHARS, "private_address", PL_CHARS, reply->detail);
    default:
        return put_sent_text(value, AS_STRING, slice_of(reply->detail)) &&
               PL_unify_term(formal, PL_FUNCTOR_CHARS, "transfer_error", 2, PL_CHARS,
                             fault_name(reply->fault), PL_TERM, value);
    }
}

/* A fault in the body of a stream is for its reader to find, after the bytes before it. */
static bool has_stream(const Reply *reply) {
    return reply->handling.take == TAKE_STREAM && reply->head.is_whole;
}

static bool unify_outcome(term_t outcome, Exchange *exchange) {
    const Reply *reply = &exchange->reply;
    term_t parts = PL_new_term_refs(3);
    if (!parts)
        return false;
    if (reply->fault && !has_stream(reply))
        return unify_fault(parts, reply) &&
               PL_unify_term(outcome, PL_FUNCTOR_CHARS, "failed", 3, PL_TERM, parts, PL_INT,
                             reply->head.is_whole ? reply->head.status : 0, PL_FLOAT,
                             exchange->seconds);
    return unify_fields(parts, reply) && unify_body(parts + 1, exchange) &&
           unify_peer(parts + 2, exchange) &&
           PL_unify_term(outcome, PL_FUNCTOR_CHARS, "reply", 5, PL_INT, reply->head.status, PL_TERM,
                         parts, PL_TERM, parts + 1, PL_TERM, parts + 2, PL_FLOAT,
                         exchange->seconds);
}

static Exchange *await_exchange(Pool *pool, double seconds) {
    double deadline = pool_clock(pool) + seconds;
    Exchange *exchange = pool_take(pool);
    while (!exchange && !pool_was_woken(pool) && PL_handle_signals() >= 0) {
        pool_run(pool, deadline - pool_clock(pool));
        exchange = pool_take(pool);
        if (pool_clock(pool) >= deadline)
            break;
    }
    return exchange;
}

static foreign_t next_(term_t lease, term_t timeout, term_t key, term_t outcome) {
    Pool *pool = get_pool(lease);
    double seconds;
    if (!pool || !PL_get_float_ex(timeout, &seconds))
        return FALSE;
    Exchange *exchange = await_exchange(pool, seconds);
    if (!exchange || !check_writer(get_pool_writer(lease)))
        return FALSE;
    term_t tag = PL_new_term_ref();
    bool done = tag && PL_recorded(exchange->tag, tag) && PL_unify(key, tag) &&
                unify_outcome(outcome, exchange);
    if (!has_stream(&exchange->reply))
        pool_end(pool, exchange);
    return done;
}

static foreign_t cancel_(term_t lease) {
    Pool *pool = get_pool(lease);
    if (!pool)
        return FALSE;
    for (Exchange *exchange; (exchange = pool_first(pool));)
        pool_end(pool, exchange);
    return TRUE;
}

void install_http_exchanges(void) {
    DEFINE_PREDICATE("trawl_http_pool", start_, 9);
    DEFINE_PREDICATE("trawl_http_pool", next_, 4);
    DEFINE_PREDICATE("trawl_http_pool", cancel_, 1);
}
