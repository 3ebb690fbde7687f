#include "html/attributes.h"

#include <stdlib.h>

enum { FEW_ATTRIBUTES = 24 };

static int by_name_then_place(const void *left, const void *right) {
    const HtmlAttribute *a = *(HtmlAttribute *const *)left, *b = *(HtmlAttribute *const *)right;
    if (a->name.length != b->name.length)
        return a->name.length < b->name.length ? -1 : 1;
    int order = memcmp(a->name.data, b->name.data, a->name.length);
    return order ? order : (a > b) - (a < b);
}

/* These mark a repeat by emptying its name. */

static void mark_among_few(HtmlAttributes attributes) {
    for (size_t i = 1; i < attributes.count; i++)
        if (html_attribute((HtmlAttributes){attributes.items, i}, attributes.items[i].name).data)
            attributes.items[i].name.length = 0;
}

static bool mark_among_many(HtmlAttributes attributes) {
    HtmlAttribute **sorted = malloc(attributes.count * sizeof(HtmlAttribute *));
    if (!sorted)
        return false;
    for (size_t i = 0; i < attributes.count; i++)
        sorted[i] = &attributes.items[i];
    qsort(sorted, attributes.count, sizeof(HtmlAttribute *), by_name_then_place);
    for (size_t i = attributes.count - 1; i > 0; i--)
        if (slice_equal(sorted[i]->name, sorted[i - 1]->name))
            sorted[i]->name.length = 0;
    free(sorted);
    return true;
}

bool html_drop_repeated_attributes(HtmlAttributes *attributes) {
    if (attributes->count <= FEW_ATTRIBUTES)
        mark_among_few(*attributes);
    else if (!mark_among_many(*attributes))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < attributes->count; i++)
        if (attributes->items[i].name.length)
            attributes->items[kept++] = attributes->items[i];
    attributes->count = kept;
    return true;
}
