/* Makes terms of the XML parser's events, during one call of a foreign predicate. These give false
 * with an exception pending. */
#ifndef TRAWL_PL_XML_TERMS_H
#define TRAWL_PL_XML_TERMS_H

#include "pl/builder.h"
#include "pl/xml_settings.h"
#include "xml/queue.h"

typedef struct {
    Builder *builder;
    Buffer names; /* a term_t for each XmlName, by its number; 0 until it is needed */
    term_t scratch;
    functor_t colon;
    const ReadSettings *settings;
    size_t depth_in_parent; /* within the outermost of the bulk parents, or 0 */
    bool at_bulk;           /* one of its bulk children has just opened */
} XmlTerms;

/* End with xml_terms_free(), even if this fails. */
bool xml_terms_start(XmlTerms *terms, const ReadSettings *settings);
void xml_terms_free(XmlTerms *terms);

bool xml_terms_add(XmlTerms *terms, const XmlBatch *batch);

#endif
