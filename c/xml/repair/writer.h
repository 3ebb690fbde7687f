/* Writes the pieces of an ill-formed text as sound XML, and notes what it mends. */
#ifndef TRAWL_XML_REPAIR_WRITER_H
#define TRAWL_XML_REPAIR_WRITER_H

#include "xml/repair.h"
#include "xml/repair/name_stack.h"
#include "xml/repair/outline.h"

typedef struct {
    size_t count;
    const char *first;
} Note;

typedef struct {
    const Outline *outline;
    Buffer *out;
    Note notes[MEND_COUNT];
    XmlParser *doctype;        /* has read the doctype that is kept, if one is */
    NameStack attribute_names; /* of the tag being written */
} Writer;

static inline void note(Writer *writer, Mend mend, const char *at) {
    if (!writer->notes[mend].count++)
        writer->notes[mend].first = at;
}

/* In text.c. */
void write_text(Writer *writer, Slice text);
void write_value(Writer *writer, Slice value, char quote);
void write_literally(Writer *writer, Slice text); /* no & in it starts a reference */

/* In markup.c. */
void write_start_tag(Writer *writer, const Token *tag, bool is_empty);
void write_end_tag(Writer *writer, Slice name);
void write_cdata(Writer *writer, const Token *cdata);
void write_aside(Writer *writer, const Token *token); /* a comment or an instruction */

/* In elements.c. Writes the root element, and gives the token after it; or NULL if the text ends
 * inside it. */
const Token *write_root(Writer *writer, Slices whole);

#endif
