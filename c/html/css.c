#include "html/css.h"

#include "text/utf8.h"

static bool is_newline(char c) {
    return c == '\n' || c == '\r' || c == '\f';
}

static bool is_quote(char c) {
    return c == '"' || c == '\'';
}

static bool is_in_name(char c) {
    return ascii_is_alnum(c) || c == '-' || c == '_' || (unsigned char)c >= 0x80 || !c;
}

static char take(Slice *css) {
    char c = *css->data;
    *css = slice_after(*css, 1);
    return c;
}

static bool skip(Slice *css, Slice prefix) {
    bool is_there = slice_starts_with(*css, prefix);
    if (is_there)
        *css = slice_after(*css, prefix.length);
    return is_there;
}

static void skip_one_space(Slice *css) {
    if (!skip(css, SLICE("\r\n")) && css->length && ascii_is_space(*css->data))
        take(css);
}

static void skip_spaces(Slice *css) {
    while (css->length && ascii_is_space(*css->data))
        take(css);
}

static void skip_comment(Slice *css) {
    while (css->length && !skip(css, SLICE("*/")))
        take(css);
}

static bool at_escape(Slice css) {
    return css.length > 1 && css.data[0] == '\\' && !is_newline(css.data[1]);
}

/* Moves a byte, or the character that an escape stands for, to `out`. */
static void take_character(Slice *css, Buffer *out) {
    if (at_escape(*css)) {
        take(css);
        uint32_t code = 0;
        size_t digits = 0;
        for (; digits < 6 && css->length && ascii_hex_value(*css->data) >= 0; digits++)
            code = code * 16 + (uint32_t)ascii_hex_value(take(css));
        if (digits) {
            skip_one_space(css);
            utf8_append(out, code ? code : REPLACEMENT_CHARACTER);
            return;
        }
    }
    char c = take(css);
    if (c)
        buffer_push(out, c);
    else
        utf8_append(out, REPLACEMENT_CHARACTER);
}

/* False for a bad string, which the end of its line cuts short. */
static bool take_string(Slice *css, Buffer *out) {
    char quote = take(css);
    while (css->length && !skip(css, (Slice){&quote, 1})) {
        if (is_newline(*css->data))
            return false;
        if (!at_escape(*css) && skip(css, SLICE("\\")))
            skip_one_space(css);
        else
            take_character(css, out);
    }
    return true;
}

static void take_name(Slice *css, Buffer *out) {
    while (css->length && (is_in_name(*css->data) || at_escape(*css)))
        take_character(css, out);
}

/* What follows `url(` if it has no quotes. False for a bad URL, which also ends at the `)`. */
static bool take_bare_url(Slice *css, Buffer *out) {
    bool is_sound = true;
    while (css->length && !skip(css, SLICE(")"))) {
        char c = *css->data;
        if (ascii_is_space(c)) {
            skip_spaces(css);
            is_sound &= !css->length || *css->data == ')';
        } else {
            is_sound &= !is_quote(c) && c != '(' && (c != '\\' || at_escape(*css));
            take_character(css, out);
        }
    }
    return is_sound;
}

static bool is_named(const CssScanner *scanner, const char *name) {
    return slice_equal_caseless(buffer_slice(&scanner->url), slice_of(name));
}

/* Each reader takes one token, and says whether it has left a URL in scanner->url. */

static bool read_string(CssScanner *scanner) {
    bool is_url = scanner->is_import || scanner->image_set_depth == 1;
    return take_string(&scanner->rest, &scanner->url) && is_url;
}

static bool read_name(CssScanner *scanner) {
    Slice *css = &scanner->rest;
    take_name(css, &scanner->url);
    if (!skip(css, SLICE("(")))
        return false;
    bool is_url = is_named(scanner, "url") || is_named(scanner, "src");
    skip_spaces(css);
    scanner->url.length = is_url ? 0 : scanner->url.length;
    if (is_url && css->length && !is_quote(*css->data))
        return take_bare_url(css, &scanner->url);
    if (scanner->image_set_depth || is_named(scanner, "image-set") ||
        is_named(scanner, "-webkit-image-set"))
        scanner->image_set_depth++;
    return is_url && css->length && take_string(css, &scanner->url);
}

static bool read_token(CssScanner *scanner) {
    Slice *css = &scanner->rest;
    if (is_quote(*css->data))
        return read_string(scanner);
    if (is_in_name(*css->data) || at_escape(*css))
        return read_name(scanner);
    char c = take(css);
    if (c == '#') {
        take_name(css, &scanner->url);
    } else if (c == ';' || c == '{' || c == '}') {
        scanner->in_prelude = false;
        scanner->image_set_depth = 0;
    } else if (scanner->image_set_depth && c == '(') {
        scanner->image_set_depth++;
    } else if (scanner->image_set_depth && c == ')') {
        scanner->image_set_depth--;
    }
    return false;
}

static bool names_file(Slice url) {
    url = slice_trim(url);
    return url.length && *url.data != '#' && !slice_starts_with_caseless(url, SLICE("data:"));
}

/* A URL before an at-rule's block, as in @namespace or @supports, is not fetched. The exception is
 * the token after @import. */
bool css_next_url(CssScanner *scanner) {
    Slice *css = &scanner->rest;
    scanner->is_import = false;
    for (skip_spaces(css); css->length; skip_spaces(css)) {
        scanner->url.length = 0;
        if (skip(css, SLICE("/*"))) {
            skip_comment(css);
        } else if (skip(css, SLICE("@"))) {
            take_name(css, &scanner->url);
            scanner->in_prelude = true;
            scanner->is_import = is_named(scanner, "import");
        } else if (read_token(scanner) && (scanner->is_import || !scanner->in_prelude) &&
                   names_file(buffer_slice(&scanner->url))) {
            return true;
        } else {
            scanner->is_import = false;
        }
    }
    return false;
}
