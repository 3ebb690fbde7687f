/* The insertion modes before the body (13.2.6.4.1 to 6), "text" and "in template". */
#include "html/tree/construction.h"

/* These deal with the white space at the start of a token, and tell whether that was all of it. */

static bool ignore_space(HtmlToken *token) {
    characters_take_space(token);
    return !token->text.length;
}

static bool insert_space(HtmlParser *parser, HtmlToken *token) {
    tree_insert_text(parser, characters_take_space(token));
    return !token->text.length;
}

/* Before the body, most end tags are ignored. The rest are "anything else". */
static bool is_stray_end_tag(const HtmlToken *token) {
    return token->kind == TOKEN_END_TAG && token->tag != TAG_BODY && token->tag != TAG_HTML &&
           token->tag != TAG_BR;
}

Outcome mode_initial(HtmlParser *parser, HtmlToken *token) {
    if (token->kind == TOKEN_CHARACTERS && ignore_space(token))
        return DONE;
    if (token->kind == TOKEN_DOCTYPE) {
        parser->quirks = doctype_asks_for_quirks(token->text);
        return switch_to(parser, MODE_BEFORE_HTML);
    }
    parser->quirks = true;
    return reprocess_in(parser, MODE_BEFORE_HTML);
}

Outcome mode_before_html(HtmlParser *parser, HtmlToken *token) {
    if (token->kind == TOKEN_CHARACTERS && ignore_space(token))
        return DONE;
    if (is_stray_end_tag(token) && token->tag != TAG_HEAD)
        return DONE;
    bool is_given = token_case(token) == START(HTML);
    HtmlToken start = is_given ? *token : tree_implied_tag(TAG_HTML);
    HtmlNode *html = tree_create_element(parser, &start, NAMESPACE_HTML);
    html_node_insert(&parser->document, html, NULL);
    stack_push(parser, html);
    return is_given ? switch_to(parser, MODE_BEFORE_HEAD) : reprocess_in(parser, MODE_BEFORE_HEAD);
}

Outcome mode_before_head(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case CHARACTERS:
        if (ignore_space(token))
            return DONE;
        break;
    case START(HTML):
        return mode_in_body(parser, token);
    case START(HEAD):
        parser->head = tree_insert_element(parser, token);
        return switch_to(parser, MODE_IN_HEAD);
    default:
        if (is_stray_end_tag(token) && token->tag != TAG_HEAD)
            return DONE;
    }
    parser->head = tree_insert_implied(parser, TAG_HEAD);
    return reprocess_in(parser, MODE_IN_HEAD);
}

static void close_template(HtmlParser *parser) {
    stack_pop_through(parser, TAG_TEMPLATE);
    formatting_clear_to_marker(parser);
    stack_reset_insertion_mode(parser);
}

Outcome mode_in_head(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case CHARACTERS:
        if (insert_space(parser, token))
            return DONE;
        break;
    case START(HTML):
        return mode_in_body(parser, token);
    case START(BASE):
    case START(BASEFONT):
    case START(BGSOUND):
    case START(LINK):
    case START(META):
        tree_insert_element(parser, token);
        return DONE;
    case START(TITLE):
    case START(NOFRAMES):
    case START(STYLE):
    case START(SCRIPT):
        tree_insert_text_element(parser, token);
        return DONE;
    case START(NOSCRIPT):
        tree_insert_element(parser, token);
        return switch_to(parser, MODE_IN_HEAD_NOSCRIPT);
    case END(HEAD):
        stack_pop(parser);
        return switch_to(parser, MODE_AFTER_HEAD);
    case START(TEMPLATE):
        tree_insert_element(parser, token)->template_mode = MODE_IN_TEMPLATE;
        formatting_push_marker(parser);
        parser->frameset_ok = false;
        return switch_to(parser, MODE_IN_TEMPLATE);
    case END(TEMPLATE):
        if (stack_has(parser, TAG_TEMPLATE))
            close_template(parser);
        return DONE;
    case START(HEAD):
        return DONE;
    default:
        if (is_stray_end_tag(token))
            return DONE;
    }
    stack_pop(parser);
    return reprocess_in(parser, MODE_AFTER_HEAD);
}

