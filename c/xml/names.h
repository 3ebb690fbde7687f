/* The names in one document. What the settings say of a name is worked out once, when it is first
 * met. A zeroed XmlNames is empty; it owns its names, until xml_names_free(). */
#ifndef TRAWL_XML_NAMES_H
#define TRAWL_XML_NAMES_H

#include <stdint.h>

#include "text/arena.h"
#include "xml/settings.h"

/* Strings from libxml2's dictionary, which are equal only if their addresses are. The prefix and
 * the URI may be NULL. */
typedef struct {
    const char *local, *prefix, *uri;
} NameParts;

typedef struct {
    NameParts parts;
    size_t number; /* from 0, in the order met */

    /* As the dialect writes it: Space:Label, or Label alone where the space is empty. */
    Slice space, label;

    bool selected;         /* a pattern matches it */
    bool undeclared;       /* its prefix has no namespace, and stands in for one */
    bool is_xml_space;     /* the attribute xml:space */
    bool holds_no_text;    /* the doctype says so */
    bool has_held_text;    /* so far in the document */
    const KeepRule *rule;  /* for its children, or NULL */
    const KeepRule *judge; /* the rule that was last asked about it, */
    bool kept;             /* and the answer */
} XmlName;

typedef struct {
    XmlName **table;
    size_t capacity, count;
    Arena arena;
} XmlNames;

void xml_names_free(XmlNames *names);

/* Adds a name that is not there yet. NULL if there is no memory. */
XmlName *xml_names_add(XmlNames *names, NameParts parts, const XmlSettings *settings);

/* The place in a table that is not empty where the name is, or belongs. */
static inline XmlName **xml_names_place(const XmlNames *names, NameParts parts) {
    uint64_t mixed =
        (uintptr_t)parts.local + 31 * (uintptr_t)parts.prefix + 1021 * (uintptr_t)parts.uri;
    for (size_t i = (mixed * 0x9E3779B97F4A7C15U) >> 32;; i++) {
        XmlName **place = &names->table[i & (names->capacity - 1)];
        if (!*place || ((*place)->parts.local == parts.local &&
                        (*place)->parts.prefix == parts.prefix && (*place)->parts.uri == parts.uri))
            return place;
    }
}

static inline XmlName *xml_names_find(const XmlNames *names, NameParts parts) {
    return names->count ? *xml_names_place(names, parts) : NULL;
}

static inline bool xml_name_is_kept(XmlName *name, const KeepRule *rule) {
    if (name->judge != rule) {
        name->judge = rule;
        name->kept = slices_have(rule->children, slice_of(name->parts.local));
    }
    return name->kept;
}

#endif
