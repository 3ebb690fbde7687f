/* The rules for parsing tokens in foreign content (13.2.6.5). */
#include "html/tree/construction.h"

static void characters(HtmlParser *parser, const HtmlToken *token) {
    tree_insert_text(parser, characters_replacing_null(parser, token, SLICE("\xEF\xBF\xBD")));
    if (parser->frameset_ok)
        parser->frameset_ok =
            !slice_trim(characters_replacing_null(parser, token, SLICE(""))).length;
}

static bool holds_html(const HtmlNode *element) {
    return element->space == NAMESPACE_HTML ||
           element->categories & (IS_HTML_INTEGRATION_POINT | IS_TEXT_INTEGRATION_POINT);
}

static Outcome end_tag(HtmlParser *parser, HtmlToken *token) {
    size_t index = parser->depth - 1;
    if (!index)
        return DONE;
    for (; parser->open[index]->space != NAMESPACE_HTML; index--) {
        if (slice_equal_caseless(parser->open[index]->name, token->text)) {
            stack_pop_to(parser, index);
            return DONE;
        }
    }
    return mode_current(parser, token);
}

Outcome mode_in_foreign_content(HtmlParser *parser, HtmlToken *token) {
    if (token->kind == TOKEN_CHARACTERS) {
        characters(parser, token);
        return DONE;
    }
    if (html_breaks_out(token)) {
        while (!holds_html(stack_current(parser)))
            stack_pop(parser);
        return mode_current(parser, token);
    }
    if (token->kind == TOKEN_END_TAG)
        return end_tag(parser, token);
    tree_insert_foreign(parser, token, stack_adjusted_current(parser)->space);
    return DONE;
}
