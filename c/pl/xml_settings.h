/* Reads the terms that trawl/xml/settings.pl makes. What the results point to is in the arena.
 * These give false with an exception pending. */
#ifndef TRAWL_PL_XML_SETTINGS_H
#define TRAWL_PL_XML_SETTINGS_H

#include "pl/text.h"
#include "text/arena.h"
#include "xml/settings.h"

typedef struct {
    XmlSettings parser;
    TextType texts, attribute_values;
    Slices bulk_parents, bulk_children; /* where a long text is left as utf8(Bytes) */
} ReadSettings;

bool get_xml_settings(term_t term, Arena *arena, ReadSettings *settings);
bool get_slices(term_t list, Arena *arena, Slices *slices);

#endif
