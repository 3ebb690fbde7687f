/* The insertion modes of tables (13.2.6.4.9 to 15). */
#include "html/tree/construction.h"

static bool is_section(HtmlTag tag) {
    return tag == TAG_TBODY || tag == TAG_TFOOT || tag == TAG_THEAD;
}

static bool in_table_scope(const HtmlParser *parser, HtmlTag tag) {
    return stack_has_in_scope(parser, tag, SCOPE_TABLE);
}

/* Clears the stack back to a table, table body or row context. TAG_TBODY is any section. */
static void clear_back_to(HtmlParser *parser, HtmlTag context) {
    for (;; stack_pop(parser)) {
        HtmlTag tag = stack_current(parser)->tag;
        if ((is_section(tag) ? TAG_TBODY : tag) == context || tag == TAG_TEMPLATE ||
            tag == TAG_HTML)
            return;
    }
}

static Outcome foster_parent(HtmlParser *parser, HtmlToken *token) {
    parser->foster_parenting = true;
    Outcome outcome = mode_in_body(parser, token);
    parser->foster_parenting = false;
    return outcome;
}

static Outcome in_table_text(HtmlParser *parser, HtmlToken *token) {
    HtmlTag tag = stack_current(parser)->tag;
    if (tag != TAG_TABLE && tag != TAG_TEMPLATE && tag != TAG_TR && !is_section(tag))
        return foster_parent(parser, token);
    Slice text = characters_replacing_null(parser, token, SLICE(""));
    if (slice_trim(text).length)
        return foster_parent(parser, token);
    tree_insert_text(parser, text);
    return DONE;
}

Outcome mode_in_table(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case CHARACTERS:
        return in_table_text(parser, token);
    case START(CAPTION):
        clear_back_to(parser, TAG_TABLE);
        formatting_push_marker(parser);
        tree_insert_element(parser, token);
        return switch_to(parser, MODE_IN_CAPTION);
    case START(COLGROUP):
        clear_back_to(parser, TAG_TABLE);
        tree_insert_element(parser, token);
        return switch_to(parser, MODE_IN_COLUMN_GROUP);
    case START(COL):
        clear_back_to(parser, TAG_TABLE);
        tree_insert_implied(parser, TAG_COLGROUP);
        return reprocess_in(parser, MODE_IN_COLUMN_GROUP);
    case START(TBODY):
    case START(TFOOT):
    case START(THEAD):
        clear_back_to(parser, TAG_TABLE);
        tree_insert_element(parser, token);
        return switch_to(parser, MODE_IN_TABLE_BODY);
    case START(TD):
    case START(TH):
    case START(TR):
        clear_back_to(parser, TAG_TABLE);
        tree_insert_implied(parser, TAG_TBODY);
        return reprocess_in(parser, MODE_IN_TABLE_BODY);
    case START(TABLE):
    case END(TABLE):
        if (!stack_close(parser, TAG_TABLE, SCOPE_TABLE))
            return DONE;
        stack_reset_insertion_mode(parser);
        return token->kind == TOKEN_START_TAG ? REPROCESS : DONE;
    case END(BODY):
    case END(CAPTION):
    case END(COL):
    case END(COLGROUP):
    case END(HTML):
    case END(TBODY):
    case END(TD):
    case END(TFOOT):
    case END(TH):
    case END(THEAD):
    case END(TR):
        return DONE;
    case START(STYLE):
    case START(SCRIPT):
    case START(TEMPLATE):
    case END(TEMPLATE):
        return mode_in_head(parser, token);
    case START(INPUT):
        if (!tree_is_hidden_input(parser, token))
            return foster_parent(parser, token);
        tree_insert_element(parser, token);
        return DONE;
    case START(FORM):
        if (!parser->form && !stack_has(parser, TAG_TEMPLATE)) {
            parser->form = tree_insert_element(parser, token);
            stack_pop(parser);
        }
        return DONE;
    case END_OF_FILE:
        return mode_in_body(parser, token);
    default:
        return foster_parent(parser, token);
    }
}

Outcome mode_in_caption(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case END(CAPTION):
    case START(CAPTION):
    case START(COL):
    case START(COLGROUP):
    case START(TBODY):
    case START(TD):
    case START(TFOOT):
    case START(TH):
    case START(THEAD):
    case START(TR):
    case END(TABLE):
        if (!stack_close(parser, TAG_CAPTION, SCOPE_TABLE))
            return DONE;
        formatting_clear_to_marker(parser);
        parser->mode = MODE_IN_TABLE;
        return token_case(token) == END(CAPTION) ? DONE : REPROCESS;
    case END(BODY):
    case END(COL):
    case END(COLGROUP):
    case END(HTML):
    case END(TBODY):
    case END(TD):
    case END(TFOOT):
    case END(TH):
    case END(THEAD):
    case END(TR):
        return DONE;
    default:
        return mode_in_body(parser, token);
    }
}

