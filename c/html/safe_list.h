/* An allow-list of elements, attributes and URL schemes.
 *
 * A zeroed SafeList allows nothing. It owns copies of its names, until safe_list_free(). Once it
 * is filled, any number of threads may read it. */
#ifndef TRAWL_HTML_SAFE_LIST_H
#define TRAWL_HTML_SAFE_LIST_H

#include "html/tags.h"
#include "text/arena.h"

typedef enum {
    VALUE_REFUSED,
    VALUE_TEXT,
    VALUE_LINK,   /* a URL that the reader may follow */
    VALUE_SOURCE, /* a URL that a browser loads unasked */
    VALUE_SRCSET, /* several of those */
} ValueKind;

typedef struct SafeName SafeName;

typedef struct {
    bool elements[TAG_COUNT];
    SafeName *attributes[TAG_COUNT];
    SafeName *schemes[VALUE_SOURCE + 1];
    SafeName *hidden;
    Arena arena;
} SafeList;

void safe_list_free(SafeList *list);

/* Each gives false if there is no memory. A scheme is for VALUE_LINK or for VALUE_SOURCE. */
bool safe_list_add_attribute(SafeList *list, HtmlTag tag, Slice name, ValueKind kind);
bool safe_list_add_scheme(SafeList *list, Slice scheme, ValueKind kind);
bool safe_list_add_hidden(SafeList *list, Slice element);

ValueKind safe_list_attribute(const SafeList *list, HtmlTag tag, Slice name);
bool safe_list_has_scheme(const SafeList *list, Slice scheme, ValueKind kind);

/* Whether the element's content goes with it. That of any other refused element stays. */
bool safe_list_hides(const SafeList *list, Slice element);

#endif
