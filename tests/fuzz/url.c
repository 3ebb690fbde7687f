/* The input is a base, a newline and a reference; all of it is also read as plain text. */
#undef NDEBUG
#include <assert.h>
#include <stdint.h>

#include "text/scan.h"
#include "url/forms.h"
#include "url/host.h"
#include "url/in_text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_parts(const Url *url) {
    size_t offsets[] = {url->scheme_end, url->user_start,  url->host_start,     url->host_end,
                        url->path_start, url->query_start, url->fragment_start, url->text.length};
    for (size_t i = 1; i < sizeof offsets / sizeof *offsets; i++)
        assert(offsets[i - 1] <= offsets[i]);
    assert(strlen(url->text.data) == url->text.length);
    for (size_t i = 0; i < url->text.length; i++) {
        unsigned char byte = (unsigned char)url->text.data[i];
        assert(url_is_web(url) ? byte > ' ' && byte < 0x7F : byte >= ' ' && byte != 0x7F);
    }
}

static void check_reads_as_itself(const Url *url) {
    Url again = {0};
    assert(url_parse(&again, url_text(url)));
    assert(slice_equal(url_text(&again), url_text(url)));
    assert(slice_equal(url_host(&again), url_host(url)));
    assert(slice_equal(url_path(&again), url_path(url)));
    assert(slice_equal(url_query(&again), url_query(url)));
    url_free(&again);
}

static void check_canonical_is_stable(const Url *url) {
    Buffer key = {0}, second_key = {0};
    Url again = {0};
    url_append_canonical(&key, url);
    assert(url_parse(&again, buffer_slice(&key)));
    url_append_canonical(&second_key, &again);
    assert(slice_equal(buffer_slice(&key), buffer_slice(&second_key)));
    url_free(&again);
    buffer_free(&key);
    buffer_free(&second_key);
}

static void check_domain(const Url *url) {
    Buffer domain = {0};
    host_append_domain(&domain, url_host(url));
    assert(domain.length &&
           memmem(url_host(url).data, url_host(url).length, domain.data, domain.length));
    buffer_free(&domain);
}

static void check(const Url *url) {
    check_parts(url);
    if (!url_is_web(url))
        return;
    assert(url_port(url) >= 0 && url_path(url).data[0] == '/');
    check_reads_as_itself(url);
    check_canonical_is_stable(url);
    check_domain(url);
}

static bool has_password(const Url *url) {
    return memchr(url_text(url).data + url->user_start, ':', url->host_start - url->user_start);
}

/* Whatever the parser takes for a password is found. */
static void check_password(Slice text, const Url *parsed) {
    Slice password = url_find_userinfo(text);
    assert(password.data >= text.data && slice_end(password) <= slice_end(text));
    assert(password.length || !url_is_web(parsed) || !has_password(parsed));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size)
        return 0;
    const char *start = (const char *)data;
    Slice text = slice_between(start, scan_utf8(start, start + size));
    const char *newline = memchr(text.data, '\n', text.length);
    Slice reference = newline ? slice_between(newline + 1, slice_end(text)) : text;
    Url base = {0}, url = {0};
    if (newline && url_parse(&base, slice_between(start, newline)))
        check(&base);
    if (url_resolve(&url, reference, &base))
        check(&url);
    url_parse(&url, text);
    check_password(text, &url);
    while (url_next_in_text(&text, &url)) {
        assert(url_is_web(&url));
        check(&url);
    }
    url_free(&base);
    url_free(&url);
    return 0;
}
