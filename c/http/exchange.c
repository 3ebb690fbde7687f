#include "http/exchange.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "http/address.h"

enum {
    RECEIVE_SIZE = 64 << 10,
    LONGEST_LOOKUP_MS = 5000,
    LONGEST_CONNECT_MS = 1 << 30,
    /* A body this small is outside the budget, so large ones never hold it up. */
    FREE_ALLOWANCE = 512 << 10,
    ALLOWANCE_STEP = 1 << 20,
};

#define SET(option, value) (curl_easy_setopt(exchange->curl, CURLOPT_##option, value) == CURLE_OK)

static bool is_proxied(const Exchange *exchange) {
    return exchange->proxy.length > 1;
}

static size_t on_line(char *data, size_t size, size_t count, void *context) {
    Exchange *exchange = context;
    Recorder *recorder = exchange->recorder;
    Slice line = {data, size * count};
    exchange->was_heard = true;
    bool wants_more = reply_add_line(&exchange->reply, line);
    if (recorder) {
        recorder->add_line(recorder, line);
        exchange->is_draining = recorder->wants_all && exchange->reply.state == REPLY_UNREAD &&
                                exchange->reply.handling.take != TAKE_STREAM;
    }
    return wants_more ? line.length : CURL_WRITEFUNC_ERROR;
}

static bool raise_allowance(Exchange *exchange) {
    Shared *shared = exchange->shared;
    if (shared->leader != exchange && budget_claimed(shared->budget) >= BODY_BUDGET)
        return false;
    claim_add(&exchange->claim, shared->budget, ALLOWANCE_STEP);
    exchange->reply.allowance += ALLOWANCE_STEP;
    return true;
}

static bool take_bytes(Exchange *exchange, Slice bytes) {
    Reply *reply = &exchange->reply;
    if (exchange->is_draining)
        return (reply->passed += bytes.length) <= reply->handling.max_size;
    do {
        if (!reply_add_bytes(reply, bytes))
            return false;
    } while (reply->is_full && raise_allowance(exchange));
    exchange->is_paused = reply->is_full;
    return true;
}

/* The bytes that pause an exchange come again, and are recorded then. */
static size_t on_bytes(char *data, size_t size, size_t count, void *context) {
    Exchange *exchange = context;
    Slice bytes = {data, size * count};
    exchange->was_heard = true;
    bool wants_more = take_bytes(exchange, bytes);
    if (wants_more && exchange->is_paused)
        return CURL_WRITEFUNC_PAUSE;
    if (exchange->recorder)
        exchange->recorder->add_bytes(exchange->recorder, bytes);
    return wants_more ? bytes.length : CURL_WRITEFUNC_ERROR;
}

void exchange_resume(Exchange *exchange) {
    if (!raise_allowance(exchange))
        return;
    exchange->is_paused = false;
    CURLcode code = exchange->playback ? CURLE_OK : curl_easy_pause(exchange->curl, CURLPAUSE_CONT);
    if (code != CURLE_OK)
        reply_end(&exchange->reply, fault_of(code), curl_easy_strerror(code));
}

static int on_lookup(void *resolver, void *reserved, void *context) {
    (void)resolver, (void)reserved;
    ((Exchange *)context)->shared->lookups++;
    return 0;
}

static void note_refused(Exchange *exchange, const struct sockaddr *address) {
    const void *bytes = &((const struct sockaddr_in *)address)->sin_addr;
    if (address->sa_family == AF_INET6)
        bytes = &((const struct sockaddr_in6 *)address)->sin6_addr;
    if (!inet_ntop(address->sa_family, bytes, exchange->refused, sizeof exchange->refused))
        (void)snprintf(exchange->refused, sizeof exchange->refused, "its address");
}

