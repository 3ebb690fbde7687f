#include "xml/repair/lexer.h"

#include <libxml/xmlversion.h>

#include "text/scan.h"
#include "xml/html_names.h"
#include "xml/syntax.h"

enum { PATIENCE_PER_BYTE = 8, LEAST_PATIENCE = 64 << 10, LONGEST_INDENT = 256 };

Lexer lexer_for(Slice text, const NameStack *open) {
    return (Lexer){.at = text.data,
                   .end = slice_end(text),
                   .open = open,
                   .patience = LEAST_PATIENCE + PATIENCE_PER_BYTE * text.length};
}

/* Gives `end` for nowhere. */
static const char *find(const char *at, const char *end, Slice wanted) {
    const char *found = memmem(at, (size_t)(end - at), wanted.data, wanted.length);
    return found ? found : end;
}

static const char *look_ahead(Lookahead *memory, const char *at, const char *end, Slice wanted) {
    if (!memory->found || memory->found < at)
        memory->found = find(at, end, wanted);
    return memory->found;
}

static const char *next_bracket(const char *at, const char *end) {
    return scan_until(at, end, (Stops){'<', '>', '<', '>'});
}

/* Old versions of libxml2 read a prefix, a local name and then, after a second colon, a name. */
bool is_readable_name(Slice name) {
    if (LIBXML_VERSION >= 21200)
        return name.length;
    const char *at = name.data, *end = slice_end(name);
    for (int colons = 0; colons < 2; colons++) {
        const char *colon = find(at, end, SLICE(":"));
        if (colon == end || !xml_name_at(at, colon).length)
            return name.length;
        at = colon + 1;
    }
    return at == end || xml_name_at(at, end).length;
}

bool is_tag_named(const char *at, const char *end, Slice opener, Slice name) {
    return name.length && slice_starts_with(slice_between(at, end), opener) &&
           slice_equal_caseless(xml_name_at(at + opener.length, end), name);
}

bool lexer_is_at_boundary(const Lexer *lexer, const char *at) {
    if (!slice_starts_with(slice_between(at, lexer->end), SLICE("</")))
        return false;
    Slice name = xml_name_at(at + 2, lexer->end);
    size_t height = name_stack_find(lexer->open, name);
    return height && (height == name_stack_height(lexer->open) || !html_kind_of(name));
}

/* Gives `end` for nowhere. */
static const char *find_boundary(const Lexer *lexer, const char *at, const char *end) {
    while ((at = find(at, end, SLICE("</"))) < end && !lexer_is_at_boundary(lexer, at))
        at++;
    return at;
}

static bool found(const Lexer *lexer, Token *token, TokenKind kind, Slice name, const char *end) {
    *token = (Token){.kind = kind, .source = slice_between(lexer->at, end), .name = name};
    return true;
}

/* A ]]> before the end tag of some other element must belong to a later section. */
static bool closes_another(const Lexer *lexer, const char *after) {
    Slice parent = name_stack_at(lexer->open, name_stack_height(lexer->open))->name;
    after = xml_skip_space(after, lexer->end - after > LONGEST_INDENT ? after + LONGEST_INDENT
                                                                      : lexer->end);
    return slice_starts_with(slice_between(after, lexer->end), SLICE("</")) &&
           !is_tag_named(after, lexer->end, SLICE("</"), parent);
}

static bool cdata(Lexer *lexer, Token *token) {
    const char *body = lexer->at + SLICE("<![CDATA[").length, *end = lexer->end;
    const char *close = look_ahead(&lexer->cdata_end, body, end, SLICE("]]>"));
    const char *stop = close;
    if (close == end ||
        (find(body, close, SLICE("<![CDATA[")) < close && closes_another(lexer, close + 3)))
        stop = find_boundary(lexer, body, close);
    return stop == close && close < end
               ? found(lexer, token, TOKEN_CDATA, slice_between(body, close), close + 3)
               : found(lexer, token, TOKEN_OPEN_CDATA, slice_between(body, stop), stop);
}

/* A comment is not closed by the --> of a later one, outside its parent. */
static bool comment(Lexer *lexer, Token *token) {
    const char *body = lexer->at + SLICE("<!--").length;
    const char *close = look_ahead(&lexer->comment_end, body, lexer->end, SLICE("-->"));
    if (close == lexer->end)
        return false;
    const char *next = find(body, close, SLICE("<!--"));
    return (next == close || find_boundary(lexer, body, next) == next) &&
           found(lexer, token, TOKEN_COMMENT, slice_between(body, close), close + 3);
}

