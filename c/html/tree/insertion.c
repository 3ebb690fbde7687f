/* Creating and inserting nodes (13.2.6.1), and elements that hold only text (13.2.6.2). */
#include "html/tree/construction.h"

/* A copy counts once more for each so many bytes of its attributes or text, which whoever reads
 * the tree will pay for. */
enum { BYTES_PER_COPY = 256 };

void tree_fail(HtmlParser *parser, HtmlStatus status) {
    parser->status = status;
    longjmp(parser->escape, 1);
}

static inline void *allocate(HtmlParser *parser, size_t size) {
    void *memory = arena_allocate(&parser->arena, size);
    if (!memory)
        tree_fail(parser, HTML_NO_MEMORY);
    return memory;
}

void tree_append(HtmlParser *parser, Buffer *list, const void *items, size_t size) {
    buffer_append(list, (Slice){items, size});
    if (list->failed)
        tree_fail(parser, HTML_NO_MEMORY);
}

Slice tree_keep(HtmlParser *parser, Slice decoded, Slice written) {
    if (decoded.data == written.data)
        return decoded;
    Slice kept = arena_copy(&parser->arena, decoded);
    if (!kept.data || parser->scratch.failed)
        tree_fail(parser, HTML_NO_MEMORY);
    return kept;
}

static Slice kept_name(HtmlParser *parser, Slice written) {
    return tree_keep(parser, html_decode_name(written, &parser->scratch), written);
}

static Slice kept_value(HtmlParser *parser, Slice written) {
    return tree_keep(parser, html_decode(written, IN_ATTRIBUTE, &parser->scratch), written);
}

bool tree_is_hidden_input(HtmlParser *parser, const HtmlToken *token) {
    Slice type = html_token_attribute(token, SLICE("type"));
    return type.data && slice_equal_caseless(kept_value(parser, type), SLICE("hidden"));
}

static void drop_repeats(HtmlParser *parser, HtmlAttributes *attributes) {
    if (attributes->count > 1 && !html_drop_repeated_attributes(attributes))
        tree_fail(parser, HTML_NO_MEMORY);
}

static HtmlAttributes kept_attributes(HtmlParser *parser, const HtmlToken *token) {
    HtmlAttributes kept = {NULL, token->attributes.count};
    if (!kept.count)
        return kept;
    kept.items = allocate(parser, kept.count * sizeof *kept.items);
    for (size_t i = 0; i < kept.count; i++) {
        HtmlAttribute written = token->attributes.items[i];
        kept.items[i] = token->is_plain ? written
                                        : (HtmlAttribute){kept_name(parser, written.name),
                                                          kept_value(parser, written.value)};
    }
    drop_repeats(parser, &kept);
    return kept;
}

static void make_foreign(HtmlNode *element, const HtmlToken *token, HtmlNamespace space) {
    element->space = space;
    element->tag = TAG_UNKNOWN;
    element->categories = (uint8_t)html_foreign_categories(token, space);
    element->name = html_foreign_tag_name(element->name, space);
    for (size_t i = 0; i < element->attributes.count; i++) {
        Slice *name = &element->attributes.items[i].name;
        *name = html_foreign_attribute_name(*name, space);
    }
}

HtmlNode *tree_create_element(HtmlParser *parser, const HtmlToken *token, HtmlNamespace space) {
    HtmlNode *element = allocate(parser, sizeof *element);
    *element = (HtmlNode){
        .kind = HTML_ELEMENT,
        .tag = token->tag,
        .categories = html_tag_facts[token->tag].categories,
        .name = token->tag ? html_tag_name(token->tag) : token->text,
        .attributes = kept_attributes(parser, token),
    };
    if (space != NAMESPACE_HTML)
        make_foreign(element, token, space);
    if (parser->numbers_forms)
        tree_note_form(parser, element);
    return element;
}

void tree_add_attribute(HtmlParser *parser, HtmlNode *element, Slice name, Slice value) {
    HtmlAttributes own = element->attributes;
    HtmlAttribute *items = allocate(parser, (own.count + 1) * sizeof *items);
    for (size_t i = 0; i < own.count; i++)
        items[i] = own.items[i];
    items[own.count] = (HtmlAttribute){name, tree_keep(parser, value, (Slice){0})};
    element->attributes = (HtmlAttributes){items, own.count + 1};
}

