/* What the files of the parser share: parser.c feeds libxml2, content.c and doctype.c answer its
 * calls, and faults.c says why it stopped. */
#ifndef TRAWL_XML_STATE_H
#define TRAWL_XML_STATE_H

#include <libxml/parser.h>

#include "xml/crowding.h"
#include "xml/parser.h"
#include "xml/simple.h"

struct XmlParser {
    const XmlSettings *settings;
    xmlParserCtxt *context; /* NULL on the fast path */
    SimpleXml *simple;      /* NULL otherwise */
    XmlQueue queue;
    XmlNames names;
    XmlFault fault;
    Tally undeclared;

    Buffer held;   /* input that libxml2 has not been given yet */
    size_t pushed; /* bytes that it has been given */
    bool has_content, finishing;
    Crowding crowding;

    size_t depth;
    size_t skipped_depth; /* of the element that is being skipped, or 0 */
    size_t selected_depth, selected_offset;
    bool has_root;

    size_t expansion, expansion_offset; /* since this place in the text */
    size_t default_attributes;
    bool has_unread_declarations;
};

/* libxml2 2.9 reads each entity with a context of its own, which it passes to the callbacks. */
static inline XmlParser *parser_of(void *context) {
    return ((xmlParserCtxt *)context)->_private;
}

/* The document's own input, even while an entity is being read. */
static inline const xmlParserInput *document_input(const XmlParser *parser) {
    return parser->context->inputTab[0];
}

static inline Slice unparsed_input(const XmlParser *parser) {
    const xmlParserInput *input = document_input(parser);
    return slice_between((const char *)input->cur, (const char *)input->end);
}

static inline size_t parsed_size(const XmlParser *parser) {
    return parser->pushed - unparsed_input(parser).length;
}

void xml_handle_content(xmlSAXHandler *handler);
void xml_handle_doctype(xmlSAXHandler *handler);
void xml_handle_faults(xmlSAXHandler *handler);

/* Whether the doctype gives this element only other elements as content. */
bool xml_holds_no_text(const XmlParser *parser, NameParts name);

/* Counts a part of a long doctype toward the limit on expansion. False if it is over. */
bool xml_count_choices(XmlParser *parser, Slice doctype);

/* Each records a fault, unless there is one already, and gives false. */
bool xml_fail(XmlParser *parser, XmlFaultKind kind, const char *detail);
bool xml_exceed(XmlParser *parser, const char *option, size_t limit);

static inline bool xml_within(XmlParser *parser, size_t amount, const char *option, size_t limit) {
    return amount <= limit || xml_exceed(parser, option, limit);
}

/* Only what outgrows the text itself counts, so that a long document may use entities freely. */
static inline bool xml_expand(XmlParser *parser, size_t size) {
    size_t text = parsed_size(parser) - parser->expansion_offset;
    parser->expansion += size;
    return parser->expansion <= text ||
           xml_within(parser, parser->expansion - text, "max_expansion",
                      parser->settings->limits.expansion);
}

#endif