/* Sees each address before a connection to it is tried. */
static curl_socket_t on_socket(void *context, curlsocktype purpose, struct curl_sockaddr *to) {
    (void)purpose;
    Exchange *exchange = context;
    bool is_to_proxy = is_proxied(exchange) && !exchange->is_looking_up;
    if (exchange->public_only && !is_to_proxy && !address_is_public(&to->addr)) {
        note_refused(exchange, &to->addr);
        return CURL_SOCKET_BAD;
    }
    if (exchange->is_looking_up)
        return CURL_SOCKET_BAD;
    int descriptor = socket(to->family, to->socktype | SOCK_CLOEXEC, to->protocol);
    if (descriptor < 0 && (errno == EMFILE || errno == ENFILE))
        reply_end(&exchange->reply, FAULT_NO_DESCRIPTOR, "");
    return descriptor;
}

/* Sees the connection, which may be an old one, before the request is sent. */
static int on_connection(void *context, char *address, char *own_address, int port, int own_port) {
    (void)own_address;
    Exchange *exchange = context;
    /* libcurl sends a request again if an old connection closes without an answer. */
    if (exchange->has_connected && !exchange->may_repeat)
        reply_end(&exchange->reply, FAULT_CONNECTION_LOST, "it was closed without an answer");
    if (exchange->reply.fault)
        return CURL_PREREQFUNC_ABORT;
    exchange->has_connected = exchange->was_heard = true;
    (void)snprintf(exchange->connection, sizeof exchange->connection, "%s %d %d", address, port,
                   own_port);
    if (is_proxied(exchange))
        return CURL_PREREQFUNC_OK;
    exchange->peer = address_host_is_public(address) ? PEER_PUBLIC : PEER_PRIVATE;
    if (exchange->peer == PEER_PUBLIC || !exchange->public_only)
        return CURL_PREREQFUNC_OK;
    reply_end(&exchange->reply, FAULT_PRIVATE_ADDRESS, address);
    return CURL_PREREQFUNC_ABORT;
}

static bool set_callbacks(Exchange *exchange) {
    return SET(PRIVATE, exchange) && SET(ERRORBUFFER, exchange->error) &&
           SET(HEADERFUNCTION, on_line) && SET(HEADERDATA, exchange) &&
           SET(WRITEFUNCTION, on_bytes) && SET(WRITEDATA, exchange) &&
           SET(OPENSOCKETFUNCTION, on_socket) && SET(OPENSOCKETDATA, exchange) &&
           SET(RESOLVER_START_FUNCTION, on_lookup) && SET(RESOLVER_START_DATA, exchange) &&
           SET(PREREQFUNCTION, on_connection) && SET(PREREQDATA, exchange);
}

/* QUICK_EXIT: do not wait for a name lookup that nobody wants any more. */
static bool set_defaults(Exchange *exchange) {
    return SET(PROTOCOLS_STR, "http,https") && SET(PATH_AS_IS, 1L) && SET(NOPROXY, "") &&
           SET(HTTP_CONTENT_DECODING, 0L) && SET(SUPPRESS_CONNECT_HEADERS, 1L) &&
           SET(NOSIGNAL, 1L) && SET(QUICK_EXIT, 1L) && SET(BUFFERSIZE, (long)RECEIVE_SIZE);
}

Exchange *exchange_new(Shared *shared) {
    Exchange *exchange = calloc(1, sizeof *exchange);
    if (!exchange)
        return NULL;
    exchange->shared = shared;
    exchange->curl = curl_easy_init();
    if (exchange->curl && set_callbacks(exchange) && set_defaults(exchange))
        return exchange;
    exchange_free(exchange);
    return NULL;
}

bool exchange_use_jar(Exchange *exchange) {
    Jar *old = exchange->jar;
    exchange->jar = exchange->shared->jar;
    return old == exchange->jar || jar_attach(exchange->jar, exchange->curl);
}

void exchange_free(Exchange *exchange) {
    curl_easy_cleanup(exchange->curl);
    curl_slist_free_all(exchange->lines);
    reply_free(&exchange->reply);
    buffer_free(&exchange->host);
    buffer_free(&exchange->line_text);
    buffer_free(&exchange->proxy);
    buffer_free(&exchange->ca_file);
    free(exchange);
}

