/* Each function is a state of the standard, or a few that belong together. It starts at `at` and
 * gives the place after its work, or NULL if the text ends first. */
#include "html/tokenizer.h"

#include "text/scan.h"

enum {
    SPACE = 1 << 0,
    ENDS_TAG_NAME = 1 << 1,
    ENDS_ATTRIBUTE_NAME = 1 << 2,
    ENDS_UNQUOTED_VALUE = 1 << 3,
    CHANGES_IN_NAME = 1 << 4,
    CHANGES_IN_VALUE = 1 << 5,
    ENDS_ALL = ENDS_TAG_NAME | ENDS_ATTRIBUTE_NAME | ENDS_UNQUOTED_VALUE,
};

static const unsigned char classes[256] = {
    ['\0'] = CHANGES_IN_NAME | CHANGES_IN_VALUE,
    ['\t'] = SPACE | ENDS_ALL,
    ['\n'] = SPACE | ENDS_ALL,
    ['\f'] = SPACE | ENDS_ALL,
    ['\r'] = SPACE | ENDS_ALL,
    [' '] = SPACE | ENDS_ALL,
    ['&'] = CHANGES_IN_VALUE,
    ['/'] = ENDS_TAG_NAME | ENDS_ATTRIBUTE_NAME,
    ['='] = ENDS_ATTRIBUTE_NAME,
    ['>'] = ENDS_ALL,
    ['A' ... 'Z'] = CHANGES_IN_NAME,
};

static inline bool is(char c, unsigned class) {
    return classes[(unsigned char)c] & class;
}

static inline const char *skip_space(const char *at, const char *end) {
    while (at < end && is(*at, SPACE))
        at++;
    return at;
}

/* These two give `end` if they find nothing, and note whether they pass anything to decode. */

static inline const char *until_class(const char *at, const char *end, unsigned ends,
                                      unsigned changes, HtmlToken *token) {
    for (;; at++) {
        while (at < end && !is(*at, ends | changes))
            at++;
        if (at == end || is(*at, ends))
            return at;
        token->is_plain = false;
    }
}

static inline const char *until_byte(const char *at, const char *end, char byte, HtmlToken *token) {
    at = scan_until(at, end, (Stops){byte, '&', '\r', '\0'});
    if (at == end || *at == byte)
        return at;
    token->is_plain = false;
    return scan_until(at, end, (Stops){byte, byte, byte, byte});
}

static const char *find(const char *at, const char *end, char byte) {
    return memchr(at, byte, (size_t)(end - at));
}

static bool starts_caseless(const char *at, const char *end, Slice word) {
    return slice_starts_with_caseless(slice_between(at, end), word);
}

/* Tags: 13.2.5.8 and 32 to 40. */

static HtmlTag tag_written(Slice name, bool is_plain) {
    char lower[sizeof html_tag_facts->name];
    if (name.length > sizeof lower)
        return TAG_UNKNOWN;
    if (is_plain)
        return html_tag_named(name);
    for (size_t i = 0; i < name.length; i++)
        lower[i] = ascii_lower(name.data[i]);
    return html_tag_named((Slice){lower, name.length});
}

static inline const char *attribute_value_state(const char *at, const char *end, Slice *value,
                                                HtmlToken *token) {
    const char *start = skip_space(at, end);
    if (start < end && (*start == '"' || *start == '\'')) {
        at = until_byte(start + 1, end, *start, token);
        *value = slice_between(start + 1, at);
        return at + (at < end);
    }
    at = until_class(start, end, ENDS_UNQUOTED_VALUE, CHANGES_IN_VALUE, token);
    *value = slice_between(start, at);
    return at;
}

static inline const char *attribute_name_state(const char *at, const char *end,
                                               HtmlAttribute *attribute, HtmlToken *token) {
    const char *start = at;
    at = until_class(at + (*at == '='), end, ENDS_ATTRIBUTE_NAME, CHANGES_IN_NAME, token);
    *attribute = (HtmlAttribute){slice_between(start, at), {at, 0}};
    at = skip_space(at, end);
    return at < end && *at == '=' ? attribute_value_state(at + 1, end, &attribute->value, token)
                                  : at;
}

