/* The list of active formatting elements (13.2.4.3) and the adoption agency algorithm. */
#include "html/tree/construction.h"

enum { NOAHS_ARK = 3, OUTER_LOOPS = 8, INNER_LOOPS = 3 };

typedef struct {
    HtmlNode *element;    /* NULL for a marker */
    uint64_t fingerprint; /* of its attributes; 0 until it is needed */
} Entry;

static Entry *entries(const HtmlParser *parser) {
    return (Entry *)parser->formatting.data;
}

static size_t entry_count(const HtmlParser *parser) {
    return parser->formatting.length / sizeof(Entry);
}

/* The element must be in the list. */
static size_t entry_index(const HtmlParser *parser, const HtmlNode *element) {
    size_t index = entry_count(parser) - 1;
    while (entries(parser)[index].element != element)
        index--;
    return index;
}

static void replace_element(Entry *entry, HtmlNode *element) {
    entry->element->is_active = false;
    entry->element = element;
    element->is_active = true;
}

void formatting_remove(HtmlParser *parser, HtmlNode *element) {
    if (!element->is_active)
        return;
    size_t index = entry_index(parser, element);
    Entry *entry = entries(parser) + index;
    element->is_active = false;
    parser->formatting.length -= sizeof *entry;
    memmove(entry, entry + 1, (entry_count(parser) - index) * sizeof *entry);
}

static uint64_t mix(uint64_t hash, Slice text) {
    for (size_t i = 0; i < text.length; i++)
        hash = (hash ^ (unsigned char)text.data[i]) * 0x100000001B3U;
    return (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
}

/* A sum, since the order of attributes does not count. Comparing them pair by pair would take
 * quadratic time. */
static uint64_t fingerprint(Entry *entry) {
    if (!entry->fingerprint) {
        HtmlAttributes attributes = entry->element->attributes;
        entry->fingerprint = 1;
        for (size_t i = 0; i < attributes.count; i++)
            entry->fingerprint += mix(mix(1, attributes.items[i].name), attributes.items[i].value);
    }
    return entry->fingerprint;
}

/* Besides the Noah's Ark clause, the list keeps no more elements than could nest. */
void formatting_push(HtmlParser *parser, HtmlNode *element) {
    Entry new = {element, 0};
    size_t alike = 0, all = 0;
    for (size_t index = entry_count(parser); index-- && entries(parser)[index].element;) {
        Entry *old = entries(parser) + index;
        alike += old->element->tag == element->tag && fingerprint(old) == fingerprint(&new);
        if (alike == NOAHS_ARK || ++all == HTML_MAX_DEPTH) {
            formatting_remove(parser, old->element);
            break;
        }
    }
    tree_append(parser, &parser->formatting, &new, sizeof new);
    element->is_active = true;
}

void formatting_push_marker(HtmlParser *parser) {
    tree_append(parser, &parser->formatting, &(Entry){NULL, 0}, sizeof(Entry));
}

void formatting_clear_to_marker(HtmlParser *parser) {
    while (parser->formatting.length) {
        parser->formatting.length -= sizeof(Entry);
        HtmlNode *element = entries(parser)[entry_count(parser)].element;
        if (!element)
            break;
        element->is_active = false;
    }
}

HtmlNode *formatting_find(const HtmlParser *parser, HtmlTag tag) {
    for (size_t index = entry_count(parser); index--;) {
        HtmlNode *element = entries(parser)[index].element;
        if (!element || element->tag == tag)
            return element;
    }
    return NULL;
}

void formatting_reconstruct(HtmlParser *parser) {
    Entry *list = entries(parser);
    size_t count = entry_count(parser), index = count;
    while (index && list[index - 1].element && !list[index - 1].element->is_open)
        index--;
    for (; index < count; index++)
        replace_element(list + index, tree_insert(parser, tree_copy(parser, list[index].element)));
}

/* Moves the entry of `element` to just after that of `bookmark`. */
static void move_after(HtmlParser *parser, const HtmlNode *element, const HtmlNode *bookmark) {
    Entry *list = entries(parser);
    size_t from = entry_index(parser, element), to = entry_index(parser, bookmark);
    Entry moved = list[from];
    for (; from < to; from++)
        list[from] = list[from + 1];
    for (; from > to + 1; from--)
        list[from] = list[from - 1];
    list[from] = moved;
}

/* The inner loop: wraps the furthest block in copies of the formatting elements that lie between it
 * and open[outer], and closes the rest. Gives the outermost. */
static HtmlNode *wrap_furthest_block(HtmlParser *parser, size_t outer, size_t block) {
    HtmlNode *furthest_block = parser->open[block], *last_node = furthest_block;
    for (size_t index = block - 1; index > outer; index--) {
        HtmlNode *node = parser->open[index];
        if (block - index > INNER_LOOPS)
            formatting_remove(parser, node);
        if (!node->is_active) {
            stack_remove(parser, index);
            continue;
        }
        HtmlNode *copy = tree_copy(parser, node);
        replace_element(entries(parser) + entry_index(parser, node), copy);
        stack_replace(parser, index, copy);
        if (last_node == furthest_block)
            move_after(parser, parser->open[outer], copy);
        html_node_insert(copy, last_node, NULL);
        last_node = copy;
    }
    return last_node;
}

/* Lifts open[block] out of the formatting element open[outer], which goes on inside it. */
static void adopt(HtmlParser *parser, size_t outer, size_t block) {
    HtmlNode *element = parser->open[outer], *furthest_block = parser->open[block];
    tree_place(parser, wrap_furthest_block(parser, outer, block), outer - 1);

    HtmlNode *copy = tree_copy(parser, element);
    while (furthest_block->first_child)
        html_node_insert(copy, furthest_block->first_child, NULL);
    html_node_insert(furthest_block, copy, NULL);

    replace_element(entries(parser) + entry_index(parser, element), copy);
    stack_remove(parser, outer);
    stack_insert(parser, stack_index(parser, furthest_block) + 1, copy);
}

bool formatting_adoption_agency(HtmlParser *parser, HtmlTag subject) {
    if (stack_current(parser)->tag == subject && !stack_current(parser)->is_active) {
        stack_pop(parser);
        return true;
    }
    for (int loop = 0; loop < OUTER_LOOPS; loop++) {
        HtmlNode *element = formatting_find(parser, subject);
        if (!element)
            return false;
        if (!element->is_open) {
            formatting_remove(parser, element);
            break;
        }
        if (!stack_has_element_in_scope(parser, element))
            break;
        size_t outer = stack_index(parser, element), block = outer + 1;
        while (block < parser->depth && !(parser->open[block]->categories & IS_SPECIAL))
            block++;
        /* Past the greatest depth, a block does not lie inside the element before it. */
        if (block == parser->depth || block >= HTML_MAX_DEPTH) {
            stack_pop_to(parser, outer);
            formatting_remove(parser, element);
            break;
        }
        adopt(parser, outer, block);
    }
    return true;
}