Outcome mode_in_column_group(HtmlParser *parser, HtmlToken *token) {
    bool can_close = stack_current(parser)->tag == TAG_COLGROUP;
    switch (token_case(token)) {
    case CHARACTERS:
        tree_insert_text(parser, can_close ? characters_take_space(token)
                                           : characters_only_space(parser, token));
        if (!token->text.length)
            return DONE;
        break;
    case START(HTML):
    case END_OF_FILE:
        return mode_in_body(parser, token);
    case START(COL):
        tree_insert_element(parser, token);
        return DONE;
    case END(COL):
        return DONE;
    case START(TEMPLATE):
    case END(TEMPLATE):
        return mode_in_head(parser, token);
    default:
        break;
    }
    if (!can_close)
        return DONE;
    stack_pop(parser);
    parser->mode = MODE_IN_TABLE;
    return token_case(token) == END(COLGROUP) ? DONE : REPROCESS;
}

static bool close_section(HtmlParser *parser) {
    if (!in_table_scope(parser, TAG_TBODY) && !in_table_scope(parser, TAG_THEAD) &&
        !in_table_scope(parser, TAG_TFOOT))
        return false;
    clear_back_to(parser, TAG_TBODY);
    stack_pop(parser);
    return true;
}

Outcome mode_in_table_body(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case START(TR):
        clear_back_to(parser, TAG_TBODY);
        tree_insert_element(parser, token);
        return switch_to(parser, MODE_IN_ROW);
    case START(TH):
    case START(TD):
        clear_back_to(parser, TAG_TBODY);
        tree_insert_implied(parser, TAG_TR);
        return reprocess_in(parser, MODE_IN_ROW);
    case END(TBODY):
    case END(TFOOT):
    case END(THEAD):
        return stack_close(parser, token->tag, SCOPE_TABLE) ? switch_to(parser, MODE_IN_TABLE)
                                                            : DONE;
    case START(CAPTION):
    case START(COL):
    case START(COLGROUP):
    case START(TBODY):
    case START(TFOOT):
    case START(THEAD):
    case END(TABLE):
        return close_section(parser) ? reprocess_in(parser, MODE_IN_TABLE) : DONE;
    default: /* "In table" ignores the same end tags. */
        return mode_in_table(parser, token);
    }
}

static Outcome close_row_and_reprocess(HtmlParser *parser) {
    return stack_close(parser, TAG_TR, SCOPE_TABLE) ? reprocess_in(parser, MODE_IN_TABLE_BODY)
                                                    : DONE;
}

Outcome mode_in_row(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case START(TH):
    case START(TD):
        clear_back_to(parser, TAG_TR);
        tree_insert_element(parser, token);
        formatting_push_marker(parser);
        return switch_to(parser, MODE_IN_CELL);
    case END(TR):
        return stack_close(parser, TAG_TR, SCOPE_TABLE) ? switch_to(parser, MODE_IN_TABLE_BODY)
                                                        : DONE;
    case START(CAPTION):
    case START(COL):
    case START(COLGROUP):
    case START(TBODY):
    case START(TFOOT):
    case START(THEAD):
    case START(TR):
    case END(TABLE):
        return close_row_and_reprocess(parser);
    case END(TBODY):
    case END(TFOOT):
    case END(THEAD):
        return in_table_scope(parser, token->tag) ? close_row_and_reprocess(parser) : DONE;
    default: /* "In table" ignores the same end tags. */
        return mode_in_table(parser, token);
    }
}

static bool close_cell(HtmlParser *parser, HtmlTag tag) {
    if (!stack_close(parser, tag, SCOPE_TABLE))
        return false;
    formatting_clear_to_marker(parser);
    parser->mode = MODE_IN_ROW;
    return true;
}

static Outcome close_cell_and_reprocess(HtmlParser *parser) {
    return close_cell(parser, TAG_TD) || close_cell(parser, TAG_TH) ? REPROCESS : DONE;
}

Outcome mode_in_cell(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case END(TD):
    case END(TH):
        close_cell(parser, token->tag);
        return DONE;
    case START(CAPTION):
    case START(COL):
    case START(COLGROUP):
    case START(TBODY):
    case START(TD):
    case START(TFOOT):
    case START(TH):
    case START(THEAD):
    case START(TR):
        return close_cell_and_reprocess(parser);
    case END(BODY):
    case END(CAPTION):
    case END(COL):
    case END(COLGROUP):
    case END(HTML):
        return DONE;
    case END(TABLE):
    case END(TBODY):
    case END(TFOOT):
    case END(THEAD):
    case END(TR):
        return in_table_scope(parser, token->tag) ? close_cell_and_reprocess(parser) : DONE;
    default:
        return mode_in_body(parser, token);
    }
}