HtmlNode *tree_copy(HtmlParser *parser, const HtmlNode *node) {
    size_t bytes = node->text.length;
    for (size_t i = 0; i < node->attributes.count; i++) {
        const HtmlAttribute *attribute = &node->attributes.items[i];
        bytes += sizeof *attribute + attribute->name.length + attribute->value.length;
    }
    size_t cost = 1 + bytes / BYTES_PER_COPY;
    if (cost > parser->copies_left)
        tree_fail(parser, HTML_TOO_MANY_COPIES);
    parser->copies_left -= cost;

    HtmlNode *copy = allocate(parser, sizeof *copy);
    *copy = *node;
    copy->parent = copy->first_child = copy->last_child = copy->previous = copy->next = NULL;
    copy->is_open = copy->is_active = false;
    return copy;
}

static bool is_table_structure(HtmlTag tag) {
    return tag == TAG_TABLE || tag == TAG_TBODY || tag == TAG_TFOOT || tag == TAG_THEAD ||
           tag == TAG_TR;
}

void tree_place(HtmlParser *parser, HtmlNode *node, size_t target) {
    if (parser->foster_parenting && is_table_structure(parser->open[target]->tag)) {
        size_t table = stack_index_of_tag(parser, TAG_TABLE);
        target = stack_index_of_tag(parser, TAG_TEMPLATE);
        if (table > target) {
            html_node_insert(parser->open[table]->parent, node, parser->open[table]);
            return;
        }
    }
    if (target >= HTML_MAX_DEPTH - 1 && node->kind == HTML_ELEMENT)
        target = HTML_MAX_DEPTH - 2;
    html_node_insert(parser->open[target], node, NULL);
}

HtmlNode *tree_insert(HtmlParser *parser, HtmlNode *element) {
    tree_place(parser, element, parser->depth - 1);
    if (!(element->categories & IS_VOID))
        stack_push(parser, element);
    return element;
}

HtmlNode *tree_insert_element(HtmlParser *parser, const HtmlToken *token) {
    return tree_insert(parser, tree_create_element(parser, token, NAMESPACE_HTML));
}

HtmlNode *tree_insert_implied(HtmlParser *parser, HtmlTag tag) {
    HtmlToken token = tree_implied_tag(tag);
    return tree_insert_element(parser, &token);
}

void tree_insert_foreign(HtmlParser *parser, const HtmlToken *token, HtmlNamespace space) {
    tree_insert(parser, tree_create_element(parser, token, space));
    if (token->is_self_closing)
        stack_pop(parser);
}

void tree_insert_text_element(HtmlParser *parser, const HtmlToken *token) {
    tree_insert_element(parser, token);
    parser->tokenizer.state = html_content_state(token->tag);
    parser->original_mode = parser->mode;
    parser->mode = MODE_TEXT;
}

void tree_insert_text(HtmlParser *parser, Slice text) {
    if (!text.length)
        return;
    HtmlNode *node = allocate(parser, sizeof *node);
    *node = (HtmlNode){.kind = HTML_TEXT, .text = text};
    tree_place(parser, node, parser->depth - 1);
}

/* Repeats are dropped once, at the end: to look for them at every tag would take quadratic time. */
void tree_add_attributes(HtmlParser *parser, size_t index, const HtmlToken *token) {
    Buffer *list = &parser->later_attributes[index];
    HtmlAttributes own = parser->open[index]->attributes, added = kept_attributes(parser, token);
    if (!list->length)
        tree_append(parser, list, own.items, own.count * sizeof *own.items);
    tree_append(parser, list, added.items, added.count * sizeof *added.items);
}

void tree_settle_attributes(HtmlParser *parser, size_t index) {
    Buffer *list = &parser->later_attributes[index];
    if (!list->length || index >= parser->depth)
        return;
    HtmlAttributes all = {(HtmlAttribute *)list->data, list->length / sizeof *all.items};
    drop_repeats(parser, &all);
    parser->open[index]->attributes = all;
}
