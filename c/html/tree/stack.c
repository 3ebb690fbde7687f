/* The stack of open elements (13.2.4.2), and what is decided by it alone. */
#include "html/tree/construction.h"

enum { FORGOTTEN_AT_ONCE = 64 };

static void note_open(HtmlParser *parser, HtmlNode *element) {
    element->is_open = true;
    parser->open_count[element->tag]++;
}

static void note_closed(HtmlParser *parser, HtmlNode *element) {
    element->is_open = false;
    parser->open_count[element->tag]--;
}

static void remove_range(HtmlParser *parser, size_t index, size_t count) {
    for (size_t i = index; i < index + count; i++)
        note_closed(parser, parser->open[i]);
    parser->depth -= count;
    memmove(parser->open + index, parser->open + index + count,
            (parser->depth - index) * sizeof(HtmlNode *));
}

/* A full stack forgets the oldest elements past the greatest depth. They are siblings in the tree
 * already, and hold nothing that is open. */
void stack_push(HtmlParser *parser, HtmlNode *element) {
    if (parser->depth == MAX_OPEN_ELEMENTS)
        remove_range(parser, HTML_MAX_DEPTH, FORGOTTEN_AT_ONCE);
    parser->open[parser->depth++] = element;
    note_open(parser, element);
}

/* The root stays, even for a mode whose element has been forgotten. */
void stack_pop(HtmlParser *parser) {
    if (parser->depth > 1)
        note_closed(parser, parser->open[--parser->depth]);
}

void stack_pop_to(HtmlParser *parser, size_t depth) {
    while (parser->depth > depth)
        note_closed(parser, parser->open[--parser->depth]);
}

void stack_pop_through(HtmlParser *parser, HtmlTag tag) {
    size_t index = stack_index_of_tag(parser, tag);
    if (index)
        stack_pop_to(parser, index);
}

/* There must be room, as there is after a removal. */
void stack_insert(HtmlParser *parser, size_t index, HtmlNode *element) {
    memmove(parser->open + index + 1, parser->open + index,
            (parser->depth++ - index) * sizeof(HtmlNode *));
    parser->open[index] = element;
    note_open(parser, element);
}

void stack_remove(HtmlParser *parser, size_t index) {
    remove_range(parser, index, 1);
}

void stack_replace(HtmlParser *parser, size_t index, HtmlNode *element) {
    note_closed(parser, parser->open[index]);
    parser->open[index] = element;
    note_open(parser, element);
}

size_t stack_index(const HtmlParser *parser, const HtmlNode *element) {
    size_t index = parser->depth - 1;
    while (index && parser->open[index] != element)
        index--;
    return index;
}

size_t stack_index_of_tag(const HtmlParser *parser, HtmlTag tag) {
    size_t index = stack_has(parser, tag) ? parser->depth - 1 : 0;
    while (index && parser->open[index]->tag != tag)
        index--;
    return index;
}

static bool ends_scope(const HtmlNode *element, Scope scope) {
    HtmlTag tag = element->tag;
    if (scope == SCOPE_TABLE)
        return tag == TAG_HTML || tag == TAG_TABLE || tag == TAG_TEMPLATE;
    return element->categories & IS_SCOPE || (scope == SCOPE_BUTTON && tag == TAG_BUTTON) ||
           (scope == SCOPE_LIST_ITEM && (tag == TAG_OL || tag == TAG_UL));
}

static size_t index_in_scope(const HtmlParser *parser, HtmlTag tag, Scope scope) {
    size_t index = stack_has(parser, tag) ? parser->depth - 1 : 0;
    for (; index && parser->open[index]->tag != tag; index--)
        if (ends_scope(parser->open[index], scope))
            return 0;
    return index;
}

bool stack_has_in_scope(const HtmlParser *parser, HtmlTag tag, Scope scope) {
    return index_in_scope(parser, tag, scope);
}

bool stack_has_element_in_scope(const HtmlParser *parser, const HtmlNode *element) {
    size_t index = parser->depth - 1;
    while (parser->open[index] != element && !ends_scope(parser->open[index], SCOPE_DEFAULT))
        index--;
    return parser->open[index] == element;
}

/* The end tags that the standard first implies are among those popped. */
bool stack_close(HtmlParser *parser, HtmlTag tag, Scope scope) {
    size_t index = index_in_scope(parser, tag, scope);
    if (index)
        stack_pop_to(parser, index);
    return index;
}

void stack_generate_implied_end_tags(HtmlParser *parser, HtmlTag except) {
    while (stack_current(parser)->categories & IS_IMPLIED_END &&
           stack_current(parser)->tag != except)
        stack_pop(parser);
}

static InsertionMode appropriate_mode(const HtmlParser *parser) {
    for (size_t index = parser->depth; index--;) {
        const HtmlNode *node = !index && parser->context ? parser->context : parser->open[index];
        switch (node->tag) {
        case TAG_TD:
        case TAG_TH:
            return index ? MODE_IN_CELL : MODE_IN_BODY;
        case TAG_TR:
            return MODE_IN_ROW;
        case TAG_TBODY:
        case TAG_THEAD:
        case TAG_TFOOT:
            return MODE_IN_TABLE_BODY;
        case TAG_CAPTION:
            return MODE_IN_CAPTION;
        case TAG_COLGROUP:
            return MODE_IN_COLUMN_GROUP;
        case TAG_TABLE:
            return MODE_IN_TABLE;
        case TAG_TEMPLATE:
            return node->template_mode;
        case TAG_HEAD:
            return index ? MODE_IN_HEAD : MODE_IN_BODY;
        case TAG_BODY:
            return MODE_IN_BODY;
        case TAG_FRAMESET:
            return MODE_IN_FRAMESET;
        case TAG_HTML:
            return parser->head ? MODE_AFTER_HEAD : MODE_BEFORE_HEAD;
        default:
            break;
        }
    }
    return MODE_IN_BODY;
}

void stack_reset_insertion_mode(HtmlParser *parser) {
    parser->mode = appropriate_mode(parser);
}
