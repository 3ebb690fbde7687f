#include <libxml/parserInternals.h>
#include <limits.h>
#include <stdlib.h>

#include "xml/state.h"

/* libxml2 carries on to the end of a piece after we have found a fault, so pieces are small. */
enum { PIECE_SIZE = 64 << 10, LONG_MARKUP = 1 << 20, LONGEST_HOLD = 256 << 20 };

void xml_initialise(void) {
    xmlInitParser();
}

/* NOENT expands entities, of which doctype.c declares only the internal ones. HUGE lifts
 * libxml2's limits in favour of ours. The text is UTF-8 by now, whatever it declares. */
static xmlParserCtxt *new_context(XmlParser *parser) {
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC};
    xml_handle_content(&handler);
    xml_handle_doctype(&handler);
    xml_handle_faults(&handler);
    xmlParserCtxt *context = xmlCreatePushParserCtxt(&handler, NULL, NULL, 0, NULL);
    if (!context)
        return NULL;
    context->_private = parser;
    xmlCtxtUseOptions(context,
                      XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
    xmlSwitchEncoding(context, XML_CHAR_ENCODING_UTF8);
#if LIBXML_VERSION >= 21200
    xmlCtxtSetMaxAmplification(context, UINT_MAX);
#endif
    return context;
}

static XmlParser *new_parser(const XmlSettings *settings, bool is_simple) {
    XmlParser *parser = calloc(1, sizeof *parser);
    if (!parser)
        return NULL;
    parser->settings = parser->queue.settings = settings;
    if (is_simple)
        parser->simple = simple_xml_new(&parser->queue, &parser->names);
    else
        parser->context = new_context(parser);
    if (parser->simple || parser->context)
        return parser;
    free(parser);
    return NULL;
}

XmlParser *xml_parser_new(const XmlSettings *settings) {
    return new_parser(settings, false);
}

XmlParser *xml_parser_new_simple(const XmlSettings *settings) {
    return new_parser(settings, true);
}

void xml_parser_free(XmlParser *parser) {
    if (!parser)
        return;
    if (parser->context)
        xmlFreeDoc(parser->context->myDoc);
    simple_xml_free(parser->simple);
    xmlFreeParserCtxt(parser->context);
    xml_queue_free(&parser->queue);
    xml_names_free(&parser->names);
    buffer_free(&parser->held);
    free(parser);
}

static bool parse(XmlParser *parser, Slice piece) {
    parser->pushed += piece.length;
    xmlParseChunk(parser->context, piece.data, (int)piece.length, parser->finishing);
    if (xml_queue_failed(&parser->queue))
        return xml_fail(parser, FAULT_NO_MEMORY, "");
    if (!parser->context->wellFormed)
        return xml_fail(parser, FAULT_ILL_FORMED, "it is not well-formed");
    return !parser->fault.kind && xml_within(parser, (size_t)xmlDictSize(parser->context->dict),
                                             "max_names", parser->settings->limits.names);
}

static bool parse_held(XmlParser *parser) {
    Slice held = buffer_slice(&parser->held);
    parser->held.length = 0;
    return parser->held.failed ? xml_fail(parser, FAULT_NO_MEMORY, "") : parse(parser, held);
}

/* At each push, libxml2 2.9 looks through all of an unfinished tag or CDATA section again. Letting
 * a long one double between pushes keeps the time linear. */
static bool offer(XmlParser *parser, Slice piece) {
    size_t unparsed = unparsed_input(parser).length;
    if (unparsed < LONG_MARKUP)
        return parse(parser, piece);
    buffer_append(&parser->held, piece);
    bool waits = parser->held.length < unparsed && parser->held.length < LONGEST_HOLD;
    return (waits && !parser->held.failed) || parse_held(parser);
}

/* Only what is certain to count: the held input may belong to later elements. */
static bool within_size(XmlParser *parser) {
    size_t start = parser->selected_depth ? parser->selected_offset : parsed_size(parser);
    return xml_within(parser, parser->pushed - start, "max_size", parser->settings->limits.size);
}

bool xml_parser_push(XmlParser *parser, Slice utf8) {
    if (parser->simple)
        return simple_xml_push(parser->simple, utf8) || xml_fail(parser, FAULT_NOT_SIMPLE, "");
    size_t most_attributes = parser->settings->limits.attributes;
    parser->has_content = parser->has_content || slice_trim(utf8).length;
    while (utf8.length && !parser->fault.kind) {
        Slice piece = {utf8.data, utf8.length < PIECE_SIZE ? utf8.length : PIECE_SIZE};
        if (!crowding_within(&parser->crowding, piece, most_attributes))
            xml_exceed(parser, "max_attributes", most_attributes);
        else if (offer(parser, piece) && within_size(parser) && !parser->has_root)
            xml_count_choices(parser, piece);
        utf8 = slice_after(utf8, piece.length);
    }
    return !parser->fault.kind;
}

bool xml_parser_finish(XmlParser *parser) {
    if (parser->simple)
        return simple_xml_finish(parser->simple) || xml_fail(parser, FAULT_NOT_SIMPLE, "");
    if (parser->fault.kind || (parser->held.length && !parse_held(parser)))
        return false;
    if (!parser->has_content)
        return xml_fail(parser, FAULT_EMPTY, "");
    parser->finishing = true;
    return parse(parser, SLICE(""));
}

void xml_parser_take(XmlParser *parser, XmlBatch *batch) {
    xml_queue_take(&parser->queue, batch);
    if (xml_queue_failed(&parser->queue))
        xml_fail(parser, FAULT_NO_MEMORY, "");
}

const XmlFault *xml_parser_fault(const XmlParser *parser) {
    return &parser->fault;
}

Tally xml_parser_undeclared(const XmlParser *parser) {
    return parser->undeclared;
}

Tally xml_parser_skipped_start(const XmlParser *parser) {
    return (Tally){parser->simple && simple_xml_has_late_declaration(parser->simple), 1};
}

XmlFaultKind xml_check(Slice utf8, XmlLimits limits) {
    XmlSettings nothing = {.selects = true, .limits = limits};
    XmlParser *parser = xml_parser_new(&nothing);
    if (!parser)
        return FAULT_NO_MEMORY;
    if (xml_parser_push(parser, utf8))
        xml_parser_finish(parser);
    XmlFaultKind kind = parser->fault.kind;
    xml_parser_free(parser);
    return kind;
}
