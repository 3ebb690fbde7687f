/* A fast path for simple XML: a sound document with no doctype, whose names are ASCII and whose
 * prefixes are declared, as nearly all are. It gives the events that libxml2 would, in a third of
 * the time. It explains nothing: at anything else, or near a limit, it gives up, and the caller
 * starts again with libxml2. tests/fuzz/simple.c holds the two to the same result. */
#ifndef TRAWL_XML_SIMPLE_H
#define TRAWL_XML_SIMPLE_H

#include "xml/queue.h"

typedef struct SimpleXml SimpleXml;

/* Fills the caller's queue and names, which last no longer than it. NULL if there is no memory. */
SimpleXml *simple_xml_new(XmlQueue *queue, XmlNames *names);
void simple_xml_free(SimpleXml *xml); /* takes NULL too */

/* Both give false if it has given up, which may be some way past the cause. Each piece ends at a
 * whole character. */
bool simple_xml_push(SimpleXml *xml, Slice utf8);
bool simple_xml_finish(const SimpleXml *xml);

/* Blanks came before the XML declaration. This, the commonest of faults, is the one that it reads
 * past, for a caller that would repair the text. */
bool simple_xml_has_late_declaration(const SimpleXml *xml);

#endif
