#include "xml/repair/name_stack.h"

enum { LONGEST_SEARCH = 256 };

static size_t bucket_of(Slice name) {
    size_t hash = 0;
    for (size_t i = 0; i < name.length; i++)
        hash = hash * 31 + (unsigned char)ascii_lower(name.data[i]);
    return hash % NAME_STACK_BUCKETS;
}

void name_stack_free(NameStack *stack) {
    buffer_free(&stack->entries);
}

void name_stack_push(NameStack *stack, Slice name, size_t value) {
    size_t *bucket = &stack->buckets[bucket_of(name)];
    StackedName entry = {name, value, *bucket};
    if (buffer_reserve(&stack->entries, sizeof entry)) {
        buffer_append(&stack->entries, (Slice){(const char *)&entry, sizeof entry});
        *bucket = name_stack_height(stack);
    }
}

StackedName name_stack_pop(NameStack *stack) {
    StackedName top = *name_stack_at(stack, name_stack_height(stack));
    stack->entries.length -= sizeof top;
    stack->buckets[bucket_of(top.name)] = top.below;
    return top;
}

size_t name_stack_find(const NameStack *stack, Slice name) {
    size_t height = stack->buckets[bucket_of(name)];
    for (size_t steps = 0; height && steps < LONGEST_SEARCH; steps++) {
        const StackedName *entry = name_stack_at(stack, height);
        if (stack->ignores_case ? slice_equal_caseless(entry->name, name)
                                : slice_equal(entry->name, name))
            return height;
        height = entry->below;
    }
    return 0;
}
