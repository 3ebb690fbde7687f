/* libxml2's calls for the doctype and entities. It can load only what has been declared to it, so
 * it never hears of an external entity, and it has no handler with which to load a DTD. */
#include <libxml/SAX2.h>
#include <libxml/entities.h>
#include <libxml/valid.h>

#include "xml/state.h"
#include "xml/syntax.h"

/* Even an empty entity takes time to expand. */
enum { COST_OF_A_REFERENCE = 16, COST_OF_A_CHOICE = 1024 };

static xmlDoc *document_of(const XmlParser *parser) {
    return parser->context->myDoc;
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id,
                       const xmlChar *system_id) {
    parser_of(context)->has_unread_declarations = public_id || system_id;
    xmlSAX2InternalSubset(context, name, NULL, NULL);
}

/* An external parameter entity is declared empty, so that the rest of the doctype still counts. */
static void on_entity(void *context, const xmlChar *name, int type, const xmlChar *public_id,
                      const xmlChar *system_id, xmlChar *content) {
    (void)public_id, (void)system_id;
    XmlParser *parser = parser_of(context);
    size_t most_attributes = parser->settings->limits.attributes;
    if (type == XML_EXTERNAL_PARAMETER_ENTITY) {
        parser->has_unread_declarations = true;
        xmlSAX2EntityDecl(context, name, XML_INTERNAL_PARAMETER_ENTITY, NULL, NULL, BAD_CAST " ");
    } else if (content &&
               (type == XML_INTERNAL_GENERAL_ENTITY || type == XML_INTERNAL_PARAMETER_ENTITY)) {
        if (!crowding_within(&(Crowding){0}, slice_of((const char *)content), most_attributes))
            xml_exceed(parser, "max_attributes", most_attributes);
        else if (!xmlGetPredefinedEntity(name) || type == XML_INTERNAL_PARAMETER_ENTITY)
            xmlSAX2EntityDecl(context, name, type, NULL, NULL, content);
    }
}

/* The DTDs that documents name but we do not read, such as those of RSS 0.91 and XHTML, are there
 * for HTML's entities. */
static xmlEntity *html_entity(XmlParser *parser, const xmlChar *name) {
    Buffer content = {0};
    xmlEntity *entity = NULL;
    if (xml_append_html_entity(&content, slice_of((const char *)name))) {
        buffer_push(&content, '\0');
        if (!content.failed)
            entity = xmlAddDocEntity(document_of(parser), name, XML_INTERNAL_GENERAL_ENTITY, NULL,
                                     NULL, BAD_CAST content.data);
        if (!entity)
            xml_fail(parser, FAULT_NO_MEMORY, "");
    }
    buffer_free(&content);
    return entity;
}

/* Every expansion starts with a look-up, nested ones too, so this is where they are counted. */
static xmlEntity *counted(void *context, xmlEntity *entity) {
    XmlParser *parser = parser_of(context);
    if (entity)
        xml_expand(parser, (size_t)entity->length + COST_OF_A_REFERENCE);
    if (!parser->fault.kind)
        return entity;
    xmlStopParser(context);
    return NULL;
}

static xmlEntity *defined_entity(XmlParser *parser, const xmlChar *name) {
    xmlEntity *entity = xmlGetDocEntity(document_of(parser), name);
    if (!entity && parser->has_unread_declarations && !parser->context->inSubset)
        entity = html_entity(parser, name);
    return entity;
}

static xmlEntity *find_entity(void *context, const xmlChar *name) {
    return counted(context, defined_entity(parser_of(context), name));
}

bool xml_parser_defines(XmlParser *parser, Slice name) {
    xmlChar *copy = xmlStrndup(BAD_CAST name.data, (int)name.length);
    bool defined = copy && defined_entity(parser, copy);
    xmlFree(copy);
    return defined;
}

/* libxml2 2.9 compares each choice in (a|b|c) with all the others. */
bool xml_count_choices(XmlParser *parser, Slice doctype) {
    size_t choices = 0;
    for (size_t i = 0; i < doctype.length; i++)
        choices += doctype.data[i] == '|';
    return xml_expand(parser, choices * COST_OF_A_CHOICE);
}

static xmlEntity *find_parameter_entity(void *context, const xmlChar *name) {
    XmlParser *parser = parser_of(context);
    xmlEntity *entity = xmlGetParameterEntity(document_of(parser), name);
    if (entity)
        xml_count_choices(parser, (Slice){(const char *)entity->content, (size_t)entity->length});
    return counted(context, entity);
}

/* libxml2 keeps the defaults itself, and compares each with the others on every element. */
static void on_attribute(void *context, const xmlChar *element, const xmlChar *name, int type,
                         int presence, const xmlChar *value, xmlEnumeration *choices) {
    (void)element, (void)name, (void)type, (void)presence;
    XmlParser *parser = parser_of(context);
    xmlFreeEnumeration(choices);
    if (value && !xml_within(parser, ++parser->default_attributes, "max_attributes",
                             parser->settings->limits.attributes))
        xmlStopParser(context);
}

bool xml_holds_no_text(const XmlParser *parser, NameParts name) {
    const xmlDoc *document = document_of(parser);
    if (!document || !document->intSubset)
        return false;
    const xmlElement *element =
        xmlGetDtdQElementDesc(document->intSubset, BAD_CAST name.local, BAD_CAST name.prefix);
    return element && element->etype == XML_ELEMENT_TYPE_ELEMENT;
}

static void on_element(void *context, const xmlChar *name, int type, xmlElementContent *content) {
    if (type == XML_ELEMENT_TYPE_ELEMENT)
        xmlSAX2ElementDecl(context, name, type, content);
}

/* Without a document of ours, libxml2 would make one and declare external entities in it. */
void xml_handle_doctype(xmlSAXHandler *handler) {
    handler->startDocument = xmlSAX2StartDocument;
    handler->internalSubset = on_doctype;
    handler->entityDecl = on_entity;
    handler->getEntity = find_entity;
    handler->getParameterEntity = find_parameter_entity;
    handler->attributeDecl = on_attribute;
    handler->elementDecl = on_element;
}
