/* libxml2's calls for elements, attributes and text. */
#include "text/scan.h"
#include "xml/state.h"

/* A few short defaults on each element are ordinary, and are not counted as expansion. */
enum { FREE_DEFAULT_BYTES = 256, COST_OF_A_DEFAULT = 32 };

/* An attribute and a namespace declaration, as SAX2 lays them out. */
typedef struct {
    const char *local, *prefix, *uri, *value, *end;
} Attribute;

typedef struct {
    const char *prefix, *uri;
} Declaration;

typedef struct {
    const Attribute *attributes;
    size_t attribute_count, default_count; /* the defaults are last */
    const Declaration *declarations;
    size_t declaration_count;
} StartTag;

static bool is_listening(const XmlParser *parser) {
    return !parser->skipped_depth && !parser->fault.kind;
}

static XmlName *new_name(XmlParser *parser, NameParts parts) {
    if (!xml_within(parser, parser->names.count + 1, "max_names", parser->settings->limits.names))
        return NULL;
    XmlName *name = xml_names_add(&parser->names, parts, parser->settings);
    if (name)
        name->holds_no_text = xml_holds_no_text(parser, parts);
    else
        xml_fail(parser, FAULT_NO_MEMORY, "");
    return name;
}

/* NULL after a fault. */
static inline XmlName *name_of(XmlParser *parser, NameParts parts) {
    XmlName *name = xml_names_find(&parser->names, parts);
    if (!name)
        name = new_name(parser, parts);
    if (name && name->undeclared && !parser->undeclared.count++)
        parser->undeclared.line = (unsigned)document_input(parser)->line;
    return name;
}

static inline void add_attribute(XmlParser *parser, NameParts parts, Slice value) {
    const XmlName *name = name_of(parser, parts);
    if (name)
        xml_queue_attribute(&parser->queue, name, value);
}

static inline void take_attribute(XmlParser *parser, StartTag *tag) {
    const Attribute *next = tag->attributes++;
    tag->attribute_count--;
    add_attribute(parser, (NameParts){next->local, next->prefix, next->uri},
                  slice_between(next->value, next->end));
}

static void take_declaration(XmlParser *parser, StartTag *tag) {
    static const char xmlns[] = "xmlns";
    const Declaration *next = tag->declarations++;
    tag->declaration_count--;
    add_attribute(parser,
                  next->prefix ? (NameParts){next->prefix, xmlns, NULL}
                               : (NameParts){xmlns, NULL, NULL},
                  slice_of(next->uri ? next->uri : ""));
}

/* The tag that has just been parsed, which is still in the input and holds no other `<`. */
static Slice written_tag(const xmlParserCtxt *context) {
    Slice before =
        slice_between((const char *)context->input->base, (const char *)context->input->cur);
    const char *start = memrchr(before.data, '<', before.length);
    return start ? slice_between(start, slice_end(before)) : SLICE("");
}

/* Takes the next name="value" from a sound tag, and gives the name; or an empty slice. */
static Slice next_written_name(Slice *tag) {
    const char *end = slice_end(*tag), *equals = memchr(tag->data, '=', tag->length);
    const char *open = equals ? scan_until(equals, end, (Stops){'"', '\'', '"', '"'}) : end;
    const char *close = open < end ? memchr(open + 1, *open, (size_t)(end - open - 1)) : NULL;
    if (!close)
        return SLICE("");
    Slice before = slice_trim(slice_between(tag->data, equals));
    const char *start = slice_end(before);
    while (start > before.data && !ascii_is_space(start[-1]))
        start--;
    *tag = slice_between(close + 1, end);
    return slice_between(start, slice_end(before));
}

/* SAX2 passes declarations apart from the other attributes; only the input has their order. */
static void take_in_written_order(XmlParser *parser, StartTag *tag, Slice written) {
    for (Slice name; tag->declaration_count && (name = next_written_name(&written)).length;) {
        const char *prefix = tag->declarations->prefix;
        if (slice_starts_with(name, SLICE("xmlns:"))) {
            if (prefix && slice_equal(slice_after(name, SLICE("xmlns:").length), slice_of(prefix)))
                take_declaration(parser, tag);
        } else if (slice_equal(name, SLICE("xmlns"))) {
            if (!prefix)
                take_declaration(parser, tag);
        } else if (tag->attribute_count) {
            take_attribute(parser, tag);
        }
    }
}

static void take_attributes(XmlParser *parser, const xmlParserCtxt *context, StartTag tag) {
    if (tag.declaration_count && tag.attribute_count)
        take_in_written_order(parser, &tag, written_tag(context));
    while (tag.attribute_count)
        take_attribute(parser, &tag);
    while (tag.declaration_count)
        take_declaration(parser, &tag);
}

