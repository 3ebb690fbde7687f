#include "pl/dom_walk.h"

#include "pl/builder.h"
#include "pl/errors.h"

static bool add_level(DomWalk *walk) {
    term_t references = PL_new_term_refs(3);
    if (!references)
        return false;
    WalkLevel level = {references, references + 1, references + 2};
    buffer_append(&walk->levels, (Slice){(const char *)&level, sizeof level});
    walk->level = (WalkLevel *)walk->levels.data + walk->depth;
    return !walk->levels.failed || raise_no_memory();
}

bool walk_start(DomWalk *walk, term_t content) {
    *walk = (DomWalk){.element = functor_named("element", 3)};
    return add_level(walk) && PL_put_term(walk->level->rest, content);
}

void walk_free(DomWalk *walk) {
    buffer_free(&walk->levels);
}

bool walk_enter(DomWalk *walk) {
    term_t element = walk->level->item;
    walk->level++;
    return (++walk->depth < walk->levels.length / sizeof(WalkLevel) || add_level(walk)) &&
           _PL_get_arg(3, element, walk->level->rest);
}
