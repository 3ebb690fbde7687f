/* The encoding that an XML document names for itself. */
#ifndef TRAWL_XML_DECLARATION_H
#define TRAWL_XML_DECLARATION_H

#include "text/slice.h"

/* The label in the XML declaration, which may come after white space, comments or a server's error
 * message in HTML. The label is ASCII and part of `bytes`; it is empty if there is none. */
Slice xml_declared_encoding(Slice bytes);

#endif