/* Most requests are like the one before, so a setting is applied only when it differs. */
static bool update(Exchange *exchange, Buffer *setting, Slice value, bool (*apply)(Exchange *)) {
    if (setting->data && slice_equal(buffer_slice(setting), value))
        return true;
    setting->length = 0;
    buffer_append(setting, value);
    if (!setting->failed && (!apply || apply(exchange)))
        return true;
    buffer_free(setting);
    return false;
}

static Slice with_nul(const char *string) {
    return (Slice){string, strlen(string) + 1};
}

static bool apply_lines(Exchange *exchange) {
    curl_slist_free_all(exchange->lines);
    exchange->lines = NULL;
    Slice text = buffer_slice(&exchange->line_text);
    const char *cookies = NULL;
    for (const char *line = text.data; line < slice_end(text); line += strlen(line) + 1) {
        /* Given apart, these go in the same header as the jar's. */
        if (slice_starts_with_caseless(slice_of(line), SLICE("cookie: "))) {
            cookies = line + strlen("cookie: ");
            continue;
        }
        struct curl_slist *longer = curl_slist_append(exchange->lines, line);
        if (!longer)
            return false;
        exchange->lines = longer;
    }
    return SET(HTTPHEADER, exchange->lines) && SET(COOKIE, cookies);
}

/* Given a folder of certificates too, libcurl parses the whole file anew for each connection. */
static bool apply_ca_file(Exchange *exchange) {
    char *file = exchange->ca_file.data;
    if (!*file && curl_easy_getinfo(exchange->curl, CURLINFO_CAINFO, &file) != CURLE_OK)
        return false;
    if (file) { /* not every TLS library has these two */
        (void)SET(CAPATH, NULL);
        (void)SET(PROXY_CAINFO, file);
    }
    return SET(CAINFO, file);
}

static bool apply_proxy(Exchange *exchange) {
    return SET(PROXY, exchange->proxy.data);
}

static bool set_method(Exchange *exchange, const Request *request) {
    exchange->has_body = request->body.data != NULL;
    exchange->may_repeat = exchange->reply.answers_head || strcmp(request->method, "GET") == 0;
    if (exchange->reply.answers_head)
        return SET(HTTPGET, 1L) && SET(CUSTOMREQUEST, NULL) && SET(NOBODY, 1L);
    return SET(HTTPGET, 1L) && SET(CUSTOMREQUEST, request->method) &&
           (!exchange->has_body || (SET(POSTFIELDSIZE_LARGE, (curl_off_t)request->body.length) &&
                                    SET(COPYPOSTFIELDS, request->body.data)));
}

/* Left to itself, libcurl 8 changes the case of escapes. A proxy for plain HTTP needs the whole
 * URL, which it may rewrite in any case. */
static bool set_url(Exchange *exchange, const Request *request) {
    bool is_secure = slice_starts_with(slice_of(request->url), SLICE("https:"));
    const char *authority = strstr(request->url, "//");
    const char *path = authority ? strchr(authority + 2, '/') : NULL;
    char *target = NULL;
    if (path && (is_secure || !*request->proxy)) {
        target = strndup(path, strcspn(path, "#"));
        if (!target)
            return false;
    }
    bool done =
        SET(URL, request->url) && SET(REQUEST_TARGET, target) && SET(PIPEWAIT, (long)is_secure);
    free(target);
    return done;
}

/* libcurl shares this time among a host's addresses. */
static bool set_connect_time(Exchange *exchange, double most) {
    double milliseconds = exchange->reply.handling.max_silence * 1000 + 1;
    return SET(CONNECTTIMEOUT_MS, (long)(milliseconds < most ? milliseconds : most));
}

/* A proxy hides the address that it connects to. So where that matters, a first run looks the
 * host up, shows its addresses to on_socket() and connects to none. */
static bool set_lookup(Exchange *exchange, bool is_on) {
    exchange->is_looking_up = is_on;
    return SET(PROXY, is_on ? "" : exchange->proxy.data) && SET(FRESH_CONNECT, (long)is_on) &&
           set_connect_time(exchange, is_on ? LONGEST_LOOKUP_MS : LONGEST_CONNECT_MS);
}

