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

/* Names, in the order in which they were added. */
typedef struct SafeName {
    struct SafeName *next;
    Slice name;
    ValueKind kind; /* of an attribute */
    Slice target;   /* the attribute that a lazy one stands in for */
} SafeName;

typedef struct {
    bool elements[TAG_COUNT];
    SafeName *attributes[TAG_COUNT];
    SafeName *lazy[TAG_COUNT];   /* attributes that a page's script would copy to their target */
    SafeName *embeds[TAG_COUNT]; /* attributes with the URL of what a refused element embeds */
    SafeName *lazy_hints;        /* parts of the names of other such attributes */
    SafeName *math_elements, *math_attributes;
    SafeName *schemes[VALUE_SOURCE + 1]; /* for VALUE_LINK and VALUE_SOURCE */
    SafeName *hidden;
    Arena arena;
} SafeList;

void safe_list_free(SafeList *list);

/* Adds a copy of `name` to `names`, which is one of the fields. False if there is no memory. */
bool safe_list_add(SafeList *list, SafeName **names, SafeName name);

/* NULL if it is not among them. */
const SafeName *safe_list_find(const SafeName *names, Slice name);

/* Whether the element's content goes with it. That of any other refused element stays. */
bool safe_list_hides(const SafeList *list, Slice element);

#endif
