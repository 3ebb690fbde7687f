/* A browser looks through 1,024 bytes, and starts again if the parser meets a <meta> later. Here
 * the tokenizer reads the bytes as they are, and only as far as a declaration could stand. */
#include "html/charset.h"

#include "html/outline.h"
#include "html/values.h"

typedef unsigned char Block __attribute__((vector_size(16)));

static Block lower_block(const char *at) {
    Block block;
    memcpy(&block, at, sizeof block);
    return block | 0x20;
}

static bool may_start_charset(const char *at) {
    Block found = (Block)((lower_block(at) == 'c') & (lower_block(at + 1) == 'h') &
                          (lower_block(at + 6) == 't'));
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    return halves[0] | halves[1];
}

/* The next `charset`, in any case, or NULL. */
static const char *find_charset(const char *at, const char *end) {
    const Slice word = SLICE("charset");
    while (at < end) {
        while ((size_t)(end - at) >= sizeof(Block) + word.length && !may_start_charset(at))
            at += sizeof(Block);
        for (size_t i = 0; i < sizeof(Block) && at < end; i++, at++)
            if (slice_starts_with_caseless(slice_between(at, end), word))
                return at;
    }
    return NULL;
}

static Slice declared_label(const HtmlToken *token) {
    if (token->kind != TOKEN_START_TAG || token->tag != TAG_META)
        return (Slice){0};
    Slice label = slice_trim(html_token_attribute(token, SLICE("charset")));
    Slice pragma = html_token_attribute(token, SLICE("http-equiv"));
    if (label.length || !slice_equal_caseless(pragma, SLICE("content-type")))
        return label;
    return html_content_charset(html_token_attribute(token, SLICE("content")));
}

bool html_next_charset(Slice *bytes, Slice *label) {
    HtmlOutline outline = {.has_content = true};
    HtmlTokenizer *tokenizer = &outline.tokenizer;
    HtmlToken token;
    html_tokenizer_read(tokenizer, *bytes, true);
    const char *hint = find_charset(tokenizer->at, tokenizer->end);
    *label = (Slice){0};
    while (hint && !label->length && html_outline_next(&outline, &token)) {
        *label = declared_label(&token);
        if (!label->length && tokenizer->at > hint)
            hint = find_charset(tokenizer->at, tokenizer->end);
    }
    *bytes = slice_between(tokenizer->at, tokenizer->end);
    bool failed = html_outline_failed(&outline);
    html_outline_free(&outline);
    return !failed;
}
