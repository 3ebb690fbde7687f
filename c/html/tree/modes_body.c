/* The "in body" insertion mode (13.2.6.4.7). */
#include "html/tree/construction.h"

static void close_p(HtmlParser *parser) {
    stack_close(parser, TAG_P, SCOPE_BUTTON);
}

static bool is_heading(HtmlTag tag) {
    return tag >= TAG_H1 && tag <= TAG_H6;
}

static bool has_body(const HtmlParser *parser) {
    return parser->depth > 1 && parser->open[1]->tag == TAG_BODY;
}

static bool is_select_fragment(const HtmlParser *parser) {
    return parser->context && parser->context->tag == TAG_SELECT;
}

static HtmlNode *insert_inline(HtmlParser *parser, const HtmlToken *token) {
    formatting_reconstruct(parser);
    return tree_insert_element(parser, token);
}

static void characters(HtmlParser *parser, const HtmlToken *token) {
    Slice text = characters_replacing_null(parser, token, SLICE(""));
    if (!text.length)
        return;
    formatting_reconstruct(parser);
    tree_insert_text(parser, text);
    if (parser->frameset_ok && slice_trim(text).length)
        parser->frameset_ok = false;
}

static void any_other_end_tag(HtmlParser *parser, const HtmlToken *token) {
    if (!stack_has(parser, token->tag))
        return;
    for (size_t index = parser->depth - 1; index; index--) {
        const HtmlNode *node = parser->open[index];
        if (node->space == NAMESPACE_HTML && node->tag == token->tag &&
            (token->tag || slice_equal(node->name, token->text))) {
            stack_pop_to(parser, index);
            return;
        }
        if (node->categories & IS_SPECIAL)
            return;
    }
}

static void end_formatting(HtmlParser *parser, const HtmlToken *token) {
    if (!formatting_adoption_agency(parser, token->tag))
        any_other_end_tag(parser, token);
}

static void start_frameset(HtmlParser *parser, const HtmlToken *token) {
    if (!has_body(parser) || !parser->frameset_ok)
        return;
    html_node_detach(parser->open[1]);
    stack_pop_to(parser, 1);
    tree_insert_element(parser, token);
    parser->mode = MODE_IN_FRAMESET;
}

static void start_form(HtmlParser *parser, const HtmlToken *token) {
    bool in_template = stack_has(parser, TAG_TEMPLATE);
    if (parser->form && !in_template)
        return;
    close_p(parser);
    HtmlNode *form = tree_insert_element(parser, token);
    if (!in_template)
        parser->form = form;
}

/* An `li` ends the one before it, and a `dd` or `dt` ends either. */
static void start_list_item(HtmlParser *parser, const HtmlToken *token) {
    parser->frameset_ok = false;
    for (size_t index = parser->depth - 1; index; index--) {
        const HtmlNode *node = parser->open[index];
        HtmlTag tag = node->tag;
        if (token->tag == TAG_LI ? tag == TAG_LI : tag == TAG_DD || tag == TAG_DT) {
            stack_pop_to(parser, index);
            break;
        }
        if (node->categories & IS_SPECIAL && tag != TAG_ADDRESS && tag != TAG_DIV && tag != TAG_P)
            break;
    }
    close_p(parser);
    tree_insert_element(parser, token);
}

static void start_a(HtmlParser *parser, const HtmlToken *token) {
    HtmlNode *earlier = formatting_find(parser, TAG_A);
    if (earlier) {
        end_formatting(parser, token);
        formatting_remove(parser, earlier);
        if (earlier->is_open)
            stack_remove(parser, stack_index(parser, earlier));
    }
    formatting_push(parser, insert_inline(parser, token));
}

static void start_nobr(HtmlParser *parser, const HtmlToken *token) {
    formatting_reconstruct(parser);
    if (stack_has_in_scope(parser, TAG_NOBR, SCOPE_DEFAULT))
        end_formatting(parser, token);
    formatting_push(parser, insert_inline(parser, token));
}

static void start_input(HtmlParser *parser, const HtmlToken *token) {
    if (is_select_fragment(parser))
        return;
    stack_close(parser, TAG_SELECT, SCOPE_DEFAULT);
    insert_inline(parser, token);
    if (parser->frameset_ok && !tree_is_hidden_input(parser, token))
        parser->frameset_ok = false;
}

static void start_option(HtmlParser *parser, const HtmlToken *token) {
    if (stack_has_in_scope(parser, TAG_SELECT, SCOPE_DEFAULT))
        stack_generate_implied_end_tags(parser,
                                        token->tag == TAG_OPTION ? TAG_OPTGROUP : TAG_UNKNOWN);
    else if (stack_current(parser)->tag == TAG_OPTION)
        stack_pop(parser);
    insert_inline(parser, token);
}

static void start_ruby_text(HtmlParser *parser, const HtmlToken *token, HtmlTag except) {
    if (stack_has_in_scope(parser, TAG_RUBY, SCOPE_DEFAULT))
        stack_generate_implied_end_tags(parser, except);
    tree_insert_element(parser, token);
}

