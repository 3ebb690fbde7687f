/* The standard's parser is a state machine over characters. This one takes a part at a time, and
 * writes it straight into the result, so that plain runs are only scanned and copied. */
#include "url/url.h"

#include "text/scan.h"
#include "url/host.h"
#include "url/percent.h"

enum { HTTP_PORT = 80, HTTPS_PORT = 443, LAST_PORT = 65535 };

static const Stops line_breaks = {'\t', '\n', '\r', '\r'};

/* The first such byte, or the end of the text. */
static const char *find(Slice text, char byte) {
    const char *found = memchr(text.data, byte, text.length);
    return found ? found : slice_end(text);
}

static bool starts_with_slash(Slice text) {
    return text.length && byte_in(text.data[0], SLASHES);
}

/* ---- Query and fragment ---- */

static void append_query_and_fragment(Url *url, Slice rest) {
    const char *hash = rest.length ? find(rest, '#') : rest.data;
    percent_encode(&url->text, slice_between(rest.data, hash), QUERY_SET);
    url->fragment_start = url->text.length;
    percent_encode(&url->text, slice_between(hash, slice_end(rest)), FRAGMENT_SET);
}

/* ---- Path ---- */

static bool ends_segment(const char *at, const char *end) {
    return at == end || byte_in(*at, AUTHORITY_ENDS);
}

/* Takes a segment that is `.` or `..`, escaped or not. Gives its number of dots, or else 0. */
static int take_dots(const char **segment, const char *end) {
    const char *at = *segment;
    for (int dots = 1; dots <= 2 && at < end; dots++) {
        if (*at == '.')
            at += 1;
        else if (percent_value(at, end) == '.')
            at += 3;
        else
            break;
        if (ends_segment(at, end)) {
            *segment = at;
            return dots;
        }
    }
    return 0;
}

/* Cuts the path back to its last slash. */
static void drop_file_name(Url *url) {
    while (url->text.length > url->path_start + 1 && url->text.data[url->text.length - 1] != '/')
        url->text.length--;
}

static void go_up(Url *url) {
    if (url->text.length > url->path_start + 1) {
        url->text.length--;
        drop_file_name(url);
    }
}

/* Where a run of segments that need no change ends. */
static const char *skip_plain_segments(const char *at, const char *end) {
    for (;; at++) {
        at = find_byte_in(at, end, PATH_SET | SLASHES);
        if (end - at < 2 || *at != '/' || at[1] == '.' || at[1] == '%')
            return at;
    }
}

/* Appends segments up to one that may be dots, or to the end of the path. */
static const char *append_segments(Buffer *out, const char *at, const char *end) {
    for (;; at++) {
        const char *stop = skip_plain_segments(at, end);
        buffer_append(out, slice_between(at, stop));
        if (ends_segment(stop, end))
            return stop;
        percent_escape(out, *stop);
        at = stop;
    }
}

/* Goes on from a path that ends in a slash, to the end of the URL. */
static void append_from_path(Url *url, Slice rest) {
    const char *at = rest.data, *end = slice_end(rest);
    for (;; at++) {
        int dots = take_dots(&at, end);
        if (dots == 2)
            go_up(url);
        if (dots == 0)
            at = append_segments(&url->text, at, end);
        if (at == end || !byte_in(*at, SLASHES))
            break;
        if (dots == 0)
            buffer_push(&url->text, '/');
    }
    url->query_start = url->text.length;
    append_query_and_fragment(url, slice_between(at, end));
}

static void append_from_root(Url *url, Slice rest) {
    url->path_start = url->text.length;
    buffer_push(&url->text, '/');
    append_from_path(url, slice_after(rest, starts_with_slash(rest)));
}

/* ---- Authority ---- */

static void append_userinfo(Buffer *out, Slice userinfo) {
    size_t start = out->length;
    const char *colon = find(userinfo, ':'), *end = slice_end(userinfo);
    percent_encode(out, slice_between(userinfo.data, colon), USERINFO_SET);
    if (end - colon > 1) {
        buffer_push(out, ':');
        percent_encode(out, slice_between(colon + 1, end), USERINFO_SET);
    }
    if (out->length > start)
        buffer_push(out, '@');
}