/* Markup that ends at the next `>`, or else before the next `<`. */
static bool up_to_bracket(Lexer *lexer, TokenKind kind, Token *token) {
    const char *stop = next_bracket(lexer->at + 1, lexer->end);
    return stop < lexer->end && found(lexer, token, kind, SLICE(""), stop + (*stop == '>'));
}

static bool instruction(Lexer *lexer, Token *token) {
    const char *body = lexer->at + SLICE("<?").length;
    if (slice_equal_caseless(xml_name_at(xml_skip_space(body, lexer->end), lexer->end),
                             SLICE("xml")))
        return up_to_bracket(lexer, TOKEN_DECLARATION, token);
    const char *close = look_ahead(&lexer->instruction_end, body, lexer->end, SLICE("?>"));
    return close < lexer->end &&
           found(lexer, token, TOKEN_INSTRUCTION, slice_between(body, close), close + 2);
}

/* The last byte of the literal, comment or instruction at `at`; or `at` itself. */
static const char *skip_opaque(const char *at, const char *end) {
    Slice rest = slice_between(at, end);
    if (*at == '"' || *at == '\'')
        return find(at + 1, end, (Slice){at, 1});
    if (slice_starts_with(rest, SLICE("<!--")))
        return find(at + 4, end, SLICE("-->"));
    return slice_starts_with(rest, SLICE("<?")) ? find(at + 2, end, SLICE("?>")) : at;
}

/* NULL if a tag comes first, or the end of the input. libxml2 also takes a subset that comes
 * straight after the `>`, as in <!DOCTYPE a>[...]>. */
static const char *doctype_end(const char *at, const char *end) {
    bool in_subset = false, has_subset = false;
    for (; at < end && (at = skip_opaque(at, end)) < end; at++) {
        if (*at == '>' && !in_subset && (has_subset || at + 1 == end || at[1] != '['))
            return at + 1;
        if (*at == '<' && at + 1 < end && at[1] != '!')
            break;
        if (*at == '[' || *at == ']')
            in_subset = *at == '[';
        has_subset |= in_subset;
    }
    return NULL;
}

static bool doctype(Lexer *lexer, Token *token) {
    const char *end = lexer->has_doctype || name_stack_height(lexer->open)
                          ? NULL
                          : doctype_end(lexer->at + 1, lexer->end);
    lexer->has_doctype = true;
    return end ? found(lexer, token, TOKEN_DOCTYPE, SLICE(""), end)
               : up_to_bracket(lexer, TOKEN_DOCTYPE, token);
}

static bool end_tag(Lexer *lexer, Token *token) {
    Slice name = xml_name_at(lexer->at + SLICE("</").length, lexer->end);
    const char *stop = slice_end(name);
    while (stop < lexer->end && (unsigned char)*stop <= ' ')
        stop++;
    return is_readable_name(name) && stop < lexer->end && (*stop == '>' || *stop == '<') &&
           found(lexer, token, TOKEN_END, name, *stop == '>' ? stop + 1 : slice_end(name));
}

static bool markup(Lexer *lexer, Token *token) {
    Slice rest = slice_between(lexer->at, lexer->end);
    if (slice_starts_with(rest, SLICE("</")))
        return end_tag(lexer, token);
    if (slice_starts_with(rest, SLICE("<![CDATA[")))
        return name_stack_height(lexer->open) && cdata(lexer, token);
    if (slice_starts_with(rest, SLICE("<!--")))
        return comment(lexer, token);
    if (slice_starts_with(rest, SLICE("<?")))
        return instruction(lexer, token);
    if (slice_starts_with_caseless(rest, SLICE("<!DOCTYPE")))
        return doctype(lexer, token);
    return lexer_start_tag(lexer, token);
}

static bool unfinished(Lexer *lexer, Token *token) {
    const char *next = lexer->at + 1, *end = lexer->end;
    return next_bracket(next, end) == end &&
           (next == end || *next == '/' || *next == '!' || *next == '?' ||
            xml_name_at(next, end).length) &&
           found(lexer, token, TOKEN_UNFINISHED, SLICE(""), end);
}

bool lexer_next(Lexer *lexer, Token *token) {
    for (; (lexer->at = find(lexer->at, lexer->end, SLICE("<"))) < lexer->end; lexer->at++)
        if (markup(lexer, token) || unfinished(lexer, token)) {
            lexer->at = slice_end(token->source);
            return true;
        }
    return false;
}
