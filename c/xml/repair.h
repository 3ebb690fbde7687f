/* Rewrites ill-formed XML as the well-formed XML that its writer most likely meant, in linear
 * time. Sound text is never dropped or altered, and a well-formed document comes out unchanged.
 *
 * libxml2's own recovery is of no use: after the first fault it drops every later reference. */
#ifndef TRAWL_XML_REPAIR_H
#define TRAWL_XML_REPAIR_H

#include "xml/parser.h"

#define XML_MENDS(X)                                                                               \
    X(CUT_SHORT, cut_short)                                                                        \
    X(BEFORE_START, before_start)                                                                  \
    X(AFTER_ROOT, after_root)                                                                      \
    X(DECLARATION, declaration)                                                                    \
    X(DOCTYPE, doctype)                                                                            \
    X(CHARACTER, character)                                                                        \
    X(REFERENCE, reference)                                                                        \
    X(AMPERSAND, ampersand)                                                                        \
    X(LESS_THAN, less_than)                                                                        \
    X(HTML_ENTITY, html_entity)                                                                    \
    X(UNKNOWN_ENTITY, unknown_entity)                                                              \
    X(CDATA_END, cdata_end)                                                                        \
    X(OPEN_CDATA, open_cdata)                                                                      \
    X(COMMENT, comment)                                                                            \
    X(OPEN_ELEMENT, open_element)                                                                  \
    X(STRAY_END_TAG, stray_end_tag)                                                                \
    X(TAG, tag)                                                                                    \
    X(QUOTES, quotes)                                                                              \
    X(REPEATED_ATTRIBUTE, repeated_attribute)

#define AS_CONSTANT(constant, name) MEND_##constant,
typedef enum { XML_MENDS(AS_CONSTANT) MEND_COUNT } Mend;
#undef AS_CONSTANT

/* The caller frees `text`, whatever the outcome. */
typedef struct {
    Buffer text;
    Tally mends[MEND_COUNT];
} XmlRepair;

typedef enum { REPAIR_DONE, REPAIR_NO_ROOT, REPAIR_NO_MEMORY } RepairOutcome;

/* An element with one of the local names in `whole` is left out if the text ends inside it. The
 * limits are for checking the doctype. */
RepairOutcome xml_repair(Slice utf8, Slices whole, XmlLimits limits, XmlRepair *repair);

#endif
