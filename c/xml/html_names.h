/* The HTML that strays into XML: in descriptions, and in servers' error messages. Names that feeds
 * use for their own elements, such as title, link and summary, are not counted. */
#ifndef TRAWL_XML_HTML_NAMES_H
#define TRAWL_XML_HTML_NAMES_H

#include "text/slice.h"

typedef enum { NOT_HTML, HTML_CONTAINER, HTML_VOID } HtmlKind;

HtmlKind html_kind_of(Slice name);

#endif
