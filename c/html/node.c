#include "html/node.h"

void html_node_detach(HtmlNode *node) {
    if (!node->parent)
        return;
    *(node->previous ? &node->previous->next : &node->parent->first_child) = node->next;
    *(node->next ? &node->next->previous : &node->parent->last_child) = node->previous;
    node->parent = node->previous = node->next = NULL;
}

void html_node_insert(HtmlNode *parent, HtmlNode *node, HtmlNode *next) {
    html_node_detach(node);
    HtmlNode **link_back = next ? &next->previous : &parent->last_child;
    node->parent = parent;
    node->previous = *link_back;
    node->next = next;
    *(node->previous ? &node->previous->next : &parent->first_child) = node;
    *link_back = node;
}

HtmlNode *html_node_after(const HtmlNode *node, const HtmlNode *root) {
    while (node != root && !node->next)
        node = node->parent;
    return node == root ? NULL : node->next;
}

HtmlNode *html_node_following(const HtmlNode *node, const HtmlNode *root) {
    return node->first_child ? node->first_child : html_node_after(node, root);
}
