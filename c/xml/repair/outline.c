#include "xml/repair/outline.h"

#include "xml/html_names.h"
#include "xml/repair/name_stack.h"

/* An end tag pairs with the innermost open tag of its name; those inside that stay unpaired. */
static void pair(Token *tokens, size_t index, NameStack *open) {
    Token *token = &tokens[index];
    if (token->kind == TOKEN_START)
        name_stack_push(open, token->name, index);
    size_t height = token->kind == TOKEN_END ? name_stack_find(open, token->name) : 0;
    if (!height)
        return;
    token->pairing = tokens[name_stack_at(open, height)->value].pairing = TAG_PAIRED;
    while (name_stack_height(open) >= height)
        name_stack_pop(open);
}

static bool read_tokens(Outline *outline) {
    NameStack open = {.ignores_case = true};
    Lexer lexer = lexer_for(outline->text, &open);
    Buffer *tokens = &outline->tokens;
    Token token;
    for (size_t index = 0; buffer_reserve(tokens, sizeof token) && lexer_next(&lexer, &token);
         index++) {
        buffer_append(tokens, (Slice){(const char *)&token, sizeof token});
        pair((Token *)tokens->data, index, &open);
    }
    while (name_stack_height(&open))
        ((Token *)tokens->data)[name_stack_pop(&open).value].pairing = TAG_CUT;
    bool done = !tokens->failed && !lexer.attributes.failed && !open.entries.failed;
    outline->attributes = lexer.attributes;
    name_stack_free(&open);
    return done;
}

/* The next token that is not inside this one's element. */
static const Token *next_outside(const Token *token) {
    size_t depth = 0;
    do {
        if (token->pairing == TAG_PAIRED)
            depth = token->kind == TOKEN_START ? depth + 1 : depth - 1;
        token++;
    } while (depth);
    return token;
}

/* A server's error message may come first, in HTML that it does not even close. */
static const Token *find_start(const Outline *outline) {
    for (const Token *token = outline->first; token < outline->end; token = next_outside(token)) {
        if (token->kind == TOKEN_DECLARATION)
            return token;
        if (opens_element(token) && !html_kind_of(token->name))
            break;
    }
    return outline->first;
}

/* The first element at the top that is not HTML; or else simply the first. */
static const Token *find_root(const Outline *outline, const Token *start) {
    const Token *first = NULL;
    for (const Token *token = start; token < outline->end; token = next_outside(token)) {
        if (!opens_element(token))
            continue;
        HtmlKind kind = html_kind_of(token->name);
        if (kind == NOT_HTML)
            return token;
        first = first ? first : token;
        if (kind == HTML_CONTAINER && token->pairing == TAG_CUT)
            break;
    }
    return first;
}

/* The markup in the strings of JSON is no document. */
static bool is_json(const Outline *outline) {
    Slice text = slice_trim(outline->text);
    return slice_starts_with(text, SLICE("{")) && text.data[text.length - 1] == '}';
}

bool outline_read(Outline *outline, Slice text) {
    *outline = (Outline){.text = text};
    if (!read_tokens(outline))
        return false;
    outline->first = (const Token *)outline->tokens.data;
    outline->end = outline->first + outline->tokens.length / sizeof(Token);
    outline->start = find_start(outline);
    outline->root = find_root(outline, outline->start);
    if (!outline->root) {
        outline->start = outline->first;
        outline->root = find_root(outline, outline->start);
    }
    if (is_json(outline))
        outline->root = NULL;
    return true;
}

void outline_free(Outline *outline) {
    buffer_free(&outline->tokens);
    buffer_free(&outline->attributes);
}
