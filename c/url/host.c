#include "url/host.h"

#include <idn2.h>
#include <libpsl.h>

#include "text/scan.h"
#include "url/address.h"
#include "url/percent.h"

/* Far past any name that DNS holds. libidn2's time grows with the square of the length. */
enum { LONGEST_INTERNATIONAL_NAME = 2048 };

/* The characters that transitional IDNA replaces, so that they would name another host. */
static bool has_deviation(const char *label) {
    static const char *const deviations[] = {u8"\u00DF", u8"\u03C2", u8"\u200C", u8"\u200D"};
    for (size_t i = 0; i < sizeof deviations / sizeof *deviations; i++)
        if (strstr(label, deviations[i]))
            return true;
    return false;
}

/* The caller frees the result with idn2_free(). NULL if libidn2 refuses the label. */
static char *to_ascii(const char *label, bool *failed) {
    char *ascii = NULL;
    int result = idn2_to_ascii_8z(label, &ascii, IDN2_NONTRANSITIONAL);
    /* Browsers allow symbols and emoji; libidn2 does so only in its transitional mode. */
    if (result == IDN2_DISALLOWED && !has_deviation(label))
        result = idn2_to_ascii_8z(label, &ascii, IDN2_TRANSITIONAL);
    *failed |= result == IDN2_MALLOC;
    return result == IDN2_OK ? ascii : NULL;
}

static bool is_punctuation(char c) {
    return !byte_in(c, NOT_IN_HOST) && !ascii_is_alpha(c) && !ascii_is_digit(c);
}

static char *to_ascii_with_stand_in(const char *label, char digit, bool *failed) {
    char plain[LONGEST_INTERNATIONAL_NAME + 1] = {0};
    for (size_t i = 0; label[i]; i++)
        plain[i] = (char)(is_punctuation(label[i]) ? digit : label[i]);
    return to_ascii(plain, failed);
}

/* Browsers allow punctuation and hyphens anywhere, and libidn2 does not. Punycode only copies
 * ASCII, so a digit can stand in for them: their places are where two such results differ. */
static bool append_punctuated(Buffer *out, const char *label) {
    char *zeros = to_ascii_with_stand_in(label, '0', &out->failed);
    char *ones = to_ascii_with_stand_in(label, '1', &out->failed);
    bool done = zeros && ones && strlen(zeros) == strlen(ones);
    for (size_t i = 0; done && zeros[i]; i++) {
        while (*label && !is_punctuation(*label))
            label++;
        buffer_push(out, (char)(zeros[i] != ones[i] && *label ? *label++ : zeros[i]));
    }
    idn2_free(zeros);
    idn2_free(ones);
    return done;
}

static bool append_international(Buffer *out, const char *label) {
    char *ascii = to_ascii(label, &out->failed);
    if (!ascii)
        return append_punctuated(out, label);
    buffer_append(out, slice_of(ascii));
    idn2_free(ascii);
    return true;
}

/* Label by label, because libidn2 refuses ASCII labels that browsers take, such as r3---sn. */
static bool append_labels(Buffer *out, char *name) {
    bool within_limit = strlen(name) <= LONGEST_INTERNATIONAL_NAME;
    while (name) {
        Slice label = slice_of(strsep(&name, "."));
        if (scan_ascii(label.data, slice_end(label)) == slice_end(label))
            buffer_append(out, label);
        else if (!within_limit || !append_international(out, label.data))
            return false;
        if (name)
            buffer_push(out, '.');
    }
    return true;
}

static bool append_decoded(Buffer *out, Slice text) {
    Buffer name = {0};
    percent_decode(&name, text);
    buffer_push(&name, '\0');
    out->failed |= name.failed;
    bool done = !name.failed && strlen(name.data) == name.length - 1 &&
                scan_utf8(name.data, name.data + name.length) == name.data + name.length &&
                append_labels(out, name.data);
    buffer_free(&name);
    return done;
}

static bool is_plain(Slice name) {
    return find_byte_in(name.data, slice_end(name), NOT_IN_HOST) == slice_end(name);
}

bool host_append(Buffer *out, Slice text) {
    if (slice_starts_with(text, SLICE("[")))
        return ipv6_append(out, text);
    size_t start = out->length;
    if (is_plain(text))
        buffer_append(out, text);
    else if (!append_decoded(out, text) || !is_plain(slice_after(buffer_slice(out), start)))
        return false;
    for (char *at = out->data + start, *end = out->data + out->length; at < end; at++)
        *at = ascii_lower(*at);
    Slice name = slice_after(buffer_slice(out), start);
    if (!host_ends_in_number(name))
        return name.length > 0;
    out->length = start;
    return ipv4_append(out, name);
}

void host_append_domain(Buffer *out, Slice host) {
    size_t start = out->length;
    buffer_append(out, host);
    if (!host.length || host.data[0] == '[' || host_ends_in_number(host) || !buffer_reserve(out, 1))
        return;
    /* The list knows no final dot, and example.org. is the same site as example.org. */
    if (host.length > 1 && host.data[host.length - 1] == '.')
        out->length--;
    out->data[out->length] = '\0';
    const char *domain = psl_registrable_domain(psl_builtin(), out->data + start);
    if (domain) {
        out->length = start + strlen(domain);
        memmove(out->data + start, domain, out->length - start);
    }
}