static int default_port(const Url *url) {
    return url->kind == URL_HTTPS ? HTTPS_PORT : HTTP_PORT;
}

/* The number in `:80`, or -1. Where there is none, the scheme's own. */
static int port_number(const Url *url, Slice port) {
    if (port.length < 2)
        return default_port(url);
    int number = 0;
    for (size_t i = 1; i < port.length; i++) {
        number = number * 10 + (port.data[i] - '0');
        if (!ascii_is_digit(port.data[i]) || number > LAST_PORT)
            return -1;
    }
    return number;
}

static bool append_port(Url *url, Slice port) {
    int number = port_number(url, port);
    if (number < 0 || number == default_port(url))
        return number >= 0;
    Slice digits = slice_after(port, 1);
    while (digits.length > 1 && digits.data[0] == '0')
        digits = slice_after(digits, 1);
    buffer_push(&url->text, ':');
    buffer_append(&url->text, digits);
    return true;
}

/* Splits user@host:port at the start of the host and at its end. */
static Slice find_host(Slice authority) {
    const char *at_sign = memrchr(authority.data, '@', authority.length);
    Slice host = slice_between(at_sign ? at_sign + 1 : authority.data, slice_end(authority));
    const char *from = slice_starts_with(host, SLICE("[")) ? find(host, ']') : host.data;
    return slice_between(host.data, find(slice_between(from, slice_end(host)), ':'));
}

static bool parse_web(Url *url, UrlKind kind, Slice rest) {
    url->kind = kind;
    Slice opening = kind == URL_HTTPS ? SLICE("https://") : SLICE("http://");
    buffer_append(&url->text, opening);
    url->user_start = opening.length;
    url->scheme_end = opening.length - 3;

    while (starts_with_slash(rest))
        rest = slice_after(rest, 1);
    const char *path = find_byte_in(rest.data, slice_end(rest), AUTHORITY_ENDS);
    Slice host = find_host(slice_between(rest.data, path));
    if (host.data > rest.data)
        append_userinfo(&url->text, slice_between(rest.data, host.data - 1));
    url->host_start = url->text.length;
    if (url->text.failed || !host_append(&url->text, host))
        return false;
    url->host_end = url->text.length;
    if (!append_port(url, slice_between(slice_end(host), path)))
        return false;
    append_from_root(url, slice_between(path, slice_end(rest)));
    return true;
}

/* ---- Other schemes ---- */

/* Only control characters change, so that a URL is always safe to print. */
static void append_printable(Buffer *out, Slice text) {
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte == 0xC2 && i + 1 < text.length && (unsigned char)text.data[i + 1] < 0xA0) {
            percent_escape(out, text.data[i]);
            percent_escape(out, text.data[++i]);
        } else if (byte < ' ' || byte == 0x7F) {
            percent_escape(out, text.data[i]);
        } else {
            buffer_push(out, text.data[i]);
        }
    }
}

static void find_other_parts(Url *url) {
    const char *start = url_text(url).data, *after_scheme = start + url->scheme_end + 1;
    const char *fragment = find(url_text(url), '#');
    const char *query = find(slice_between(start, fragment), '?');
    Slice authority = {after_scheme, 0};
    if (slice_starts_with(slice_between(after_scheme, query), SLICE("//")))
        authority =
            slice_between(after_scheme + 2, find(slice_between(after_scheme + 2, query), '/'));
    Slice host = find_host(authority);
    url->user_start = (size_t)(authority.data - start);
    url->host_start = (size_t)(host.data - start);
    url->host_end = url->host_start + host.length;
    url->path_start = url->user_start + authority.length;
    url->query_start = (size_t)(query - start);
    url->fragment_start = (size_t)(fragment - start);
}

static bool pass_through(Url *url, Slice scheme, Slice rest) {
    url->kind = URL_OTHER;
    url->scheme_end = scheme.length;
    for (size_t i = 0; i < scheme.length; i++)
        buffer_push(&url->text, ascii_lower(scheme.data[i]));
    buffer_push(&url->text, ':');
    append_printable(&url->text, rest);
    if (url->text.failed)
        return false;
    find_other_parts(url);
    return true;
}

/* ---- References ---- */

