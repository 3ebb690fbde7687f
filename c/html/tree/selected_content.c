/* "Maybe clone an option into selectedcontent". With no scripts to watch it happen, that is done
 * once for each select, when parsing ends. */
#include "html/tree/construction.h"

static bool has(const HtmlNode *element, Slice name) {
    return html_attribute(element->attributes, name).data;
}

static bool is_disabled(const HtmlNode *option) {
    return has(option, SLICE("disabled")) ||
           (option->parent->tag == TAG_OPTGROUP && has(option->parent, SLICE("disabled")));
}

/* The next node of a select that is its own: not inside an option, another select and the like. */
static HtmlNode *next_part(const HtmlNode *node, const HtmlNode *select) {
    switch (node->tag) {
    case TAG_OPTION:
    case TAG_SELECT:
    case TAG_SELECTEDCONTENT:
    case TAG_DATALIST:
    case TAG_TEMPLATE:
        return html_node_after(node, select);
    default:
        return html_node_following(node, select);
    }
}

static void copy_children(HtmlParser *parser, const HtmlNode *from, HtmlNode *to) {
    const HtmlNode *original = from;
    for (const HtmlNode *node = from; (node = html_node_following(node, from)); original = node) {
        for (; original != node->parent; original = original->parent)
            to = to->parent;
        HtmlNode *copy = tree_copy(parser, node);
        html_node_insert(to, copy, NULL);
        to = copy;
    }
}

static void fill_select(HtmlParser *parser, const HtmlNode *select) {
    HtmlNode *content = NULL, *selected = NULL;
    for (HtmlNode *node = select->first_child; node; node = next_part(node, select)) {
        if (node->tag == TAG_SELECTEDCONTENT && !content)
            content = node;
        if (node->tag == TAG_OPTION &&
            (has(node, SLICE("selected")) || (!selected && !is_disabled(node))))
            selected = node;
    }
    if (content && selected && !has(select, SLICE("multiple"))) {
        content->first_child = content->last_child = NULL;
        copy_children(parser, selected, content);
    }
}

void tree_fill_selectedcontent(HtmlParser *parser) {
    const HtmlNode *root = &parser->document, *node = root;
    while (node) {
        if (node->tag == TAG_SELECT) {
            fill_select(parser, node);
            node = html_node_after(node, root);
        } else {
            node = html_node_following(node, root);
        }
    }
}
