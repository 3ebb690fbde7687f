#include "html/safe_list.h"

struct SafeName {
    SafeName *next;
    Slice name;
    ValueKind kind;
};

static bool add(SafeList *list, SafeName **names, Slice name, ValueKind kind) {
    SafeName *added = arena_allocate(&list->arena, sizeof *added);
    Slice copy = arena_copy(&list->arena, name);
    if (!added || !copy.data)
        return false;
    *added = (SafeName){*names, copy, kind};
    *names = added;
    return true;
}

static const SafeName *find(const SafeName *names, Slice name) {
    while (names && !slice_equal(names->name, name))
        names = names->next;
    return names;
}

void safe_list_free(SafeList *list) {
    arena_free(&list->arena);
}

bool safe_list_add_attribute(SafeList *list, HtmlTag tag, Slice name, ValueKind kind) {
    return add(list, &list->attributes[tag], name, kind);
}

bool safe_list_add_scheme(SafeList *list, Slice scheme, ValueKind kind) {
    return add(list, &list->schemes[kind], scheme, kind);
}

bool safe_list_add_hidden(SafeList *list, Slice element) {
    return add(list, &list->hidden, element, VALUE_REFUSED);
}

ValueKind safe_list_attribute(const SafeList *list, HtmlTag tag, Slice name) {
    const SafeName *found = find(list->attributes[tag], name);
    return found ? found->kind : VALUE_REFUSED;
}

bool safe_list_has_scheme(const SafeList *list, Slice scheme, ValueKind kind) {
    return find(list->schemes[kind], scheme);
}

bool safe_list_hides(const SafeList *list, Slice element) {
    return find(list->hidden, element);
}