/* People choose these so that no name is looked up from their own machine. */
static bool hides_names(const char *proxy) {
    return slice_starts_with_caseless(slice_of(proxy), SLICE("socks5h:")) ||
           slice_starts_with_caseless(slice_of(proxy), SLICE("socks4a:"));
}

static bool set_route(Exchange *exchange, const Request *request) {
    bool needs_lookup = request->public_only && *request->proxy && !hides_names(request->proxy);
    exchange->public_only = request->public_only;
    exchange->peer =
        *request->proxy && address_host_is_public(request->host) ? PEER_BEHIND_PROXY : PEER_PRIVATE;
    return update(exchange, &exchange->host, with_nul(request->host), NULL) &&
           update(exchange, &exchange->proxy, with_nul(request->proxy), apply_proxy) &&
           update(exchange, &exchange->ca_file, with_nul(request->ca_file), apply_ca_file) &&
           (needs_lookup || exchange->is_looking_up
                ? set_lookup(exchange, needs_lookup)
                : set_connect_time(exchange, LONGEST_CONNECT_MS));
}

static bool may_use_proxy(Exchange *exchange) {
    if (*exchange->refused)
        reply_end(&exchange->reply, FAULT_PRIVATE_ADDRESS, exchange->refused);
    else if (exchange->public_only && exchange->peer == PEER_PRIVATE)
        reply_end(&exchange->reply, FAULT_PRIVATE_ADDRESS, exchange->host.data);
    return !exchange->reply.fault;
}

bool exchange_prepare(Exchange *exchange, const Request *request, double now) {
    exchange->began = exchange->last_heard = exchange->last_watched = now;
    exchange->has_connected = exchange->was_heard = exchange->is_paused = false;
    exchange->sent = 0;
    *exchange->error = *exchange->refused = *exchange->connection = '\0';
    bool is_expected = reply_expect(&exchange->reply, request);
    exchange->reply.allowance = FREE_ALLOWANCE;
    exchange->recorder = request->recorder;
    exchange->playback = request->playback;
    exchange->unplayed = SLICE("");
    exchange->is_complete = exchange->is_draining = false;
    if (is_expected && exchange->playback) {
        exchange->peer = PEER_PUBLIC; /* from which nothing private may be reached */
        return true;
    }
    if (is_expected && set_url(exchange, request) && set_method(exchange, request) &&
        update(exchange, &exchange->line_text, request->lines, apply_lines) &&
        exchange_use_jar(exchange) && SET(FORBID_REUSE, 0L) && set_route(exchange, request))
        return !is_proxied(exchange) || exchange->is_looking_up || may_use_proxy(exchange);
    reply_end(&exchange->reply, FAULT_NO_MEMORY, "");
    return false;
}

/* libcurl's words for a proxy's URL that it cannot parse quote its password. */
static const char *explain(const Exchange *exchange, CURLcode code) {
    long number = 0;
    if (code == CURLE_COULDNT_CONNECT &&
        curl_easy_getinfo(exchange->curl, CURLINFO_OS_ERRNO, &number) == CURLE_OK && number)
        return strerror((int)number);
    return *exchange->error && !strchr(exchange->error, '@') ? exchange->error
                                                             : curl_easy_strerror(code);
}

static bool conclude_lookup(Exchange *exchange) {
    if (may_use_proxy(exchange) && !set_lookup(exchange, false))
        reply_end(&exchange->reply, FAULT_NO_MEMORY, "");
    return !exchange->reply.fault;
}

bool exchange_conclude(Exchange *exchange, CURLcode code, double now) {
    if (exchange->is_looking_up)
        return conclude_lookup(exchange);
    Fault fault = fault_of(code);
    exchange->is_complete = !fault;
    if (!exchange->has_connected) {
        /* libcurl's clock runs on while the caller is busy. Ours says whose fault it was. */
        if (fault == FAULT_SILENCE &&
            now - exchange->last_heard < exchange->reply.handling.max_silence)
            return true;
        if (fault == FAULT_NO_CONNECTION && *exchange->refused)
            reply_end(&exchange->reply, FAULT_PRIVATE_ADDRESS, exchange->refused);
        if (is_proxied(exchange) && (fault == FAULT_NO_CONNECTION || code == CURLE_RECV_ERROR))
            fault = FAULT_PROXY;
    }
    reply_end(&exchange->reply, fault, fault ? explain(exchange, code) : "");
    return false;
}

