/* Parses a large text on a second thread, while the calling one makes terms.
 *
 * On two cores, xml_read/3 of a 19 MB feed takes about a quarter less time for the thread alone,
 * and a quarter less again because the thread has a Prolog engine of its own, in which it makes the
 * atoms of long texts whenever it is well ahead. */
#ifndef TRAWL_PL_XML_THREAD_H
#define TRAWL_PL_XML_THREAD_H

#include "pl/xml_terms.h"
#include "xml/parser.h"

typedef enum { PARSE_FINISHED, PARSE_STOPPED, PARSE_NOT_STARTED } ParseOutcome;

/* Pushes `text`, which is UTF-8 or a closure for each_chunk(), and adds its terms. Stops at a fault
 * in the text, or with an exception pending. Does nothing if the text is too short to gain by a
 * thread, or no thread can be had. */
ParseOutcome xml_parse_in_thread(XmlParser *parser, term_t text, XmlTerms *terms);

#endif
