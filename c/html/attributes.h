/* The attributes of a tag or an element: views of what a tokenizer or a parser owns. */
#ifndef TRAWL_HTML_ATTRIBUTES_H
#define TRAWL_HTML_ATTRIBUTES_H

#include "text/slice.h"

typedef struct {
    Slice name; /* in lower case, but for such as SVG's viewBox */
    Slice value;
} HtmlAttribute;

typedef struct {
    HtmlAttribute *items;
    size_t count;
} HtmlAttributes;

/* The value of the first attribute with this name. Its data is NULL if there is none. */
static inline Slice html_attribute(HtmlAttributes attributes, Slice name) {
    for (size_t i = 0; i < attributes.count; i++)
        if (slice_equal(attributes.items[i].name, name))
            return attributes.items[i].value;
    return (Slice){NULL, 0};
}

/* Keeps the first attribute of each name, in order. False if there is no memory. */
bool html_drop_repeated_attributes(HtmlAttributes *attributes);

#endif
