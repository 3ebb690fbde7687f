#include "pl/xml_terms.h"

#include "pl/errors.h"
#include "text/scan.h"

enum { SHORTEST_BULK = 256 };

bool xml_terms_start(XmlTerms *terms, const ReadSettings *settings) {
    *terms = (XmlTerms){
        .scratch = PL_new_term_ref(), .colon = functor_named(":", 2), .settings = settings};
    return terms->scratch &&
           (terms->builder = builder_new(settings->texts, settings->attribute_values));
}

void xml_terms_free(XmlTerms *terms) {
    builder_free(terms->builder);
    buffer_free(&terms->names);
}

/* Gives two references in a row, to the atoms of the label and the space; or 0. */
static term_t new_atoms(XmlTerms *terms, const XmlName *name) {
    Buffer *names = &terms->names;
    size_t length = (name->number + 1) * sizeof(term_t);
    if (length > names->length) {
        if (!buffer_reserve(names, length - names->length))
            return raise_no_memory();
        memset(names->data + names->length, 0, length - names->length);
        names->length = length;
    }
    term_t atoms = PL_new_term_refs(2);
    if (!atoms || !put_text(atoms, AS_ATOM, name->label) ||
        !put_text(atoms + 1, AS_ATOM, name->space))
        return 0;
    return ((term_t *)names->data)[name->number] = atoms;
}

/* Each Space:Label is a term of its own. Prolog takes quadratic time to compare or unify a term
 * that is shared many times with as many equal ones. */
static inline term_t name_term(XmlTerms *terms, const XmlName *name) {
    bool has_place = name->number < terms->names.length / sizeof(term_t);
    term_t atoms = has_place ? ((const term_t *)terms->names.data)[name->number] : 0;
    if (!atoms)
        atoms = new_atoms(terms, name);
    if (!atoms || !name->space.length)
        return atoms;
    return PL_cons_functor(terms->scratch, terms->colon, atoms + 1, atoms) ? terms->scratch : 0;
}

static bool add_instruction(XmlTerms *terms, Slice text) {
    term_t term = terms->scratch;
    return put_text(term, AS_ATOM, text) && PL_cons_functor(term, functor_named("pi", 1), term) &&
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
        return event->prepared ? PL_put_atom(terms->scratch, event->prepared) &&
                                     builder_child(terms->builder, terms->scratch)
                               : builder_text(terms->builder, text);
    case XML_INSTRUCTION:
        return add_instruction(terms, text);
    default:
        return builder_close(terms->builder);
    }
}

static bool is_among(Slices labels, const XmlName *name) {
    for (size_t i = 0; i < labels.count; i++)
        if (slice_equal(labels.items[i], name->label))
            return true;
    return false;
}

/* Follows the events, and tells whether this one is a text that is to stay as bytes. */
static bool is_bulk(XmlTerms *terms, const XmlEvent *event, bool has_next, Slice text) {
    const ReadSettings *settings = terms->settings;
    bool was_at_bulk = terms->at_bulk;
    if (event->kind == XML_OPEN) {
        terms->at_bulk =
            terms->depth_in_parent == 1 && is_among(settings->bulk_children, event->name);
        terms->depth_in_parent +=
            terms->depth_in_parent || is_among(settings->bulk_parents, event->name);
    } else if (event->kind != XML_ATTRIBUTE) {
        terms->at_bulk = false;
        terms->depth_in_parent -= event->kind == XML_CLOSE && terms->depth_in_parent;
    }
    return was_at_bulk && event->kind == XML_TEXT && has_next && event[1].kind == XML_CLOSE &&
           text.length >= SHORTEST_BULK && scan_ascii(text.data, slice_end(text)) < slice_end(text);
}

static bool add_bulk(XmlTerms *terms, Slice text) {
    term_t term = terms->scratch;
    return PL_put_string_nchars(term, text.length, text.data) &&
           PL_cons_functor(term, functor_named("utf8", 1), term) &&
           builder_child(terms->builder, term);
}

bool xml_terms_add(XmlTerms *terms, const XmlBatch *batch) {
    const XmlEvent *events = (const XmlEvent *)batch->events.data;
    const char *text = buffer_slice(&batch->texts).data;
    size_t count = batch->events.length / sizeof *events;
    bool has_bulk = terms->settings->bulk_parents.count > 0;
    for (size_t i = 0; i < count; text += events[i++].length) {
        Slice own = {text, events[i].length};
        if (!(has_bulk && is_bulk(terms, &events[i], i + 1 < count, own)
                  ? add_bulk(terms, own)
                  : add_event(terms, &events[i], own)))
            return false;
    }
    return true;
}
