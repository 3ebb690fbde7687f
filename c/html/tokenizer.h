/* Tokenization (13.2.5).
 *
 * The tokenizer only finds where things begin and end: a token is a view of the text as written,
 * and its reader decodes the parts that it cares for. A run of characters is one token. A token
 * that the text cuts short is left unread, for input.h to hold.
 *
 * A zeroed HtmlTokenizer is in the data state. Its owner frees `attributes`, and checks it for
 * failure. */
#ifndef TRAWL_HTML_TOKENIZER_H
#define TRAWL_HTML_TOKENIZER_H

#include "html/attributes.h"
#include "html/decode.h"
#include "html/tags.h"

typedef enum {
    TOKEN_CHARACTERS,
    TOKEN_START_TAG,
    TOKEN_END_TAG,
    TOKEN_COMMENT,
    TOKEN_DOCTYPE,
    TOKEN_END_OF_FILE,
} HtmlTokenKind;

typedef struct {
    HtmlTokenKind kind;
    HtmlTag tag;
    Slice text;                /* the characters, the tag's name, or what follows `<!DOCTYPE` */
    HtmlAttributes attributes; /* until the next token; a name may be repeated */
    HtmlTextPlace place;       /* of characters */
    bool is_plain;             /* decoding would change nothing in it */
    bool is_self_closing;
} HtmlToken;

/* The states that last from one token to the next. */
typedef enum {
    STATE_DATA,
    STATE_RCDATA,
    STATE_RAWTEXT,
    STATE_SCRIPT_DATA,
    STATE_PLAINTEXT,
} HtmlState;

typedef struct {
    const char *at, *end; /* the text that is still to read */
    bool is_last;         /* no text comes after it */
    bool allows_cdata;    /* the adjusted current node is not an HTML element */
    HtmlState state;
    HtmlTag last_start_tag;
    Buffer attributes;
} HtmlTokenizer;

static inline void html_tokenizer_read(HtmlTokenizer *tokenizer, Slice text, bool is_last) {
    tokenizer->at = text.data;
    tokenizer->end = slice_end(text);
    tokenizer->is_last = is_last;
}

static inline size_t html_tokenizer_unread(const HtmlTokenizer *tokenizer) {
    return (size_t)(tokenizer->end - tokenizer->at);
}

/* False when no whole token is left. The end of the file is the caller's to add. */
bool html_next_token(HtmlTokenizer *tokenizer, HtmlToken *token);

/* The state in which the content of an HTML element is read. */
static inline HtmlState html_content_state(HtmlTag tag) {
    switch (tag) {
    case TAG_TITLE:
    case TAG_TEXTAREA:
        return STATE_RCDATA;
    case TAG_STYLE:
    case TAG_XMP:
    case TAG_IFRAME:
    case TAG_NOEMBED:
    case TAG_NOFRAMES:
        return STATE_RAWTEXT;
    case TAG_SCRIPT:
        return STATE_SCRIPT_DATA;
    case TAG_PLAINTEXT:
        return STATE_PLAINTEXT;
    default:
        return STATE_DATA;
    }
}

/* The value, as written, of a token's first attribute with this name. Its data is NULL if there is
 * none. */
static inline Slice html_token_attribute(const HtmlToken *token, Slice name) {
    for (size_t i = 0; i < token->attributes.count; i++)
        if (slice_equal_caseless(token->attributes.items[i].name, name))
            return token->attributes.items[i].value;
    return (Slice){NULL, 0};
}

#endif
