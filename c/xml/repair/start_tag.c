/* Start tags as people write them. The hard part is to tell where a value ends when it holds raw
 * quotes or tags, or has lost a quote. */
#include "text/scan.h"
#include "xml/repair/lexer.h"
#include "xml/syntax.h"

enum { MOST_BARE_NAMES = 8, LONGEST_GUESS = 32 << 10, QUOTE_SIZE = sizeof "“" - 1 };

typedef struct {
    Lexer *lexer;
    Slice name;
} Tag;

static bool ends_tag(const char *at, const char *end) {
    return at < end && (*at == '>' || (*at == '/' && at + 1 < end && at[1] == '>'));
}

/* Whether what follows a quote reads as the rest of a tag, so that the quote ends a value. */
static bool continues_tag(const char *at, const char *end) {
    for (size_t names = 0; names < MOST_BARE_NAMES; names++) {
        const char *next = xml_skip_space(at, end);
        if (ends_tag(next, end))
            return true;
        Slice name = xml_name_at(next, end);
        const char *after = xml_skip_space(slice_end(name), end);
        if (!name.length || after == end)
            return false;
        if (*after == '=')
            return true;
        if (next == at)
            return false;
        at = slice_end(name);
    }
    return false;
}

/* No value runs on into the tag's next sibling, or past the end of its parent. */
static bool is_out_of_bounds(const Tag *tag, const char *at) {
    const char *end = tag->lexer->end;
    return is_tag_named(at, end, SLICE("<"), tag->name) ||
           is_tag_named(at, end, SLICE("</"), tag->name) || lexer_is_at_boundary(tag->lexer, at);
}

static const char *next_bracket(const char *at, const char *end) {
    return scan_until(at, end, (Stops){'<', '>', '<', '>'});
}

/* The first quote that may end the value at `start`, or NULL. */
static const char *guess_close(const Tag *tag, const char *start, char quote, bool skips_tags) {
    Lexer *lexer = tag->lexer;
    size_t reach = lexer->patience < LONGEST_GUESS ? lexer->patience : LONGEST_GUESS;
    const char *end = (size_t)(lexer->end - start) < reach ? lexer->end : start + reach;
    const char *at = start, *close = NULL;
    for (; (at = scan_until(at, end, (Stops){quote, '<', quote, '<'})) < end; at++) {
        if (*at == quote && continues_tag(at + 1, lexer->end)) {
            close = at;
            break;
        }
        if (*at == '<' && is_out_of_bounds(tag, at))
            break;
        if (*at == '<' && skips_tags && xml_name_at(at + 1, lexer->end).length) {
            const char *bracket = next_bracket(at + 1, end);
            at = bracket < end && *bracket == '>' ? bracket : at;
        }
    }
    lexer->patience -= (size_t)(at - start);
    return close;
}

static bool set_value(TagAttribute *attribute, Slice value, const char *end, char quote) {
    *attribute = (TagAttribute){attribute->name, value, end, quote};
    return true;
}

static bool quoted_value(const Tag *tag, const char *open, TagAttribute *attribute) {
    const char quote = *open, *start = open + 1, *end = tag->lexer->end;
    const char *first = scan_until(start, end, (Stops){quote, '<', quote, '<'});
    bool is_quote = first < end && *first == quote;
    const char *close = is_quote && continues_tag(first + 1, end) ? first : NULL;
    if (!close)
        close = guess_close(tag, start, quote, true);
    if (!close && is_quote)
        close = first;
    const char *tag_end = close ? NULL : memchr(start, '>', (size_t)(first - start));
    if (tag_end) { /* the closing quote is missing */
        tag_end -= tag_end[-1] == '/';
        return set_value(attribute, slice_between(start, tag_end), tag_end, 0);
    }
    if (!close) /* a tag inside the value may itself be cut short */
        close = guess_close(tag, start, quote, false);
    return close && set_value(attribute, slice_between(start, close), close + 1, quote);
}

