/* Terms are built from the leaves up, which needs few variables and so little trail. The parts of
 * the open elements wait on a stack: for each, its name, its attributes and its children so far. */
#include "pl/builder.h"

#include <stdlib.h>

#include "pl/errors.h"
#include "pl/text_cache.h"

enum { SLOTS_IN_A_BLOCK = 64, MOST_WAITING_CHILDREN = 64, USUAL_REFERENCES = 2048 };

/* Places on the stack. The attributes lie between the two. */
typedef struct {
    size_t name, children;
    bool is_long; /* its first two child slots hold an open list and the tail of that list */
} OpenElement;

struct Builder {
    Buffer blocks; /* the stack: the first term_t of each block of slots, which are reused */
    size_t height;
    OpenElement current;
    Buffer ancestors; /* OpenElement */
    functor_t element, equals;
    term_t nil, attributes, children, tail;
    HeldAtoms held;
    TextCache names, values, texts;
};

functor_t functor_named(const char *name, size_t arity) {
    atom_t atom = PL_new_atom(name);
    functor_t functor = PL_new_functor(atom, arity);
    PL_unregister_atom(atom);
    return functor;
}

Builder *builder_new(TextType texts, TextType attribute_values) {
    /* Grows the local stack now, if it must, while there is little global stack to copy. */
    term_t spare = PL_new_term_refs(USUAL_REFERENCES);
    if (!spare)
        return NULL;
    PL_reset_term_refs(spare);
    term_t references = PL_new_term_refs(4);
    if (!references || !PL_put_nil(references))
        return NULL;
    Builder *builder = calloc(1, sizeof *builder);
    if (!builder) {
        raise_no_memory();
        return NULL;
    }
    builder->element = functor_named("element", 3);
    builder->equals = functor_named("=", 2);
    builder->nil = references;
    builder->attributes = references + 1;
    builder->children = references + 2;
    builder->tail = references + 3;
    builder->names.type = AS_ATOM;
    builder->values.type = attribute_values;
    builder->texts.type = texts;
    builder->names.held = builder->values.held = builder->texts.held = &builder->held;
    return builder;
}

void builder_free(Builder *builder) {
    if (!builder)
        return;
    release_atoms(&builder->held);
    buffer_free(&builder->blocks);
    buffer_free(&builder->ancestors);
    free(builder);
}

static term_t slot(const Builder *builder, size_t place) {
    const term_t *blocks = (const term_t *)builder->blocks.data;
    return blocks[place / SLOTS_IN_A_BLOCK] + place % SLOTS_IN_A_BLOCK;
}

static bool add_block(Builder *builder) {
    term_t block = PL_new_term_refs(SLOTS_IN_A_BLOCK);
    if (!block)
        return false;
    buffer_append(&builder->blocks, (Slice){(const char *)&block, sizeof block});
    return !builder->blocks.failed || raise_no_memory();
}

/* The new top of the stack, or 0. */
static inline term_t push(Builder *builder) {
    size_t capacity = builder->blocks.length / sizeof(term_t) * SLOTS_IN_A_BLOCK;
    return builder->height < capacity || add_block(builder) ? slot(builder, builder->height++) : 0;
}

/* Pops the stack down to `place`. Gives the list of what was there, before `tail` and made in
 * `list`; or 0. */
static inline term_t pop_list(Builder *builder, size_t place, term_t tail, term_t list) {
    for (; builder->height > place; tail = list)
        if (!PL_cons_list(list, slot(builder, --builder->height), tail))
            return 0;
    return tail;
}

/* Gives the list of the current element's children, which ends in `tail`; or 0. */
static inline term_t pop_children(Builder *builder, term_t tail) {
    size_t first = builder->current.children;
    if (!builder->current.is_long)
        return pop_list(builder, first, tail, builder->children);
    term_t rest = pop_list(builder, first + 2, tail, builder->children);
    builder->height = first;
    return rest && PL_unify(slot(builder, first + 1), rest) ? slot(builder, first) : 0;
}

/* Keeps the stack low. References live on Prolog's local stack, which grows only by copying the
 * global stack too. */
static bool fold_children(Builder *builder) {
    term_t list = PL_put_variable(builder->tail) ? pop_children(builder, builder->tail) : 0;
    builder->current.is_long = true;
    return list && PL_put_term(push(builder), list) && PL_put_term(push(builder), builder->tail);
}

/* The slot for the next child, or 0. */
static inline term_t push_child(Builder *builder) {
    bool has_room = builder->height - builder->current.children < MOST_WAITING_CHILDREN;
    return has_room || fold_children(builder) ? push(builder) : 0;
}

bool builder_child(Builder *builder, term_t child) {
    term_t top = push_child(builder);
    return top && PL_put_term(top, child);
}

bool builder_text(Builder *builder, Slice text) {
    if (text.length > LONGEST_CACHED_TEXT) {
        term_t top = push_child(builder);
        return top && put_held_text(top, builder->texts.type, text, &builder->held);
    }
    term_t cached = cached_text(&builder->texts, text);
    return cached && builder_child(builder, cached);
}

bool builder_open_term(Builder *builder, term_t name) {
    if (!builder_child(builder, name))
        return false;
    buffer_append(&builder->ancestors,
                  (Slice){(const char *)&builder->current, sizeof(OpenElement)});
    builder->current = (OpenElement){.name = builder->height - 1, .children = builder->height};
    return !builder->ancestors.failed || raise_no_memory();
}

bool builder_open(Builder *builder, Slice name) {
    term_t atom = cached_text(&builder->names, name);
    return atom && builder_open_term(builder, atom);
}

bool builder_attribute_term(Builder *builder, term_t name, Slice value) {
    term_t text = cached_text(&builder->values, value);
    term_t top = text ? push(builder) : 0;
    builder->current.children = builder->height;
    return top && PL_cons_functor(top, builder->equals, name, text);
}

bool builder_attribute(Builder *builder, Slice name, Slice value) {
    term_t atom = cached_text(&builder->names, name);
    return atom && builder_attribute_term(builder, atom, value);
}

bool builder_close(Builder *builder) {
    size_t name = builder->current.name;
    term_t top = slot(builder, name), children = pop_children(builder, builder->nil);
    term_t attributes =
        children ? pop_list(builder, name + 1, builder->nil, builder->attributes) : 0;
    builder->ancestors.length -= sizeof(OpenElement);
    memcpy(&builder->current, builder->ancestors.data + builder->ancestors.length,
           sizeof(OpenElement));
    return attributes && PL_cons_functor(top, builder->element, top, attributes, children);
}

bool builder_finish(Builder *builder, term_t list) {
    term_t children = pop_children(builder, builder->nil);
    return children && PL_unify(list, children);
}