/* A server that is taking the request's body is not silent. */
static bool has_sent_more(Exchange *exchange) {
    curl_off_t before = exchange->sent;
    return exchange->has_body &&
           curl_easy_getinfo(exchange->curl, CURLINFO_SIZE_UPLOAD_T, &exchange->sent) == CURLE_OK &&
           exchange->sent != before;
}

void exchange_watch(Exchange *exchange, double now) {
    const Handling *handling = &exchange->reply.handling;
    if (exchange->is_paused) /* which is not the server's fault */
        exchange->began += now - exchange->last_watched;
    if (exchange->was_heard || exchange->is_paused || has_sent_more(exchange))
        exchange->last_heard = now;
    exchange->last_watched = now;
    exchange->was_heard = false;
    bool is_silent = now - exchange->last_heard > handling->max_silence;
    if (is_silent || now - exchange->began > handling->max_time) {
        reply_end(&exchange->reply, is_silent ? FAULT_SILENCE : FAULT_TOO_SLOW, "");
        exchange->is_draining = false;
    }
}

static void conclude_playback(Exchange *exchange) {
    const char *detail;
    Fault fault = exchange->playback->fault(exchange->playback, &detail);
    exchange->is_complete = !fault;
    reply_end(&exchange->reply, fault, detail);
}

bool exchange_play(Exchange *exchange) {
    const Reply *reply = &exchange->reply;
    size_t most = reply->handling.take == TAKE_STREAM ? RECEIVE_SIZE : ALLOWANCE_STEP;
    for (size_t played = 0; played < most && !exchange->is_paused;) {
        if (reply->answers_head && reply->head.is_whole) { /* the record may be that of a GET */
            exchange->is_complete = true;
            reply_end(&exchange->reply, FAULT_NONE, "");
            return false;
        }
        Slice part = exchange->unplayed.length ? exchange->unplayed
                                               : exchange->playback->next(exchange->playback);
        if (!part.length) {
            conclude_playback(exchange);
            return false;
        }
        curl_write_callback take = reply->state == REPLY_IN_HEAD ? on_line : on_bytes;
        if (take((char *)part.data, 1, part.length, exchange) == CURL_WRITEFUNC_ERROR)
            return false;
        exchange->unplayed = exchange->is_paused ? part : SLICE("");
        played += part.length;
    }
    return true;
}

static Truncation truncation_of(const Exchange *exchange) {
    const Reply *reply = &exchange->reply;
    if (exchange->is_complete)
        return TRUNCATION_NONE;
    switch (reply->fault) {
    case FAULT_TOO_LARGE:
        return TRUNCATION_LENGTH;
    case FAULT_TOO_SLOW:
    case FAULT_SILENCE:
        return TRUNCATION_TIME;
    case FAULT_CONNECTION_LOST:
    case FAULT_CUT_SHORT:
        return TRUNCATION_DISCONNECT;
    default:
        return reply->state == REPLY_TRUNCATED ? TRUNCATION_LENGTH : TRUNCATION_UNSPECIFIED;
    }
}

void exchange_end_archiving(Exchange *exchange) {
    if (exchange->recorder) {
        char address[sizeof exchange->connection] = "";
        if (!is_proxied(exchange))
            memcpy(address, exchange->connection, strcspn(exchange->connection, " "));
        exchange->recorder->end(exchange->recorder, truncation_of(exchange), address);
    }
    if (exchange->playback)
        exchange->playback->free(exchange->playback);
    exchange->recorder = NULL;
    exchange->playback = NULL;
}

void exchange_retire_connection(Exchange *exchange) {
    (void)SET(FORBID_REUSE, 1L);
}