static bool is_curly_quote(const char *at, const char *end) {
    Slice rest = slice_between(at, end);
    return slice_starts_with(rest, SLICE("“")) || slice_starts_with(rest, SLICE("”"));
}

/* Editors turn a typed quote into a curly one. */
static bool curly_value(const char *open, const char *end, TagAttribute *attribute) {
    const char *start = open + QUOTE_SIZE;
    for (const char *at = start; at < end && *at != '<' && *at != '>'; at++)
        if (*at == '"' || is_curly_quote(at, end))
            return set_value(attribute, slice_between(start, at),
                             at + (*at == '"' ? 1 : QUOTE_SIZE), 0);
    return false;
}

/* In <a href=/path/>, the slash is part of the path. */
static bool bare_value(const Tag *tag, const char *start, TagAttribute *attribute) {
    const char *at = start, *end = tag->lexer->end;
    bool has_content = slice_equal_caseless(tag->name, SLICE("a"));
    while (at < end && !xml_is_space(*at) && *at != '<' && *at != '>' &&
           (has_content || !ends_tag(at, end)))
        at++;
    return set_value(attribute, slice_between(start, at), at, 0);
}

static bool read_attribute(const Tag *tag, Slice name, TagAttribute *attribute) {
    const char *end = tag->lexer->end, *at = xml_skip_space(slice_end(name), end);
    *attribute = (TagAttribute){.name = name, .end = slice_end(name)};
    if (at == end || *at != '=')
        return true;
    at = xml_skip_space(at + 1, end);
    if (at < end && (*at == '"' || *at == '\''))
        return quoted_value(tag, at, attribute);
    return is_curly_quote(at, end) ? curly_value(at, end, attribute)
                                   : bare_value(tag, at, attribute);
}

/* Gives the end of the tag, or NULL. Once an attribute with a value has shown that this is a tag,
 * stray characters are passed over and the `>` may be missing. */
static const char *read_attributes(const Tag *tag) {
    const char *at = slice_end(tag->name), *end = tag->lexer->end;
    bool is_certain = false;
    while (at < end && *at != '>' && *at != '<') {
        Slice name = (*at & 0xC0) == 0x80 ? SLICE("") : xml_name_at(at, end);
        TagAttribute attribute;
        if (name.length) {
            if (!read_attribute(tag, name, &attribute))
                return NULL;
            buffer_append(&tag->lexer->attributes,
                          (Slice){(const char *)&attribute, sizeof attribute});
            is_certain = is_certain || attribute.value.data;
            at = attribute.end;
        } else if (is_certain || (unsigned char)*at <= ' ' ||
                   (*at == '/' && ends_tag(xml_skip_space(at + 1, end), end))) {
            at++;
        } else {
            return NULL;
        }
    }
    if (at == end)
        return NULL;
    return *at == '>' ? at + 1 : is_certain ? at : NULL;
}

static bool closes_itself(const char *after_attributes, const char *end) {
    Slice rest = slice_between(after_attributes, end - (end[-1] == '>' && end > after_attributes));
    rest = slice_trim(rest);
    return rest.length && rest.data[rest.length - 1] == '/';
}

bool lexer_start_tag(Lexer *lexer, Token *token) {
    Tag tag = {lexer, xml_name_at(lexer->at + 1, lexer->end)};
    size_t before = lexer->attributes.length;
    const char *end = is_readable_name(tag.name) ? read_attributes(&tag) : NULL;
    if (!end) {
        lexer->attributes.length = before;
        return false;
    }
    size_t first = before / sizeof(TagAttribute);
    size_t count = lexer->attributes.length / sizeof(TagAttribute) - first;
    const char *last = count ? ((const TagAttribute *)lexer->attributes.data)[first + count - 1].end
                             : slice_end(tag.name);
    *token = (Token){.kind = closes_itself(last, end) ? TOKEN_EMPTY : TOKEN_START,
                     .source = slice_between(lexer->at, end),
                     .name = tag.name,
                     .first_attribute = first,
                     .attribute_count = count};
    return true;
}