static inline const char *before_attribute_name_state(const char *at, const char *end, Buffer *list,
                                                      HtmlToken *token) {
    list->length = 0;
    while ((at = skip_space(at, end)) < end) {
        if (*at == '>') {
            token->attributes.items = (HtmlAttribute *)list->data;
            token->attributes.count = list->length / sizeof(HtmlAttribute);
            return at + 1;
        }
        if (*at == '/') {
            at++;
            token->is_self_closing = at < end && *at == '>';
            continue;
        }
        if (!buffer_reserve(list, sizeof(HtmlAttribute)))
            break;
        at = attribute_name_state(at, end, (HtmlAttribute *)(list->data + list->length), token);
        list->length += sizeof(HtmlAttribute);
    }
    return NULL;
}

static const char *tag_name_state(HtmlTokenizer *tokenizer, const char *at, HtmlToken *token) {
    const char *after = until_class(at, tokenizer->end, ENDS_TAG_NAME, CHANGES_IN_NAME, token);
    token->text = slice_between(at, after);
    token->tag = tag_written(token->text, token->is_plain);
    return before_attribute_name_state(after, tokenizer->end, &tokenizer->attributes, token);
}

/* Comments, DOCTYPE and CDATA: 13.2.5.41 to 71. The end of the file ends any of them. */

static const char *end_of_file(const HtmlTokenizer *tokenizer) {
    return tokenizer->is_last ? tokenizer->end : NULL;
}

static const char *bogus_comment_state(HtmlTokenizer *tokenizer, const char *at, HtmlToken *token) {
    const char *close = find(at, tokenizer->end, '>');
    token->kind = TOKEN_COMMENT;
    return close ? close + 1 : end_of_file(tokenizer);
}

/* The dashes of `<!--` count towards `-->`, but not towards `--!>`. */
static const char *comment_state(HtmlTokenizer *tokenizer, const char *at, HtmlToken *token) {
    token->kind = TOKEN_COMMENT;
    for (const char *close = at; (close = find(close, tokenizer->end, '>')); close++)
        if (!memcmp(close - 2, "--", 2) || (close - at >= 3 && !memcmp(close - 3, "--!", 3)))
            return close + 1;
    return end_of_file(tokenizer);
}

/* All that matters of a DOCTYPE is whether it asks for quirks: tree/quirks.c reads its parts. */
static const char *doctype_state(HtmlTokenizer *tokenizer, const char *at, HtmlToken *token) {
    const char *close = find(at, tokenizer->end, '>');
    token->kind = TOKEN_DOCTYPE;
    token->text = slice_between(at, close ? close : at);
    return close ? close + 1 : end_of_file(tokenizer);
}

static const char *cdata_section_state(HtmlTokenizer *tokenizer, const char *at, HtmlToken *token) {
    const char *close = memmem(at, (size_t)(tokenizer->end - at), "]]>", 3);
    token->text = slice_between(at, close ? close : tokenizer->end);
    token->place = IN_CDATA;
    token->is_plain = false;
    return close ? close + 3 : end_of_file(tokenizer);
}

/* An opening that the text cuts short has no `>` after it, so it waits as a bogus comment. */
static const char *markup_declaration_open_state(HtmlTokenizer *tokenizer, const char *at,
                                                 HtmlToken *token) {
    Slice rest = slice_between(at, tokenizer->end);
    if (slice_starts_with(rest, SLICE("--")))
        return comment_state(tokenizer, at + 2, token);
    if (slice_starts_with_caseless(rest, SLICE("DOCTYPE")))
        return doctype_state(tokenizer, at + 7, token);
    if (tokenizer->allows_cdata && slice_starts_with(rest, SLICE("[CDATA[")))
        return cdata_section_state(tokenizer, at + 7, token);
    return bogus_comment_state(tokenizer, at, token);
}

/* Data: 13.2.5.1, 6 and 7. */

/* Whether the `<` at `at` ends a run of characters. */
static inline bool opens_markup(const char *at, const char *end) {
    if (end - at < 2)
        return false;
    if (at[1] == '/')
        return end - at > 2 && at[2] != '>';
    return ascii_is_alpha(at[1]) || at[1] == '!' || at[1] == '?';
}

