/* The insertion modes after the body and for framesets (13.2.6.4.17 to 21). */
#include "html/tree/construction.h"

Outcome mode_after_body(HtmlParser *parser, HtmlToken *token) {
    if (token_case(token) == END(HTML))
        return parser->context ? DONE : switch_to(parser, MODE_AFTER_AFTER_BODY);
    return mode_after_after_body(parser, token);
}

Outcome mode_after_after_body(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case CHARACTERS:
        if (slice_trim(token->text).length)
            break;
        return mode_in_body(parser, token);
    case START(HTML):
        return mode_in_body(parser, token);
    case END_OF_FILE:
        return DONE;
    default:
        break;
    }
    return reprocess_in(parser, MODE_IN_BODY);
}

Outcome mode_in_frameset(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case START(FRAMESET):
    case START(FRAME):
        tree_insert_element(parser, token);
        return DONE;
    case END(FRAMESET):
        stack_pop(parser);
        if (!parser->context && stack_current(parser)->tag != TAG_FRAMESET)
            parser->mode = MODE_AFTER_FRAMESET;
        return DONE;
    case END(HTML):
        return DONE;
    default: /* The two modes agree on all the rest. */
        return mode_after_frameset(parser, token);
    }
}

Outcome mode_after_frameset(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case CHARACTERS:
        tree_insert_text(parser, characters_only_space(parser, token));
        return DONE;
    case END(HTML):
        return switch_to(parser, MODE_AFTER_AFTER_FRAMESET);
    default:
        return mode_after_after_frameset(parser, token);
    }
}

Outcome mode_after_after_frameset(HtmlParser *parser, HtmlToken *token) {
    switch (token_case(token)) {
    case CHARACTERS:
        token->text = characters_only_space(parser, token);
        return mode_in_body(parser, token);
    case START(HTML):
        return mode_in_body(parser, token);
    case START(NOFRAMES):
        return mode_in_head(parser, token);
    default:
        return DONE;
    }
}
