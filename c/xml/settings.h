/* What a caller asks of the XML parser. */
#ifndef TRAWL_XML_SETTINGS_H
#define TRAWL_XML_SETTINGS_H

#include "text/slice.h"

/* The modes of load_xml/3's space option. */
typedef enum { SPACE_PRESERVE, SPACE_SGML, SPACE_DEFAULT, SPACE_REMOVE } SpaceMode;

typedef struct {
    const Slice *items;
    size_t count;
} Slices;

/* Inside `parent`, only these children are kept, and no text. All are local names, in any case. */
typedef struct {
    Slice parent;
    Slices children;
} KeepRule;

/* Matches the fields of an XmlName. */
typedef struct {
    bool any_space;
    Slice space, label;
} NamePattern;

typedef struct {
    size_t nesting;    /* levels of elements */
    size_t attributes; /* of one element, and namespaces in scope */
    size_t expansion;  /* bytes that entities and defaults add, past the text's own size */
    size_t names;      /* different names in a document */
    size_t size;       /* bytes of one selected element, or of one piece of markup */
} XmlLimits;

/* The caller owns what this points to, and keeps it for as long as the parser. */
typedef struct {
    bool namespaces;
    SpaceMode space;
    const KeepRule *rules;
    size_t rule_count;
    bool selects; /* only the outermost elements that match a pattern, not the document */
    const NamePattern *patterns;
    size_t pattern_count;
    XmlLimits limits;
} XmlSettings;

/* Ignores ASCII case. */
static inline bool slices_have(Slices slices, Slice wanted) {
    for (size_t i = 0; i < slices.count; i++)
        if (slice_equal_caseless(slices.items[i], wanted))
            return true;
    return false;
}

#endif