static const char *tag_open_state(HtmlTokenizer *tokenizer, const char *at, HtmlToken *token) {
    bool is_end_tag = *at == '/';
    if (ascii_is_alpha(at[is_end_tag])) {
        token->kind = is_end_tag ? TOKEN_END_TAG : TOKEN_START_TAG;
        return tag_name_state(tokenizer, at + is_end_tag, token);
    }
    return *at == '!' ? markup_declaration_open_state(tokenizer, at + 1, token)
                      : bogus_comment_state(tokenizer, at, token);
}

static const char *data_state(HtmlTokenizer *tokenizer, const char *at, HtmlToken *token) {
    const char *start = at, *end = tokenizer->end;
    if (*at == '<' && opens_markup(at, end))
        return tag_open_state(tokenizer, at + 1, token);
    while ((at = until_byte(at, end, '<', token)) < end && !opens_markup(at, end)) {
        token->is_plain = false;
        at++;
    }
    token->text = slice_between(start, at);
    return at < end ? at : end_of_file(tokenizer);
}

/* The content of elements that hold only text: 13.2.5.2 to 5, and 9 to 31. These give the place of
 * the end tag, which the data state then reads. */

static bool has_tag_name(const char *at, const char *end, HtmlTag tag) {
    Slice name = html_tag_name(tag);
    return (size_t)(end - at) > name.length && starts_caseless(at, end, name) &&
           is(at[name.length], ENDS_TAG_NAME);
}

static bool is_end_tag(const char *at, const char *end, HtmlTag tag) {
    return end - at > 2 && at[1] == '/' && has_tag_name(at + 2, end, tag);
}

static const char *rawtext_state(const char *at, const char *end, HtmlTag tag) {
    while ((at = find(at, end, '<')) && !is_end_tag(at, end, tag))
        at++;
    return at;
}

/* Stops at the `>` of `-->`, or at the end tag. While double escaped, an end tag only undoes the
 * `<script>` before it. */
static const char *script_data_escaped_state(const char *at, const char *end) {
    bool is_double_escaped = false;
    for (; (at = scan_until(at, end, (Stops){'<', '>', '<', '>'})) < end; at++) {
        if (*at == '>') {
            if (!memcmp(at - 2, "--", 2))
                return at;
        } else if (is_end_tag(at, end, TAG_SCRIPT)) {
            if (!is_double_escaped)
                return at;
            is_double_escaped = false;
        } else if (has_tag_name(at + 1, end, TAG_SCRIPT)) {
            is_double_escaped = true;
        }
    }
    return end;
}

static const char *script_data_state(const char *at, const char *end) {
    while ((at = find(at, end, '<')) && !is_end_tag(at, end, TAG_SCRIPT))
        at = starts_caseless(at, end, SLICE("<!--")) ? script_data_escaped_state(at + 4, end)
                                                     : at + 1;
    return at;
}

static const char *find_end_tag(const HtmlTokenizer *tokenizer, const char *at) {
    /* No end tag is appropriate for the context of a fragment. */
    if (tokenizer->state == STATE_PLAINTEXT || tokenizer->last_start_tag == TAG_UNKNOWN)
        return NULL;
    return tokenizer->state == STATE_SCRIPT_DATA
               ? script_data_state(at, tokenizer->end)
               : rawtext_state(at, tokenizer->end, tokenizer->last_start_tag);
}

static const char *text_content(HtmlTokenizer *tokenizer, const char *at, HtmlToken *token) {
    const char *after = find_end_tag(tokenizer, at);
    if (!after && !(after = end_of_file(tokenizer)))
        return NULL;
    token->text = slice_between(at, after);
    token->place = tokenizer->state == STATE_RCDATA ? IN_RCDATA : IN_RAWTEXT;
    token->is_plain = false;
    tokenizer->state = STATE_DATA;
    return after;
}

bool html_next_token(HtmlTokenizer *tokenizer, HtmlToken *token) {
    const char *at = tokenizer->at;
    if (at == tokenizer->end)
        return false;
    *token = (HtmlToken){.kind = TOKEN_CHARACTERS, .place = IN_DATA, .is_plain = true};
    at = tokenizer->state == STATE_DATA ? data_state(tokenizer, at, token)
                                        : text_content(tokenizer, at, token);
    if (!at)
        return false;
    tokenizer->at = at;
    if (token->kind == TOKEN_START_TAG)
        tokenizer->last_start_tag = token->tag;
    return true;
}
