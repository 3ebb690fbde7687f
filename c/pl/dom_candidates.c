/* Finds the elements that a selector might match, for trawl/dom/nodes.pl. It may find too many,
 * since Prolog tests each, but never too few. */
#include "pl/builder.h"
#include "pl/dom_walk.h"
#include "pl/install.h"

enum { MOST_KEYS = 32 };

typedef struct {
    atom_t name, attribute; /* or 0 for any */
    Slice part;             /* of that attribute's value */
} Key;

typedef struct {
    DomWalk walk; /* the spare reference of a level holds the node of its item */
    Key keys[MOST_KEYS];
    size_t key_count;
    size_t levels_with_nodes;
    int64_t node_count;
    functor_t node, equals;
    term_t none, tail, list, head, argument;
} Search;

/* The characters of an atom, if all are below 256. */
static bool get_narrow_atom(term_t term, Slice *text) {
    PL_blob_t *type;
    return PL_get_blob(term, (void **)&text->data, &text->length, &type) &&
           (type->flags & (PL_BLOB_TEXT | PL_BLOB_WCHAR)) == PL_BLOB_TEXT;
}

static bool get_keys(Search *search, term_t keys) {
    term_t argument = search->argument;
    if (!PL_put_term(search->list, keys))
        return false;
    while (PL_get_list(search->list, search->head, search->list)) {
        if (search->key_count == MOST_KEYS)
            return PL_domain_error("keys", keys);
        Key *key = &search->keys[search->key_count++];
        if (!PL_get_arg(1, search->head, argument) || !PL_get_atom(argument, &key->name))
            key->name = 0;
        if (!PL_get_arg(2, search->head, argument) || !PL_get_atom(argument, &key->attribute))
            key->attribute = 0;
        if (!PL_get_arg(3, search->head, argument) || !get_narrow_atom(argument, &key->part))
            key->part = (Slice){0};
    }
    return true;
}

static atom_t atom_argument(const Search *search, size_t index, term_t compound) {
    atom_t atom;
    return _PL_get_arg(index, compound, search->argument) && PL_get_atom(search->argument, &atom)
               ? atom
               : 0;
}

static bool may_hold(const Search *search, term_t attribute, Slice part) {
    Slice value;
    return !part.length || !_PL_get_arg(2, attribute, search->argument) ||
           !get_narrow_atom(search->argument, &value) ||
           memmem(value.data, value.length, part.data, part.length);
}

static bool may_have_attribute(const Search *search, term_t element, const Key *key) {
    _PL_get_arg(2, element, search->list);
    while (PL_get_list(search->list, search->head, search->list))
        if (PL_is_functor(search->head, search->equals) &&
            atom_argument(search, 1, search->head) == key->attribute)
            return may_hold(search, search->head, key->part);
    return false;
}

static bool is_candidate(const Search *search, term_t element) {
    atom_t name = atom_argument(search, 1, element); /* 0 for URI:Local */
    for (const Key *key = search->keys; key < search->keys + search->key_count; key++)
        if ((!name || !key->name || name == key->name) &&
            (!key->attribute || may_have_attribute(search, element, key)))
            return true;
    return false;
}

/* Makes the node of the current element, and first those that its ancestors still lack. */
static bool add_candidate(Search *search) {
    const WalkLevel *levels = (const WalkLevel *)search->walk.levels.data;
    term_t none = search->none;
    for (size_t i = search->levels_with_nodes; i <= search->walk.depth; i++)
        if (!PL_put_int64(search->argument, ++search->node_count) ||
            !PL_cons_functor(levels[i].spare, search->node, search->argument, levels[i].item,
                             i ? levels[i - 1].spare : none, none, none, none))
            return false;
    search->levels_with_nodes = search->walk.depth + 1;
    return PL_unify_list(search->tail, search->head, search->tail) &&
           PL_unify(search->head, search->walk.level->spare);
}

static bool find_candidates(Search *search) {
    DomWalk *walk = &search->walk;
    WalkStep step;
    while ((step = walk_next(walk)) > WALK_END) {
        if (step != WALK_ELEMENT)
            continue;
        if (search->levels_with_nodes > walk->depth)
            search->levels_with_nodes = walk->depth;
        if ((is_candidate(search, walk->level->item) && !add_candidate(search)) ||
            !walk_enter(walk))
            return false;
    }
    return step == WALK_END;
}

/* candidate_nodes_(+Content, +Keys, -Nodes, -Count) */
static foreign_t candidate_nodes_(term_t content, term_t keys, term_t nodes, term_t count) {
    term_t references = PL_new_term_refs(5);
    Search search = {.node = functor_named("node", 6),
                     .equals = functor_named("=", 2),
                     .none = references,
                     .tail = references + 1,
                     .list = references + 2,
                     .head = references + 3,
                     .argument = references + 4};
    bool done = references && PL_put_atom_chars(search.none, "none") &&
                PL_put_term(search.tail, nodes) && get_keys(&search, keys) &&
                walk_start(&search.walk, content) && find_candidates(&search) &&
                PL_unify_nil(search.tail) && PL_unify_int64(count, search.node_count);
    walk_free(&search.walk);
    return done;
}

void install_dom_candidates(void) {
    DEFINE_PREDICATE("trawl_dom_nodes", candidate_nodes_, 4);
}
