/* The tree that the parser builds. The parser owns every node and slice in it.
 *
 * There are no comments and no doctype, a template's content is its children, and one run of text
 * may be several nodes in a row. All text is valid UTF-8 with no NUL in it or after it. */
#ifndef TRAWL_HTML_NODE_H
#define TRAWL_HTML_NODE_H

#include <stdint.h>

#include "html/attributes.h"
#include "html/tags.h"

typedef enum { HTML_ROOT, HTML_ELEMENT, HTML_TEXT } HtmlNodeKind;
typedef enum { NAMESPACE_HTML, NAMESPACE_SVG, NAMESPACE_MATHML } HtmlNamespace;

typedef struct HtmlNode HtmlNode;

struct HtmlNode {
    HtmlNode *parent, *first_child, *last_child, *previous, *next;
    union {
        Slice name; /* of an element: in lower case, but for such as SVG's foreignObject */
        Slice text; /* never empty */
    };
    HtmlAttributes attributes;
    uint8_t kind;  /* HtmlNodeKind */
    uint8_t space; /* HtmlNamespace */
    uint8_t tag;   /* HtmlTag: TAG_UNKNOWN for text, and outside the HTML namespace */

    /* The parser's notes. */
    uint8_t categories;    /* HtmlCategory */
    uint8_t template_mode; /* a template's entry in the stack of template insertion modes */
    bool is_open;          /* on the stack of open elements */
    bool is_active;        /* in the list of active formatting elements */
};

/* Moves `node` into `parent`, before its child `next`, or to the end if that is NULL. */
void html_node_insert(HtmlNode *parent, HtmlNode *node, HtmlNode *next);
void html_node_detach(HtmlNode *node);

/* The next node in document order, or NULL at the end of `root`. The second passes over what `node`
 * holds. */
HtmlNode *html_node_following(const HtmlNode *node, const HtmlNode *root);
HtmlNode *html_node_after(const HtmlNode *node, const HtmlNode *root);

#endif
