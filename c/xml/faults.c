/* Why the parser stopped. Versions of libxml2 give different codes for a document that ends too
 * soon, or the code of junk after the root, so those are told apart by where the parser is. */
#include <libxml/xmlerror.h>

#include "text/scan.h"
#include "xml/state.h"

#if LIBXML_VERSION >= 21200
typedef const xmlError Error;
#else
typedef xmlError Error;
#endif

/* The first line of the text, as far as it fits and is whole. */
static void set_detail(XmlFault *fault, const char *text) {
    size_t length = strcspn(text, "\n");
    const char *end = scan_utf8(text, text + (length < LONGEST_DETAIL ? length : LONGEST_DETAIL));
    memcpy(fault->detail, text, (size_t)(end - text));
    fault->detail[end - text] = '\0';
}

static void move_past(XmlFault *fault, Slice text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.data[i] == '\n') {
            fault->line++;
            fault->column = 1;
        } else {
            fault->column += (text.data[i] & 0xC0) != 0x80;
        }
}

bool xml_fail(XmlParser *parser, XmlFaultKind kind, const char *detail) {
    XmlFault *fault = &parser->fault;
    if (fault->kind)
        return false;
    fault->kind = kind;
    if (parser->simple)
        return false;
    fault->line = (unsigned)document_input(parser)->line;
    fault->column = (unsigned)document_input(parser)->col;
    if (kind == FAULT_CUT_SHORT)
        move_past(fault, unparsed_input(parser));
    set_detail(fault, detail);
    return false;
}

bool xml_exceed(XmlParser *parser, const char *option, size_t limit) {
    if (!parser->fault.kind)
        parser->fault.limit = limit;
    return xml_fail(parser, FAULT_LIMIT, option);
}

static bool ends_too_soon(const XmlParser *parser, int code) {
    Slice rest = unparsed_input(parser);
    return parser->finishing &&
           (code == XML_ERR_DOCUMENT_END || code == XML_ERR_TAG_NOT_FINISHED ||
            code == XML_ERR_CDATA_NOT_FINISHED ||
            (code != XML_ERR_TAG_NAME_MISMATCH && !memchr(rest.data, '>', rest.length) &&
             !memchr(rest.data, '<', rest.length)) ||
            !rest.length);
}

static bool lacks_root(const XmlParser *parser, int code) {
    Slice rest = slice_trim(unparsed_input(parser));
    return !parser->has_root && (code == XML_ERR_DOCUMENT_EMPTY || code == XML_ERR_DOCUMENT_END) &&
           rest.length && rest.data[0] != '<';
}

static const char *open_element(const XmlParser *parser) {
    const XmlName *name = parser->queue.scope.name;
    return name ? name->parts.local : "";
}

static bool is_undefined_entity(const xmlParserCtxt *context, Error *error) {
    return error->str1 && !context->inSubset &&
           (error->code == XML_ERR_UNDECLARED_ENTITY || error->code == XML_WAR_UNDECLARED_ENTITY);
}

/* Lesser errors are about namespaces and validity, and leave the text whole: all but an undefined
 * entity, which libxml2 would drop if a DTD that it has not read might define it. */
static void on_error(void *context, Error *error) {
    XmlParser *parser = context ? parser_of(context) : NULL;
    if (!parser || !parser->context)
        return;
    if (error->code == XML_ERR_NO_MEMORY)
        xml_fail(parser, FAULT_NO_MEMORY, "");
    else if (is_undefined_entity(context, error))
        xml_fail(parser, FAULT_UNDEFINED_ENTITY, error->str1);
    else if (error->level != XML_ERR_FATAL)
        return;
    else if (error->message && strstr(error->message, "Excessive depth")) /* inside an entity */
        xml_exceed(parser, "max_nesting", parser->depth);
    else if (parser->has_root && !parser->depth)
        xml_fail(parser, FAULT_AFTER_ROOT, "");
    else if (lacks_root(parser, error->code))
        xml_fail(parser, FAULT_NO_ROOT, "");
    else if (ends_too_soon(parser, error->code))
        xml_fail(parser, FAULT_CUT_SHORT, open_element(parser));
    else if (error->code == XML_ERR_ENTITYREF_SEMICOL_MISSING ||
             (error->code == XML_ERR_NAME_REQUIRED && error->message &&
              strstr(error->message, "EntityRef")))
        xml_fail(parser, FAULT_BARE_AMPERSAND, "");
    else
        xml_fail(parser, FAULT_ILL_FORMED, error->message ? error->message : "");
}

void xml_handle_faults(xmlSAXHandler *handler) {
    handler->serror = on_error;
}