static Outcome start_tag(HtmlParser *parser, HtmlToken *token) {
    switch (token->tag) {
    case TAG_HTML:
        if (!stack_has(parser, TAG_TEMPLATE))
            tree_add_attributes(parser, 0, token);
        break;
    case TAG_BODY:
        if (has_body(parser) && !stack_has(parser, TAG_TEMPLATE)) {
            parser->frameset_ok = false;
            tree_add_attributes(parser, 1, token);
        }
        break;
    case TAG_FRAMESET:
        start_frameset(parser, token);
        break;
    case TAG_ADDRESS:
    case TAG_ARTICLE:
    case TAG_ASIDE:
    case TAG_BLOCKQUOTE:
    case TAG_CENTER:
    case TAG_DETAILS:
    case TAG_DIALOG:
    case TAG_DIR:
    case TAG_DIV:
    case TAG_DL:
    case TAG_FIELDSET:
    case TAG_FIGCAPTION:
    case TAG_FIGURE:
    case TAG_FOOTER:
    case TAG_HEADER:
    case TAG_HGROUP:
    case TAG_MAIN:
    case TAG_MENU:
    case TAG_NAV:
    case TAG_OL:
    case TAG_P:
    case TAG_SEARCH:
    case TAG_SECTION:
    case TAG_SUMMARY:
    case TAG_UL:
        close_p(parser);
        tree_insert_element(parser, token);
        break;
    case TAG_H1:
    case TAG_H2:
    case TAG_H3:
    case TAG_H4:
    case TAG_H5:
    case TAG_H6:
        close_p(parser);
        if (is_heading(stack_current(parser)->tag))
            stack_pop(parser);
        tree_insert_element(parser, token);
        break;
    case TAG_PRE:
    case TAG_LISTING:
        close_p(parser);
        tree_insert_element(parser, token);
        parser->ignores_newline = true;
        parser->frameset_ok = false;
        break;
    case TAG_FORM:
        start_form(parser, token);
        break;
    case TAG_LI:
    case TAG_DD:
    case TAG_DT:
        start_list_item(parser, token);
        break;
    case TAG_PLAINTEXT:
        close_p(parser);
        tree_insert_element(parser, token);
        parser->tokenizer.state = STATE_PLAINTEXT;
        break;
    case TAG_BUTTON:
        stack_close(parser, TAG_BUTTON, SCOPE_DEFAULT);
        insert_inline(parser, token);
        parser->frameset_ok = false;
        break;
    case TAG_A:
        start_a(parser, token);
        break;
    case TAG_B:
    case TAG_BIG:
    case TAG_CODE:
    case TAG_EM:
    case TAG_FONT:
    case TAG_I:
    case TAG_S:
    case TAG_SMALL:
    case TAG_STRIKE:
    case TAG_STRONG:
    case TAG_TT:
    case TAG_U:
        formatting_push(parser, insert_inline(parser, token));
        break;
    case TAG_NOBR:
        start_nobr(parser, token);
        break;
    case TAG_APPLET:
    case TAG_MARQUEE:
    case TAG_OBJECT:
        insert_inline(parser, token);
        formatting_push_marker(parser);
        parser->frameset_ok = false;
        break;
    case TAG_TABLE:
        if (!parser->quirks)
            close_p(parser);
        tree_insert_element(parser, token);
        parser->frameset_ok = false;
        return switch_to(parser, MODE_IN_TABLE);
    case TAG_AREA:
    case TAG_BR:
    case TAG_EMBED:
    case TAG_IMG:
    case TAG_KEYGEN:
    case TAG_WBR:
        insert_inline(parser, token);
        parser->frameset_ok = false;
        break;
    case TAG_INPUT:
        start_input(parser, token);
        break;
    case TAG_PARAM:
    case TAG_SOURCE:
    case TAG_TRACK:
        tree_insert_element(parser, token);
        break;
    case TAG_HR:
        close_p(parser);
        if (stack_has_in_scope(parser, TAG_SELECT, SCOPE_DEFAULT))
            stack_generate_implied_end_tags(parser, TAG_UNKNOWN);
        tree_insert_element(parser, token);
        parser->frameset_ok = false;
        break;
    case TAG_IMAGE:
        token->tag = TAG_IMG;
        return start_tag(parser, token);
    case TAG_TEXTAREA:
        tree_insert_text_element(parser, token);
        parser->ignores_newline = true;
        parser->frameset_ok = false;
        break;
    case TAG_XMP:
        close_p(parser);
        formatting_reconstruct(parser);
        parser->frameset_ok = false;
        tree_insert_text_element(parser, token);
        break;
    case TAG_IFRAME:
        parser->frameset_ok = false;
        tree_insert_text_element(parser, token);
        break;
    case TAG_NOEMBED:
        tree_insert_text_element(parser, token);
        break;
    case TAG_SELECT:
        if (!is_select_fragment(parser) && !stack_close(parser, TAG_SELECT, SCOPE_DEFAULT)) {
            insert_inline(parser, token);
            parser->frameset_ok = false;
        }
        break;
    case TAG_OPTION:
    case TAG_OPTGROUP:
        start_option(parser, token);
        break;
    case TAG_SELECTEDCONTENT:
        insert_inline(parser, token);
        parser->has_selectedcontent = true;
        break;
    case TAG_RB:
    case TAG_RTC:
        start_ruby_text(parser, token, TAG_UNKNOWN);
        break;
    case TAG_RP:
    case TAG_RT:
        start_ruby_text(parser, token, TAG_RTC);
        break;
    case TAG_MATH:
    case TAG_SVG:
        formatting_reconstruct(parser);
        tree_insert_foreign(parser, token, html_namespace_of(token->tag));
        break;
    case TAG_CAPTION:
    case TAG_COL:
    case TAG_COLGROUP:
    case TAG_FRAME:
    case TAG_HEAD:
    case TAG_TBODY:
    case TAG_TD:
    case TAG_TFOOT:
    case TAG_TH:
    case TAG_THEAD:
    case TAG_TR:
        break;
    default:
        if (belongs_in_head(token))
            return mode_in_head(parser, token);
        insert_inline(parser, token);
    }
    return DONE;
}

