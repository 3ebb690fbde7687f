#include "url/forms.h"

#include "url/percent.h"

void url_append_origin(Buffer *out, const Url *url) {
    buffer_append(out, url_span(url, 0, url->user_start));
    buffer_append(out, url_span(url, url->host_start, url->path_start));
}

static bool is_unreserved(char c) {
    return ascii_is_alnum(c) || c == '-' || c == '.' || c == '_' || c == '~';
}

/* Bytes that browsers send as they are in a path or a query, though others escape them. */
static bool is_sent_either_way(char c) {
    return c == '%' || c == '|' || c == '\\' || c == '^' || c == '`' || c == '{' || c == '}';
}

void url_append_canonical(Buffer *out, const Url *url) {
    url_append_origin(out, url);
    Slice target = url_target(url);
    const char *run = target.data, *end = slice_end(target);
    for (const char *at = run; at < end;) {
        if (!is_sent_either_way(*at)) {
            at++;
            continue;
        }
        buffer_append(out, slice_between(run, at));
        int value = percent_value(at, end);
        char byte = (char)(value < 0 ? *at : value);
        if (is_unreserved(byte))
            buffer_push(out, byte);
        else
            percent_escape(out, byte);
        run = at += value < 0 ? 1 : 3;
    }
    buffer_append(out, slice_between(run, end));
}

/* ---- Users and passwords ---- */

void url_drop_userinfo(Url *url) {
    size_t length = url->host_start - url->user_start;
    if (!length)
        return;
    memmove(url->text.data + url->user_start, url->text.data + url->host_start,
            url->text.length + 1 - url->host_start);
    url->text.length -= length;
    url->host_start -= length;
    url->host_end -= length;
    url->path_start -= length;
    url->query_start -= length;
    url->fragment_start -= length;
}

static bool starts_with_any(Slice text, const char *const *prefixes) {
    for (; *prefixes; prefixes++)
        if (slice_starts_with_caseless(text, slice_of(*prefixes)))
            return true;
    return false;
}

static const char *find_any(const char *at, const char *end, const char *bytes) {
    while (at < end && !(*at && strchr(bytes, *at)))
        at++;
    return at;
}

static const char *skip_any(const char *at, const char *end, const char *bytes) {
    while (at < end && *at && strchr(bytes, *at))
        at++;
    return at;
}

/* Where user:password@host would start: after the scheme, even one that is mistyped or nested as
 * in feed:https://, or at the start of a URL that was written without one. */
static const char *authority_start(Slice text, bool web) {
    const char *end = slice_end(text), *colon = find_any(text.data, end, ":");
    const char *slash = find_any(text.data, end, "/@");
    bool marked = slice_starts_with(slice_between(slash, end), SLICE("//")) &&
                  (slash < colon || slash[-1] == ':');
    return skip_any(web      ? colon + 1
                    : marked ? slash
                             : text.data,
                    end, web || marked ? "/\\\t\n\r" : "");
}

/* Whether the text could be a host, with or without a port. */
static bool is_host_and_port(const char *at, const char *end) {
    const char *colon = find_any(at < end && *at == '[' ? find_any(at, end, "]") : at, end, ":");
    if (colon == end)
        return at < end;
    long port = 0;
    for (const char *digit = colon + 1; digit < end && port <= UINT16_MAX; digit++)
        port = ascii_is_digit(*digit) ? port * 10 + (*digit - '0') : UINT16_MAX + 1L;
    return colon > at && colon + 1 < end && port <= UINT16_MAX;
}

Slice url_find_userinfo(Slice text) {
    static const char *const web_schemes[] = {"http:", "https:", NULL};
    static const char *const hostless[] = {"file:///", "mailto:", "data:", "javascript:", NULL};
    Slice none = {text.data, 0};
    while (text.length && (unsigned char)text.data[0] <= ' ')
        text = slice_after(text, 1);
    const char *last_at = text.length ? memrchr(text.data, '@', text.length) : NULL;
    if (!last_at || starts_with_any(text, hostless))
        return none;

    bool web = starts_with_any(text, web_schemes);
    const char *start = authority_start(text, web);
    const char *end = find_any(start, slice_end(text), "/?#");
    const char *at_sign = memrchr(start, '@', (size_t)(end - start));
    /* An @ after a sound host is in a web URL's path. Anywhere else it may well end a password
     * that holds an unescaped / ? or #. */
    bool sound =
        (web || start == text.data) && is_host_and_port(at_sign ? at_sign + 1 : start, end);
    const char *stop = sound ? at_sign : last_at, *colon = find_any(start, end, ":");
    if (stop && colon < end && colon < stop)
        return slice_between(start, stop + 1);
    return at_sign && start != text.data ? slice_between(start, at_sign + 1) : none;
}