/* A declaration may be a default too: SAX2 does not say. */
static bool count_defaults(XmlParser *parser, const xmlParserCtxt *context, const StartTag *tag) {
    size_t size = 0, allowed = FREE_DEFAULT_BYTES;
    for (size_t i = tag->attribute_count - tag->default_count; i < tag->attribute_count; i++)
        size += COST_OF_A_DEFAULT + (size_t)(tag->attributes[i].end - tag->attributes[i].value);
    for (size_t i = 0; i < tag->declaration_count; i++)
        size += COST_OF_A_DEFAULT + (size_t)xmlStrlen((const xmlChar *)tag->declarations[i].uri);
    if (tag->declaration_count)
        allowed += written_tag(context).length;
    return size <= allowed || xml_expand(parser, size - allowed);
}

/* Old versions search all the namespaces in scope for each name, so those share the limit. */
static bool within_scope_limit(XmlParser *parser, const xmlParserCtxt *context) {
#if LIBXML_VERSION >= 21200
    (void)parser, (void)context;
    return true;
#else
    return xml_within(parser, (size_t)context->nsNr / 2, "max_attributes",
                      parser->settings->limits.attributes);
#endif
}

static inline bool within_limits(XmlParser *parser, const xmlParserCtxt *context,
                                 const StartTag *tag) {
    const XmlLimits *limits = &parser->settings->limits;
    return xml_within(parser, parser->depth, "max_nesting", limits->nesting) &&
           xml_within(parser, tag->attribute_count + tag->declaration_count, "max_attributes",
                      limits->attributes) &&
           (!tag->declaration_count || within_scope_limit(parser, context)) &&
           (!parser->default_attributes || count_defaults(parser, context, tag));
}

/* Limits apply afresh to each selected element. */
static void start_selected(XmlParser *parser, const xmlParserCtxt *context) {
    parser->selected_depth = parser->depth;
    parser->selected_offset = parsed_size(parser);
    if (context->input == document_input(parser))
        parser->selected_offset -= written_tag(context).length;
}

static bool end_selected(XmlParser *parser, const xmlParserCtxt *context) {
    parser->selected_depth = 0;
    if (context->input == document_input(parser)) {
        parser->expansion = 0;
        parser->expansion_offset = parsed_size(parser);
    }
    return xml_within(parser, parsed_size(parser) - parser->selected_offset, "max_size",
                      parser->settings->limits.size);
}

static void on_start(void *context, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri,
                     int declaration_count, const xmlChar **declarations, int attribute_count,
                     int default_count, const xmlChar **attributes) {
    XmlParser *parser = parser_of(context);
    StartTag tag = {(const Attribute *)attributes, (size_t)attribute_count, (size_t)default_count,
                    (const Declaration *)declarations, (size_t)declaration_count};
    parser->depth++;
    parser->has_root = true;
    if (parser->fault.kind || !within_limits(parser, context, &tag)) {
        xmlStopParser(context);
        return;
    }
    if (parser->skipped_depth)
        return;
    XmlName *name =
        name_of(parser, (NameParts){(const char *)local, (const char *)prefix, (const char *)uri});
    if (!name || !xml_queue_open(&parser->queue, name)) {
        parser->skipped_depth = parser->depth;
        return;
    }
    if (name->selected && !parser->selected_depth)
        start_selected(parser, context);
    take_attributes(parser, context, tag);
}

static void on_end(void *context, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri) {
    (void)local, (void)prefix, (void)uri;
    XmlParser *parser = parser_of(context);
    if (is_listening(parser) &&
        (parser->depth != parser->selected_depth || end_selected(parser, context)))
        xml_queue_close(&parser->queue);
    if (parser->depth == parser->skipped_depth)
        parser->skipped_depth = 0;
    parser->depth--;
}

static void on_text(void *context, const xmlChar *text, int length) {
    XmlParser *parser = parser_of(context);
    if (is_listening(parser))
        xml_queue_text(&parser->queue, (Slice){(const char *)text, (size_t)length});
}

/* The push parser leaves the line ends of CDATA as they are, and may split a CR from its LF. */
static void on_cdata(void *context, const xmlChar *text, int length) {
    XmlParser *parser = parser_of(context);
    if (!is_listening(parser))
        return;
    xml_queue_note_cdata(&parser->queue);
    const char *at = (const char *)text, *end = at + length;
    const xmlParserInput *input = ((xmlParserCtxt *)context)->input;
    bool in_place = text == input->cur;
    for (const char *stop; (stop = memchr(at, '\r', (size_t)(end - at))); at = stop + 1) {
        xml_queue_text(&parser->queue, slice_between(at, stop));
        if (!(stop + 1 < (in_place ? (const char *)input->end : end) && stop[1] == '\n'))
            xml_queue_text(&parser->queue, SLICE("\n"));
    }
    xml_queue_text(&parser->queue, slice_between(at, end));
}

static void on_instruction(void *context, const xmlChar *target, const xmlChar *data) {
    XmlParser *parser = parser_of(context);
    if (is_listening(parser))
        xml_queue_instruction(&parser->queue, slice_of((const char *)target),
                              slice_of(data ? (const char *)data : ""));
}

void xml_handle_content(xmlSAXHandler *handler) {
    handler->startElementNs = on_start;
    handler->endElementNs = on_end;
    handler->characters = handler->ignorableWhitespace = on_text;
    handler->cdataBlock = on_cdata;
    handler->processingInstruction = on_instruction;
}
