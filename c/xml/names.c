#include "xml/names.h"

#include <stdlib.h>

enum { SMALLEST_TABLE = 128 };

void xml_names_free(XmlNames *names) {
    free((void *)names->table);
    arena_free(&names->arena);
}

static bool grow(XmlNames *names) {
    XmlNames grown = *names;
    grown.capacity = names->capacity ? 2 * names->capacity : SMALLEST_TABLE;
    grown.table = (XmlName **)calloc(grown.capacity, sizeof(XmlName *));
    if (!grown.table)
        return false;
    for (size_t i = 0; i < names->capacity; i++)
        if (names->table[i])
            *xml_names_place(&grown, names->table[i]->parts) = names->table[i];
    free((void *)names->table);
    *names = grown;
    return true;
}

/* Its data is NULL if there is no memory. */
static Slice qualified(Arena *arena, Slice prefix, Slice local) {
    size_t length = prefix.length + 1 + local.length;
    char *joined = arena_allocate(arena, length);
    if (joined) {
        memcpy(joined, prefix.data, prefix.length);
        joined[prefix.length] = ':';
        memcpy(joined + prefix.length + 1, local.data, local.length);
    }
    return (Slice){joined, length};
}

static void spell(XmlName *name, bool namespaces, Arena *arena) {
    NameParts parts = name->parts;
    Slice prefix = slice_of(parts.prefix ? parts.prefix : ""), local = slice_of(parts.local);
    bool reserved = slice_equal(prefix, SLICE("xml")) || slice_equal(prefix, SLICE("xmlns"));
    name->is_xml_space = slice_equal(prefix, SLICE("xml")) && slice_equal(local, SLICE("space"));
    name->label = namespaces || !parts.prefix ? local : qualified(arena, prefix, local);
    if (namespaces) {
        name->space = parts.uri && !reserved ? slice_of(parts.uri) : prefix;
        name->undeclared = parts.prefix && !parts.uri && !reserved;
    }
}

static bool is_selected(const XmlName *name, const XmlSettings *settings) {
    for (size_t i = 0; i < settings->pattern_count; i++) {
        const NamePattern *pattern = &settings->patterns[i];
        if (slice_equal(pattern->label, name->label) &&
            (pattern->any_space || slice_equal(pattern->space, name->space)))
            return true;
    }
    return false;
}

static const KeepRule *rule_for(Slice local, const XmlSettings *settings) {
    for (size_t i = 0; i < settings->rule_count; i++)
        if (slice_equal_caseless(settings->rules[i].parent, local))
            return &settings->rules[i];
    return NULL;
}

XmlName *xml_names_add(XmlNames *names, NameParts parts, const XmlSettings *settings) {
    XmlName *name = arena_allocate(&names->arena, sizeof *name);
    if (!name || (2 * names->count >= names->capacity && !grow(names)))
        return NULL;
    *name = (XmlName){.parts = parts, .number = names->count};
    spell(name, settings->namespaces, &names->arena);
    if (!name->label.data)
        return NULL;
    name->selected = is_selected(name, settings);
    name->rule = rule_for(slice_of(parts.local), settings);
    names->count++;
    return *xml_names_place(names, parts) = name;
}