/* Starts `url` as the first bytes of `base`. */
static void inherit(Url *url, const Url *base, size_t length) {
    Buffer text = url->text;
    buffer_append(&text, url_span(base, 0, length));
    *url = *base;
    url->text = text;
}

/* Unlike mailto:a@b or data:,text. */
static bool has_hierarchy(const Url *url) {
    return url->text.data[url->scheme_end + 1] == '/';
}

static bool parse_relative(Url *url, Slice reference, const Url *base) {
    if (slice_starts_with(reference, SLICE("#")) || (!reference.length && has_hierarchy(base))) {
        inherit(url, base, base->fragment_start);
        append_query_and_fragment(url, reference);
    } else if (!has_hierarchy(base)) {
        return false;
    } else if (reference.data[0] == '?') {
        inherit(url, base, base->query_start);
        append_query_and_fragment(url, reference);
    } else if (!starts_with_slash(reference) && url_path(base).length) {
        inherit(url, base, base->query_start);
        drop_file_name(url);
        append_from_path(url, reference);
    } else if (!starts_with_slash(reference) || !starts_with_slash(slice_after(reference, 1))) {
        inherit(url, base, base->path_start);
        append_from_root(url, reference);
    } else {
        return url_is_web(base) ? parse_web(url, base->kind, reference)
                                : pass_through(url, url_scheme(base), reference);
    }
    return true;
}

/* The scheme that a reference starts with, or else an empty slice. */
static Slice leading_scheme(Slice reference) {
    for (size_t i = 0; i < reference.length; i++) {
        char c = reference.data[i];
        if (c == ':')
            return (Slice){reference.data, i};
        if (!ascii_is_alpha(c) && !(i && (ascii_is_digit(c) || c == '+' || c == '-' || c == '.')))
            break;
    }
    return SLICE("");
}

static UrlKind scheme_kind(Slice scheme) {
    return slice_equal_caseless(scheme, SLICE("https"))  ? URL_HTTPS
           : slice_equal_caseless(scheme, SLICE("http")) ? URL_HTTP
                                                         : URL_OTHER;
}

static bool parse(Url *url, Slice reference, const Url *base) {
    UrlKind base_kind = base ? base->kind : URL_NONE;
    Slice scheme = leading_scheme(reference);
    if (!scheme.length)
        return base_kind != URL_NONE && parse_relative(url, reference, base);
    Slice rest = slice_after(reference, scheme.length + 1);
    UrlKind kind = scheme_kind(scheme);
    if (kind == URL_OTHER)
        return pass_through(url, scheme, rest);
    return kind == base_kind ? parse_relative(url, rest, base) : parse_web(url, kind, rest);
}

static Slice trim(Slice text) {
    while (text.length && (unsigned char)text.data[0] <= ' ')
        text = slice_after(text, 1);
    while (text.length && (unsigned char)text.data[text.length - 1] <= ' ')
        text.length--;
    return text.length ? text : SLICE("");
}

static bool parse_as_one_line(Url *url, Slice reference, const Url *base) {
    Buffer line = {0};
    for (const char *at = reference.data, *end = slice_end(reference); at < end;) {
        const char *stop = scan_until(at, end, line_breaks);
        buffer_append(&line, slice_between(at, stop));
        at = stop + (stop < end);
    }
    url->text.failed = line.failed;
    bool done = !line.failed && parse(url, buffer_slice(&line), base);
    buffer_free(&line);
    return done;
}

bool url_resolve(Url *url, Slice reference, const Url *base) {
    url->text.length = 0;
    url->text.failed = false;
    reference = trim(reference);
    const char *end = slice_end(reference);
    bool done = scan_until(reference.data, end, line_breaks) == end
                    ? parse(url, reference, base)
                    : parse_as_one_line(url, reference, base);
    if (done && buffer_reserve(&url->text, 1) && !url->text.failed) {
        url->text.data[url->text.length] = '\0';
        return true;
    }
    url->text.length = 0;
    *url = (Url){.text = url->text};
    return false;
}

void url_free(Url *url) {
    buffer_free(&url->text);
    *url = (Url){0};
}

int url_port(const Url *url) {
    return url_is_web(url) ? port_number(url, url_span(url, url->host_end, url->path_start)) : -1;
}
