#include "html/safe_list.h"

void safe_list_free(SafeList *list) {
    arena_free(&list->arena);
}

bool safe_list_add(SafeList *list, SafeName **names, SafeName name) {
    SafeName *added = arena_allocate(&list->arena, sizeof *added);
    if (!added)
        return false;
    *added = (SafeName){.name = arena_copy(&list->arena, name.name), .kind = name.kind};
    if (name.target.length)
        added->target = arena_copy(&list->arena, name.target);
    if (!added->name.data || (name.target.length && !added->target.data))
        return false;
    while (*names)
        names = &(*names)->next;
    *names = added;
    return true;
}

const SafeName *safe_list_find(const SafeName *names, Slice name) {
    while (names && !slice_equal(names->name, name))
        names = names->next;
    return names;
}

bool safe_list_hides(const SafeList *list, Slice element) {
    return safe_list_find(list->hidden, element);
}
