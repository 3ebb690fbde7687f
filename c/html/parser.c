/* Drives the tokenizer, dispatches its tokens (13.2.6), and sets up fragments (13.4). */
#include "html/parser.h"

#include <stdlib.h>

#include "html/tree/construction.h"

Outcome mode_current(HtmlParser *parser, HtmlToken *token) {
    static Rules *const rules[] = {
        [MODE_INITIAL] = mode_initial,
        [MODE_BEFORE_HTML] = mode_before_html,
        [MODE_BEFORE_HEAD] = mode_before_head,
        [MODE_IN_HEAD] = mode_in_head,
        [MODE_IN_HEAD_NOSCRIPT] = mode_in_head_noscript,
        [MODE_AFTER_HEAD] = mode_after_head,
        [MODE_IN_BODY] = mode_in_body,
        [MODE_TEXT] = mode_text,
        [MODE_IN_TABLE] = mode_in_table,
        [MODE_IN_CAPTION] = mode_in_caption,
        [MODE_IN_COLUMN_GROUP] = mode_in_column_group,
        [MODE_IN_TABLE_BODY] = mode_in_table_body,
        [MODE_IN_ROW] = mode_in_row,
        [MODE_IN_CELL] = mode_in_cell,
        [MODE_IN_TEMPLATE] = mode_in_template,
        [MODE_AFTER_BODY] = mode_after_body,
        [MODE_IN_FRAMESET] = mode_in_frameset,
        [MODE_AFTER_FRAMESET] = mode_after_frameset,
        [MODE_AFTER_AFTER_BODY] = mode_after_after_body,
        [MODE_AFTER_AFTER_FRAMESET] = mode_after_after_frameset,
    };
    return rules[parser->mode](parser, token);
}

static bool in_foreign_element(const HtmlParser *parser) {
    return parser->depth && stack_adjusted_current(parser)->space != NAMESPACE_HTML;
}

static void dispatch(HtmlParser *parser, HtmlToken *token) {
    bool is_foreign = parser->tokenizer.allows_cdata &&
                      html_is_foreign_content(token, stack_adjusted_current(parser)->categories);
    Outcome outcome = (is_foreign ? mode_in_foreign_content : mode_current)(parser, token);
    while (outcome == REPROCESS)
        outcome = mode_current(parser, token);
    parser->tokenizer.allows_cdata = in_foreign_element(parser);
}

/* Decodes the token's own text, and tells whether the token can change the tree. */
static bool prepare(HtmlParser *parser, HtmlToken *token) {
    bool ignores_newline = parser->ignores_newline;
    parser->ignores_newline = false;
    Slice text = token->text;
    switch (token->kind) {
    case TOKEN_CHARACTERS:
        if (!token->is_plain)
            text = tree_keep(parser, html_decode(text, token->place, &parser->scratch), text);
        token->text = slice_after(text, ignores_newline && slice_starts_with(text, SLICE("\n")));
        return token->text.length;
    case TOKEN_START_TAG:
    case TOKEN_END_TAG:
        if (!token->is_plain && !token->tag)
            token->text = tree_keep(parser, html_decode_name(text, &parser->scratch), text);
        return true;
    default:
        return token->kind == TOKEN_DOCTYPE && parser->mode == MODE_INITIAL;
    }
}

static void stop_parsing(HtmlParser *parser) {
    dispatch(parser, &(HtmlToken){.kind = TOKEN_END_OF_FILE});
    tree_settle_attributes(parser, 0);
    tree_settle_attributes(parser, 1);
    if (parser->has_selectedcontent)
        tree_fill_selectedcontent(parser);
}

/* The text is copied once, whole, so that nodes can point into it. */
static void parse(HtmlParser *parser, Slice chunk, bool last) {
    Slice text;
    if (html_input_take(&parser->input, chunk, last, &text)) {
        HtmlToken token;
        html_tokenizer_read(&parser->tokenizer, tree_keep(parser, text, (Slice){0}), last);
        while (html_next_token(&parser->tokenizer, &token))
            if (prepare(parser, &token))
                dispatch(parser, &token);
        html_input_hold(&parser->input, text, html_tokenizer_unread(&parser->tokenizer));
    }
    if (parser->input.held.failed || parser->tokenizer.attributes.failed)
        tree_fail(parser, HTML_NO_MEMORY);
    if (last)
        stop_parsing(parser);
}

HtmlStatus html_parser_push(HtmlParser *parser, Slice chunk, bool last) {
    if (!setjmp(parser->escape))
        parse(parser, chunk, last);
    return parser->status;
}

static void begin_fragment(HtmlParser *parser, Slice context) {
    Slice name = tree_keep(parser, html_decode_name(context, &parser->scratch), (Slice){0});
    HtmlToken token = tree_implied_tag(html_tag_named(name)), html = tree_implied_tag(TAG_HTML);
    token.text = name;
    parser->context = tree_create_element(parser, &token, html_namespace_of(token.tag));
    parser->context->template_mode = MODE_IN_TEMPLATE;
    parser->form = token.tag == TAG_FORM ? parser->context : NULL;

    stack_push(parser, tree_create_element(parser, &html, NAMESPACE_HTML));
    html_node_insert(&parser->document, stack_current(parser), NULL);
    stack_reset_insertion_mode(parser);
    parser->tokenizer.state = html_content_state(token.tag);
    parser->tokenizer.allows_cdata = in_foreign_element(parser);
}

static HtmlStatus try_fragment(HtmlParser *parser, Slice context) {
    if (!setjmp(parser->escape))
        begin_fragment(parser, context);
    return parser->status;
}

HtmlParser *html_parser_new(Slice context, size_t max_copies) {
    HtmlParser *parser = malloc(sizeof *parser);
    if (!parser)
        return NULL;
    memset(parser, 0, offsetof(HtmlParser, escape));
    parser->copies_left = max_copies;
    parser->frameset_ok = true;
    if (context.length && try_fragment(parser, context) != HTML_OK) {
        html_parser_free(parser);
        return NULL;
    }
    return parser;
}

void html_parser_free(HtmlParser *parser) {
    if (!parser)
        return;
    buffer_free(&parser->input.held);
    buffer_free(&parser->tokenizer.attributes);
    buffer_free(&parser->scratch);
    buffer_free(&parser->formatting);
    buffer_free(&parser->later_attributes[0]);
    buffer_free(&parser->later_attributes[1]);
    arena_free(&parser->arena);
    free(parser);
}

const HtmlNode *html_parser_root(const HtmlParser *parser) {
    return parser->context ? parser->open[0] : &parser->document;
}
