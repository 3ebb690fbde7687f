/* A stack of names in which the topmost of a given name is found in constant time. A zeroed
 * NameStack is empty; its owner ends with name_stack_free(). It does not copy the names. */
#ifndef TRAWL_XML_REPAIR_NAME_STACK_H
#define TRAWL_XML_REPAIR_NAME_STACK_H

#include "text/buffer.h"

enum { NAME_STACK_BUCKETS = 1024 };

typedef struct {
    Slice name;
    size_t value;
    size_t below; /* the height of the next entry in the same bucket, or 0 */
} StackedName;

typedef struct {
    bool ignores_case;
    Buffer entries; /* its `failed` says that a push was lost */
    size_t buckets[NAME_STACK_BUCKETS];
} NameStack;

void name_stack_free(NameStack *stack);
void name_stack_push(NameStack *stack, Slice name, size_t value);
StackedName name_stack_pop(NameStack *stack);

/* The height of the topmost entry with this name, from 1; or 0. An entry that lies under very many
 * other names of its bucket is not found. */
size_t name_stack_find(const NameStack *stack, Slice name);

static inline size_t name_stack_height(const NameStack *stack) {
    return stack->entries.length / sizeof(StackedName);
}

static inline const StackedName *name_stack_at(const NameStack *stack, size_t height) {
    return (const StackedName *)stack->entries.data + height - 1;
}

#endif
