#include "pl/xml_terms.h"

#include "pl/errors.h"

void xml_terms_free(XmlTerms *terms) {
    builder_free(terms->builder);
    buffer_free(&terms->names);
}

/* The scratch reference, holding an atom; or 0. */
static term_t scratch_atom(XmlTerms *terms, Slice text) {
    if (!terms->scratch)
        terms->scratch = PL_new_term_ref();
    return terms->scratch && put_text(terms->scratch, AS_ATOM, text) ? terms->scratch : 0;
}

static bool put_name(XmlTerms *terms, term_t term, const XmlName *name) {
    if (!put_text(term, AS_ATOM, name->label))
        return false;
    if (!name->space.length)
        return true;
    term_t space = scratch_atom(terms, name->space);
    return space && PL_cons_functor(term, functor_named(":", 2), space, term);
}

static term_t new_name_term(XmlTerms *terms, const XmlName *name) {
    Buffer *names = &terms->names;
    size_t length = (name->number + 1) * sizeof(term_t);
    if (length > names->length) {
        if (!buffer_reserve(names, length - names->length))
            return raise_no_memory();
        memset(names->data + names->length, 0, length - names->length);
        names->length = length;
    }
    term_t term = PL_new_term_ref();
    if (!term || !put_name(terms, term, name))
        return 0;
    return ((term_t *)names->data)[name->number] = term;
}

/* Each name is made once, and shared by all the elements that bear it. */
static inline term_t name_term(XmlTerms *terms, const XmlName *name) {
    bool has_place = name->number < terms->names.length / sizeof(term_t);
    term_t term = has_place ? ((const term_t *)terms->names.data)[name->number] : 0;
    return term ? term : new_name_term(terms, name);
}

static bool add_instruction(XmlTerms *terms, Slice text) {
    term_t term = scratch_atom(terms, text);
    return term && PL_cons_functor(term, functor_named("pi", 1), term) &&
           builder_child(terms->builder, term);
}

static inline bool add_event(XmlTerms *terms, const XmlEvent *event, Slice text) {
    term_t name = event->name ? name_term(terms, event->name) : 0;
    switch (event->kind) {
    case XML_OPEN:
        return name && builder_open_term(terms->builder, name);
    case XML_ATTRIBUTE:
        return name && builder_attribute_term(terms->builder, name, text);
    case XML_TEXT:
        return builder_text(terms->builder, text);
    case XML_INSTRUCTION:
        return add_instruction(terms, text);
    default:
        return builder_close(terms->builder);
    }
}

bool xml_terms_add(XmlTerms *terms, const XmlBatch *batch) {
    const XmlEvent *events = (const XmlEvent *)batch->events.data;
    const char *text = buffer_slice(&batch->texts).data;
    for (size_t i = 0; i < batch->events.length / sizeof *events; text += events[i++].length)
        if (!add_event(terms, &events[i], (Slice){text, events[i].length}))
            return false;
    return true;
}
