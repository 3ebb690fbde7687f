/* Strict XML, a piece at a time: libxml2's SAX2 push parser, held to limits and kept from ever
 * loading an external entity or DTD. Push UTF-8 in, and take events out. */
#ifndef TRAWL_XML_PARSER_H
#define TRAWL_XML_PARSER_H

#include "xml/queue.h"

typedef struct XmlParser XmlParser;

typedef enum {
    FAULT_NONE,
    FAULT_NO_MEMORY,
    FAULT_LIMIT,            /* detail: the limit's option */
    FAULT_EMPTY,            /* nothing but white space */
    FAULT_NO_ROOT,          /* something else where the root should start */
    FAULT_CUT_SHORT,        /* detail: the open element, if any */
    FAULT_AFTER_ROOT,       /* junk, or a second root */
    FAULT_BARE_AMPERSAND,   /* it starts no reference */
    FAULT_UNDEFINED_ENTITY, /* detail: its name */
    FAULT_ILL_FORMED,       /* detail: libxml2's words */
    FAULT_NOT_SIMPLE,       /* the only one on the fast path */
} XmlFaultKind;

enum { LONGEST_DETAIL = 200 };

typedef struct {
    XmlFaultKind kind;
    size_t line, column;
    size_t limit;
    char detail[LONGEST_DETAIL + 1]; /* valid UTF-8 */
} XmlFault;

/* How often something was met, and the line of the first. */
typedef struct {
    size_t count, line;
} Tally;

/* Call once, before any thread parses. */
void xml_initialise(void);

/* NULL if there is no memory. */
XmlParser *xml_parser_new(const XmlSettings *settings);
XmlParser *xml_parser_new_simple(const XmlSettings *settings); /* see simple.h; not to select */
void xml_parser_free(XmlParser *parser);                       /* takes NULL too */

/* Both give false once there is a fault. What was ready before it can still be taken. */
bool xml_parser_push(XmlParser *parser, Slice utf8);
bool xml_parser_finish(XmlParser *parser);

/* Moves the events that are ready into `batch`. The names in them are the parser's. */
void xml_parser_take(XmlParser *parser, XmlBatch *batch);

const XmlFault *xml_parser_fault(const XmlParser *parser);

/* The names whose prefix has no namespace, where the settings ask for namespaces. */
Tally xml_parser_undeclared(const XmlParser *parser);

/* Once if the fast path has skipped blanks before the declaration. */
Tally xml_parser_skipped_start(const XmlParser *parser);

/* Whether the doctype that has been parsed gives `&name;` a meaning. */
bool xml_parser_defines(XmlParser *parser, Slice name);

/* Parses a whole document only to see what is wrong with it. */
XmlFaultKind xml_check(Slice utf8, XmlLimits limits);

#endif