Outcome mode_in_head_noscript(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case START(HTML):
        return mode_in_body(parser, token);
    case END(NOSCRIPT):
        stack_pop(parser);
        return switch_to(parser, MODE_IN_HEAD);
    case CHARACTERS:
        if (insert_space(parser, token))
            return DONE;
        break;
    case START(BASEFONT):
    case START(BGSOUND):
    case START(LINK):
    case START(META):
    case START(NOFRAMES):
    case START(STYLE):
        return mode_in_head(parser, token);
    case END(BR):
        break;
    case START(HEAD):
    case START(NOSCRIPT):
        return DONE;
    default:
        if (token->kind == TOKEN_END_TAG)
            return DONE;
    }
    stack_pop(parser);
    return reprocess_in(parser, MODE_IN_HEAD);
}

static Outcome return_to_head(HtmlParser *parser, HtmlToken *token) {
    stack_push(parser, parser->head);
    Outcome outcome = mode_in_head(parser, token);
    stack_remove(parser, stack_index(parser, parser->head));
    return outcome;
}

Outcome mode_after_head(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case CHARACTERS:
        if (insert_space(parser, token))
            return DONE;
        break;
    case START(HTML):
        return mode_in_body(parser, token);
    case START(BODY):
        tree_insert_element(parser, token);
        parser->frameset_ok = false;
        return switch_to(parser, MODE_IN_BODY);
    case START(FRAMESET):
        tree_insert_element(parser, token);
        return switch_to(parser, MODE_IN_FRAMESET);
    case START(HEAD):
        return DONE;
    default:
        if (belongs_in_head(token))
            return return_to_head(parser, token);
        if (is_stray_end_tag(token))
            return DONE;
    }
    tree_insert_implied(parser, TAG_BODY);
    return reprocess_in(parser, MODE_IN_BODY);
}

Outcome mode_text(HtmlParser *parser, HtmlToken *token) {
    if (token->kind == TOKEN_CHARACTERS) {
        tree_insert_text(parser, token->text);
        return DONE;
    }
    stack_pop(parser);
    parser->mode = parser->original_mode;
    return token->kind == TOKEN_END_OF_FILE ? REPROCESS : DONE;
}

/* The first start tag in a template settles what kind of content it holds. */
static InsertionMode template_content_mode(HtmlTag tag) {
    switch (tag) {
    case TAG_CAPTION:
    case TAG_COLGROUP:
    case TAG_TBODY:
    case TAG_TFOOT:
    case TAG_THEAD:
        return MODE_IN_TABLE;
    case TAG_COL:
        return MODE_IN_COLUMN_GROUP;
    case TAG_TR:
        return MODE_IN_TABLE_BODY;
    case TAG_TD:
    case TAG_TH:
        return MODE_IN_ROW;
    default:
        return MODE_IN_BODY;
    }
}

static Outcome settle_template(HtmlParser *parser, InsertionMode mode) {
    size_t index = stack_index_of_tag(parser, TAG_TEMPLATE);
    (!index && parser->context ? parser->context : parser->open[index])->template_mode = mode;
    return reprocess_in(parser, mode);
}

Outcome mode_in_template(HtmlParser *parser, HtmlToken *token) {
    if (belongs_in_head(token) || token_case(token) == END(TEMPLATE))
        return mode_in_head(parser, token);
    switch (token->kind) {
    case TOKEN_CHARACTERS:
        return mode_in_body(parser, token);
    case TOKEN_START_TAG:
        return settle_template(parser, template_content_mode(token->tag));
    case TOKEN_END_OF_FILE:
        if (!stack_has(parser, TAG_TEMPLATE))
            return DONE;
        close_template(parser);
        return REPROCESS;
    default:
        return DONE;
    }
}