static void end_form(HtmlParser *parser) {
    if (stack_has(parser, TAG_TEMPLATE)) {
        stack_close(parser, TAG_FORM, SCOPE_DEFAULT);
        return;
    }
    HtmlNode *form = parser->form;
    parser->form = NULL;
    if (form && stack_has_element_in_scope(parser, form)) {
        stack_generate_implied_end_tags(parser, TAG_UNKNOWN);
        stack_remove(parser, stack_index(parser, form));
    }
}

/* Any heading's end tag ends any heading. */
static void end_heading(HtmlParser *parser) {
    size_t index = parser->depth - 1;
    while (!is_heading(parser->open[index]->tag) && !(parser->open[index]->categories & IS_SCOPE))
        index--;
    if (is_heading(parser->open[index]->tag))
        stack_pop_to(parser, index);
}

static Outcome end_tag(HtmlParser *parser, HtmlToken *token) {
    switch (token->tag) {
    case TAG_TEMPLATE:
        return mode_in_head(parser, token);
    case TAG_BODY:
    case TAG_HTML:
        if (!stack_has_in_scope(parser, TAG_BODY, SCOPE_DEFAULT))
            break;
        parser->mode = MODE_AFTER_BODY;
        return token->tag == TAG_HTML ? REPROCESS : DONE;
    case TAG_ADDRESS:
    case TAG_ARTICLE:
    case TAG_ASIDE:
    case TAG_BLOCKQUOTE:
    case TAG_BUTTON:
    case TAG_CENTER:
    case TAG_DETAILS:
    case TAG_DIALOG:
    case TAG_DIR:
    case TAG_DIV:
    case TAG_DL:
    case TAG_FIELDSET:
    case TAG_FIGCAPTION:
    case TAG_FIGURE:
    case TAG_FOOTER:
    case TAG_HEADER:
    case TAG_HGROUP:
    case TAG_LISTING:
    case TAG_MAIN:
    case TAG_MENU:
    case TAG_NAV:
    case TAG_OL:
    case TAG_PRE:
    case TAG_SEARCH:
    case TAG_SECTION:
    case TAG_SELECT:
    case TAG_SUMMARY:
    case TAG_UL:
    case TAG_DD:
    case TAG_DT:
        stack_close(parser, token->tag, SCOPE_DEFAULT);
        break;
    case TAG_FORM:
        end_form(parser);
        break;
    case TAG_P:
        if (!stack_has_in_scope(parser, TAG_P, SCOPE_BUTTON))
            tree_insert_implied(parser, TAG_P);
        close_p(parser);
        break;
    case TAG_LI:
        stack_close(parser, TAG_LI, SCOPE_LIST_ITEM);
        break;
    case TAG_H1:
    case TAG_H2:
    case TAG_H3:
    case TAG_H4:
    case TAG_H5:
    case TAG_H6:
        end_heading(parser);
        break;
    case TAG_A:
    case TAG_B:
    case TAG_BIG:
    case TAG_CODE:
    case TAG_EM:
    case TAG_FONT:
    case TAG_I:
    case TAG_NOBR:
    case TAG_S:
    case TAG_SMALL:
    case TAG_STRIKE:
    case TAG_STRONG:
    case TAG_TT:
    case TAG_U:
        end_formatting(parser, token);
        break;
    case TAG_APPLET:
    case TAG_MARQUEE:
    case TAG_OBJECT:
        if (stack_close(parser, token->tag, SCOPE_DEFAULT))
            formatting_clear_to_marker(parser);
        break;
    case TAG_BR:
        *token = tree_implied_tag(TAG_BR);
        return start_tag(parser, token);
    default:
        any_other_end_tag(parser, token);
    }
    return DONE;
}

Outcome mode_in_body(HtmlParser *parser, HtmlToken *token) {
    switch (token->kind) {
    case TOKEN_CHARACTERS:
        characters(parser, token);
        return DONE;
    case TOKEN_START_TAG:
        return start_tag(parser, token);
    case TOKEN_END_TAG:
        return end_tag(parser, token);
    default:
        return mode_in_template(parser, token);
    }
}
